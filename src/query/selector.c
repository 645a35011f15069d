#include "query/selector.h"

#include "core/decimal.h"
#include "core/primality.h"
#include "core/small_factors.h"

enum {
    ABUNDANCE_PRIMES_BELOW = 128,
    PARTING_PRIMES_BELOW = 64,
    MOST_MARKED_MULTIPLIER = 1 << 10, /* so that a member's steps and roots stay small */
    MOST_MARKED_HEAD = 1 << 20
};

static const double LATER_SQUARES = 0.0014; /* the sum of 1 / p^2 over the larger primes */

static const gs_pattern ALONE = {{{1, 0, 0}}, 0};

const gs_pattern *gs_pattern_of(const gs_selector *selector, uint32_t number)
{
    return selector->set ? &selector->set->each[number] : &ALONE;
}

/* Whether the members at n are all positive, and lie in the range. */
static bool fits(const gs_selector *selector, const gs_pattern *pattern, gs_u128 n)
{
    const gs_form *end = pattern->forms + selector->partners + 1;
    if (n == 0 || (selector->width > 0 && (uint64_t)end[-1].addend > selector->last_member - n))
        return false;
    for (const gs_form *form = pattern->forms; form < end; form++)
        if (form->addend < 0 && n <= (uint64_t)-form->addend / form->multiplier)
            return false;
    return true;
}

/* Bit i of `known` says that member i needs no test. The dearer proofs come last. */
static bool are_prime(const gs_selector *selector, const gs_pattern *pattern, gs_u128 n,
                      uint32_t known)
{
    for (uint32_t i = 0; i <= selector->partners; i++)
        if (!(known >> i & 1) && !gpusieve_is_probable_prime(gs_member_of(pattern->forms[i], n)))
            return false;
    for (uint32_t i = 0; i <= selector->partners; i++) {
        const gs_u128 member = gs_member_of(pattern->forms[i], n);
        if (!(known >> i & 1) && member > UINT64_MAX && member < GS_PROOF_LIMIT &&
            !gs_test_odd_bases(member))
            return false;
    }
    return true;
}

bool gs_matches(const gs_selector *selector, const gs_pattern *pattern, gs_u128 n)
{
    return fits(selector, pattern, n) && are_prime(selector, pattern, n, 0);
}

static bool has_small_factor(const gs_selector *selector, const gs_pattern *pattern, gs_u128 n,
                             uint32_t known)
{
    for (uint32_t i = 0; i <= selector->partners; i++)
        if (!(known >> i & 1) && gs_has_small_factor(gs_member_of(pattern->forms[i], n)))
            return true;
    return false;
}

/* A bit for each member that is the same form in all these patterns. */
static uint32_t shared_members(const gs_selector *selector, const gs_pattern *const *patterns,
                               size_t count)
{
    uint32_t shared = UINT32_MAX;
    for (size_t other = 1; other < count; other++)
        for (uint32_t i = 0; i <= selector->partners; i++) {
            const gs_form a = patterns[0]->forms[i], b = patterns[other]->forms[i];
            shared &= ~((uint32_t)(a.multiplier != b.multiplier || a.addend != b.addend) << i);
        }
    return shared;
}

/* Some pattern does match, so one that alone has no small factor needs no test, and nor does a
 * member that all those have. */
const gs_pattern *gs_find_pattern(const gs_selector *selector, gs_u128 n)
{
    const gs_pattern *left[GPUSIEVE_MOST_PATTERNS] = {&ALONE};
    const uint32_t all = gs_pattern_count(selector);
    for (uint32_t i = 0; i < all; i++)
        left[i] = gs_pattern_of(selector, i);
    const uint32_t known = shared_members(selector, left, all);
    size_t count = 0;
    for (uint32_t i = 0; i < all; i++)
        if (fits(selector, left[i], n) && !has_small_factor(selector, left[i], n, known))
            left[count++] = left[i];
    size_t first = 0;
    while (first + 1 < count && !are_prime(selector, left[first], n,
                                           shared_members(selector, left + first, count - first)))
        first++;
    return left[first];
}

static bool is_in_progression(const gs_selector *selector, gs_u128 n)
{
    return !selector->modulus || gs_wide_remainder(n, selector->modulus) == selector->residue;
}

