// sieve.cuh: one block sieves one tile at a time, and hands it to a question.
//
// The smallest primes keep shared memory busy with few instructions, and the rest do the opposite.
// So some warps draw tickets from the low end and the others from the high end, until they meet.
#pragma once

#include "kernels/bucket.cuh"
#include "kernels/dense.cuh"
#include "kernels/large.cuh"
#include "kernels/packed.cuh"
#include "kernels/stamp.cuh"
#include "kernels/survivors.cuh"

// For each member of a tuplet, how many are drawn from each end, in the halves of a word.
__shared__ uint32_t drawn_tickets[GS_MOST_MEMBERS];

// False if none is left. The index threadIdx.y, which is 0, keeps the compiler from wrapping the
// atomic in code that pools the calls of a warp.
__device__ inline bool draw_ticket(const gs_tiles &tiles, uint32_t member, gs_ticket &ticket)
{
    const bool takes_low = threadIdx.x / GS_WARP < blockDim.x / GS_WARP * 5 / 16;
    uint32_t *const counter = drawn_tickets + member + threadIdx.y;
    const uint32_t drawn =
        highest(lane() == GS_WARP - 1 ? atomicAdd(counter, takes_low ? 1 : 1U << 16) : 0);
    const uint32_t low = drawn & 0xffff, high = drawn >> 16;
    if (low + high >= tiles.ticket_count)
        return false;
    uint32_t word = 0;
    memcpy(&word, tiles.tickets + (takes_low ? low : tiles.ticket_count - 1 - high), sizeof word);
    word = uniform(word);
    memcpy(&ticket, &word, sizeof word);
    return true;
}

__device__ inline void strike_primes(const gs_tiles &tiles, const Tile &tile, uint32_t member,
                                     uint32_t prime_count, const PackedStart &packed,
                                     const Bucket &bucket)
{
    constexpr uint32_t chunk = GS_CHUNK_PRIMES;
    const uint32_t sparse_from = tiles.sparse_from;
    const uint32_t chunks_end = prime_count - (prime_count - min(sparse_from, prime_count)) % chunk;
    for (uint32_t index = chunks_end + threadIdx.x; index < prime_count; index += blockDim.x)
        strike_single(tiles, tile, index);

    if (tiles.buckets && threadIdx.x < tiles.prime_count % GS_QUAD) // too few to be bucketed
        strike_single(tiles, tile, tiles.prime_count - 1 - threadIdx.x);

    const uint32_t packed_end = min(chunks_end, tiles.packed.count);
    for (gs_ticket ticket; draw_ticket(tiles, member, ticket);) {
        if (ticket.count != 0 && ticket.first < prime_count)
            strike_ticket(tiles, tile, ticket.first, ticket.count);
        if (ticket.share == GS_NO_SHARE)
            continue;
        uint32_t index = sparse_from + ticket.share * chunk;
#pragma unroll 1
        for (; index + chunk <= packed_end; index += tiles.shares * chunk)
            packed.strike(tiles, tile, index + lane() * GS_QUAD);
#pragma unroll 1
        for (; index < chunks_end; index += tiles.shares * chunk)
            strike_keyed(tiles, tile, index + lane() * GS_QUAD);
        if (member == 0) // it holds the hits of all
            bucket.strike_part(tile, ticket.share, tiles.shares);
    }
}

// Each kernel that sieves comes twice. The plain one serves a full sieve below 2^64, and would be
// 5% slower if it had to share its registers with the rest.
inline bool is_plain(const gs_tiles *tiles)
{
    return tiles->extra_limbs == 0 && !tiles->tests_survivors;
}

// Calls use(numbers, class, row) in every thread, for each of this block's tiles once it is
// sieved.
template <bool plain, class Use>
__device__ inline void for_each_tile(const gs_tiles &tiles, Use use)
{
    const uint32_t tile_count = tiles.rows * tiles.class_count;
    Tile tile(tiles, plain ? 0 : tiles.extra_limbs);
    for (uint32_t index = blockIdx.x; index < tile_count; index += gridDim.x) {
        const uint32_t row = tiles.rows - 1 - index / tiles.class_count; // the slowest go first
        const uint64_t skipped = (uint64_t)row * tiles.bits;
        const uint64_t residue = __ldg(tiles.classes + index % tiles.class_count);
        gs_progression numbers = gs_class_in(tiles.turns, residue);
        numbers.first = gs_number_at(numbers, skipped);
        numbers.first = plain ? (uint64_t)numbers.first : numbers.first;
        tile.start.first = numbers.first;
        const StampHits hits(tiles, tile); // before the branch, so that all loads overlap
        if (numbers.length <= skipped)
            continue;
        numbers.length = gs_min(numbers.length - skipped, tiles.bits);

        const Bucket bucket(tiles, index % tiles.class_count, row);
        const uint32_t prime_count =
            bucket.overflowed ? tiles.prime_count : tiles.group_primes[row / tiles.group_rows];
        const uint64_t distance = gs_low_at(numbers, 0) - tiles.stamps.base;
        __syncthreads(); // so late that the above overlaps the use of the tile before
        if (tiles.partners == 0)
            stamp_first(tiles, tile, hits);
        else
            stamp_first_table(tiles, tile, distance);
        if (threadIdx.x < GS_MOST_MEMBERS)
            drawn_tickets[threadIdx.x] = 0;
        __syncthreads();
        if (tiles.partners == 0)
            stamp_rest(tiles, tile, hits);
        else
            stamp_other_tables(tiles, tile, distance);
        const PackedStart packed(tiles, (uint64_t)numbers.first, (uint32_t)residue);
#pragma unroll 1
        for (uint32_t member = 0; member <= tiles.partners; member++) {
            tile.start.aim(tiles, numbers.first, member);
            strike_primes(tiles, tile, member, prime_count, packed, bucket);
        }
        if (!plain && tiles.large.blocks > 0 && (!tiles.buckets || bucket.overflowed))
            strike_large(tiles, tile, numbers.first);
        __syncthreads();
        if (!plain && tiles.tests_survivors) {
            strike_composites(tiles, numbers);
            __syncthreads();
        }
        if (tiles.copy && index % tiles.class_count == tiles.copied_class &&
            row == tiles.copied_row) {
            for (uint32_t word = threadIdx.x; word < tiles.words; word += blockDim.x)
                tiles.copy[word] = tile_words[word];
            __syncthreads();
        }
        use(numbers, index % tiles.class_count, row);
    }
}
