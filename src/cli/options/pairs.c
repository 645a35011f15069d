#include "cli/options/pairs.h"

#include "cli/actions/actions.h"
#include "cli/files/partial.h"
#include "cli/options/options.h"

typedef enum {
    ALL_PRIMES,
    TUPLETS,
    PROGRESSION,
    CLASSES,
    SELECTORS
} selector;

/* Each allows all that those before it do. */
typedef enum {
    REFUSED,
    ANSWER,
    STREAM, /* takes --output */
    TABLE   /* takes --plot too */
} result_kind;

typedef struct {
    const cli_action *action;
    bool stepped;
    result_kind with[SELECTORS];
} reducer;

/* clang-format off */
static const reducer reducers[] = {
    /*                          all     --tuplet --residue --mod alone */
    {&cli_count_action, false, {ANSWER, ANSWER,  ANSWER,   TABLE}},
    {&cli_count_action, true,  {TABLE,  TABLE,   TABLE,    TABLE}},
    {&cli_list_action,  false, {STREAM, STREAM,  STREAM,   REFUSED}},
    {&cli_gaps_action,  false, {TABLE,  TABLE,   TABLE,    REFUSED}},
    {&cli_sum_action,   false, {ANSWER, ANSWER,  ANSWER,   REFUSED}},
    {&cli_nth_action,   false, {ANSWER, ANSWER,  ANSWER,   REFUSED}},
    /* Every other action: */
    {NULL,              false, {ANSWER, REFUSED, REFUSED,  REFUSED}},
};
/* clang-format on */

static const reducer *reducer_of(const cli_request *request)
{
    const reducer *row = reducers;
    while (row->action != NULL &&
           (row->action != request->chosen->action || row->stepped != (request->step.text != NULL)))
        row++;
    return row;
}

static selector selector_of(const cli_request *request)
{
    if (request->query.tuplet != 0)
        return TUPLETS;
    if (request->modulus.text == NULL)
        return ALL_PRIMES;
    return request->residue.text != NULL ? PROGRESSION : CLASSES;
}

static cli_exit refuse(const char *option, const cli_request *request, const char *advice)
{
    return CLI_FAIL(CLI_USAGE, "--%s cannot be combined with --%s%s", option, request->chosen->name,
                    advice);
}

bool cli_pairs_is_streamed(const cli_request *request)
{
    return request->chosen->action == &cli_list_action || request->step.text != NULL ||
           request->min_gap.text != NULL;
}

static cli_exit check_checkpoint(const cli_request *request)
{
    if (request->checkpoint_path == NULL && request->checkpoint_seconds > 0)
        return CLI_FAIL(CLI_USAGE, "--checkpoint-every needs --checkpoint FILE");
    if (request->checkpoint_path == NULL)
        return CLI_OK;
    if (reducer_of(request)->action == NULL)
        return refuse("checkpoint", request, "");
    if (cli_partial_collide(request->checkpoint_path, request->output) ||
        cli_partial_collide(request->checkpoint_path, request->plot))
        return CLI_FAIL(CLI_USAGE, "--checkpoint needs a file of its own, not '%s'",
                        request->checkpoint_path);
    if (request->verify != CLI_VERIFY_OFF)
        return CLI_FAIL(CLI_USAGE, "--checkpoint cannot be combined with --verify, which vouches "
                                   "only for a run that it has seen whole");
    if (cli_pairs_is_streamed(request) && request->output == NULL)
        return CLI_FAIL(CLI_USAGE, "--checkpoint with a streamed result needs --output FILE, as "
                                   "standard output cannot be resumed");
    return CLI_OK;
}

cli_exit cli_pairs_check(const cli_request *request)
{
    const cli_action *action = request->chosen->action;
    const reducer *row = reducer_of(request);
    selector selected = selector_of(request);
    result_kind kind = row->with[selected];
    if (request->query.tuplet != 0 && request->modulus.text != NULL)
        return CLI_FAIL(CLI_USAGE, "--tuplet cannot be combined with --mod");
    if (request->step.text != NULL && !row->stepped)
        return refuse("step", request, "; it goes with --count");
    if (request->min_gap.text != NULL && action != &cli_gaps_action)
        return refuse("min-gap", request, "; it goes with --gaps");
    if (kind == REFUSED)
        return refuse(selected == TUPLETS ? "tuplet" : "mod", request,
                      row->with[PROGRESSION] != REFUSED ? " unless --residue picks a class" : "");
    if (request->output != NULL && kind < STREAM)
        return refuse("output", request, "; it goes with --list, --gaps, --step or --mod alone");
    if (request->plot != NULL && kind < TABLE)
        return refuse("plot", request, "; it goes with --gaps, --step or --mod alone");
    if (cli_partial_collide(request->plot, request->output))
        return CLI_FAIL(CLI_USAGE, "--output '%s' and --plot '%s' are the same file",
                        request->output, request->plot);
    if (request->format.text != NULL && !action->takes_format)
        return refuse("format", request, "");
    if (request->verify != CLI_VERIFY_OFF && !action->takes_range && !action->takes_numbers &&
        !action->takes_start)
        return refuse("verify", request, "");
    return check_checkpoint(request);
}
