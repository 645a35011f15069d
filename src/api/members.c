/* members.c: a tuplet's members from the number that stands for it. */
#include "query/job.h"
#include "query/selector.h"

/* The patterns alone are quick to read, and are all that most selectors need here. */
static bool read_quietly(gpusieve_job job, gs_pattern_set *set, gs_selector *selector)
{
    gs_error ignored;
    *selector = (gs_selector){.last_member = job.stop};
    if (!gs_has_tuplets(&job))
        return true;
    if (gs_pattern_set_read(&job, set, &ignored) != GPUSIEVE_OK)
        return false;
    selector->set = set;
    selector->partners = job.tuplet - 1;
    selector->second_classes = gs_second_classes(set, job.tuplet);
    return true;
}

size_t gpusieve_members(const gpusieve_job *job, uint64_t high, const uint64_t *lows, size_t count,
                        gpusieve_u128 *rows)
{
    gpusieve_job own;
    gs_pattern_set set;
    gs_selector selector;
    if (!job || !lows || !rows || gs_job_read(job, &own, &(gs_error){0}) != GPUSIEVE_OK ||
        !read_quietly(own, &set, &selector))
        return 0;
    selector.width = own.offsets != NULL; /* so that a pattern which ends too late is passed over */
    for (const uint64_t *low = lows; low < lows + count; low++) {
        const gs_u128 n = (gs_u128)high << 64 | *low;
        const gs_form *forms = gs_pattern_at(&selector, n)->forms;
        for (size_t i = 0; i <= selector.partners; i++)
            *rows++ = gs_member_of(forms[i], n);
    }
    return selector.partners + 1;
}

size_t gpusieve_query_members(const gpusieve_query *query, const uint64_t *firsts, size_t count,
                              uint64_t *rows)
{
    gs_pattern_set set;
    gs_selector selector;
    if (!query || !firsts || !rows || !read_quietly(GS_JOB_OF(query), &set, &selector))
        return 0;
    for (const uint64_t *first = firsts; first < firsts + count; first++) {
        const gs_form *forms = gs_pattern_at(&selector, *first)->forms;
        for (size_t i = 0; i <= selector.partners; i++)
            *rows++ = *first + (uint64_t)forms[i].addend;
    }
    return selector.partners + 1;
}
