/* help.c: --help and --version. */
#include <stdio.h>

#include "cli/actions.h"
#include "cli/options.h"

enum {
    HELP_COLUMN = 22
};

static const char introduction[] =
    "Usage: gpusieve [OPTION]... [START] STOP\n"
    "       gpusieve --nth N [OPTION]... [START]\n"
    "       gpusieve --is-prime|--next|--prev [OPTION]... [N]...\n"
    "Count or list the primes from START (default 0) to STOP, both included, on the\n"
    "GPU or the CPU. STOP may be as large as 2^64-1. Or answer for single numbers;\n"
    "with no N, for those on standard input.\n";

static const char conclusion[] =
    "\nNumbers are read exactly: 1000000, 1,000,000, 1_000_000, 1e6, 2.5e9, 0x100,\n"
    "2^32, 2**32, 1e18+1e9, 3*2^40, (2^32)/2, 1<<20. Quote those with * ( ) or <<.\n"
    "\nExamples:\n"
    "  gpusieve --count 1e9                  the primes up to a billion\n"
    "  gpusieve --count 1e12 --dist 1e9      those from 1e12 to 1e12 + 1e9\n"
    "  gpusieve --count 1e12 --backend gpu   on the GPU, or say why not\n"
    "  gpusieve --count 1e7 --verify --json  checked against GMP, as JSON\n"
    "  gpusieve --list 1e6 1e7 > primes.txt  one prime a line\n"
    "  gpusieve --list 1e9 -o primes.npy     as a NumPy array\n"
    "  gpusieve --check primes.txt 1e6 1e7   is the list right and whole?\n"
    "  gpusieve --count 1e10 --tuplet 2      the twin primes\n"
    "  gpusieve 1e10 --mod 4 --step 1e9      a prime race\n"
    "  gpusieve --gaps 1e10 --min-gap 300    the large gaps, as they are found\n"
    "  gpusieve 1e15 --checkpoint pi.ckpt    a long count that can be resumed\n"
    "  gpusieve --nth 1e9                    the billionth prime\n"
    "  gpusieve --is-prime 2^61-1 1e18+1     a verdict for each\n"
    "  gpusieve --next 1e18                  the first prime above 1e18\n"
    "\nExit status: 0 success (whatever --is-prime says), 1 the run failed, 2 bad\n"
    "arguments, 3 --verify, --check or a check of the GPU found a mismatch.\n";

static void print_option(const cli_option *option)
{
    int column = option->letter != 0 ? printf("  -%c, ", option->letter) : printf("      ");
    column += printf("--%s", option->name);
    if (option->argument != NULL)
        column += printf(option->value_optional ? "[=%s]" : " %s", option->argument);
    if (column > HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    printf("%*s ", HELP_COLUMN - column, "");
    for (const char *c = option->help; *c != '\0'; c++) {
        putchar(*c);
        if (*c == '\n')
            printf("%*s ", HELP_COLUMN, "");
    }
    putchar('\n');
}

static cli_exit print_help(const cli_request *request, gpusieve_context *context)
{
    (void)request, (void)context;
    fputs(introduction, stdout);
    for (const cli_option *option = cli_options; option->name != NULL; option++) {
        if (option == cli_options || option->group != option[-1].group)
            printf("\n%s:\n", option->group);
        print_option(option);
    }
    fputs(conclusion, stdout);
    return CLI_OK;
}

static cli_exit print_version(const cli_request *request, gpusieve_context *context)
{
    (void)request, (void)context;
    puts("gpusieve " GPUSIEVE_VERSION);
    return CLI_OK;
}

const cli_action cli_help_action = {.ends_parsing = true, .run = print_help};
const cli_action cli_version_action = {.ends_parsing = true, .run = print_version};
