#include "cli/options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/actions.h"
#include "cli/pattern.h"
#include "cli/size.h"

static cli_exit read_number(const cli_option *option, const char *text, cli_argument *argument)
{
    *argument = (cli_argument){option, text, 0};
    cli_number_status status =
        (option->parse ? option->parse : cli_number_parse)(text, &argument->value);
    if (status != CLI_NUMBER_OK)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' %s", option->name, text, cli_number_problem(status));
    return CLI_OK;
}

const cli_choice *cli_option_choice(const cli_option *option, const char *word)
{
    for (const cli_choice *choice = option->choices; choice && choice->word != NULL; choice++)
        if (strcmp(word, choice->word) == 0)
            return choice;
    return NULL;
}

static cli_exit read_choice(const cli_option *option, const char *text, cli_argument *argument)
{
    const cli_choice *choice = cli_option_choice(option, text);
    if (choice != NULL) {
        *argument = (cli_argument){option, text, choice->value};
        return CLI_OK;
    }
    char words[128] = "";
    for (choice = option->choices; choice->word != NULL; choice++) {
        size_t used = strlen(words);
        snprintf(words + used, sizeof words - used, "%s%s", used > 0 ? ", " : "", choice->word);
    }
    return CLI_FAIL(CLI_USAGE, "--%s '%s' is not one of: %s", option->name, text, words);
}

static cli_exit choose_action(const cli_option *option, const char *text, cli_request *request)
{
    (void)text;
    if (request->chosen != NULL && request->chosen != option && !option->action->ends_parsing)
        return CLI_FAIL(CLI_USAGE, "--%s cannot be combined with --%s", option->name,
                        request->chosen->name);
    request->chosen = option;
    return CLI_OK;
}

static cli_exit set_distance(const cli_option *option, const char *text, cli_request *request)
{
    return read_number(option, text, &request->distance);
}

static cli_exit read_positive(const cli_option *option, const char *text, cli_argument *argument)
{
    CLI_TRY(read_number(option, text, argument));
    if (argument->value == 0)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' must be at least 1", option->name, text);
    return CLI_OK;
}

/* Someone who repeats part of a question wants both, and must not silently get the last. */
static cli_exit refuse_repeat(const cli_option *option, const char *text, bool is_set)
{
    if (is_set)
        return CLI_FAIL(CLI_USAGE, "--%s takes one value, but got '%s' too", option->name, text);
    return CLI_OK;
}

static cli_exit choose_nth(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->nth.text != NULL));
    CLI_TRY(read_positive(option, text, &request->nth));
    return choose_action(option, text, request);
}

static cli_exit set_step(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->step.text != NULL));
    return read_positive(option, text, &request->step);
}

static cli_exit set_min_gap(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->min_gap.text != NULL));
    return read_number(option, text, &request->min_gap);
}

static cli_exit set_tuplet(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->query.tuplet != 0));
    const char *problem = cli_pattern_parse(text, request->offsets, &request->query);
    if (problem != NULL)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' %s", option->name, text, problem);
    return CLI_OK;
}

static cli_exit set_modulus(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->modulus.text != NULL));
    return read_positive(option, text, &request->modulus);
}

static cli_exit set_residue(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->residue.text != NULL));
    /* 1,119 is two classes to its writer, and would be read as 1119 and then reduced. */
    if (strchr(text, ',') != NULL)
        return CLI_FAIL(
            CLI_USAGE, "--%s '%s' must be one class, with no comma; --mod alone counts every class",
            option->name, text);
    uint64_t size = 0;
    if (cli_number_parse(text, &size) != CLI_NUMBER_NEGATIVE)
        return read_number(option, text, &request->residue);
    char *negated = NULL;
    if (asprintf(&negated, "-(%s)", text) < 0)
        return CLI_FAIL(CLI_FAILED, "out of memory");
    cli_number_status status = cli_number_parse(negated, &size);
    free(negated);
    if (status != CLI_NUMBER_OK)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' %s", option->name, text, cli_number_problem(status));
    request->residue = (cli_argument){option, text, size};
    request->residue_is_negative = true;
    return CLI_OK;
}

static cli_exit set_choice(const cli_option *option, const char *text, cli_request *request)
{
    return read_choice(option, text, &request->settings[option->setting]);
}

