/*
 * survivors.c: the primality test, on several numbers abreast.
 *
 * One test is a chain of multiplications that each wait for the last, so a core has room for
 * several. Survivors queue for the base-2 test, and those that pass it queue for the Lucas test.
 */
#include "cpu/survivors.h"

#include "core/primality.h"

enum {
    ABREAST = GS_MOST_ABREAST
};

typedef struct {
    gs_modulus moduli[ABREAST];
    uint64_t bits[ABREAST];
    size_t count;
} queue;

/* Yield whether the queue is now full. */
static bool join(queue *line, gs_modulus modulus, uint64_t bit)
{
    line->moduli[line->count] = modulus;
    line->bits[line->count++] = bit;
    return line->count == ABREAST;
}

static void strike(uint64_t *struck, uint64_t bit)
{
    struck[bit / 64] |= UINT64_C(1) << bit % 64;
}

static void test_lucas(queue *line, uint64_t *struck)
{
    bool passes[ABREAST];
    gs_test_lucas(line->moduli, ABREAST, passes);
    for (size_t i = 0; i < ABREAST; i++)
        if (!passes[i])
            strike(struck, line->bits[i]);
    line->count = 0;
}

static void test_base_2(queue *line, queue *probable, uint64_t *struck)
{
    bool passes[ABREAST];
    gs_test_base_2(line->moduli, ABREAST, passes);
    for (size_t i = 0; i < ABREAST; i++)
        if (!passes[i])
            strike(struck, line->bits[i]);
        else if (join(probable, line->moduli[i], line->bits[i]))
            test_lucas(probable, struck);
    line->count = 0;
}

/* Fill the queue with copies of its first number; false if it has none. */
static bool pad(queue *line)
{
    while (line->count > 0 && line->count < ABREAST)
        join(line, line->moduli[0], line->bits[0]);
    return line->count > 0;
}

void gs_test_survivors(gs_progression members, uint64_t *struck)
{
    queue untested = {.count = 0}, probable = {.count = 0};
    for (uint64_t from = 0; from < members.length; from += 64)
        for (uint64_t clear = ~struck[from / 64]; clear != 0; clear &= clear - 1) {
            uint64_t bit = from + (uint64_t)__builtin_ctzll(clear);
            if (bit < members.length &&
                join(&untested, gs_modulus_of(members.first + members.step * bit), bit))
                test_base_2(&untested, &probable, struck);
        }
    if (pad(&untested))
        test_base_2(&untested, &probable, struck);
    if (pad(&probable))
        test_lucas(&probable, struck);
}
