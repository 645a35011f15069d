#include "cpu/cursor.h"

#include "cpu/targets.h"

enum {
    CACHE_LINE = 64
};

gpusieve_status gs_bitmap_resize(gs_bitmap *bitmap, uint32_t bytes, gs_error *error)
{
    if (!gs_buffer_reserve(&bitmap->memory, (size_t)CACHE_LINE + bytes + GS_STRIP_BYTES))
        return GS_OUT_OF_MEMORY(error, "a tile");
    uint64_t *start = bitmap->memory.data;
    bitmap->words = start + -(uintptr_t)start % CACHE_LINE / sizeof *start;
    bitmap->bytes = bytes;
    return GPUSIEVE_OK;
}

void gs_bitmap_free(gs_bitmap *bitmap)
{
    gs_buffer_free(&bitmap->memory);
    *bitmap = (gs_bitmap){0};
}

gs_cursor gs_cursor_start(const gs_sieve *sieve, const gs_bitmap *bitmap, gs_progression members)
{
    return (gs_cursor){sieve, bitmap, members};
}

bool gs_cursor_next(gs_cursor *cursor, gs_tile *tile)
{
    gs_progression members = cursor->rest;
    if (members.length == 0)
        return false;
    members.length = gs_min(members.length, 8 * (uint64_t)cursor->bitmap->bytes);
    cursor->rest.first += members.step * members.length; /* wraps only once nothing is left */
    cursor->rest.length -= members.length;

    gs_tile_sieve *sieve_tile = GS_VARIANT(gs_sieve_tile, cursor->sieve->simd);
    sieve_tile(cursor->sieve, members, cursor->bitmap->words);
    *tile = (gs_tile){members, cursor->bitmap->words};
    return true;
}
