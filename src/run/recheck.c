#include "run/recheck.h"

#include <stdlib.h>
#include <string.h>

#include "query/sum.h"

gpusieve_status gs_recheck(const gs_job *job, uint32_t worker, gs_progression members,
                           gpusieve_sum *sum, gs_error *error)
{
    gs_runner **checker = &job->runner->checkers[worker];
    if (!*checker)
        *checker = calloc(1, sizeof **checker);
    if (!*checker)
        return GS_OUT_OF_MEMORY(error, "spot checks");

    /* The members are a progression, all of whose tuplets have one pattern. */
    gs_query query = {.start = members.first,
                      .stop = members.first + (members.length - 1) * members.step,
                      .selector = job->query->selector,
                      .reducer = &gs_sum_reducer,
                      .answer = sum};
    gs_selector *selector = &query.selector;
    memmove(selector->offsets[0], gs_offsets_at(selector, members.first),
            sizeof selector->offsets[0]);
    selector->two_patterns = false;
    selector->modulus = members.step;
    selector->residue = members.first % members.step;
    selector->log_abundance -= log(job->wheel->size.class_count);

    /* Testing keeps the host clear of the large base primes. */
    bool is_high = gs_query_root(&query, query.stop) > GS_RECHECK_SIEVE_LIMIT;
    gs_settings settings = {.backend = GPUSIEVE_BACKEND_CPU,
                            .method = is_high ? GPUSIEVE_METHOD_TEST : GPUSIEVE_METHOD_SIEVE,
                            .threads = 1,
                            .wheel = 2};
    gpusieve_report report;
    *sum = (gpusieve_sum){0};
    return gs_run(*checker, &query, &settings, (gs_control){0}, &report, error);
}
