#include "cli/options/handlers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/numbers/pattern.h"

static cli_exit read_number(const cli_option *option, const char *text, cli_argument *argument)
{
    *argument = (cli_argument){option, text, 0};
    cli_number_status status =
        (option->parse ? option->parse : cli_number_parse)(text, &argument->value);
    if (status != CLI_NUMBER_OK)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' %s", option->name, text, cli_number_problem(status));
    return CLI_OK;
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

cli_exit cli_choose_action(const cli_option *option, const char *text, cli_request *request)
{
    (void)text;
    if (request->chosen != NULL && request->chosen != option && !option->action->ends_parsing)
        return CLI_FAIL(CLI_USAGE, "--%s cannot be combined with --%s", option->name,
                        request->chosen->name);
    request->chosen = option;
    return CLI_OK;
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

cli_exit cli_set_distance(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->distance.text != NULL));
    request->numbers_before_distance = request->number_count;
    return read_number(option, text, &request->distance);
}

cli_exit cli_choose_nth(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->nth.text != NULL));
    CLI_TRY(read_positive(option, text, &request->nth));
    return cli_choose_action(option, text, request);
}

cli_exit cli_set_step(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->step.text != NULL));
    return read_positive(option, text, &request->step);
}

cli_exit cli_set_min_gap(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->min_gap.text != NULL));
    return read_number(option, text, &request->min_gap);
}

cli_exit cli_set_tuplet(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->query.tuplet != 0));
    const char *problem = cli_pattern_parse(text, request->offsets, &request->query);
    if (problem != NULL)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' %s", option->name, text, problem);
    return CLI_OK;
}

cli_exit cli_set_modulus(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(refuse_repeat(option, text, request->modulus.text != NULL));
    return read_positive(option, text, &request->modulus);
}

cli_exit cli_set_residue(const cli_option *option, const char *text, cli_request *request)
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

cli_exit cli_set_choice(const cli_option *option, const char *text, cli_request *request)
{
    return read_choice(option, text, &request->settings[option->setting]);
}

cli_exit cli_set_number(const cli_option *option, const char *text, cli_request *request)
{
    return read_number(option, text, &request->settings[option->setting]);
}

/* The library reads 0 as "the default", which is not what someone who types it means. */
cli_exit cli_set_positive(const cli_option *option, const char *text, cli_request *request)
{
    CLI_TRY(cli_set_number(option, text, request));
    if (request->settings[option->setting].value == 0)
        return CLI_FAIL(CLI_USAGE, "--%s '%s' must not be 0; leave the option out for the default",
                        option->name, text);
    return CLI_OK;
}

cli_exit cli_set_devices(const cli_option *option, const char *text, cli_request *request)
{
    (void)option;
    return cli_devices_parse(text, &request->devices);
}

cli_exit cli_set_verify(const cli_option *option, const char *text, cli_request *request)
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

cli_exit cli_set_output(const cli_option *option, const char *text, cli_request *request)
{
    return read_path(option, text, &request->output);
}

cli_exit cli_set_plot(const cli_option *option, const char *text, cli_request *request)
{
    return read_path(option, text, &request->plot);
}

cli_exit cli_set_checkpoint(const cli_option *option, const char *text, cli_request *request)
{
    return read_path(option, text, &request->checkpoint_path);
}

cli_exit cli_set_checkpoint_seconds(const cli_option *option, const char *text,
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

cli_exit cli_set_progress(const cli_option *option, const char *text, cli_request *request)
{
    (void)option, (void)text;
    request->progress = CLI_PROGRESS_LINES;
    return CLI_OK;
}

cli_exit cli_set_quiet(const cli_option *option, const char *text, cli_request *request)
{
    (void)option, (void)text;
    request->progress = CLI_PROGRESS_NONE;
    return CLI_OK;
}

cli_exit cli_choose_check(const cli_option *option, const char *text, cli_request *request)
{
    if (request->input != NULL)
        return CLI_FAIL(CLI_USAGE, "--check takes one file, but got '%s' too", text);
    CLI_TRY(read_path(option, text, &request->input));
    return cli_choose_action(option, text, request);
}

cli_exit cli_set_format(const cli_option *option, const char *text, cli_request *request)
{
    return read_choice(option, text, &request->format);
}

cli_exit cli_set_time(const cli_option *option, const char *text, cli_request *request)
{
    (void)option, (void)text;
    request->time = true;
    return CLI_OK;
}

cli_exit cli_set_json(const cli_option *option, const char *text, cli_request *request)
{
    (void)option, (void)text;
    request->json = true;
    return CLI_OK;
}

cli_exit cli_ignore_number(const cli_option *option, const char *text, cli_request *request)
{
    (void)request;
    return read_number(option, text, &(cli_argument){0});
}

cli_exit cli_refuse_mode(const cli_option *option, const char *text, cli_request *request)
{
    (void)text, (void)request;
    char letter[8] = "";
    if (option->letter != 0)
        snprintf(letter, sizeof letter, " (-%c)", option->letter);
    return CLI_FAIL(CLI_USAGE, "primesieve's --%s%s is not offered here; %s", option->name, letter,
                    option->help);
}
