/*
 * iterator.c: a segment of planes of its own, decoded a page at a time.
 *
 * The inline steps read the page. Nothing of the context's is held between steps, so other calls
 * may move its tables. Segments start narrow, to make a jump cheap, and widen as it goes on.
 * High up, the first ones are finished by the primality test.
 */
#include <stdlib.h>

#include "api/arguments.h"
#include "core/simd.h"
#include "cpu/decoder.h"
#include "cpu/engine.h"
#include "cpu/plan.h"

enum {
    /* Numbers below this are read from the base primes. No segment is nearly as wide as its square,
     * so the sieving primes are all below the segment. */
    FIRST_SIEVED = GS_PAGE_WIDTH,
    /* A segment reaches back over the last prime, so that a change of direction finds it there. */
    OVERLAP = 2000
};

static const gs_range64 NOTHING = {1, 0};

typedef struct {
    gpusieve_iterator page; /* points into `primes`, or is all NULL */
    gpusieve_context *context;
    gs_range64 covered; /* the range whose primes are in `primes` */
    size_t count;
    uint64_t least_next, greatest_previous; /* the position, while there is no page */

    gs_range64 held; /* what the planes tell */
    gs_planes planes;
    gs_bitmap memory;
    uint64_t passed; /* the width sieved since the last jump */
    bool expects_end;
    uint64_t end;

    gs_decoder decoder;
    uint64_t primes[GS_PAGE_ROOM];
} full_iterator;

static void leave_page(full_iterator *self, uint64_t least_next, uint64_t greatest_previous)
{
    self->page = (gpusieve_iterator){NULL, NULL, NULL};
    self->least_next = least_next;
    self->greatest_previous = greatest_previous;
}

gpusieve_status gpusieve_iterator_jump(gpusieve_iterator *iterator, uint64_t n)
{
    if (!iterator)
        return GPUSIEVE_ERR_ARGUMENT;
    full_iterator *self = (full_iterator *)iterator;
    leave_page(self, n, n);
    self->passed = 0;
    self->expects_end = false;
    return GPUSIEVE_OK;
}

gpusieve_status gpusieve_iterator_expect(gpusieve_iterator *iterator, uint64_t end)
{
    if (!iterator)
        return GPUSIEVE_ERR_ARGUMENT;
    full_iterator *self = (full_iterator *)iterator;
    self->expects_end = true;
    self->end = end;
    return GPUSIEVE_OK;
}

gpusieve_status gpusieve_iterator_create(gpusieve_context *context, uint64_t start,
                                         gpusieve_iterator **iterator)
{
    GS_REQUIRE(context, iterator);
    full_iterator *self = malloc(sizeof *self); /* not cleared: most of `primes` is never touched */
    if (!self)
        return GS_OUT_OF_MEMORY(&context->error, "an iterator");
    self->context = context;
    self->held = self->covered = NOTHING;
    self->memory = (gs_bitmap){0};
    self->decoder.simd = GPUSIEVE_SIMD_BEST;
    *iterator = &self->page;
    return gpusieve_iterator_jump(*iterator, start);
}

void gpusieve_iterator_destroy(gpusieve_iterator *iterator)
{
    if (!iterator)
        return;
    gs_bitmap_free(&((full_iterator *)iterator)->memory);
    free(iterator);
}

static gpusieve_status base_primes(gpusieve_context *context, uint32_t limit, gs_primes *primes)
{
    context->sieves.base.threads = 1;
    GS_TRY(gs_base_primes_reserve(&context->sieves.base, limit, &context->error));
    return gs_base_primes_get(&context->sieves.base, limit, primes, &context->error);
}

static gs_range64 segment_from(uint64_t n, uint64_t width, bool forward)
{
    uint64_t back = gs_min(OVERLAP, width / 4); /* narrow ones are tested, at a price a number */
    uint64_t below = forward ? back : width, above = forward ? width : back;
    return (gs_range64){n - gs_min(below, n - FIRST_SIEVED), n + gs_min(above, UINT64_MAX - n)};
}

/* Steps would take days to get this far, so such an end only says that there is none. */
static const uint64_t OUT_OF_REACH = UINT64_C(1) << 48;

/* The width that is likely to be needed from n on, or 0 if that is unknown. A loop only stops at
 * the first prime past its end. */
static double width_ahead(const full_iterator *self, uint64_t n, bool forward)
{
    if (!self->expects_end || (forward ? n > self->end : n < self->end))
        return 0;
    const uint64_t distance = forward ? self->end - n : n - self->end;
    return distance < OUT_OF_REACH ? (double)distance + OVERLAP : 0;
}

