/* test_errors.c: each failure is one line that names its cause, with the right status. */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/command.h"

static void expect_usage(const char *const *words, const char *part)
{
    command_expect_error(command_run(words), 2, part);
}

Test(command_errors, bad_numbers)
{
    expect_usage(WORDS("--count", "-5"), "'-5' is negative");
    expect_usage(WORDS("-1e3", "5"), "'-1e3' is negative");
    expect_usage(WORDS("5", "--dist", "-1"), "--dist '-1' is negative");
    expect_usage(WORDS("2.5"), "'2.5' is fractional");
    expect_usage(WORDS("1,5"), "'1,5' is ambiguous");
    expect_usage(WORDS("2^128"), "'2^128' is too large; the limit is 2^128-1");
    expect_usage(WORDS("ten"), "'ten' is not a number");
    expect_usage(WORDS(""), "'' is not a number");
    expect_usage(WORDS("--", "--count"), "'--count' is not a number");
}

Test(command_errors, bad_ranges)
{
    expect_usage(WORDS(NULL), "usage: gpusieve");
    expect_usage(WORDS("--count"), "STOP is missing");
    expect_usage(WORDS("1e3", "10"), "START '1e3' is greater than STOP '10'");
    expect_usage(WORDS("1", "2", "3"), "'3' is one number too many");
    expect_usage(WORDS("1", "2", "--dist", "3"), "--dist '3' and STOP '2'");
    expect_usage(WORDS("2^128-1", "--dist", "1"), "START '2^128-1' + --dist '1' is past");
}

Test(command_errors, numbers_past_64_bits)
{
    expect_usage(WORDS("--nth", "1", "2^128"), "'2^128' is too large");
    expect_usage(WORDS("--is-prime", "2^128+51"), "'2^128+51' is too large");
    expect_usage(WORDS("2^72", "-d", "9", "--method", "sieve"), "stops at 2^72-1");
    for (const char *const *option =
             WORDS("--mod", "--residue", "--threads", "--memory", "--wheel", "--piece-size");
         *option; option++) {
        command_result result = command_run(WORDS("10", *option, "2^64+2"));
        command_expect_error(result, 2, "'2^64+2' is too large; the limit is 2^64-1");
        command_expect_text(result.err, *option);
    }
    command_expect_script("gpusieve '(2^200)/(2^190)'", "172\n");
}

Test(command_errors, bad_options)
{
    expect_usage(WORDS("10", "--frobnicate"), "unknown option '--frobnicate'; see");
    expect_usage(WORDS("10", "-x"), "unknown option '-x'");
    expect_usage(WORDS("10", "--=1"), "unknown option '--=1'");
    expect_usage(WORDS("10", "--thread", "2"), "'--thread'; did you mean --threads?");
    expect_usage(WORDS("10", "--tuplte=2"), "'--tuplte=2'; did you mean --tuplet?");
    expect_usage(WORDS("10", "--mingap", "2"), "did you mean --min-gap?");
    expect_usage(WORDS("10", "--steps", "2"), "did you mean --step?");
    expect_usage(WORDS("10", "-verify"), "'-verify'; did you mean --verify?");
    expect_usage(WORDS("-count", "10", "--step", "2"), "did you mean --count?");
    expect_usage(WORDS("10", "-threads=2"), "did you mean --threads=2?");
    expect_usage(WORDS("count", "10"), "'count' is not a number; did you mean --count?");
    expect_usage(WORDS("help"), "did you mean --help?");
    expect_usage(WORDS("10", "--gpu"), "'--gpu'; did you mean --backend=gpu?");
    expect_usage(WORDS("10", "--formula"), "did you mean --method=formula?");
    expect_usage(WORDS("1", "billion"), "'billion' is not a number; write it like");
    expect_usage(WORDS("--count", "1", "000", "000"), "write a number without spaces");
    expect_usage(WORDS("2", "000"), "write a number without spaces");
    expect_usage(WORDS("10", "--threads"), "'--threads' needs a value");
    expect_usage(WORDS("10", "--json=yes"), "'--json=yes' takes no value");
    expect_usage(WORDS("10", "--backend", "tpu"), "--backend 'tpu' is not one of: auto, gpu, cpu");
    expect_usage(WORDS("10", "--verify=some"), "--verify 'some'");
    expect_usage(WORDS("--count", "--info"), "--info cannot be combined with --count");
    expect_usage(WORDS("--info", "--verify"), "--verify cannot be combined with --info");
    expect_usage(WORDS("--info", "10"), "--info takes no range");
}

Test(command_errors, zero_is_not_the_default)
{
    for (const char *const *option =
             WORDS("--threads", "--wheel", "--tile-size", "--block-size", "--grid-size");
         *option; option++)
        expect_usage(WORDS("10", *option, "0"), *option);
}

Test(command_errors, settings_that_the_library_refuses)
{
    expect_usage(WORDS("10", "--wheel", "7"), "--wheel '7': ");
    expect_usage(WORDS("10", "--block-size", "100"), "--block-size '100': ");
    expect_usage(WORDS("10", "--block-size", "1056"), "--block-size '1056': ");
    expect_usage(WORDS("10", "--threads", "2^32+1"), "--threads '2^32+1': ");
    expect_usage(WORDS("10", "--tile-size", "1e9"), "--tile-size '1e9': ");
    if (strcmp(command_backend(), "gpu") == 0)
        expect_usage(WORDS("1e9", "--backend", "gpu", "--tile-size", "4096"), "--tile-size '4096'");
}

Test(command_errors, control_characters_stay_on_one_line)
{
    expect_usage(WORDS("1\nx\033[2J"), "'1\\x0ax\\x1b[2J'");
    expect_usage(WORDS("--a\r\nb"), "'--a\\x0d\\x0ab'");
}

Test(command_errors, a_demanded_gpu_must_be_there)
{
    cr_assert_eq(setenv("CUDA_VISIBLE_DEVICES", "", 1), 0);
    command_expect_error(command_run(WORDS("100", "--backend", "gpu")), 1, "GPU");
    command_expect_error(command_run(WORDS("100", "--backend", "gpu", "--verify")), 1, "GPU");
    command_expect_error(command_run(WORDS("--sum", "1e14", "--backend", "gpu")), 1, "GPU");
}

Test(command_errors, a_failed_write_is_a_failure)
{
    command_expect_error(command_spawn("gpusieve", WORDS("100"), "/dev/full"), 1, "No space left");
    command_expect_error(command_spawn("gpusieve", WORDS("--help"), "/dev/full"), 1, "write");
}
