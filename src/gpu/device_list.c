/* device_list.c: a list whose primes stay in the caller's GPU memory. */
#include "gpu/device.h"

typedef struct {
    const gs_device_list *list;
    const void *primes;
    size_t count;
} upload;

static gpusieve_status upload_aside(void *argument, gs_error *error)
{
    const upload *head = argument;
    const gs_device_list *list = head->list;
    GS_CUDA(cudaSetDevice((int)list->device), "being selected", error);
    GS_CUDA(cudaMemcpyAsync(list->values + list->count, head->primes,
                            head->count * sizeof(uint64_t), cudaMemcpyDefault, list->stream),
            "copying", error);
    return gs_cuda_status(cudaStreamSynchronize(list->stream), "copying", error);
}

static gpusieve_status add_head(void *user, const void *bytes, size_t size, gs_error *error)
{
    gs_device_list *list = user;
    size_t offered = size / sizeof(uint64_t), taken = gs_min(offered, list->capacity - list->count);
    if (taken > 0)
        GS_TRY(gs_call_aside(upload_aside, &(upload){list, bytes, taken}, error));
    list->count += taken;
    return taken < offered ? GS_BUFFER_FULL(error) : GPUSIEVE_OK;
}

static gpusieve_status check_memory_aside(void *argument, gs_error *error)
{
    const gs_device_list *list = argument;
    struct cudaPointerAttributes where;
    GS_CUDA(cudaSetDevice((int)list->device), "being selected", error);
    GS_CUDA(cudaPointerGetAttributes(&where, list->values), "checking the buffer", error);
    if (where.type == cudaMemoryTypeManaged ||
        (where.type == cudaMemoryTypeDevice && where.device == (int)list->device))
        return GPUSIEVE_OK;
    return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the buffer is not in the memory of GPU %u",
                   list->device);
}

gpusieve_status gs_device_list_begin(gs_device_list *list, gs_query *query, gs_error *error)
{
    GS_TRY(gs_device_exists(list->device, error));
    if ((uintptr_t)list->values % sizeof(uint64_t) != 0)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the buffer is not aligned to 8 bytes");
    if (list->capacity > 0)
        GS_TRY(gs_call_aside(check_memory_aside, list, error));

    /* No other thread can name the caller's own default stream, but the legacy one waits for it. */
    if (list->stream == cudaStreamPerThread)
        list->stream = NULL;
    list->head = (gs_list){.sink = add_head, .user = list};
    gs_list_begin(&list->head, query);
    query->stays_on_device = true;
    return GPUSIEVE_OK;
}