static gpusieve_status sieve_from(full_iterator *self, uint64_t n, bool forward)
{
    gpusieve_context *context = self->context;
    gs_error *error = &context->error;
    gs_iterator_plan plan =
        gs_plan_iterator(n, self->passed, width_ahead(self, n, forward),
                         context->sieves.base.blocks->limit, &context->settings);
    gs_range64 range = segment_from(n, plan.width, forward);
    gpusieve_simd simd = gs_simd_chosen(context->settings.simd);

    uint32_t root = gs_isqrt(range.hi);
    gs_fill fill = {.plane_count = GS_WINDOW_CLASSES,
                    .last = range.hi,
                    .tile_bytes = plan.tile_bytes,
                    .tests_survivors = plan.test_limit != 0 && plan.test_limit < root};
    GS_TRY(base_primes(context, fill.tests_survivors ? plan.test_limit : root, &fill.primes));
    if (!context->sieves.cpu)
        GS_TRY(gs_cpu_engine_create(&context->sieves.cpu, error));
    self->held = NOTHING;
    GS_TRY(gs_planes_make(range, &self->memory, &fill.planes, error));
    GS_TRY(gs_cpu_engine_fill(context->sieves.cpu, simd, plan.key_limit, &fill, error));

    gs_decoder_init(&self->decoder, simd, true);
    self->planes = fill.planes;
    self->held = range;
    self->passed += plan.width;
    return GPUSIEVE_OK;
}

static bool holds(gs_range64 range, uint64_t n)
{
    return range.lo <= n && n <= range.hi;
}

/* Make `primes` cover n. */
static gpusieve_status load_page(full_iterator *self, uint64_t n, bool forward)
{
    if (n < FIRST_SIEVED) {
        uint32_t last = n <= GS_SIEVE_FLOOR ? GS_SIEVE_FLOOR : FIRST_SIEVED - 1;
        gs_primes primes;
        GS_TRY(base_primes(self->context, last, &primes));
        for (size_t i = 0; i < primes.count; i++)
            self->primes[i] = primes.values[i];
        self->covered = (gs_range64){0, last};
        self->count = primes.count;
        return GPUSIEVE_OK;
    }
    if (!holds(self->held, n))
        GS_TRY(sieve_from(self, n, forward));
    self->covered = gs_planes_page(self->planes, self->held, n);
    self->count = gs_decode(&self->decoder, self->planes, self->covered, self->primes);
    return GPUSIEVE_OK;
}

/* The first of the page's primes that is at least n, or its end. A step needs no search. */
static const uint64_t *first_from(const full_iterator *self, uint64_t n)
{
    return self->primes + (n <= self->covered.lo ? 0 : gs_rank(self->primes, self->count, n - 1));
}

/* Likewise the first that is above n. */
static const uint64_t *first_above(const full_iterator *self, uint64_t n)
{
    return self->primes +
           (n >= self->covered.hi ? self->count : gs_rank(self->primes, self->count, n));
}

/* Stand on the nearest prime from n on, in the given direction, and store it. */
static gpusieve_status seek(full_iterator *self, uint64_t n, bool forward, uint64_t *prime)
{
    for (;; n = forward ? self->covered.hi + 1 : self->covered.lo - 1) {
        if (!holds(self->covered, n))
            GS_TRY(load_page(self, n, forward));
        const uint64_t *start = self->primes, *end = start + self->count;
        const uint64_t *border = forward ? first_from(self, n) : first_above(self, n);
        if (border != (forward ? end : start)) {
            self->page = (gpusieve_iterator){start, forward ? border : border - 1, end - 1};
            *prime = *self->page.current;
            return GPUSIEVE_OK;
        }
        if (holds(self->covered, forward ? UINT64_MAX : 0))
            return GS_FAIL(&self->context->error, GPUSIEVE_END, "there is no %s",
                           forward ? "further prime below 2^64" : "prime below 2");
    }
}

gpusieve_status gpusieve_iterator_turn_page(gpusieve_iterator *iterator, int forward,
                                            uint64_t *prime)
{
    if (!iterator)
        return GPUSIEVE_ERR_ARGUMENT;
    full_iterator *self = (full_iterator *)iterator;
    GS_REQUIRE(self->context, prime);
    if (iterator->current)
        leave_page(self, *iterator->current + 1, *iterator->current - 1);
    return seek(self, forward ? self->least_next : self->greatest_previous, forward, prime);
}
