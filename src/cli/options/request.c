/* request.c: turns the command line into a request. Options and numbers come in any order. */
#include "cli/options/request.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options/handlers.h"
#include "cli/options/pairs.h"
#include "cli/options/primesieve.h"
#include "core/decimal.h"

enum {
    GETOPT_OPERAND = 1,
    LONGEST_SLIP = 2,
    FIRST_LONG_CODE = 256 /* getopt's code for cli_options[0], clear of every letter */
};

/* cli_options, as getopt_long wants them, and which of them have come. */
typedef struct {
    bool is_given[CLI_MOST_OPTIONS];
    struct option names[CLI_MOST_OPTIONS + 1];
    char letters[3 * CLI_MOST_OPTIONS + 3];
} option_tables;

static void fill_option_tables(option_tables *tables)
{
    /* "-": hand over operands in place. ":": tell a missing value from an unknown option. */
    char *letters = stpcpy(tables->letters, "-:");
    for (int i = 0; cli_options[i].name != NULL; i++) {
        const cli_option *option = &cli_options[i];
        int value = option->value_optional ? optional_argument : required_argument;
        if (option->argument == NULL)
            value = no_argument;
        tables->names[i] = (struct option){option->name, value, NULL, FIRST_LONG_CODE + i};
        if (option->letter != 0) {
            *letters++ = option->letter;
            if (value != no_argument)
                letters = stpcpy(letters, value == optional_argument ? "::" : ":");
        }
    }
}

static const cli_option *option_with_code(int code)
{
    for (const cli_option *option = cli_options; option->name != NULL; option++)
        if (code == FIRST_LONG_CODE + (option - cli_options) || (code && code == option->letter))
            return option;
    return NULL;
}

static const cli_option *option_named(const char *name, size_t length)
{
    for (const cli_option *option = cli_options; option->name != NULL; option++)
        if (strlen(option->name) == length && strncmp(option->name, name, length) == 0)
            return option;
    return NULL;
}

static cli_exit unknown_option(const char *word)
{
    bool means_nth = strncmp(word, "-n", 2) == 0 || strncmp(word, "--nth", 5) == 0;
    const char *hint = means_nth ? "-n N or --nth N prints the Nth prime" : "see gpusieve --help";
    return CLI_FAIL(CLI_USAGE, "unknown option '%s'; %s", word, hint);
}

/* How many letters of the longer name lie between what the two start with and end with. */
static size_t slip_between(const char *typed, size_t length, const char *name)
{
    const size_t name_length = strlen(name), shorter = gs_min(length, name_length);
    size_t head = 0, tail = 0;
    while (head < shorter && typed[head] == name[head])
        head++;
    while (head + tail < shorter && typed[length - 1 - tail] == name[name_length - 1 - tail])
        tail++;
    return gs_max(length, name_length) - head - tail;
}

/* NULL, or the option that is a slip of one or two letters away. */
static const char *nearest_name(const char *typed, size_t length)
{
    const char *nearest = NULL;
    size_t least = gs_min(length / 2, LONGEST_SLIP) + 1;
    for (const cli_option *option = cli_options; option->name != NULL; option++) {
        const size_t slip = slip_between(typed, length, option->name);
        if (slip < least && option->group != NULL)
            least = slip, nearest = option->name;
    }
    return nearest;
}

/* getopt_long takes abbreviations, whose meaning would change as options are added. */
static cli_exit require_full_name(const char *word)
{
    const char *name = word + 2, *completion = NULL;
    size_t length = strcspn(name, "=");
    if (option_named(name, length) != NULL)
        return CLI_OK;
    for (const cli_option *option = cli_options; option->name != NULL; option++) {
        if (option->claims == NULL && cli_option_choice(option, name) != NULL)
            return CLI_FAIL(CLI_USAGE, "unknown option '%s'; did you mean --%s=%s?", word,
                            option->name, name);
        if (option->group != NULL && strncmp(option->name, name, length) == 0)
            completion = option->name;
    }
    if (completion == NULL && strncmp(name, "nth", 3) != 0) /* which has advice of its own */
        completion = nearest_name(name, length);
    if (completion == NULL || length == 0)
        return unknown_option(word);
    return CLI_FAIL(CLI_USAGE, "unknown option '%s'; did you mean --%s?", word, completion);
}

