/*
 * buckets.h: marks for a bitmap that is far larger than the cache.
 *
 * Hits are sorted by region of the bitmap. A full bucket is emptied into its region, which is then
 * fetched once for many marks, so buckets have a fixed size and never drop a hit.
 */
#pragma once

#include "cpu/hit_list.h"
#include "cpu/tuning.h"

enum {
    REGION_BITS = 8 * GS_REGION_BYTES,
    MOST_REGIONS = GS_LARGEST_TILE_BYTES / GS_REGION_BYTES + 1,
    LINE_BYTES = 64,
    LINE_HITS = LINE_BYTES / sizeof(uint32_t),
    READ_AHEAD_HITS = 512,
    UNCHECKED_HITS = 3 << 10 /* at most, and so the room that every bucket is left */
};

typedef struct {
    uint8_t *bytes;
    size_t size;
    uint32_t *room; /* NULL if hits are marked at once */
    uint32_t regions;
    size_t unchecked; /* the hits since the buckets were last looked at */
    uint32_t *ends[MOST_REGIONS];
} buckets;

/* `room` is NULL, or has the gs_bucket_bytes() of the bitmap. */
GS_TIER_INLINE void open_buckets(buckets *self, uint8_t *bytes, uint64_t bits, uint32_t *room)
{
    self->bytes = bytes;
    self->size = bits / 8;
    self->room = bits > 8 * (uint64_t)GS_UNBUCKETED_BYTES ? room : NULL;
    self->regions = self->room ? (uint32_t)gs_divide_up(bits, REGION_BITS) : 0;
    self->unchecked = 0;
    for (size_t region = 0; region < self->regions; region++)
        self->ends[region] = room + region * GS_BUCKET_STRIDE;
}

GS_TIER void empty_bucket(buckets *self, size_t region)
{
    uint8_t *bytes = self->bytes;
    uint32_t *hits = self->room + region * GS_BUCKET_STRIDE;
    const size_t count = (size_t)(self->ends[region] - hits);
    if (count > GS_REGION_BYTES / LINE_BYTES) {
        /* Lines come much faster in order. These are loads, as a burst of prefetches is dropped. */
        size_t start = region * GS_REGION_BYTES, end = gs_min(start + GS_REGION_BYTES, self->size);
        for (size_t at = start; at < end; at += LINE_BYTES)
            (void)((volatile uint8_t *)bytes)[at];
    }
    size_t done = 0;
    for (; done + LINE_HITS <= count; done += LINE_HITS) {
        __builtin_prefetch(hits + gs_min(done + READ_AHEAD_HITS, count));
        strike_listed(bytes, hits + done, hits + done + LINE_HITS);
    }
    strike_listed(bytes, hits + done, hits + count);
    self->ends[region] = hits;
}

/* At most UNCHECKED_HITS at a time. */
GS_TIER void add_hits(buckets *self, const uint32_t *hit, const uint32_t *end)
{
    uint32_t *room = self->room;
    if (!room) {
        strike_listed(self->bytes, hit, end);
        return;
    }
    self->unchecked += (size_t)(end - hit);
    if (self->unchecked > UNCHECKED_HITS) {
        self->unchecked = (size_t)(end - hit);
        for (size_t region = 0; region < self->regions; region++)
            if (self->ends[region] >
                room + region * GS_BUCKET_STRIDE + GS_BUCKET_HITS - UNCHECKED_HITS)
                empty_bucket(self, region);
    }
#pragma GCC unroll 8
    for (; hit < end; hit++) {
        const uint32_t bit = *hit;
        uint32_t *slot = self->ends[bit / REGION_BITS]++;
        *slot = bit;
        __builtin_prefetch(slot + LINE_HITS, 1);
    }
}

GS_TIER_INLINE void close_buckets(buckets *self)
{
    for (size_t region = 0; region < self->regions; region++)
        empty_bucket(self, region);
}
