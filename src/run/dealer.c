#include "run/dealer.h"

#include "core/clock.h"

static gs_pile pile_of(gs_task_kind kind, uint64_t start, uint64_t stop, uint64_t size)
{
    return (gs_pile){
        .task = {.kind = kind}, .stop = stop, .size = size, .next = start, .active = start <= stop};
}

static uint32_t base_prime_limit(const gs_job *job, uint64_t hi)
{
    uint32_t root = gs_query_root(job->query, hi);
    return job->plan.host_prime_limit ? (uint32_t)gs_min(root, job->plan.host_prime_limit) : root;
}

/* Above this, no selected number is one of its own sieving primes, or divides the step. */
static uint64_t head_end_of(const gs_job *job)
{
    const gs_query *query = job->query;
    uint64_t size = gs_query_is_ordered(query) ? job->plan.window_size : job->plan.piece_size;
    /* A range that starts above isqrt(size) + 1 ends below the square of its start. */
    uint64_t last_own_prime = gs_min(base_prime_limit(job, query->stop),
                                     (uint64_t)gs_query_root(query, gs_min(size, query->stop)) + 1);
    return gs_min(gs_max(gs_max(last_own_prime, query->classes), GS_SIEVE_FLOOR - 1), query->stop);
}

gpusieve_status gs_dealer_start(gs_dealer *dealer, const gs_job *job, gs_base_primes *base,
                                gs_error *error)
{
    const gs_query *query = job->query;
    const gs_plan *plan = &job->plan;
    *dealer = (gs_dealer){.job = job, .base = base, .window_size = plan->first_window_size};
    if (plan->delegates) {
        dealer->body = pile_of(GS_TASK_DELEGATE, query->start, query->stop, 1);
        return GPUSIEVE_OK;
    }
    if (query->selector.is_scant) {
        dealer->head = pile_of(GS_TASK_HEAD, query->start, query->stop, UINT64_MAX);
        return GPUSIEVE_OK;
    }
    uint64_t head_end = head_end_of(job);
    dealer->head = pile_of(GS_TASK_HEAD, query->start, head_end, plan->piece_size);
    dealer->body =
        pile_of(GS_TASK_REDUCE, gs_max(query->start, head_end + 1), query->stop, plan->piece_size);
    return gs_base_primes_reserve(
        base, (uint32_t)gs_max(base_prime_limit(job, query->stop), head_end), error);
}

/* An engine that finds base primes itself may use more of them than a range needs. That is safe
 * above 2^32, so a range that starts lower must not need them at all. */
static uint64_t safe_stop(const gs_job *job, uint64_t start, uint64_t stop)
{
    uint64_t limit = job->plan.host_prime_limit;
    if (limit == 0 || job->plan.tests_survivors || start > UINT32_MAX)
        return stop;
    return gs_min(stop, limit * limit - gs_selector_span(&job->query->selector));
}

static gpusieve_status open_stretch(gs_dealer *dealer, gs_pile *pile, gs_error *error)
{
    const gs_job *job = dealer->job;
    gs_task *task = &pile->task;
    uint64_t stop =
        task->kind == GS_TASK_REDUCE ? safe_stop(job, pile->next, pile->stop) : pile->stop;
    task->piece = (gs_piece){pile->next, pile->next + gs_min(stop - pile->next, pile->size - 1)};
    task->first_class = task->class_count = 0;
    pile->next = task->piece.hi + 1;
    if (task->kind == GS_TASK_READ)
        task->piece.lo = gs_max(task->piece.lo, task->window.range.lo);
    if (task->kind == GS_TASK_READ || job->plan.delegates || job->query->selector.is_scant)
        return GPUSIEVE_OK;

    bool is_head = task->kind == GS_TASK_HEAD;
    pile->classes_left = is_head ? 0 : job->wheel->size.class_count;
    double began = gs_now();
    GS_TRY(gs_base_primes_get(
        dealer->base, is_head ? (uint32_t)task->piece.hi : base_prime_limit(job, task->piece.hi),
        &task->primes, error));
    dealer->base_prime_seconds += gs_now() - began;
    return GPUSIEVE_OK;
}

static gpusieve_status take(gs_dealer *dealer, gs_pile *pile, gs_task *task, gs_error *error)
{
    if (pile->classes_left == 0)
        GS_TRY(open_stretch(dealer, pile, error));
    gs_task *next = &pile->task;
    next->first_class += next->class_count;
    next->class_count = (uint32_t)gs_min(pile->classes_left, dealer->job->plan.task_classes);
    pile->classes_left -= next->class_count;
    next->ends_piece = pile->classes_left == 0 && next->kind != GS_TASK_FILL;
    pile->active = pile->classes_left > 0 || next->piece.hi < pile->stop;
    *task = *next;
    return GPUSIEVE_OK;
}

static uint64_t last_with_as_many_digits(uint64_t n)
{
    uint64_t nines = 9;
    while (nines < n && nines <= UINT64_MAX / 10)
        nines = 10 * nines + 9;
    return nines < n ? UINT64_MAX : nines;
}

static gs_pile pile_in(gs_task_kind kind, gs_window window, uint64_t size, uint64_t after)
{
    gs_pile pile = pile_of(kind, window.base, window.range.hi, size);
    pile.task.window = window;
    pile.task.after = after;
    return pile;
}

/* Line up the filling of the next window, and then the reading of the one before. */
static void turn_windows(gs_dealer *dealer)
{
    const gs_plan *plan = &dealer->job->plan;
    gs_pile *rest = &dealer->body;
    if (dealer->unread)
        dealer->read =
            pile_in(GS_TASK_READ, dealer->filled, plan->piece_size, dealer->filled_after);
    dealer->unread = rest->active;
    if (!rest->active)
        return;

    uint64_t base = rest->next - rest->next % plan->wheel.step;
    uint64_t stop = gs_min(safe_stop(dealer->job, rest->next, rest->stop),
                           last_with_as_many_digits(rest->next));
    gs_piece range = {rest->next, base + gs_min(stop - base, dealer->window_size - 1)};
    dealer->filled = (gs_window){range, base, (dealer->filled.buffer + 1) % GS_WINDOW_BUFFERS};
    dealer->fill = pile_in(GS_TASK_FILL, dealer->filled, plan->fill_size, dealer->dealt);
    dealer->window_size =
        dealer->window_size > plan->window_size / 4 ? plan->window_size : 4 * dealer->window_size;
    rest->next = range.hi + 1;
    rest->active = range.hi < rest->stop;
}

static gs_pile *next_pile(gs_dealer *dealer)
{
    if (dealer->head.active)
        return &dealer->head;
    if (dealer->job->plan.delegates || !gs_query_is_ordered(dealer->job->query))
        return &dealer->body;
    if (!dealer->fill.active && !dealer->read.active)
        turn_windows(dealer);
    return dealer->fill.active ? &dealer->fill : &dealer->read;
}

gpusieve_status gs_dealer_next(gs_dealer *dealer, gs_task *task, gs_error *error)
{
    GS_TRY(take(dealer, next_pile(dealer), task, error));
    dealer->dealt++;
    if (task->kind == GS_TASK_FILL)
        dealer->filled_after = dealer->dealt;
    dealer->done = task->ends_piece && task->piece.hi == dealer->job->query->stop;
    return GPUSIEVE_OK;
}
