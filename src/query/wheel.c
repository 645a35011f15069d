#include "query/wheel.h"

#include "core/first_hit.h"

const gs_primorial gs_primorials[GS_WHEEL_SIZES] = {{2, 2},
                                                    {3, 6},
                                                    {5, 30},
                                                    {7, 210},
                                                    {11, 2310},
                                                    {13, 30030},
                                                    {17, 510510},
                                                    {19, 9699690},
                                                    {23, 223092870},
                                                    {29, 6469693230},
                                                    {31, 200560490130},
                                                    {37, 7420738134810},
                                                    {41, 304250263527210}};

enum {
    MOST_LISTED_CLASSES = 1 << 21
};

/* Keeps sizes that are many steps long far from overflow. */
static const uint64_t LARGEST_STEP = UINT64_C(1) << 53;

const gs_primorial *gs_primorial_find(uint64_t modulus)
{
    for (size_t i = 0; i < GS_WHEEL_SIZES; i++)
        if (gs_primorials[i].product == modulus)
            return &gs_primorials[i];
    return NULL;
}

uint64_t gs_wheel_setting(gs_wheel_size size)
{
    for (size_t i = 0; i < GS_WHEEL_SIZES; i++)
        if (gs_primorials[i].prime == size.one_modulo)
            return gs_primorials[i].product;
    return size.modulus;
}

static uint32_t free_classes(const gs_selector *selector, uint32_t pattern, uint32_t p)
{
    uint32_t residues[GPUSIEVE_MOST_MEMBERS];
    return p - gs_struck_residues(gs_pattern_of(selector, pattern), selector->partners + 1, p,
                                  residues);
}

/* The wheels over `classes` classes of `step`, from the smallest on. Yields how many there are. */
static size_t sizes_over(const gs_selector *selector, uint64_t step, uint64_t classes,
                         gs_wheel_size sizes[GS_WHEEL_SIZES])
{
    const uint64_t most_step =
        gs_can_mark(selector) ? LARGEST_STEP / gs_max(selector->bound.multiplier, 1) : LARGEST_STEP;
    uint64_t counts[GPUSIEVE_MOST_PATTERNS];
    for (uint32_t i = 0; i < gs_pattern_count(selector); i++)
        counts[i] = gs_pattern_of(selector, i)->common_factor ? 0 : classes;
    for (size_t index = 0; index < GS_WHEEL_SIZES; index++) {
        const uint32_t p = gs_primorials[index].prime;
        uint64_t all = 0;
        for (uint32_t i = 0; i < gs_pattern_count(selector); i++)
            all += counts[i] *= step % p == 0 ? 1 : free_classes(selector, i, p);
        step *= step % p == 0 ? 1 : p;
        if (step > most_step || all > (selector->partners ? UINT32_MAX : MOST_LISTED_CLASSES) ||
            (!selector->partners && p > GS_LARGEST_LISTED_PRIME))
            return index;
        sizes[index] = (gs_wheel_size){gs_primorials[index].product, (uint32_t)all, p, step, 0};
    }
    return GS_WHEEL_SIZES;
}

size_t gs_window_wheels(const gs_query *query, uint64_t demanded, gpusieve_method method,
                        gs_wheel_size choices[GS_MOST_WHEEL_CHOICES])
{
    const gs_selector *selector = &query->selector;
    if (!gs_has_plain_patterns(selector) || !gs_can_mark(selector) || selector->needs_sorting ||
        (gs_has_multipliers(selector) && query->range.hi > UINT64_MAX))
        return 0;
    choices[0] = gs_window_wheel(selector);
    if (selector->partners > 0 && demanded > choices[0].modulus)
        return 0;
    if (query->job.question != GPUSIEVE_GAP_SEARCH || !gs_selects_all(selector) ||
        method == GPUSIEVE_METHOD_SIEVE || query->proves)
        return 1;
    size_t count = 1;
    for (const gs_primorial *each = gs_primorials;
         each->prime <= GS_LARGEST_WALKING_PRIME && (!demanded || each->product <= demanded);
         each++) {
        uint32_t p = each->prime;
        count = demanded ? 0 : count;
        choices[count++] = p <= 5 ? (gs_wheel_size){30, 8 / (p - 1), 5, 30, p}
                                  : (gs_wheel_size){30, 8, 5, UINT64_C(30) * p, p};
    }
    return count;
}