/* getopt_long would read -verify as -v, and -count as -c -o unt. */
static cli_exit require_two_dashes(const char *word)
{
    return option_named(word + 1, strcspn(word + 1, "=")) != NULL
               ? CLI_FAIL(CLI_USAGE, "unknown option '%s'; did you mean -%s?", word, word)
               : CLI_OK;
}

static bool looks_like_a_path(const char *text)
{
    const char *point = strrchr(text, '.');
    return text[0] == '/' ||
           (point != NULL && (isalpha((unsigned char)point[1]) || point[1] == '/'));
}

static bool takes_range(const cli_request *request)
{
    return (request->action == CLI_NO_ACTION || request->action == CLI_ASK ||
            request->action == CLI_CHECK) &&
           request->job.question != GPUSIEVE_NTH;
}

static cli_exit add_number(const char *text, cli_request *request)
{
    cli_argument number = {.text = text};
    cli_number_status status = cli_number_parse(text, &number.value);
    bool follows_range = request->number_count > 0 && takes_range(request);
    if (status != CLI_NUMBER_OK && option_named(text, strlen(text)) != NULL)
        return CLI_FAIL(CLI_USAGE, "'%s' is not a number; did you mean --%s?", text, text);
    if (status == CLI_NUMBER_MALFORMED && follows_range && looks_like_a_path(text))
        return CLI_FAIL(
            CLI_USAGE,
            "'%s' is not a number; to save the primes in a file, use --list --output FILE", text);
    if (status != CLI_NUMBER_OK)
        return CLI_FAIL(CLI_USAGE, "'%s' %s", text, cli_number_problem(status));
    request->numbers[request->number_count++] = number;
    return CLI_OK;
}

static bool is_signed_number(const char *word)
{
    return word[0] == '-' && (isdigit((unsigned char)word[1]) || word[1] == '.' || word[1] == '(');
}

/* getopt_long sees an optional value only in --verify=full; people also type --verify full, and
 * -t=2. */
static const char *take_value(const cli_option *option, bool is_letter, char **argv)
{
    if (optarg != NULL)
        return optarg + (is_letter && optarg[0] == '=' && optarg != argv[optind - 1]);
    bool is_choice = option->claims == NULL && argv[optind] != NULL &&
                     cli_option_choice(option, argv[optind]) != NULL;
    return is_choice ? argv[optind++] : NULL;
}

/* The 2 of -c 2 is a value unless it is the only number, so the option waits, as that number's
 * `option`, until all are read. The numbers after --count are always a range. */
static cli_exit read_option(const cli_option *option, bool is_letter, char **argv,
                            option_tables *tables, cli_request *request)
{
    /* No kind starts with a letter, so -cq is -c and -q. The rest becomes a word of its own. */
    if (is_letter && option->claims != NULL && optarg != NULL && isalpha((unsigned char)*optarg)) {
        optarg[-1] = '-';
        argv[--optind] = optarg - 1;
        return option->handle(option, NULL, request);
    }
    cli_argument next = {option, argv[optind], 0};
    bool is_claimed = optarg == NULL && option->claims != NULL && next.text != NULL &&
                      cli_number_parse(next.text, &next.value) == CLI_NUMBER_OK &&
                      next.value <= UINT64_MAX && option->claims(next.value);
    if (is_claimed && (is_letter || option->question != GPUSIEVE_COUNT)) {
        request->numbers[request->number_count++] = next;
        optind++;
        return CLI_OK;
    }
    request->count_precedes_kinds |= is_claimed;
    const char *text = take_value(option, is_letter, argv);
    /* Someone who repeats part of a question wants both, and must not silently get the last. */
    if (option->only_one != NULL && tables->is_given[option - cli_options])
        return CLI_FAIL(CLI_USAGE, "--%s takes one %s, but got '%s' too", option->name,
                        option->only_one, text);
    tables->is_given[option - cli_options] = true;
    if (option->handle != NULL)
        CLI_TRY(option->handle(option, text, request));
    /* -c and -p choose for themselves, as they may come together. */
    return option->action != CLI_NO_ACTION && option->claims == NULL
               ? cli_choose_action(option, request)
               : CLI_OK;
}

