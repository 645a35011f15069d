/* tuplet_text.c: reads a tuplet as people type it: 3, "(0, 2, 6)", "p,2p+1" or cunningham1:5. */
#include <stdlib.h>
#include <string.h>

#include "query/pattern.h"

#define LIKE_FORMS "; write forms like p,2p+1 or 6n-1,6n+1"

static const char DIGITS[] = "0123456789", SPACES[] = " \t\n\r";
static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

typedef struct {
    uint32_t members;
    bool is_densest; /* then there are no forms */
    gpusieve_form forms[GPUSIEVE_MOST_MEMBERS];
} typed_pattern;

typedef struct {
    const char *next;
    bool has_commas; /* otherwise spaces part the forms */
    char variable;
} cursor;

static bool is_in(const char *set, char c)
{
    return c != '\0' && strchr(set, c) != NULL;
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, SPACES);
}

/* In either case, whatever the locale. */
static bool take(cursor *at, const char *word)
{
    const char *text = skip_spaces(at->next);
    for (; *word != '\0'; word++, text++)
        if ((is_in(LETTERS, *text) ? *text | ' ' : *text) != *word)
            return false;
    at->next = text;
    return true;
}

/* One that is too large is read as 2^32. */
static bool take_number(cursor *at, uint64_t *value)
{
    const char *text = skip_spaces(at->next);
    if (!is_in(DIGITS, *text))
        return false;
    *value = gs_min(strtoull(text, NULL, 10), UINT64_C(1) << 32);
    at->next = text + strspn(text, DIGITS);
    return true;
}

static bool take_times(cursor *at)
{
    return take(at, "*") || take(at, "·") || take(at, "×");
}

static bool take_minus(cursor *at)
{
    return take(at, "-") || take(at, "−") || take(at, "–");
}

static const char *add_member(typed_pattern *pattern, uint64_t multiplier, int64_t addend)
{
    if (pattern->members == GPUSIEVE_MOST_MEMBERS)
        return "has more than 32 members";
    if (multiplier > UINT32_MAX || llabs(addend) > UINT32_MAX)
        return "has a number past the limit of 2^32-1";
    pattern->forms[pattern->members++] = (gpusieve_form){multiplier, addend};
    return NULL;
}

/* Numbers that commas or spaces part. */
static const char *read_offsets(cursor *at, typed_pattern *pattern)
{
    const char *problem = NULL;
    do {
        uint64_t offset = 0;
        if (take_minus(at))
            return "has a negative number; offsets count up from the first member, as in 0,2,6";
        if (!take_number(at, &offset))
            return "lacks a number; write K from 2 to 21, or offsets like 0,2,6 (in a shell, quote "
                   "any spaces)";
        problem = add_member(pattern, 1, (int64_t)offset);
    } while (!problem && (take(at, ",") || is_in(DIGITS, *skip_spaces(at->next))));
    return problem;
}

static const char *check_offsets(bool is_enclosed, typed_pattern *pattern)
{
    const int64_t first = pattern->forms[0].addend;
    if (pattern->members == 1) {
        *pattern = (typed_pattern){.members = (uint32_t)first, .is_densest = true};
        return !is_enclosed && first >= 2 && first <= GPUSIEVE_MOST_DENSEST_MEMBERS
                   ? NULL
                   : "is neither K from 2 to 21 nor two or more offsets like 0,2,6 (quote any "
                     "spaces)";
    }
    if (first != 0)
        return "must start with 0, the offset of the first member, as in 0,2,6";
    for (uint32_t i = 1; i < pattern->members; i++)
        if (pattern->forms[i].addend <= pattern->forms[i - 1].addend)
            return "must ascend, with no offset repeated";
    return NULL;
}

/* 7, p, 2p, 2*p or p*2. */
static const char *read_term(cursor *at, uint64_t *number, bool *has_variable)
{
    *number = 1;
    const bool has_number = take_number(at, number), has_times = has_number && take_times(at);
    const char *letter =
        has_number && !has_times && !at->has_commas ? at->next : skip_spaces(at->next);
    *has_variable = is_in(LETTERS, *letter);
    if (!*has_variable)
        return has_number && !has_times ? NULL : "lacks a number or the variable" LIKE_FORMS;
    if (is_in(LETTERS, letter[1]))
        return "has an unknown name; write K (2 for twins), sophie-germain, cunningham1:K, "
               "cunningham2:K, or forms like p,2p+1";
    if (at->variable != '\0' && at->variable != *letter)
        return "has more than one variable" LIKE_FORMS;
    at->variable = *letter;
    at->next = letter + 1;
    return !has_number && take_times(at) && !take_number(at, number)
               ? "lacks a multiplier after its *" LIKE_FORMS
               : NULL;
}

