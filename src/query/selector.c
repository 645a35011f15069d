#include "query/selector.h"

#include <inttypes.h>
#include <string.h>

enum {
    LARGEST_NAMED = 6,
    ABUNDANCE_PRIMES_BELOW = 1000
};

/* With a larger modulus, a range holds at most 2^16 numbers of a class. */
static const uint64_t LARGEST_SIEVED_MODULUS = UINT64_C(1) << 48;

static const uint32_t DENSEST[LARGEST_NAMED + 1][2][LARGEST_NAMED] = {
    [2] = {{0, 2}},
    [3] = {{0, 2, 6}, {0, 4, 6}},
    [4] = {{0, 2, 6, 8}},
    [5] = {{0, 2, 6, 8, 12}, {0, 4, 6, 10, 12}},
    [6] = {{0, 4, 6, 10, 12, 16}}};

uint32_t gs_free_classes(const uint32_t *offsets, uint32_t partners, uint32_t p)
{
    uint32_t taken = 0;
    for (uint32_t i = 0; i <= partners; i++) {
        uint32_t earlier = 0;
        while (offsets[earlier] % p != offsets[i] % p)
            earlier++;
        taken += earlier == i;
    }
    return p - taken;
}

bool gs_is_selected(const gs_selector *selector, uint64_t prime)
{
    if (selector->modulus && prime % selector->modulus != selector->residue)
        return false;
    const uint32_t *offsets = gs_offsets_at(selector, prime);
    for (uint32_t i = 1; i <= selector->partners; i++)
        if (offsets[i] > selector->last_member - prime || !gpusieve_is_prime(prime + offsets[i]))
            return false;
    return true;
}

static gpusieve_status read_pattern(const gpusieve_query *query, gs_selector *selector,
                                    gs_error *error)
{
    if (query->tuplet < 2 ||
        query->tuplet > (query->offsets ? GPUSIEVE_MOST_MEMBERS : LARGEST_NAMED))
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                       "a tuplet has 2 to %d members, or up to %d if its offsets are given",
                       LARGEST_NAMED, GPUSIEVE_MOST_MEMBERS);
    selector->partners = query->tuplet - 1;
    for (uint32_t i = 0; i < query->tuplet; i++) {
        selector->offsets[0][i] = query->offsets ? query->offsets[i] : DENSEST[query->tuplet][0][i];
        selector->offsets[1][i] = query->offsets ? 0 : DENSEST[query->tuplet][1][i];
        if (i == 0 ? selector->offsets[0][i] != 0
                   : selector->offsets[0][i] <= selector->offsets[0][i - 1])
            return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                           "a tuplet's offsets must start at 0 and ascend");
    }
    selector->two_patterns = selector->offsets[1][1] != 0;
    return GPUSIEVE_OK;
}

static void make_scant(gs_selector *selector, uint64_t first, uint64_t step, uint64_t length)
{
    selector->is_scant = true;
    selector->candidates = (gs_progression){first, step, length};
}

/* Hardy and Littlewood's constant, as far as small primes tell it. */
static void weigh_pattern(const gpusieve_query *query, gs_selector *selector)
{
    selector->log_abundance = selector->two_patterns ? log(2) : 0;
    for (uint32_t p = 2; p < ABUNDANCE_PRIMES_BELOW; p = (uint32_t)gpusieve_next_prime(p)) {
        uint32_t free_classes = gs_free_classes(selector->offsets[0], selector->partners, p);
        if (free_classes == 0) { /* p divides a member, which must then be p itself */
            make_scant(selector, 0, 1, p + 1);
            return;
        }
        selector->log_abundance += log((double)free_classes / p) - query->tuplet * log1p(-1.0 / p);
    }
    if (query->stop - query->start < gs_selector_span(selector))
        make_scant(selector, 0, 1, 0);
}

static void weigh_progression(gs_selector *selector)
{
    uint64_t modulus = selector->modulus, common = gs_gcd(modulus, selector->residue);
    if (common > 1) { /* it divides every number of the class */
        make_scant(selector, common, 1, 1);
        return;
    }
    if (modulus > LARGEST_SIEVED_MODULUS)
        make_scant(selector, selector->residue, modulus,
                   (UINT64_MAX - selector->residue) / modulus + 1);
    selector->log_abundance = -log((double)modulus);
    for (uint32_t p = 2; p < ABUNDANCE_PRIMES_BELOW; p++)
        if (modulus % p == 0 && gpusieve_is_prime(p))
            selector->log_abundance -= log1p(-1.0 / p);
}

gpusieve_status gs_selector_make(const gpusieve_query *query, gs_selector *selector,
                                 gs_error *error)
{
    memset(selector, 0, sizeof *selector);
    if (query->start > query->stop)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "start %" PRIu64 " is above stop %" PRIu64,
                       query->start, query->stop);
    if (query->residue >= gs_max(query->modulus, 1))
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the residue must be below the modulus");
    if (query->tuplet || query->offsets) {
        if (query->modulus)
            return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                           "a query cannot have both a modulus and a tuplet");
        selector->last_member = query->stop;
        GS_TRY(read_pattern(query, selector, error));
        weigh_pattern(query, selector);
    } else if (query->modulus > 1) {
        selector->modulus = query->modulus;
        selector->residue = query->residue;
        weigh_progression(selector);
    }
    return GPUSIEVE_OK;
}

size_t gpusieve_query_members(const gpusieve_query *query, const uint64_t *firsts, size_t count,
                              uint64_t *rows)
{
    gs_selector selector = {0};
    gs_error ignored;
    if (!query || !firsts || !rows ||
        ((query->tuplet || query->offsets) &&
         read_pattern(query, &selector, &ignored) != GPUSIEVE_OK))
        return 0;
    size_t length = selector.partners + 1;
    for (const uint64_t *first = firsts; first < firsts + count; first++, rows += length) {
        const uint32_t *offsets = gs_offsets_at(&selector, *first);
        for (size_t i = 0; i < length; i++)
            rows[i] = *first + offsets[i];
    }
    return length;
}
