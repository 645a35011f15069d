/* The packed primes, at the last height that their floats allow. */
#include "gpu/state.h"
#include "kernels/layout.h"
#include "run/context.h"
#include "tests/support/engine.h"

ENGINE_SUITE(packed);

enum {
    FIRST_UNSTAMPED = 59, /* short tiles have no dense primes, so it is their first sparse one */
    SHORT_TILE_BITS = 3000
};

static uint32_t packed_count(void)
{
    return ((gs_gpu_engine *)context->sieves.gpu)->primes.packed.count;
}

/* Each change of the wheel has to empty the table, which then grows with the height. */
Test(packed, end_exactly_at_their_reach)
{
    static const uint64_t wheels[] = {210, 2, 2310, 30, 6, 210};
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
    for (size_t i = 0; i < LENGTH(wheels); i++) {
        const uint64_t reach = gs_packing_reach(wheels[i], FIRST_UNSTAMPED),
                       width = gs_min(wheels[i] * SHORT_TILE_BITS, 60000) - random_below(1000);
        set(GPUSIEVE_WHEEL, wheels[i]);
        assert_count_is_gmps(reach - width, reach);
        cr_assert_eq(packed_count(), 0, "wheel %" PRIu64, wheels[i]);
        assert_count_is_gmps(reach / 4 - width, reach / 4);
        const uint32_t before = packed_count();
        assert_count_is_gmps(reach - width, reach - 1);
        cr_assert(before > 0 && packed_count() > before, "wheel %" PRIu64, wheels[i]);
    }
}

/* A progression whose modulus is the wheel has one class, so the largest wheels are quick too. Long
 * tiles reach far enough for all packed primes, and take them once their buckets overflow. */
Test(packed, serve_the_largest_steps_and_primes)
{
    const struct {
        uint64_t wheel, least_prime, numbers;
    } cases[] = {{30030, FIRST_UNSTAMPED, SHORT_TILE_BITS},
                 {510510, FIRST_UNSTAMPED, SHORT_TILE_BITS},
                 {510510, 2000, 300000}};
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
    set(GPUSIEVE_BIN_PERCENT, 1);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const uint64_t step = cases[i].wheel,
                       stop = gs_packing_reach(step, (uint32_t)cases[i].least_prime) - 1;
        const gpusieve_query query = {stop + 1 - step * cases[i].numbers, stop, step, step / 2 + 2};
        uint64_t found = 0, expected = 0;
        for (uint64_t n = query.start + query.residue; n <= stop; n += step)
            expected += gmp_is_prime(n);
        set(GPUSIEVE_WHEEL, step);
        assert_ran(gpusieve_query_count(context, &query, &found));
        cr_assert(found == expected && packed_count() > 0, "case %zu", i);
    }
    cr_assert_eq(packed_count(), GS_PACKED_PRIMES);
}