size_t gs_wheel_choices(const gs_query *query, uint64_t demanded,
                        gs_wheel_size choices[GS_MOST_WHEEL_CHOICES])
{
    const gs_selector *selector = &query->selector;
    /* To demand a wheel that windows can have is how a caller rules out collecting. */
    if (query->question->needs_order && demanded &&
        gs_window_wheels(query, demanded, GPUSIEVE_METHOD_SIEVE, choices) > 0)
        return 0;
    gs_wheel_size plain[GS_WHEEL_SIZES], by_classes[GS_WHEEL_SIZES];
    size_t count = 0, plain_count = sizes_over(selector, gs_max(selector->modulus, 1), 1, plain);
    size_t others = query->classes > 1 ? sizes_over(selector, query->classes,
                                                    gs_totient(query->classes), by_classes)
                                       : 0;
    for (size_t index = 0; index < plain_count; index++) {
        /* Nearly all classes would be empty. */
        if (plain[index].class_count > fmax(gs_width(query->range), MOST_LISTED_CLASSES))
            break;
        count = demanded ? 0 : count;
        choices[count++] = plain[index];
        if (index < others)
            choices[count++] = by_classes[index];
        if (demanded && plain[index].modulus >= demanded)
            break;
    }
    return count;
}

uint64_t gs_wheel_unit(const gs_selector *selector, gs_wheel_size size)
{
    uint64_t unit = gs_max(selector->modulus, 1);
    for (const gs_primorial *inner = gs_primorials; inner <= gs_primorial_find(size.modulus);
         inner++) {
        uint32_t p = inner->prime;
        if (unit % p != 0 && free_classes(selector, 0, p) == 1 &&
            (gs_pattern_count(selector) == 1 || (p == 2 && !gs_has_multipliers(selector))))
            unit *= p;
    }
    return unit;
}

gs_wheel_size gs_window_wheel(const gs_selector *selector)
{
    gs_wheel_size sizes[GS_WHEEL_SIZES], best = {2, 1, 2, 2, 0};
    size_t count = sizes_over(selector, gs_max(selector->modulus, 1), 1, sizes);
    for (const gs_wheel_size *size = sizes; size < sizes + count; size++)
        if (size->class_count <= GS_WINDOW_CLASSES &&
            size->step / gs_wheel_unit(selector, *size) < 256)
            best = *size;
    return best;
}

/* Whether p divides no member of the tuplet that starts in this class. */
static bool is_free(const gs_selector *selector, uint64_t residue, uint32_t p)
{
    return gs_is_free(gs_pattern_of(selector, gs_plain_pattern_at(selector, residue)),
                      selector->partners + 1, residue, p);
}

/* Roll `count` classes of `step` p times, drop those that p rules out, and count the rest. */
static size_t roll(const gs_selector *selector, uint64_t *classes, size_t count, uint64_t step,
                   uint32_t p)
{
    size_t kept = 0;
    for (size_t i = count; i < count * p; i++)
        classes[i] = classes[i - count] + step;
    for (size_t i = 0; i < count * p; i++)
        if (selector->partners ? is_free(selector, classes[i], p) : classes[i] % p != 0)
            classes[kept++] = classes[i];
    return kept;
}

