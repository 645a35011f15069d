#include "run/dealer.h"

#include "core/clock.h"

gpusieve_status gs_dealer_start(gs_dealer *dealer, const gs_job *job, gs_base_primes *base,
                                gs_error *error)
{
    /* A piece that starts above isqrt(piece_size) + 1 ends below the square of its start. */
    uint32_t root = gs_isqrt(job->query->stop);
    uint64_t last_own_prime = gs_min(root, (uint64_t)gs_isqrt(job->plan.piece_size) + 1);
    *dealer = (gs_dealer){.job = job,
                          .base = base,
                          .head_end = gs_max(last_own_prime, GS_SIEVE_FLOOR - 1),
                          .next = job->query->start};
    return gs_base_primes_reserve(base, (uint32_t)gs_max(root, GS_SIEVE_FLOOR), error);
}

static gpusieve_status open_piece(gs_dealer *dealer, gs_error *error)
{
    uint64_t lo = dealer->next;
    uint64_t hi = lo + gs_min(dealer->job->query->stop - lo, dealer->job->plan.piece_size - 1);
    bool is_head = lo <= dealer->head_end;
    if (is_head)
        hi = gs_min(hi, dealer->head_end);
    dealer->task = (gs_task){.piece = {lo, hi}};
    dealer->next = hi + 1;

    double began = gs_now();
    GS_TRY(gs_base_primes_get(dealer->base, is_head ? (uint32_t)hi : gs_isqrt(hi),
                              &dealer->task.primes, error));
    dealer->base_prime_seconds += gs_now() - began;
    return GPUSIEVE_OK;
}

gpusieve_status gs_dealer_next(gs_dealer *dealer, gs_task *task, gs_error *error)
{
    if (!dealer->piece_open)
        GS_TRY(open_piece(dealer, error));

    const gs_job *job = dealer->job;
    gs_task *last = &dealer->task;
    uint32_t classes = last->piece.lo <= dealer->head_end ? 0 : job->wheel->size.class_count;
    last->first_class += last->class_count;
    last->class_count = (uint32_t)gs_min(classes - last->first_class, job->plan.task_classes);
    dealer->piece_open = last->first_class + last->class_count < classes;
    dealer->done = !dealer->piece_open && last->piece.hi == job->query->stop;
    *task = *last;
    return GPUSIEVE_OK;
}