/* A term with the variable, and perhaps one without. "6n±1" is two members. */
static const char *read_form(cursor *at, typed_pattern *pattern)
{
    uint64_t numbers[2] = {0};
    bool has_variable[2] = {false}, is_negative[2] = {take_minus(at)};
    const char *problem = read_term(at, &numbers[0], &has_variable[0]);
    const bool is_pair = take(at, "±") || take(at, "+/-") || take(at, "+-");
    is_negative[1] = is_pair || take_minus(at);
    if (!problem && (is_negative[1] || take(at, "+")))
        problem = read_term(at, &numbers[1], &has_variable[1]);
    if (problem)
        return problem;
    if (has_variable[0] == has_variable[1])
        return "needs the variable once in each form" LIKE_FORMS;
    const int times = has_variable[1], plus = !times;
    if (is_negative[times] || numbers[times] == 0)
        return "needs multipliers from 1 on" LIKE_FORMS;
    const int64_t addend = is_negative[plus] ? -(int64_t)numbers[plus] : (int64_t)numbers[plus];
    problem = add_member(pattern, numbers[times], addend);
    return problem || !is_pair ? problem : add_member(pattern, numbers[times], -addend);
}

static const char *read_forms(cursor *at, typed_pattern *pattern)
{
    for (;;) {
        const char *problem = read_form(at, pattern), *after = skip_spaces(at->next);
        const bool is_parted = !at->has_commas && after > at->next &&
                               (is_in(DIGITS, *after) || is_in(LETTERS, *after));
        if (problem || !(is_parted || take(at, ",")))
            return problem;
    }
}

static bool has_multiplier(const typed_pattern *pattern)
{
    bool has = false;
    for (uint32_t i = 0; i < pattern->members; i++)
        has |= pattern->forms[i].multiplier > 1;
    return has;
}

static int by_addend(const void *a, const void *b)
{
    const gpusieve_form *x = a, *y = b;
    return (x->addend > y->addend) - (x->addend < y->addend);
}

/* Without a multiplier they become offsets from the least. */
static const char *check_forms(typed_pattern *pattern)
{
    gpusieve_form *forms = pattern->forms;
    if (pattern->members < 2)
        return "needs two or more members" LIKE_FORMS " (in a shell, quote any spaces)";
    for (uint32_t i = 0; i < pattern->members; i++)
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if (memcmp(&forms[i], &forms[earlier], sizeof *forms) == 0)
                return "repeats a form" LIKE_FORMS;
    if (has_multiplier(pattern))
        return NULL;
    qsort(forms, pattern->members, sizeof *forms, by_addend);
    for (uint32_t i = pattern->members; i-- > 0;)
        forms[i].addend -= forms[0].addend;
    return forms[pattern->members - 1].addend > UINT32_MAX ? "is wider than the limit of 2^32-1"
                                                           : NULL;
}

static const char *read_members(const char *text, typed_pattern *pattern)
{
    static const char opening[] = "([{", closing[] = ")]}";
    const char *bracket = is_in(opening, *text) ? strchr(opening, *text) : NULL;
    cursor at = {text + (bracket != NULL), strchr(text, ',') != NULL, '\0'};
    const bool has_forms = strpbrk(text, LETTERS) != NULL;
    const char *problem = has_forms ? read_forms(&at, pattern) : read_offsets(&at, pattern);
    if (problem)
        return problem;
    text = skip_spaces(at.next);
    const bool is_closed = bracket && *text == closing[bracket - opening];
    const bool has_more = *skip_spaces(text + is_closed) != '\0';
    const bool is_unpaired = is_closed != (bracket != NULL);
    if (has_forms)
        return has_more || is_unpaired
                   ? "may hold only a whole multiplier and addend in each form" LIKE_FORMS
                   : check_forms(pattern);
    if (has_more && !is_in(closing, *text))
        return "may hold only whole numbers in digits, parted by commas or spaces";
    return has_more || is_unpaired ? "has brackets that do not enclose it"
                                   : check_offsets(is_closed, pattern);
}

