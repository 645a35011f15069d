#include "plan/wheel.h"

const gs_wheel_size gs_wheel_sizes[GS_WHEEL_SIZES] = {
    {2, 1, 2},       {6, 2, 3},         {30, 8, 5},          {210, 48, 7},
    {2310, 480, 11}, {30030, 5760, 13}, {510510, 92160, 17}, {9699690, 1658880, 19}};

const gs_wheel_size *gs_wheel_find(uint64_t modulus)
{
    for (size_t i = 0; i < GS_WHEEL_SIZES; i++)
        if (gs_wheel_sizes[i].modulus == modulus)
            return &gs_wheel_sizes[i];
    return NULL;
}

/* Roll the `inner` wheel p times, and drop the multiples of p. */
static void roll(uint32_t *classes, gs_wheel_size inner, uint32_t p)
{
    uint32_t rolled = inner.class_count * p, kept = 0;
    for (uint32_t i = inner.class_count; i < rolled; i++)
        classes[i] = classes[i - inner.class_count] + inner.modulus;
    for (uint32_t i = 0; i < rolled; i++)
        if (classes[i] % p != 0)
            classes[kept++] = classes[i];
}

gpusieve_status gs_wheel_build(gs_wheel *wheel, uint32_t modulus, gs_error *error)
{
    if (wheel->size.modulus == modulus)
        return GPUSIEVE_OK;
    const gs_wheel_size *size = gs_wheel_find(modulus);
    size_t rolled = size->class_count + size->class_count / (size->largest_prime - 1);
    if (!gs_buffer_reserve(&wheel->memory, rolled * sizeof(uint32_t)))
        return GS_OUT_OF_MEMORY(error, "the wheel");

    uint32_t *classes = wheel->memory.data;
    classes[0] = 1;
    for (const gs_wheel_size *inner = gs_wheel_sizes; inner < size; inner++)
        roll(classes, inner[0], inner[1].largest_prime);
    wheel->size = *size;
    wheel->classes = classes;
    return GPUSIEVE_OK;
}

void gs_wheel_free(gs_wheel *wheel)
{
    gs_buffer_free(&wheel->memory);
    *wheel = (gs_wheel){0};
}