/* Read one option or number from argv[optind]. */
static cli_exit read_next(int argc, char **argv, option_tables *tables, cli_request *request)
{
    const char *word = argv[optind];
    if (is_signed_number(word))
        return add_number(argv[optind++], request);
    if (strcmp(word, "--") == 0) {
        while (++optind < argc)
            CLI_TRY(add_number(argv[optind], request));
        return CLI_OK;
    }
    if (strncmp(word, "--", 2) == 0)
        CLI_TRY(require_full_name(word));
    else if (word[0] == '-')
        CLI_TRY(require_two_dashes(word));

    int code = getopt_long(argc, argv, tables->letters, tables->names, NULL);
    if (code == GETOPT_OPERAND)
        return add_number(word, request);
    const cli_option *option = option_with_code(code);
    if (option != NULL)
        return read_option(option, code < FIRST_LONG_CODE, argv, tables, request);
    if (code == ':')
        return CLI_FAIL(CLI_USAGE, "option '%s' needs a value", word);
    if (optopt >= FIRST_LONG_CODE)
        return CLI_FAIL(CLI_USAGE, "option '%s' takes no value", word);
    return unknown_option(word);
}

static cli_exit range_from_distance(cli_request *request)
{
    const cli_argument *start = &request->numbers[0], *distance = &request->distance;
    if (request->number_count == 2)
        return CLI_FAIL(CLI_USAGE, "--dist '%s' and STOP '%s' both end the range; give one",
                        distance->text, request->numbers[1].text);
    if (distance->value > GS_U128_MAX - start->value)
        return CLI_FAIL(CLI_USAGE, "START '%s' + --dist '%s' is past the limit of 2^128-1",
                        request->number_count > 0 ? start->text : "0", distance->text);
    request->job.start = start->value;
    request->job.stop = start->value + distance->value;
    if (request->number_count == 1 && request->numbers_before_distance == 0 &&
        distance->value <= start->value)
        cli_say("the range is %s to %s + %s; with --dist before START, primesieve takes %s to %s",
                start->text, start->text, distance->text, distance->text, start->text);
    return CLI_OK;
}

/* What numbers that are no range may have been meant as. */
static const char *range_hint(const cli_request *request)
{
    const char *last =
        request->number_count > 1 ? request->numbers[request->number_count - 1].text : "";
    if (strcmp(last, "000") == 0)
        return "; write a number without spaces";
    return request->count_precedes_kinds ? "; for tuplets write -c2 or --count=2" : "";
}

static cli_exit resolve_range(cli_request *request)
{
    const cli_argument *numbers = request->numbers;
    const char *hint = range_hint(request);
    if (request->number_count > 2)
        return CLI_FAIL(CLI_USAGE, "'%s' is one number too many; a range is [START] STOP%s",
                        numbers[2].text, hint);
    request->has_range = request->number_count > 0 || request->distance.text != NULL;
    if (!request->has_range && request->action == CLI_CHECK)
        return CLI_OK;
    if (request->distance.text != NULL)
        return range_from_distance(request);
    if (request->number_count == 0)
        return CLI_FAIL(CLI_USAGE, "STOP is missing; usage: gpusieve [OPTION]... [START] STOP, "
                                   "as in gpusieve --count 1e9; see gpusieve --help");
    request->job.start = request->number_count == 2 ? numbers[0].value : 0;
    request->job.stop = numbers[request->number_count - 1].value;
    if (request->job.start > request->job.stop)
        return CLI_FAIL(CLI_USAGE, "START '%s' is greater than STOP '%s'%s", numbers[0].text,
                        numbers[1].text, hint);
    return CLI_OK;
}

static cli_exit refuse_range(const cli_request *request)
{
    const char *name = request->chosen->name;
    bool has_stray = request->number_count > 0 &&
                     (request->action == CLI_INFO || request->action == CLI_SELF_TEST);
    const char *number = has_stray ? request->numbers[0].text : request->distance.text;
    if (number != NULL)
        return CLI_FAIL(CLI_USAGE, "--%s takes no range, but got '%s'", name, number);
    return CLI_OK;
}

