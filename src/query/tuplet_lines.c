#include "query/tuplet_lines.h"

#include <string.h>

#include "core/decimal.h"

enum {
    LEADING_BYTES = 32
};

size_t gs_tuplet_line_bytes(const gs_selector *selector, gs_u128 first)
{
    return (size_t)(gs_digits(gs_highest_member(selector, first)) + 2) * (selector->partners + 1) +
           1;
}

bool gs_tuplet_lines_may_shrink(const gs_selector *selector, gs_range piece)
{
    const gs_pattern *first = selector->set->each, *end = first + selector->set->count;
    for (const gs_pattern *other = first + 1; other < end; other++)
        for (uint32_t i = 0; i <= selector->partners; i++)
            if (gs_digits(gs_member_of(first->forms[i], piece.lo)) !=
                    gs_digits(gs_member_of(other->forms[i], piece.hi)) ||
                gs_digits(gs_member_of(other->forms[i], piece.lo)) !=
                    gs_digits(gs_member_of(first->forms[i], piece.hi)))
                return true;
    return false;
}

/* Neighbours mostly differ in their last digits only, so the rest are kept as text. */
typedef struct {
    gs_u128 floor; /* what those digits are worth */
    size_t digits;
    char text[LEADING_BYTES];
} leading_part;

static void find_leading_part(leading_part *leading, gs_u128 member)
{
    const gs_u128 value =
        member <= UINT64_MAX ? (uint64_t)member / GS_WORD_LIMIT : member / GS_WORD_LIMIT;
    leading->floor = value * GS_WORD_LIMIT;
    leading->digits =
        value > 0 ? (size_t)(gs_put_decimal(value, leading->text) - leading->text) : 0;
}

static inline char *write_member(leading_part *leading, char *at, gs_u128 member)
{
    if (member - leading->floor >= GS_WORD_LIMIT)
        find_leading_part(leading, member);
    if (leading->digits == 0)
        return gs_put_decimal(member, at);
    const uint64_t word = gs_digit_word((uint32_t)(member - leading->floor));
    memcpy(at, leading->text, sizeof leading->text);
    return mempcpy(at + leading->digits, &word, GS_WORD_DIGITS);
}

size_t gs_write_tuplet_lines(const gs_selector *selector, uint64_t high, const uint64_t *lows,
                             size_t count, char *text)
{
    leading_part leading[GS_MOST_MULTIPLIERS + 1] = {{0}}; /* by key table */
    char *at = text;
    for (const uint64_t *low = lows; low < lows + count; low++) {
        const gs_u128 first = (gs_u128)high << 64 | *low;
        const gs_form *forms = gs_pattern_at(selector, first)->forms;
        *at++ = '(';
        for (size_t i = 0; i <= selector->partners; i++)
            at = mempcpy(
                write_member(&leading[forms[i].key_table], at, gs_member_of(forms[i], first)),
                i < selector->partners ? ", " : ")\n", 2);
    }
    return (size_t)(at - text);
}
