#include "cpu/planes.h"

size_t gs_planes_stride(uint64_t width)
{
    uint64_t strips = gs_divide_up(width, (uint64_t)GS_PLANE_STEP * 8 * GS_STRIP_BYTES);
    /* An odd number of cache lines, so that a page's lines fall into different sets. */
    return (strips + 1) * GS_STRIP_BYTES + GS_PAGE_BYTES;
}

void gs_planes_fill(gs_planes planes, uint32_t first, uint32_t count, uint64_t last,
                    const gs_sieve *sieve, uint32_t tile_bytes)
{
    gs_span span = gs_span_of(planes.base, last, GS_PLANE_STEP);
    for (uint32_t plane = first; plane < first + count; plane++) {
        gs_bitmap view = {.words = (uint64_t *)(planes.bytes + plane * planes.stride),
                          .bytes = tile_bytes};
        gs_cursor cursor =
            gs_cursor_start(sieve, &view, gs_span_members(span, GS_PLANE_CLASSES[plane]));
        for (gs_tile tile; gs_cursor_next(&cursor, &tile);)
            view.words += tile.members.length / 64;
    }
}

gs_piece gs_planes_page(gs_planes planes, gs_piece range, uint64_t n)
{
    uint64_t start = n - (n - planes.base) % GS_PAGE_WIDTH;
    return (gs_piece){gs_max(start, range.lo), start + gs_min(range.hi - start, GS_PAGE_WIDTH - 1)};
}