static cli_exit set_number(const cli_option *option, const char *text, cli_request *request)
{
    return read_number(option, text, &request->settings[option->setting]);
}

/* The library reads 0 as "the default", which is not what someone who types it means. */
static cli_exit set_positive(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(set_number(option, text, request));
    if (request->settings[option->setting].value == 0)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' must not be 0; leave the option out for the default",
                        option->name, text);
    return CLI_OK;
}

static cli_exit set_devices(const cli_option *option, const char *text, cli_request *request)
{
    (void)option;
    return cli_devices_parse(text, &request->devices);
}

static cli_exit set_verify(const cli_option *option, const char *text, cli_request *request)
{
    cli_argument mode = {.value = CLI_VERIFY_SAMPLE};
    if (text != NULL)
        CLI_TRY(read_choice(option, text, &mode));
    request->verify = (cli_verify_mode)mode.value;
    return CLI_OK;
}

static cli_exit read_path(const cli_option *option, const char *text, const char **path)
{
    /* An option in this place means that the name was forgotten. */
    if (text[0] == '\0' || strncmp(text, "--", 2) == 0)
        return CLI_FAIL(CLI_USAGE, "--%s needs a file name, but got '%s'", option->name, text);
    *path = text;
    return CLI_OK;
}

static cli_exit set_output(const cli_option *option, const char *text, cli_request *request)
{
    return read_path(option, text, &request->output);
}

static cli_exit set_plot(const cli_option *option, const char *text, cli_request *request)
{
    return read_path(option, text, &request->plot);
}

static cli_exit set_checkpoint(const cli_option *option, const char *text, cli_request *request)
{
    return read_path(option, text, &request->checkpoint_path);
}

static cli_exit set_checkpoint_seconds(const cli_option *option, const char *text,
                                       cli_request *request)
{
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (*end != '\0' || !isfinite(seconds) || seconds <= 0)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' is not a number of seconds above 0", option->name,
                        text);
    request->checkpoint_seconds = seconds;
    return CLI_OK;
}

static cli_exit set_progress(const cli_option *option, const char *text, cli_request *request)
{
    (void)option, (void)text;
    request->progress = CLI_PROGRESS_LINES;
    return CLI_OK;
}

static cli_exit set_quiet(const cli_option *option, const char *text, cli_request *request)
{
    (void)option, (void)text;
    request->progress = CLI_PROGRESS_NONE;
    return CLI_OK;
}

static cli_exit choose_check(const cli_option *option, const char *text, cli_request *request)
{
    if (request->input != NULL)
        return CLI_FAIL(CLI_USAGE, "--check takes one file, but got '%s' too", text);
    CLI_TRY(read_path(option, text, &request->input));
    return choose_action(option, text, request);
}

static cli_exit set_format(const cli_option *option, const char *text, cli_request *request)
{
    return read_choice(option, text, &request->format);
}

static cli_exit set_time(const cli_option *option, const char *text, cli_request *request)
{
    (void)option, (void)text;
    request->time = true;
    return CLI_OK;
}

static cli_exit set_json(const cli_option *option, const char *text, cli_request *request)
{
    (void)option, (void)text;
    request->json = true;
    return CLI_OK;
}

static const cli_choice backends[] = {{"auto", GPUSIEVE_BACKEND_AUTO},
                                      {"gpu", GPUSIEVE_BACKEND_GPU},
                                      {"cpu", GPUSIEVE_BACKEND_CPU},
                                      {NULL, 0}};

static const cli_choice instruction_sets[] = {{"auto", GPUSIEVE_SIMD_BEST},
                                              {"portable", GPUSIEVE_SIMD_PORTABLE},
                                              {"avx2", GPUSIEVE_SIMD_AVX2},
                                              {"avx512", GPUSIEVE_SIMD_AVX512},
                                              {NULL, 0}};

static const cli_choice methods[] = {{"auto", GPUSIEVE_METHOD_AUTO},
                                     {"sieve", GPUSIEVE_METHOD_SIEVE},
                                     {"test", GPUSIEVE_METHOD_TEST},
                                     {NULL, 0}};

static const cli_choice spot_checks[] = {{"often", GPUSIEVE_SPOT_CHECKS_OFTEN},
                                         {"always", GPUSIEVE_SPOT_CHECKS_ALWAYS},
                                         {"never", GPUSIEVE_SPOT_CHECKS_NEVER},
                                         {NULL, 0}};

