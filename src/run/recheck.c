/* recheck.c: the CPU's second opinion on a tile of the GPU's. Each worker has sieves of its own. */
#include <stdlib.h>

#include "query/questions.h"
#include "run/sieve.h"

gpusieve_status gs_recheck(const gs_run *run, uint32_t worker, uint32_t pattern,
                           gs_progression numbers, gpusieve_sum *sum, gs_error *error)
{
    gs_sieves **checker = (gs_sieves **)run->checkers + worker;
    if (!*checker)
        *checker = calloc(1, sizeof **checker);
    if (!*checker)
        return GS_OUT_OF_MEMORY(error, "spot checks");

    /* The numbers are a progression, all of whose tuplets have one pattern. */
    gs_query query = {.question = gs_question_of(GPUSIEVE_SUM),
                      .selector = run->query->selector,
                      .range = {numbers.first, gs_number_at(numbers, numbers.length - 1)}};
    gs_selector *selector = &query.selector;
    gs_pattern_set alone;
    if (selector->set) {
        alone = *selector->set;
        alone.each[0] = alone.each[pattern];
        alone.count = 1;
        selector->set = &alone;
    }
    /* Among patterns of unequal widths, a tile may reach where this one's members would wrap. */
    if (selector->most_width > 0) {
        selector->width = selector->most_width =
            (uint32_t)gs_pattern_of(selector, 0)->forms[selector->partners].addend;
        query.range.hi = gs_min128(query.range.hi, GS_U128_MAX - selector->width);
    }
    *sum = (gpusieve_sum){0};
    if (query.range.hi < query.range.lo)
        return GPUSIEVE_OK;
    selector->last_member = GS_U128_MAX;
    selector->second_classes = 0;
    selector->needs_sorting = false;
    selector->modulus = numbers.step;
    selector->residue = gs_wide_remainder(numbers.first, numbers.step);
    selector->log_abundance -= log(run->wheel->size.class_count);

    /* Testing keeps the host clear of the large base primes. */
    bool is_high = gs_has_multipliers(selector) ||
                   gs_query_root(&query, query.range.hi) > GS_RECHECK_SIEVE_LIMIT;
    gs_settings settings = {.backend = GPUSIEVE_BACKEND_CPU,
                            .method = is_high ? GPUSIEVE_METHOD_TEST : GPUSIEVE_METHOD_SIEVE,
                            .threads = 1,
                            .wheel = 2};
    GS_TRY(gs_query_start(&query, error));
    gpusieve_status status =
        gs_sieve_run(*checker, &query, &settings, (gs_control){0}, &(gpusieve_report){0}, error);
    *sum = (gpusieve_sum){.low = (uint64_t)query.totals->own[0],
                          .count = (uint64_t)query.totals->answer.count};
    gs_query_close(&query);
    return status;
}
