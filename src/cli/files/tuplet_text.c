#include "cli/files/tuplet_text.h"

#include <string.h>

enum {
    MOST_DIGITS = 20,
    LOW_DIGITS = 4,
    LOW_LIMIT = 10000,
    MEMBERS_AT_ONCE = 1 << 13,
    BUFFER_BYTES = MEMBERS_AT_ONCE * (MOST_DIGITS + 3)
};

typedef struct {
    const gpusieve_query *query;
    gpusieve_text_fn batch;
    void *user;
    /* Neighbours mostly differ in their last digits only, so the rest are kept as text. */
    uint64_t high;
    char high_text[MOST_DIGITS];
    size_t high_length;
    uint64_t members[MEMBERS_AT_ONCE];
    char text[BUFFER_BYTES];
} writer;

/* 0 has no digits. */
static size_t write_digits(char *to, uint64_t value)
{
    char digits[MOST_DIGITS], *end = digits + MOST_DIGITS, *first = end;
    for (; value != 0; value /= 10)
        *--first = (char)('0' + value % 10);
    memcpy(to, first, (size_t)(end - first));
    return (size_t)(end - first);
}

static char *write_member(writer *lines, char *at, uint64_t member)
{
    if (member < LOW_LIMIT)
        return at + write_digits(at, member);
    if (member / LOW_LIMIT != lines->high) {
        lines->high = member / LOW_LIMIT;
        lines->high_length = write_digits(lines->high_text, lines->high);
    }
    memcpy(at, lines->high_text, MOST_DIGITS);
    at += lines->high_length;
    unsigned low = (unsigned)(member % LOW_LIMIT);
    for (int i = LOW_DIGITS; i-- > 0; low /= 10)
        at[i] = (char)('0' + low % 10);
    return at + LOW_DIGITS;
}

static char *write_line(writer *lines, char *at, const uint64_t *members, size_t count)
{
    *at++ = '(';
    for (size_t i = 0; i < count; i++) {
        at = write_member(lines, at, members[i]);
        *at++ = i + 1 < count ? ',' : ')';
        *at++ = i + 1 < count ? ' ' : '\n';
    }
    return at;
}

static int write_lines(void *user, const uint64_t *firsts, size_t count)
{
    writer *lines = user;
    size_t most = MEMBERS_AT_ONCE / lines->query->tuplet;
    for (size_t done = 0; done < count; done += most) {
        size_t tuplets = count - done < most ? count - done : most;
        size_t length =
            gpusieve_query_members(lines->query, firsts + done, tuplets, lines->members);
        char *at = lines->text;
        for (size_t i = 0; i < tuplets; i++)
            at = write_line(lines, at, lines->members + i * length, length);
        if (lines->batch(lines->user, lines->text, (size_t)(at - lines->text)) != 0)
            return 1;
    }
    return 0;
}

gpusieve_status cli_tuplet_text_batches(gpusieve_context *context, const gpusieve_query *query,
                                        gpusieve_text_fn batch, void *user)
{
    writer lines = {.query = query, .batch = batch, .user = user};
    return gpusieve_query_batches(context, query, write_lines, &lines);
}
