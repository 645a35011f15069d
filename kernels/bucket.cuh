// bucket.cuh: strikes the hits that scatter.cuh has gathered for a tile.
#pragma once

#include "kernels/tile.cuh"

class Bucket
{
  public:
    static constexpr uint32_t BURST = 4; // loads under way at once in each lane

    __device__ Bucket(const gs_tiles &tiles, uint32_t class_index, uint32_t row)
    {
        if (!tiles.buckets)
            return;
        const uint32_t bucket = class_index * tiles.rows + row;
        hits = tiles.buckets + (size_t)bucket * tiles.bucket_capacity;
        count = tiles.bucket_counts[bucket];
        overflowed = count > tiles.bucket_capacity;
        count = overflowed ? 0 : count;
        skipped = row * tiles.bits;
    }

    bool overflowed = false;

    // One of `parts` shares of the hits, for a whole warp.
    __device__ void strike_part(const Tile &tile, uint32_t part, uint32_t parts) const
    {
        constexpr uint32_t row = GS_WARP * GS_QUAD;
#pragma unroll 1
        for (uint32_t at = part * BURST * row + lane() * GS_QUAD; at < count;
             at += parts * BURST * row) {
            Quad loaded[BURST];
#pragma unroll
            for (uint32_t i = 0; i < BURST; i++) // past the end, strike the last ones again
                loaded[i] = stream_quad(hits + (at + i * row < count ? at + i * row : at));
#pragma unroll
            for (const Quad &numbers : loaded)
                for_quad([&](int i) {
                    const Cell cell =
                        cell_at(SPACING * numbers.at[i] + (tile.origin - SPACING * skipped));
                    strike(cell.address, cell.mask);
                });
        }
    }

  private:
    const uint32_t *hits = nullptr; // counted from the start of the class
    uint32_t count = 0, skipped = 0;

    // Read once, so it should not push the base primes out of the cache.
    __device__ static Quad stream_quad(const uint32_t *values)
    {
        const uint4 four = __ldcs(reinterpret_cast<const uint4 *>(values));
        return {{four.x, four.y, four.z, four.w}};
    }
};