static gpusieve_status list_classes(gs_wheel *wheel, const gs_selector *selector, gs_error *error)
{
    /* What the step holds beside the wheel: a progression's modulus, or one whose classes are
     * wanted. */
    const gs_wheel_size size = wheel->size;
    uint64_t step = gs_max(selector->modulus, 1);
    if (!selector->modulus && size.step != size.modulus)
        step = size.step / size.modulus * gs_gcd(size.step / size.modulus, size.modulus);
    if (!gs_buffer_reserve(&wheel->memory,
                           (size_t)(selector->modulus ? 1 : step) * sizeof(uint64_t)))
        return GS_OUT_OF_MEMORY(error, "the wheel");
    uint64_t *classes = wheel->memory.data;
    size_t count = 0;
    if (selector->modulus)
        classes[count++] = selector->residue;
    for (uint64_t residue = 0; residue < step && !selector->modulus; residue++)
        if (gs_gcd(residue, step) == 1)
            classes[count++] = residue;

    for (const gs_primorial *inner = gs_primorials; inner <= gs_primorial_find(size.modulus);
         inner++) {
        uint32_t p = inner->prime;
        if (step % p == 0)
            continue;
        if (!gs_buffer_reserve(&wheel->memory, count * p * sizeof *classes))
            return GS_OUT_OF_MEMORY(error, "the wheel");
        classes = wheel->memory.data;
        count = roll(selector, classes, count, step, p);
        step *= p;
    }
    for (size_t i = 0, kept = 0; i < count && gs_parts_by_six(selector); i++)
        if (!gs_pattern_of(selector, gs_plain_pattern_at(selector, classes[i]))->common_factor)
            classes[kept++] = classes[i];
    wheel->classes = classes;
    return GPUSIEVE_OK;
}

/* The parts are multiples of the modulus, and so keep to the progression. */
static void make_digits(const gs_selector *selector, const gs_pattern *pattern, gs_wheel_size size,
                        gs_class_digits *digits)
{
    *digits = (gs_class_digits){size.step, selector->residue, .count = !pattern->common_factor};
    uint64_t *part = digits->parts;
    for (const gs_primorial *inner = gs_primorials; inner <= gs_primorial_find(size.modulus);
         inner++) {
        const uint32_t p = inner->prime;
        if (selector->modulus && selector->modulus % p == 0)
            continue;
        const uint64_t others = size.step / p,
                       per_others = gs_inverse_mod((uint32_t)(others % p), p);
        uint32_t *radix = &digits->radixes[digits->digits++];
        for (uint32_t added = 0; added < p; added++)
            if (gs_is_free(pattern, selector->partners + 1, (gs_u128)selector->residue + added, p))
                *part++ = added * per_others % p * others, ++*radix;
        digits->count *= *radix;
    }
}

gpusieve_status gs_wheel_build(gs_wheel *wheel, const gs_selector *selector, gs_wheel_size size,
                               bool is_for_window, gs_error *error)
{
    const gs_selector walked = {.modulus = size.one_modulo, .residue = 1};
    if (size.one_modulo)
        selector = &walked;
    if (wheel->is_for_all && gs_selects_all(selector) && wheel->size.step == size.step &&
        wheel->size.modulus == size.modulus)
        return GPUSIEVE_OK;
    *wheel = (gs_wheel){size, .memory = wheel->memory, .generation = wheel->generation + 1};
    if (is_for_window || selector->partners == 0) {
        GS_TRY(list_classes(wheel, selector, error));
        wheel->is_for_all = gs_selects_all(selector);
        return GPUSIEVE_OK;
    }
    if (!gs_buffer_reserve(&wheel->memory, gs_pattern_count(selector) * sizeof(gs_class_digits)))
        return GS_OUT_OF_MEMORY(error, "the wheel");
    gs_class_digits *digits = wheel->memory.data;
    for (uint32_t i = 0; i < gs_pattern_count(selector); i++)
        make_digits(selector, gs_pattern_of(selector, i), size, &digits[i]);
    wheel->digits = digits;
    wheel->patterns = gs_pattern_count(selector);
    return GPUSIEVE_OK;
}

gs_class_place gs_wheel_place(const gs_wheel *wheel, const gs_selector *selector, uint32_t index)
{
    if (wheel->classes)
        return (gs_class_place){gs_plain_pattern_at(selector, wheel->classes[index]), index,
                                gs_parts_by_six(selector) ? 1 : wheel->size.class_count - index};
    uint32_t pattern = 0;
    for (; index >= wheel->digits[pattern].count; pattern++)
        index -= wheel->digits[pattern].count;
    return (gs_class_place){pattern, index, wheel->digits[pattern].count - index};
}

void gs_wheel_free(gs_wheel *wheel)
{
    gs_buffer_free(&wheel->memory);
    *wheel = (gs_wheel){0};
}
