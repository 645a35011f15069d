/*
 * tile.h: sieve one tile, by giving each prime to the tier that suits it.
 *
 * A tile is cut into sections that fit the L2 cache, and those into blocks that fit L1. Primes that
 * strike every block do so while it is there, the other primes with keys strike each section, and
 * those without strike the whole tile. Blocks go in ascending order and each begins by being
 * cleared, which wipes out what the tiers wrote past the one before.
 */
#pragma once

#include <string.h>

#include "cpu/cursor.h"
#include "cpu/first_hits.h"
#include "cpu/tier_dense.h"
#include "cpu/tier_keyless.h"
#include "cpu/tier_presieve.h"
#include "cpu/tier_rare.h"
#include "cpu/tier_sparse.h"
#include "cpu/tuning.h"

/* The bits from bit `from` on, which is a multiple of 32. */
GS_TIER_INLINE gs_bits bits_from(gs_bits bits, uint64_t from)
{
    gs_progression all = bits.numbers;
    return (gs_bits){bits.bytes + from / 8, {gs_number_at(all, from), all.step, all.length - from}};
}

/* The same bits as they stand for one member of their tuplets, and the sieve with its keys. */
typedef struct {
    gs_bits bits;
    gs_sieve sieve;
} member_view;

GS_TIER_INLINE member_view member_at(const gs_sieve *sieve, gs_bits bits, uint32_t member)
{
    const gs_form form = gs_form_of(sieve->tuplet, member);
    member_view view = {{bits.bytes, gs_members_in(form, bits.numbers)}, *sieve};
    view.sieve.keys += form.key_table;
    return view;
}

/* How many of the primes the bits need: the early break. */
GS_TIER_INLINE size_t primes_needed(gs_primes primes, gs_bits bits)
{
    gs_u128 last = gs_number_at(bits.numbers, bits.numbers.length - 1);
    return last > UINT64_MAX ? primes.count
                             : gs_primes_up_to(primes, gs_isqrt((uint64_t)last)).count;
}

/* Narrower vectors list hits more slowly, so they leave more primes to the sparse tier. */
enum {
    DENSE_HITS = GS_VECTOR_BYTES == 64 ? GS_DENSE_HITS_512 : GS_DENSE_HITS,
    RARE_HITS = GS_VECTOR_BYTES == 64 ? GS_DENSE_HITS_512 : GS_RARE_HITS
};

GS_TIER_INLINE void strike_vectors(const gs_sieve *sieve, gs_bits bits, gs_batch batch)
{
    const uint64_t p = batch.primes[0], length = bits.numbers.length;
    const bool looks_first = sieve->looks_first && length / 8 > 2 * (uint64_t)sieve->block_bytes;
    if (looks_first || p * RARE_HITS >= length)
        strike_rare(bits, batch, looks_first);
    else if (p * DENSE_HITS < length)
        strike_dense(bits, batch);
    else
        strike_sparse(bits, batch);
}

/* Strike with the primes from <= i < to, which have keys and do not divide the step. */
GS_TIER_INLINE void strike_batches(const gs_sieve *sieve, gs_bits whole, size_t from, size_t to)
{
    _Alignas(GS_VECTOR_BYTES) uint32_t hits[GS_BATCH_PRIMES];
    while (from < to) {
        /* Multiples below a prime's square have a smaller factor. */
        const uint64_t p = sieve->primes.values[from];
        const gs_bits bits =
            bits_from(whole, gs_count_below(whole.numbers, (gs_u128)p * p) / 32 * 32);
        const size_t count = gs_min(to - from, GS_BATCH_PRIMES), odd = count % GS_LANES;
        const gs_batch batch = find_first_hits(sieve, from, count, bits.numbers.first, hits);
        if (count > odd)
            strike_vectors(sieve, bits, (gs_batch){batch.primes, hits, count - odd});
        if (odd > 0)
            strike_sparse(bits, (gs_batch){batch.primes + count - odd, hits + count - odd, odd});
        from += count;
    }
}

/* The same, stepping over any prime that divides the step. */
GS_TIER void strike_keyed(const gs_sieve *sieve, gs_bits bits, size_t from, size_t to)
{
    for (size_t d = 0; d < sieve->keys->divisor_count; d++) {
        size_t divisor = sieve->keys->divisors[d];
        if (from <= divisor && divisor < to) {
            strike_batches(sieve, bits, from, divisor);
            from = divisor + 1;
        }
    }
    strike_batches(sieve, bits, from, to);
}

/* Strike each member with those of the primes from index `from` on that it needs. */
GS_TIER_INLINE void strike_members(const gs_sieve *sieve, gs_bits bits, size_t from,
                                   gs_primes primes)
{
    for (uint32_t i = 0; i <= sieve->tuplet.partners && from < primes.count; i++) {
        member_view member = member_at(sieve, bits, i);
        strike_keyed(&member.sieve, member.bits, from, primes_needed(primes, member.bits));
    }
}

/* Yields how many of the primes have been stamped or presieved. */
GS_TIER_INLINE size_t sieve_block(const gs_sieve *sieve, gs_bits block, gs_primes primes)
{
    memset(block.bytes, 0, presieved_bytes(block));
    size_t done = sieve->tuplet.stamps ? stamp(sieve, block) : presieve(sieve, block);
    strike_members(sieve, block, done, primes);
    return done;
}

/* The size of the fewest equal parts, of whole strides and at most `bytes`, that cover the bits. */
GS_TIER_INLINE uint64_t part_bits(gs_bits bits, uint32_t bytes)
{
    const uint64_t stride_bits = 8 * (uint64_t)GS_PRESIEVE_BYTES;
    uint64_t strides = gs_divide_up(bits.numbers.length, stride_bits);
    return gs_divide_up(strides, gs_divide_up(strides, bytes / GS_PRESIEVE_BYTES)) * stride_bits;
}

GS_TIER_INLINE gs_bits part_from(gs_bits bits, uint64_t from, uint64_t most)
{
    gs_bits part = bits_from(bits, from);
    part.numbers.length = gs_min(part.numbers.length, most);
    return part;
}

GS_TIER_INLINE void sieve_section(const gs_sieve *sieve, gs_bits section, gs_primes keyed)
{
    uint64_t block_bits = part_bits(section, sieve->block_bytes);
    gs_primes in_blocks = gs_primes_up_to(keyed, (uint32_t)(block_bits / GS_BLOCK_HITS));
    size_t done = 0;
    for (uint64_t from = 0; from < section.numbers.length; from += block_bits)
        done = sieve_block(sieve, part_from(section, from, block_bits), in_blocks);
    strike_members(sieve, section, gs_max(in_blocks.count, done), keyed);
}

GS_TIER_INLINE void sieve_tile(const gs_sieve *sieve, gs_progression numbers, uint64_t *words)
{
    gs_bits tile = {(uint8_t *)words, numbers};
    gs_primes keyed = {sieve->primes.values, gs_min(sieve->primes.count, sieve->keys->count)};
    uint64_t section_bits = part_bits(tile, sieve->section_bytes);
    for (uint64_t from = 0; from < numbers.length; from += section_bits)
        sieve_section(sieve, part_from(tile, from, section_bits), keyed);

    for (uint32_t i = 0; i <= sieve->tuplet.partners && keyed.count < sieve->primes.count; i++) {
        member_view member = member_at(sieve, tile, i);
        member.sieve.primes.count = primes_needed(sieve->primes, member.bits);
        if (member.sieve.primes.count > keyed.count) {
            const gs_pass pass = gs_keyless_pass(&member.sieve, member.bits.numbers, words);
            strike_keyless(&pass);
        }
    }
}