bool gs_is_selected(const gs_selector *selector, gs_u128 n)
{
    for (uint32_t i = 0; i < gs_pattern_count(selector) && is_in_progression(selector, n); i++)
        if (gs_matches(selector, gs_pattern_of(selector, i), n))
            return true;
    return false;
}

size_t gs_find_exceptions(const gs_selector *selector, gs_u128 found[GS_MOST_EXCEPTIONS])
{
    size_t count = 0;
    for (uint32_t i = 0; i < gs_pattern_count(selector); i++) {
        const gs_pattern *pattern = gs_pattern_of(selector, i);
        const uint64_t factor = selector->set ? pattern->common_factor : selector->common_factor;
        for (uint32_t member = 0; member <= selector->partners && factor != 0; member++) {
            const gs_form form = pattern->forms[member];
            const gs_u128 product = gs_member_of((gs_form){1, 0, -form.addend}, factor),
                          n = product / form.multiplier;
            if (product >> 127 == 0 && n * form.multiplier == product &&
                n <= selector->last_member && is_in_progression(selector, n) &&
                gs_matches(selector, pattern, n))
                found[count++] = n;
        }
    }
    return count;
}

gs_u128 gs_last_first(const gs_selector *selector, gs_u128 limit)
{
    const gs_u128 room = limit - gs_min128(limit, (uint64_t)selector->bound.addend);
    return gs_has_multipliers(selector) ? room / selector->bound.multiplier : room;
}

bool gs_can_mark(const gs_selector *selector)
{
    return !gs_has_multipliers(selector) ||
           (selector->bound.multiplier <= MOST_MARKED_MULTIPLIER &&
            selector->safe_first <= MOST_MARKED_HEAD && selector->modulus <= UINT32_MAX &&
            selector->set->multiplier_count <= GS_MOST_MULTIPLIERS);
}

/* A number above 1 that divides this member all through the progression; or 0. */
static uint64_t fixed_factor(const gs_selector *selector, gs_form form)
{
    const uint64_t modulus = gs_max(selector->modulus, 1);
    const gs_u128 member = gs_member_of(form, selector->residue);
    const gs_u128 size = member >> 127 ? 0 - member : member;
    uint64_t factor = gs_gcd(modulus, gs_wide_remainder(size, modulus));
    if (factor == 1)
        factor = gs_gcd(form.multiplier, gs_remainder(size, form.multiplier));
    return factor > 1 ? factor : 0;
}

/* Find any common factor, and yield Hardy and Littlewood's constant, as far as small primes tell
 * it. */
static double weigh(const gs_selector *selector, const gs_pattern *pattern, uint64_t *common_factor)
{
    const uint32_t members = selector->partners + 1;
    for (uint32_t i = 0; i < members && *common_factor == 0; i++)
        *common_factor = fixed_factor(selector, pattern->forms[i]);
    double abundance = 1 / (double)gs_max(selector->modulus, 1);
    for (uint32_t p = 2; p < ABUNDANCE_PRIMES_BELOW && *common_factor == 0; p += 1 + p % 2) {
        bool is_fixed = selector->modulus && selector->modulus % p == 0;
        if ((!is_fixed && members == 1) || !gpusieve_is_prime(p))
            continue;
        uint32_t residues[GPUSIEVE_MOST_MEMBERS];
        uint32_t struck = is_fixed ? 0 : gs_struck_residues(pattern, members, p, residues);
        *common_factor = struck == p ? p : 0;
        abundance *= 1 - (double)struck / p;
        const double each = p / (p - 1.0);
        for (uint32_t i = 0; i < members; i++)
            abundance *= each;
    }
    return *common_factor ? 0 : abundance * exp(-0.5 * members * (members - 1) * LATER_SQUARES);
}

/* Whether some small prime divides a member of one or the other, at every number. */
static bool are_apart(const gs_selector *selector, const gs_pattern *a, const gs_pattern *b)
{
    for (uint32_t p = 3; p < PARTING_PRIMES_BELOW; p = (uint32_t)gpusieve_next_prime(p)) {
        uint32_t n = 0;
        while (n < p && !(gs_is_free(a, selector->partners + 1, n, p) &&
                          gs_is_free(b, selector->partners + 1, n, p)))
            n++;
        if (n == p)
            return true;
    }
    return false;
}

