/* device_list.c: a list whose primes stay in the caller's GPU memory, on the caller's thread. */
#include "gpu/device.h"

static gpusieve_status add_head(void *user, const void *bytes, size_t size, gs_error *error)
{
    gs_device_list *list = user;
    size_t offered = size / sizeof(uint64_t), taken = gs_min(offered, list->capacity - list->count);
    if (taken > 0) {
        GS_CUDA(cudaMemcpyAsync(list->values + list->count, bytes, taken * sizeof(uint64_t),
                                cudaMemcpyDefault, list->stream),
                "copying", error);
        GS_CUDA(cudaStreamSynchronize(list->stream), "copying", error);
    }
    list->count += taken;
    return taken < offered ? GS_BUFFER_FULL(error) : GPUSIEVE_OK;
}

static gpusieve_status check_memory(const gs_device_list *list, gs_error *error)
{
    struct cudaPointerAttributes where;
    GS_CUDA(cudaPointerGetAttributes(&where, list->values), "checking the buffer", error);
    if (where.type == cudaMemoryTypeManaged ||
        (where.type == cudaMemoryTypeDevice && where.device == (int)list->device))
        return GPUSIEVE_OK;
    return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the buffer is not in the memory of GPU %u",
                   list->device);
}

gpusieve_status gs_device_list_open(gs_device_list *list, uint64_t start, uint64_t stop,
                                    gs_query *query, gs_error *error)
{
    GS_TRY(gs_device_exists(list->device, error));
    if ((uintptr_t)list->values % sizeof(uint64_t) != 0)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the buffer is not aligned to 8 bytes");
    if (list->capacity > 0)
        GS_TRY(check_memory(list, error));
    GS_CUDA(cudaGetDevice(&list->callers_device), "being selected", error);
    GS_CUDA(cudaSetDevice((int)list->device), "being selected", error);

    list->head = (gs_list){.sink = add_head, .user = list};
    *query = gs_list_query(start, stop, &list->head);
    query->stays_on_device = true;
    return GPUSIEVE_OK;
}

gpusieve_status gs_device_list_close(gs_device_list *list, gpusieve_status status, gs_error *error)
{
    cudaError_t result = cudaSetDevice(list->callers_device);
    return status != GPUSIEVE_OK ? status : gs_cuda_status(result, "being put back", error);
}
