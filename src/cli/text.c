#include "cli/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    LOOKAHEAD = 64, /* more than any number, and what may follow it */
    TITLE_LOOKAHEAD = 4096,
    LONGEST_QUOTE = 32,
    GROUP_DIGITS = 3
};

static const bool is_separator[256] = {
    [' '] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true, ['\f'] = true, [','] = true,
    [';'] = true, ['"'] = true,  ['\''] = true, ['['] = true,  [']'] = true};

static bool is_digit(unsigned char c)
{
    return c >= '0' && c <= '9';
}

static bool is_line_end(unsigned char c)
{
    return c == '\n' || c == '\r';
}

/* Non-ASCII bytes count, for the sake of other alphabets. */
static bool starts_word(unsigned char c)
{
    return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c == '#' || c > 127;
}

static size_t digits_at(const unsigned char *at)
{
    return strspn((const char *)at, "0123456789");
}

static size_t field_length(const cli_input *input, const unsigned char *field)
{
    const unsigned char *at = field;
    while (at < input->end && !is_separator[*at])
        at++;
    return (size_t)(at - field);
}

/* False at the end of the input. */
static bool reach_field(cli_input *input, cli_text *text)
{
    uint64_t line = text->line;
    for (; cli_input_want(input, LOOKAHEAD) > 0; input->next++) {
        const unsigned char *at = input->next;
        if (!is_separator[*at]) {
            text->line = line;
            return true;
        }
        line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
    }
    return false;
}

/* A title has a word, or no digit at all. A damaged line of primes must not pass for one, so it may
 * not open with two numbers, and "1O09" is no word. */
static bool is_title(cli_input *input)
{
    cli_input_want(input, TITLE_LOOKAHEAD);
    size_t fields = 0, numbers = 0;
    bool has_digit = false;
    for (const unsigned char *at = input->next; at < input->end && !is_line_end(*at);) {
        size_t length = field_length(input, at);
        if (length == 0) {
            at++;
            continue;
        }
        if (starts_word(*at))
            return true;
        numbers += digits_at(at) == length;
        if (++fields == 2 && numbers == 2)
            return false;
        for (; length > 0; length--)
            has_digit |= is_digit(*at++);
    }
    return !has_digit;
}

void cli_text_begin(cli_input *input, cli_text *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    *text = (cli_text){.line = 1};
    if (strncmp((const char *)input->next, mark, strlen(mark)) == 0)
        input->next += strlen(mark);
    while (reach_field(input, text) && is_title(input))
        while (cli_input_want(input, 1) > 0 && !is_line_end(*input->next))
            input->next++;
}

static bool refuse(cli_input *input, const cli_text *text, size_t length, const char *reason)
{
    char quote[LONGEST_QUOTE + 1] = "";
    for (size_t i = 0; i < length && i < LONGEST_QUOTE; i++)
        quote[i] = (char)(input->next[i] >= ' ' && input->next[i] <= '~' ? input->next[i] : '?');
    return cli_input_refuse(input, "line %" PRIu64 ": '%s%s' %s", text->line, quote,
                            length > LONGEST_QUOTE ? "..." : "", reason);
}

/* 101,103 is two primes. 1,009 and 2,003 are not, nor is 5,101 after larger numbers. */
static bool has_thousands(const cli_text *text, uint64_t value, const unsigned char *after)
{
    return value < 1000 && (*after == ',' || *after == ' ' || *after == '\'') &&
           digits_at(after + 1) == GROUP_DIGITS &&
           (value == 1 || value < text->previous || after[1] == '0');
}

bool cli_text_next(cli_input *input, cli_text *text, uint64_t *value)
{
    if (!reach_field(input, text))
        return false;
    unsigned char *after = input->next;
    uint64_t number = 0;
    bool too_large = false;
    for (; is_digit(*after); after++) {
        too_large |= __builtin_mul_overflow(number, 10, &number);
        too_large |= __builtin_add_overflow(number, (uint64_t)(*after - '0'), &number);
    }
    size_t length = (size_t)(after - input->next);
    if (too_large || length > LONGEST_QUOTE)
        return refuse(input, text, length, "is past the limit of 2^64-1");
    if (!is_separator[*after] && after != input->end)
        return refuse(input, text, field_length(input, input->next),
                      "is not a whole number in plain digits");
    if (has_thousands(text, number, after))
        return refuse(input, text, length + 1 + GROUP_DIGITS,
                      "is ambiguous: save the list without thousands separators");
    input->next = after;
    text->open_ended = after == input->end;
    *value = text->previous = number;
    return true;
}
