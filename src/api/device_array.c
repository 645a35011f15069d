/* device_array.c: a list in GPU memory that the library allocates. */
#include "api/context.h"
#include "gpu/engine.h"
#include "plan/estimate.h"

static gpusieve_status list_in_new_array(gpusieve_context *context, gs_piece range, size_t capacity,
                                         uint64_t **primes, size_t *count)
{
    uint32_t device = context->settings.device;
    uint64_t *values = NULL;
    size_t stored = 0;
    GS_TRY(gs_device_array_create(device, capacity, &values, &context->error));
    gpusieve_status status =
        gpusieve_primes_into_device(context, range.lo, range.hi, values, capacity, NULL, &stored);
    if (status != GPUSIEVE_OK || stored == 0) {
        gpusieve_device_free(device, values);
        values = NULL;
    }
    GS_TRY(status);
    *primes = values;
    *count = stored;
    return GPUSIEVE_OK;
}

gpusieve_status gpusieve_device_primes(gpusieve_context *context, uint64_t start, uint64_t stop,
                                       uint64_t **primes, size_t *count)
{
    GS_REQUIRE(context, primes);
    GS_REQUIRE(context, count);
    gs_query query;
    GS_TRY(gs_context_select(context, GS_ALL_PRIMES(start, stop), &query));

    /* The proved bound can be several times too large, so it is only the second try. */
    gs_piece range = {start, stop};
    size_t most = gs_most_primes(start, stop);
    double likely = gs_expected(&query.selector, start, stop);
    size_t ample = gs_min(most, (size_t)(1.001 * likely + 6 * sqrt(likely) + 100));
    gpusieve_status status = list_in_new_array(context, range, ample, primes, count);
    return status == GPUSIEVE_FULL ? list_in_new_array(context, range, most, primes, count)
                                   : status;
}

void gpusieve_device_free(uint32_t device, uint64_t *primes)
{
    if (primes)
        gs_device_array_free(device, primes);
}
