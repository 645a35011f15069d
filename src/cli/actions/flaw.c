#include "cli/actions/flaw.h"

#include <inttypes.h>
#include <stdio.h>

cli_flaw_words cli_flaw_describe(verify_flaw flaw)
{
    static const struct {
        const char *kind, *before, *after;
    } phrases[] = {
        [VERIFY_NOT_PRIME] = {"not_prime", "", "is not prime"},
        [VERIFY_NOT_SELECTED] = {"not_selected", "", "is not one of the primes asked for"},
        [VERIFY_REPEATED] = {"repeated", "", "is repeated"},
        [VERIFY_OUT_OF_ORDER] = {"out_of_order", "", "is out of order, after"},
        [VERIFY_OUTSIDE] = {"outside", "", "is outside the range"},
        [VERIFY_MISSING] = {"missing", "the prime ", "is missing before"},
        [VERIFY_ENDS_EARLY] = {"missing", "the prime ", "is missing at the end"},
        [VERIFY_MALFORMED] = {"malformed", "the line after ", "is malformed"},
    };
    cli_flaw_words words = {.kind = phrases[flaw.kind].kind};
    size_t used = (size_t)snprintf(words.text, sizeof words.text, "%s%" PRIu64 " %s",
                                   phrases[flaw.kind].before, flaw.value, phrases[flaw.kind].after);
    if (flaw.kind == VERIFY_MISSING || flaw.kind == VERIFY_OUT_OF_ORDER)
        snprintf(words.text + used, sizeof words.text - used, " %" PRIu64, flaw.neighbour);
    return words;
}
