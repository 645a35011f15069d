/* flaw.h: words what is wrong at one place in a list. */
#ifndef GS_CLI_FLAW_H
#define GS_CLI_FLAW_H

#include "verify/flaw.h"

typedef struct {
    const char *kind; /* one word, for JSON */
    char text[128];
} cli_flaw_words;

cli_flaw_words cli_flaw_describe(verify_flaw flaw);

#endif