static const char *read_pattern(const char *text, typed_pattern *pattern)
{
    cursor at = {.next = text};
    uint64_t kind = 1, length = 2;
    bool is_whole = false;
    if (take(&at, "sophie")) {
        (void)(take_minus(&at) || take(&at, "_"));
        is_whole = take(&at, "germain");
    } else if (take(&at, "cunningham"))
        is_whole = take_number(&at, &kind) && take(&at, ":") && take_number(&at, &length);
    else
        return read_members(skip_spaces(text), pattern);
    if (!is_whole || *skip_spaces(at.next) != '\0' || kind < 1 || kind > 2 || length < 2 ||
        length > GPUSIEVE_MOST_MEMBERS)
        return "must be sophie-germain, or cunningham1:K or cunningham2:K with K from 2 to 32, as "
               "in cunningham1:5";
    for (int64_t power = 1; pattern->members < length; power *= 2)
        pattern->forms[pattern->members++] =
            (gpusieve_form){(uint64_t)power, kind == 1 ? power - 1 : 1 - power};
    return NULL;
}

/* Store one more pattern, unless the job has it already. Yields whether there was room. */
static bool append(gpusieve_job *job, gpusieve_patterns *store, const gpusieve_form *forms)
{
    const size_t members = job->tuplet, end = job->patterns * members;
    for (size_t first = 0; first < end; first += members)
        if (memcmp(store->forms + first, forms, members * sizeof *forms) == 0)
            return true;
    if (job->patterns == GPUSIEVE_MOST_PATTERNS)
        return false;
    for (size_t i = 0; i < members; i++) {
        store->forms[end + i] = forms[i];
        store->offsets[end + i] = (uint32_t)forms[i].addend;
    }
    job->patterns++;
    return true;
}

static bool append_densest(gpusieve_job *job, gpusieve_patterns *store)
{
    gs_pattern_set set;
    gs_error ignored;
    bool fits =
        gs_pattern_set_read(&(gpusieve_job){.tuplet = job->tuplet}, &set, &ignored) == GPUSIEVE_OK;
    for (uint32_t i = 0; fits && i < set.count; i++) {
        gpusieve_form forms[GPUSIEVE_MOST_MEMBERS];
        for (uint32_t member = 0; member < job->tuplet; member++)
            forms[member] = (gpusieve_form){1, set.each[i].forms[member].addend};
        fits = append(job, store, forms);
    }
    return fits;
}

const char *gpusieve_add_tuplet(gpusieve_job *job, gpusieve_patterns *store, const char *text)
{
    if (!job || !store || !text)
        return "cannot be read, as a pointer is NULL";
    if ((job->offsets && job->offsets != store->offsets) ||
        (job->forms && job->forms != store->forms) || job->patterns > GPUSIEVE_MOST_PATTERNS)
        return "cannot join patterns that are stored elsewhere";
    typed_pattern typed = {0};
    const char *problem = read_pattern(text, &typed);
    if (problem)
        return problem;
    const bool has_forms = has_multiplier(&typed), is_stored = job->offsets || job->forms;
    if (job->tuplet != 0 && job->tuplet != typed.members)
        return "must have as many members as the patterns before it";
    if (job->tuplet != 0 && has_forms != (job->forms != NULL))
        return "cannot join the patterns before it: either all have a multiplier, or none";
    if (typed.is_densest && !is_stored) {
        job->tuplet = typed.members;
        return NULL;
    }

    gpusieve_job all = {.tuplet = typed.members,
                        .patterns = is_stored ? (uint32_t)gs_max(job->patterns, 1) : 0};
    if ((job->tuplet != 0 && !is_stored && !append_densest(&all, store)) ||
        !(typed.is_densest ? append_densest(&all, store) : append(&all, store, typed.forms)))
        return "makes more than 16 patterns";
    job->tuplet = all.tuplet;
    job->patterns = all.patterns > 1 ? all.patterns : 0;
    job->offsets = has_forms ? NULL : store->offsets;
    job->forms = has_forms ? store->forms : NULL;
    return NULL;
}
