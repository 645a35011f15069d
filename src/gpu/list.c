/* list.c: READ tasks that list the primes: into pinned memory, or into the caller's on the device.
 */
#include "core/decimal.h"
#include "gpu/window.h"

/* Of the piece's primes, with no output yet. */
static gs_listing listing_of(const gs_gpu_task *task)
{
    gs_segments segments = gs_device_window_segments(task->window, task->dealt->piece);
    const uint32_t *ranks = (const uint32_t *)task->window->ranks.data + segments.first;
    return (gs_listing){.first_segment = segments.first,
                        .segments = segments.count,
                        .ranks = task->window->device_ranks.data,
                        .most_primes = ranks[segments.count] - ranks[0]};
}

static gpusieve_status queue(gs_gpu_task *task, const gs_listing *listing, cudaStream_t stream,
                             gs_error *error)
{
    GS_TRY(gs_gpu_worker_begin(task->worker, stream, error));
    GS_CUDA(gs_launch_list(&task->window->planes, listing, stream), "listing", error);
    return gs_gpu_worker_end(task->worker, stream, error);
}

static gpusieve_status list_to_host(gs_gpu_task *task, gs_listing listing, size_t size,
                                    gs_error *error)
{
    if (size == 0)
        return GPUSIEVE_OK;
    GS_TRY(gs_gpu_reserve_result(task, size, error));
    listing.output = task->worker->scratch.data;
    GS_TRY(queue(task, &listing, task->worker->stream, error));
    GS_TRY(gs_gpu_worker_copy(task->worker, task->pinned->data, listing.output, size, error));
    return gs_gpu_worker_tally(task->worker, error);
}

gpusieve_status gs_gpu_read_for_host(gs_gpu_task *task, gs_error *error)
{
    const gs_query *query = task->run->query;
    gs_listing listing = listing_of(task);
    GS_TRY(list_to_host(task, listing, listing.most_primes * sizeof(uint64_t), error));
    return listing.most_primes == 0
               ? GPUSIEVE_OK
               : query->question->add_primes(query, task->pinned->data, listing.most_primes,
                                             task->result, error);
}

/* Where the next primes go in the caller's buffer. There is one slot, so all before are counted. */
typedef struct {
    uint64_t *values;
    size_t count;
    cudaStream_t stream;
} destination;

static destination destination_of(const gs_gpu_task *task)
{
    const gpusieve_job *job = &task->run->query->job;
    size_t listed = (size_t)task->run->query->totals->answer.count;
    /* No other thread can name the caller's own default stream, but the legacy one waits for it. */
    return (destination){
        job->device_buffer + listed,
        (size_t)gs_min128(task->result->bytes.size / sizeof(uint64_t), job->n - listed),
        job->stream == cudaStreamPerThread ? NULL : job->stream};
}

/* False if the lines are not all laid out alike, or hold more than the kernel can write. */
static bool lay_out_tuplets(const gs_gpu_task *task, gs_listing *listing)
{
    const gs_query *query = task->run->query;
    const gs_selector *selector = &query->selector;
    const gs_range piece = task->dealt->piece;
    if (selector->partners >= GS_MOST_LISTED_MEMBERS ||
        gs_last_member(query, piece.hi) > UINT64_MAX)
        return false;
    listing->members = selector->partners + 1;
    listing->digits = 0;
    for (uint32_t i = 0; i < listing->members; i++) {
        listing->forms[0][i] = gs_pattern_of(selector, 0)->forms[i];
        listing->forms[1][i] = gs_pattern_of(selector, gs_pattern_count(selector) - 1)->forms[i];
        uint32_t digits = gs_digits(gs_member_of(listing->forms[0][i], piece.lo));
        if (digits != gs_digits(gs_member_of(listing->forms[1][i], piece.lo)))
            return false;
        listing->member_digits[i] = (uint8_t)digits;
        listing->digits += digits + 2;
    }
    for (uint32_t c = 0; c < task->run->wheel->size.class_count; c++)
        listing->class_patterns |= gs_plain_pattern_at(selector, task->run->wheel->classes[c]) << c;
    return true;
}

gpusieve_status gs_gpu_read_list(gs_gpu_task *task, gs_error *error)
{
    const gpusieve_job *job = &task->run->query->job;
    gs_result *result = task->result;
    gs_listing listing = listing_of(task);
    gs_u128 lo = task->dealt->piece.lo;
    listing.digits = job->on_text ? gs_digits(lo) : 0;
    if (job->whole_tuplets && !lay_out_tuplets(task, &listing))
        return gs_gpu_read_for_host(task, error);
    if (job->on_text && lo > UINT64_MAX) {
        listing.prefix_digits = listing.digits - GS_GROUP_DIGITS;
        listing.floor = (uint64_t)(lo - lo % GS_GROUP_LIMIT);
        gs_write_wide_digits(lo / GS_GROUP_LIMIT, listing.prefix_digits, listing.prefix);
    }
    result->bytes.size =
        listing.most_primes * (job->on_text ? listing.digits + 1 : sizeof(uint64_t));
    if (!job->device_buffer) {
        GS_TRY(list_to_host(task, listing, result->bytes.size, error));
        result->elsewhere = task->pinned->data;
        return GPUSIEVE_OK;
    }
    destination to = destination_of(task);
    if (to.count == 0)
        return GPUSIEVE_OK;
    listing.most_primes = (uint32_t)to.count;
    listing.output = to.values;
    GS_TRY(queue(task, &listing, to.stream, error));
    GS_CUDA(cudaStreamSynchronize(to.stream), "listing", error);
    return gs_gpu_worker_tally(task->worker, error);
}

gpusieve_status gs_gpu_upload_head(gs_gpu_task *task, gs_error *error)
{
    destination to = destination_of(task);
    if (to.count == 0)
        return GPUSIEVE_OK;
    GS_CUDA(cudaMemcpyAsync(to.values, task->result->bytes.memory.data, to.count * sizeof(uint64_t),
                            cudaMemcpyDefault, to.stream),
            "copying", error);
    return gs_cuda_status(cudaStreamSynchronize(to.stream), "copying", error);
}

gpusieve_status gs_gpu_check_buffer(const gpusieve_job *job, uint32_t device, gs_error *error)
{
    struct cudaPointerAttributes where;
    if ((uintptr_t)job->device_buffer % sizeof(uint64_t) != 0)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the buffer is not aligned to 8 bytes");
    GS_CUDA(cudaPointerGetAttributes(&where, job->device_buffer), "checking the buffer", error);
    if (where.type == cudaMemoryTypeManaged ||
        (where.type == cudaMemoryTypeDevice && where.device == (int)device))
        return GPUSIEVE_OK;
    return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the buffer is not in the memory of GPU %u",
                   device);
}