/* The search starts strictly above START. The last number is not prime, so that START can stay as
 * it is. */
static cli_exit resolve_start(cli_request *request)
{
    const char *stray =
        request->number_count > 1 ? request->numbers[1].text : request->distance.text;
    if (stray != NULL)
        return CLI_FAIL(CLI_USAGE, "--%s takes N and at most a START, but got '%s' too",
                        request->chosen->name, stray);
    gpusieve_u128 start = request->numbers[0].value;
    request->job.start = start + (request->number_count > 0 && start < GS_U128_MAX);
    request->job.stop = GS_U128_MAX;
    return CLI_OK;
}

static cli_exit check_reach(const cli_request *request)
{
    const gpusieve_job *job = &request->job;
    cli_format format = cli_pairs_format(request);
    if (job->question == GPUSIEVE_LIST && format != CLI_FORMAT_TEXT && job->stop > UINT64_MAX)
        return CLI_FAIL(CLI_USAGE, "%s holds numbers up to 2^64-1, and STOP is %s; write text",
                        cli_formats[format].word, GS_DECIMAL(job->stop));
    if (request->verify == CLI_VERIFY_FULL && request->has_range &&
        (job->stop - job->start) / gs_max(job->modulus, 1) > UINT64_MAX)
        return CLI_FAIL(CLI_USAGE, "--verify=full takes a range up to 2^64 wide; plain --verify "
                                   "checks this one with a second count or a sample");
    return CLI_OK;
}

static cli_exit resolve_modulus(cli_request *request)
{
    uint64_t modulus = (uint64_t)request->modulus.value;
    if (request->residue.text == NULL) {
        if (modulus > GPUSIEVE_MOST_CLASSES)
            return CLI_FAIL(CLI_USAGE,
                            "--mod '%s' has too many classes for a table, whose limit is %d; "
                            "pick one with --residue",
                            request->modulus.text, GPUSIEVE_MOST_CLASSES);
        request->job.classes = (uint32_t)modulus;
        return CLI_OK;
    }
    if (modulus == 0)
        return CLI_FAIL(CLI_USAGE, "--residue needs --mod");
    uint64_t residue = (uint64_t)(request->residue.value % modulus);
    request->job.modulus = modulus;
    request->job.residue =
        request->residue_is_negative && residue != 0 ? modulus - residue : residue;
    return CLI_OK;
}

cli_exit cli_request_parse(int argc, char **argv, cli_request *request)
{
    option_tables tables = {0};
    fill_option_tables(&tables);
    *request = (cli_request){.job.size = sizeof request->job,
                             .numbers = calloc((size_t)argc + 1, sizeof *request->numbers)};
    if (request->numbers == NULL)
        return CLI_FAIL(CLI_FAILED, "out of memory");
    while (optind < argc) {
        CLI_TRY(read_next(argc, argv, &tables, request));
        if (cli_action_ends_parsing(request->action))
            return CLI_OK;
    }
    CLI_TRY(cli_primesieve_settle_claims(request));
    if (request->chosen == NULL)
        CLI_TRY(cli_choose_action(
            request->gap_option != NULL ? request->gap_option : &cli_options[0], request));
    CLI_TRY(cli_primesieve_translate(request));
    CLI_TRY(cli_pairs_check(request));
    CLI_TRY(resolve_modulus(request));
    request->job.step = request->job.factor == 0 ? request->step.value : 0;
    request->job.min_gap = request->min_gap.value;
    request->job.n = request->nth.value;
    if (request->step.text != NULL)
        request->job.question = GPUSIEVE_STEPS;
    if (request->terms.text != NULL)
        request->job.question = (gpusieve_question)request->terms.value;
    CLI_TRY(request->job.question == GPUSIEVE_NTH ? resolve_start(request)
            : takes_range(request)                ? resolve_range(request)
                                                  : refuse_range(request));
    return check_reach(request);
}

void cli_request_free(cli_request *request)
{
    free(request->numbers);
}