uint8_t gs_second_classes(const gs_pattern_set *set, uint32_t members)
{
    if (set->count != 2)
        return 0;
    const gs_pattern *first = set->each, *second = first + 1;
    for (uint32_t i = 0; i < members; i++) /* a member may be 2 or 3 only below the floor */
        if (first->forms[i].addend < 4 - GS_SIEVE_FLOOR ||
            second->forms[i].addend < 4 - GS_SIEVE_FLOOR)
            return 0;
    uint32_t classes = 0;
    for (uint32_t n = 0; n < 6; n++) {
        /* A wheel takes in 2 before 3 has told the pattern. */
        const bool is_seconds = gs_is_free(second, members, n, 3);
        if ((is_seconds && gs_is_free(first, members, n, 3)) ||
            gs_is_free(first, members, n, 2) != gs_is_free(second, members, n, 2))
            return 0;
        classes |= (uint32_t)is_seconds << n;
    }
    return (uint8_t)classes;
}

static bool needs_sorting(const gs_selector *selector)
{
    const gs_pattern *first = selector->set->each, *end = first + selector->set->count;
    for (const gs_pattern *a = first; a < end; a++)
        for (const gs_pattern *b = first; b < a; b++)
            if (!a->common_factor && !b->common_factor && !are_apart(selector, a, b))
                return true;
    gs_u128 exceptions[GS_MOST_EXCEPTIONS];
    for (size_t i = gs_find_exceptions(selector, exceptions); i-- > 0;)
        if (exceptions[i] >= GS_SIEVE_FLOOR)
            return true;
    return false;
}

static void measure(const gs_pattern *pattern, bool has_forms, gs_selector *selector)
{
    uint64_t least_first = 1;
    for (const gs_form *form = pattern->forms; form <= pattern->forms + selector->partners;
         form++) {
        selector->bound.multiplier = (uint32_t)gs_max(selector->bound.multiplier, form->multiplier);
        if (form->addend > selector->bound.addend)
            selector->bound.addend = form->addend;
        if (form->addend < 2)
            least_first =
                gs_max(least_first, gs_divide_up((uint64_t)(2 - form->addend), form->multiplier));
    }
    selector->least_first = gs_min(selector->least_first, least_first);
    selector->safe_first = gs_max(selector->safe_first, least_first);
    uint32_t width = has_forms ? 0 : (uint32_t)pattern->forms[selector->partners].addend;
    selector->width = (uint32_t)gs_min(selector->width, width);
    selector->most_width = (uint32_t)gs_max(selector->most_width, width);
}

static gpusieve_status add_patterns(const gpusieve_job *job, gs_pattern_set *set,
                                    gs_selector *selector, gs_error *error)
{
    GS_TRY(gs_pattern_set_read(job, set, error));
    selector->set = set;
    selector->partners = job->tuplet - 1;
    selector->second_classes = gs_second_classes(set, job->tuplet);
    selector->least_first = UINT64_MAX;
    selector->width = UINT32_MAX;
    double abundance = 0;
    for (gs_pattern *pattern = set->each; pattern < set->each + set->count; pattern++) {
        measure(pattern, job->forms != NULL, selector);
        abundance += weigh(selector, pattern, &pattern->common_factor);
    }
    selector->log_abundance = log(abundance);
    selector->common_factor = abundance > 0 ? 0 : set->each->common_factor;
    selector->needs_sorting = set->count > 1 && needs_sorting(selector);
    if (!job->forms)
        return GPUSIEVE_OK;
    /* A search for the nth simply ends where the members do. */
    gs_u128 last = gs_last_first(selector, GS_U128_MAX);
    return (job->n ? job->start : job->stop) <= last
               ? GPUSIEVE_OK
               : GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                         "members must stay below 2^128, so these forms stop at %s",
                         GS_DECIMAL(last));
}

gpusieve_status gs_selector_make(const gpusieve_job *job, gs_pattern_set *set,
                                 gs_selector *selector, gs_error *error)
{
    *selector = (gs_selector){.last_member = job->stop};
    if (job->start > job->stop)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "start %s is above stop %s",
                       GS_DECIMAL(job->start), GS_DECIMAL(job->stop));
    if (job->residue >= gs_max(job->modulus, 1))
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the residue must be below the modulus");
    selector->modulus = job->modulus > 1 ? job->modulus : 0;
    selector->residue = job->residue;
    if (gs_has_tuplets(job))
        return add_patterns(job, set, selector, error);
    if (selector->modulus)
        selector->log_abundance = log(weigh(selector, &ALONE, &selector->common_factor));
    return GPUSIEVE_OK;
}