const cli_choice cli_formats[] = {
    {"text", CLI_FORMAT_TEXT}, {"u64", CLI_FORMAT_U64}, {"npy", CLI_FORMAT_NPY}, {NULL, 0}};

bool cli_has_extension(const char *path, const char *extension)
{
    const char *point = path != NULL ? strrchr(path, '.') : NULL;
    return point != NULL && strcasecmp(point + 1, extension) == 0;
}

cli_format cli_format_by_extension(const char *path)
{
    for (const cli_choice *format = cli_formats; format->word != NULL; format++)
        if (cli_has_extension(path, format->word))
            return (cli_format)format->value;
    return CLI_FORMAT_TEXT;
}

static const cli_choice verify_modes[] = {{"full", CLI_VERIFY_FULL}, {NULL, 0}};

static const char query[] = "Query", selection[] = "Selection (default: all primes)",
                  output[] = "Output", long_runs[] = "Long runs", hardware[] = "Hardware",
                  tuning[] = "Tuning (changes the speed, never the result)", about[] = "About";

/* clang-format off */
const cli_option cli_options[] = {
    {.name = "count", .letter = 'c', .group = query,
     .help = "count the primes in the range (the default)",
     .handle = choose_action, .action = &cli_count_action},
    {.name = "list", .letter = 'l', .group = query,
     .help = "write the primes in ascending order, one a line",
     .handle = choose_action, .action = &cli_list_action},
    {.name = "step", .argument = "S", .group = query,
     .help = "with --count: the count up to each multiple of S, as CSV",
     .handle = set_step},
    {.name = "gaps", .group = query,
     .help = "the histogram of gaps, with first occurrences and records",
     .handle = choose_action, .action = &cli_gaps_action},
    {.name = "min-gap", .argument = "G", .group = query,
     .help = "with --gaps: list each gap of at least G instead, as CSV",
     .handle = set_min_gap},
    {.name = "sum", .group = query,
     .help = "add up the primes, exactly",
     .handle = choose_action, .action = &cli_sum_action},
    {.name = "nth", .argument = "N", .group = query,
     .help = "print the Nth prime, or the Nth strictly above START",
     .handle = choose_nth, .action = &cli_nth_action},
    {.name = "check", .argument = "FILE", .group = query,
     .help = "check that FILE (- for standard input) holds exactly the\n"
             "primes of the range; by default, its first to its last",
     .handle = choose_check, .action = &cli_check_action},
    {.name = "is-prime", .group = query,
     .help = "say of each N: prime, composite or neither (0 and 1)",
     .handle = choose_action, .action = &cli_is_prime_action},
    {.name = "next", .group = query,
     .help = "print the nearest prime strictly above each N",
     .handle = choose_action, .action = &cli_next_action},
    {.name = "prev", .group = query,
     .help = "print the nearest prime strictly below each N",
     .handle = choose_action, .action = &cli_previous_action},
    {.name = "dist", .letter = 'd', .argument = "D", .group = query,
     .help = "set STOP to START + D",
     .handle = set_distance},
    {.name = "verify", .argument = "full", .value_optional = true, .group = query,
     .help = "check the run against GMP: all of a range up to 1e8\n"
             "wide, samples of a wider one; =full checks it all",
     .handle = set_verify, .choices = verify_modes},

    {.name = "tuplet", .argument = "K", .group = selection,
     .help = "twins (2) to sextuplets (6), or any pattern, as 0,2,6,8",
     .handle = set_tuplet},
    {.name = "mod", .argument = "Q", .group = selection,
     .help = "the modulus; with no --residue, count every class, as CSV",
     .handle = set_modulus},
    {.name = "residue", .argument = "A", .group = selection,
     .help = "the primes that are A modulo Q",
     .handle = set_residue},

    {.name = "output", .letter = 'o', .argument = "FILE", .group = output,
     .help = "write the list or table to FILE, which appears when whole",
     .handle = set_output},
    {.name = "format", .argument = "NAME", .group = output,
     .help = "text, u64 (little-endian) or npy (NumPy); by default\n"
             "--output goes by extension and --check by content",
     .handle = set_format, .choices = cli_formats},
    {.name = "plot", .argument = "FILE", .group = output,
     .help = "draw the gaps, the classes or the steps in FILE, as SVG",
     .handle = set_plot},
    {.name = "json", .group = output,
     .help = "print one JSON object: query, result, device and times",
     .handle = set_json},
    {.name = "time", .group = output,
     .help = "print where the time went, on standard error",
     .handle = set_time},

    {.name = "progress", .group = long_runs,
     .help = "show progress as plain lines, in place of a terminal's bar",
     .handle = set_progress},
    {.name = "quiet", .letter = 'q', .group = long_runs,
     .help = "show no progress",
     .handle = set_quiet},
    {.name = "checkpoint", .argument = "FILE", .group = long_runs,
     .help = "save the run in FILE; the same command resumes from it",
     .handle = set_checkpoint},
    {.name = "checkpoint-every", .argument = "SECONDS", .group = long_runs,
     .help = "the time between saves (default: 30)",
     .handle = set_checkpoint_seconds},

    {.name = "backend", .argument = "NAME", .group = hardware,
     .help = "auto (whichever finishes first; the default), gpu or cpu",
     .handle = set_choice, .setting = GPUSIEVE_BACKEND, .choices = backends},
    {.name = "threads", .letter = 't', .argument = "N", .group = hardware,
     .help = "most CPU threads (default: the cores this process may use)",
     .handle = set_positive, .setting = GPUSIEVE_THREADS},
    {.name = "device", .argument = "LIST", .group = hardware,
     .help = "the GPUs, as --info numbers them: 0 (default), 0,1 or all",
     .handle = set_devices},
    {.name = "memory", .argument = "SIZE", .group = hardware,
     .help = "most GPU memory (default: what is free), in bytes or as\n"
             "512M or 1.5G; G and GiB are 2^30, and GB is 10^9",
     .handle = set_positive, .setting = GPUSIEVE_MEMORY, .parse = cli_size_parse},

    {.name = "method", .argument = "NAME", .group = tuning,
     .help = "auto, sieve (with all primes up to the root) or test\n"
             "(sieve with small primes, and test what is left)",
     .handle = set_choice, .setting = GPUSIEVE_METHOD, .choices = methods},
    {.name = "wheel", .argument = "W", .group = tuning,
     .help = "2 (odd only), 6, 30, 210, 2310, 30030, 510510 or 9699690",
     .handle = set_positive, .setting = GPUSIEVE_WHEEL},
    {.name = "tile-size", .argument = "KIB", .group = tuning,
     .help = "KiB that one GPU block or CPU thread sieves at a time",
     .handle = set_positive, .setting = GPUSIEVE_TILE_KIB},
    {.name = "block-size", .argument = "N", .group = tuning,
     .help = "GPU threads a block: a multiple of 32, up to 1024",
     .handle = set_positive, .setting = GPUSIEVE_BLOCK_SIZE},
    {.name = "grid-size", .argument = "N", .group = tuning,
     .help = "most GPU blocks a launch",
     .handle = set_positive, .setting = GPUSIEVE_GRID_SIZE},
    {.name = "piece-size", .argument = "N", .group = tuning,
     .help = "most numbers a piece, the unit of progress and of saves",
     .handle = set_positive, .setting = GPUSIEVE_PIECE_SIZE},
    {.name = "simd", .argument = "NAME", .group = tuning,
     .help = "CPU instructions: auto, portable, avx2 or avx512",
     .handle = set_choice, .setting = GPUSIEVE_SIMD, .choices = instruction_sets},
    {.name = "spot-checks", .argument = "WHEN", .group = tuning,
     .help = "the CPU sieves GPU tiles again: often, always or never",
     .handle = set_choice, .setting = GPUSIEVE_SPOT_CHECKS, .choices = spot_checks},

    {.name = "info", .group = about,
     .help = "describe this machine's CPU and GPUs",
     .handle = choose_action, .action = &cli_info_action},
    {.name = "self-test", .group = about,
     .help = "run known answers through every kernel, on every GPU",
     .handle = choose_action, .action = &cli_self_test_action},
    {.name = "help", .letter = 'h', .group = about,
     .help = "print this help",
     .handle = choose_action, .action = &cli_help_action},
    {.name = "version", .letter = 'v', .group = about,
     .help = "print the version",
     .handle = choose_action, .action = &cli_version_action},
    {.name = NULL},
};
/* clang-format on */

_Static_assert(sizeof cli_options / sizeof *cli_options <= CLI_MOST_OPTIONS, "raise the limit");
