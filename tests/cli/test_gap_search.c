/* test_gap_search.c: --min-gap, --min-merit and --records. */
#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/files/table.h"
#include "tests/support/command.h"
#include "tests/support/wide.h"

#define HEADER "gap,start,end,merit\n"

static gs_u128 gmp_prime_from(gs_u128 n)
{
    while (!gmp_is_wide_prime(n))
        n++;
    return n;
}

static void check_merit(double merit)
{
    char ours[64] = {0}, expected[64];
    FILE *stream = fmemopen(ours, sizeof ours, "w");
    cli_put_merit(merit, '\n', stream);
    cr_assert_eq(fclose(stream), 0);
    (void)snprintf(expected, sizeof expected, "%.4f\n", merit);
    cr_assert_str_eq(ours, expected);
}

Test(command_gap_search, rounds_merits_as_printf_does)
{
    const double merits[] = {0, 0.03125, 0.09375, 9.99995, 9.99996, 0x1p64, 1e30};
    for (size_t i = 0; i < sizeof merits / sizeof *merits; i++)
        check_merit(merits[i]);
    for (int i = 0; i < 3000; i++) {
        const double tie = ((double)random_below(UINT64_C(10) << i % 30) + 0.5) / 1e4;
        check_merit(nextafter(tie, 0)), check_merit(tie), check_merit(nextafter(tie, INFINITY));
    }
}

Test(command_gap_search, lists_what_gmp_finds)
{
    for (unsigned bits = 10; bits < 128; bits += 9) {
        gs_u128 start = random_of_bits(bits), stop = start + random_below(UINT64_C(30) * bits),
                record = 0;
        unsigned min_gap = random_below(2) * random_below(UINT64_C(2) * bits),
                 records = random_below(2);
        double min_merit = (double)(random_below(2) * random_below(12)) / 4;
        char script[256], expected[8192] = HEADER, *end = expected + strlen(HEADER);
        for (gs_u128 p = gmp_prime_from(start), next; p <= stop; p = next) {
            next = gmp_prime_from(p + 1);
            double merit = (double)(next - p) / log((double)p);
            if (next - p >= min_gap && merit >= min_merit && (!records || next - p > record))
                end += sprintf(end, "%s,%s,%s,%.4f\n", GS_DECIMAL(next - p), GS_DECIMAL(p),
                               GS_DECIMAL(next), merit);
            record = gs_max128(record, next - p);
        }
        snprintf(script, sizeof script,
                 "set -- %s %s --min-gap %u --min-merit %g %s --verify; gpusieve \"$@\" >a &&"
                 "gpusieve \"$@\" --gaps | cmp - a && cat a",
                 GS_DECIMAL(start), GS_DECIMAL(stop), min_gap, min_merit,
                 records ? "--records" : "");
        command_expect_script(script, expected);
    }
}

Test(command_gap_search, a_gap_belongs_to_the_range_of_its_start)
{
    command_expect_script(
        "for how in '' --gaps; do for range in '0 370300' '370301 4e5' '370261 370261' '370262 "
        "370373'; do"
        " gpusieve $how $range --min-gap 112 --verify | wc -l; done; done | xargs",
        "2 1 2 1 2 1 2 1\n");
    command_result result = command_run_json(WORDS("--gaps", "370300", "--min-gap", "112"));
    command_expect_text(result.out, "{\"gap\": 112, \"start\": 370261, \"end\": 370373,");
    command_expect_text(result.out, "\"largest\": {\"gap\": 96,");
    command_expect_script("gpusieve --min-gap 1 2^64-59 2^64-1 --verify; gpusieve --min-gap 1 "
                          "2^128-159 2^128-1 --verify",
                          HEADER "72,18446744073709551557,18446744073709551629,1.6230\n" HEADER);
}

/* The maximal gaps are from the Prime Gap List Project and OEIS A005250. */
Test(command_gap_search, finds_the_maximal_gaps_around_2_to_the_64)
{
    command_expect_script(
        "for p in 18361375334787046697 18470057946260698231 18571673432051830099"
        " 20733746510561442863 68068810283234182907 101412319996363309069; do"
        " gpusieve --min-gap 1200 $p-1e6 -d 2e6 | grep ,$p, | cut -d, -f1; done | xargs",
        "1550 1552 1572 1676 1724 1854\n");
    command_expect_script(
        "gpusieve --gaps 18470057946260698231 -d 2000 | grep largest",
        "# largest gap: 1552 from 18470057946260698231 to 18470057946260699783 (merit 34.9844)\n");
}

Test(command_gap_search, records_from_0_are_the_maximal_gaps)
{
    command_expect_script("gpusieve --records 1e6 --verify | cut -d, -f1 | xargs",
                          "gap 1 2 4 6 8 14 18 20 22 34 36 44 52 72 86 96 112 114\n");
}

Test(command_gap_search, other_selectors_keep_to_the_range_and_tell_their_ends)
{
    command_expect_script(
        "gpusieve --min-gap 12 4 50 --tuplet 2 --verify 2>&1 | grep -v verified",
        HEADER "12,17,29,4.2355\n12,29,41,3.5637\ngpusieve: the first tuplet is at 5 and the "
               "last at 41; no gap beyond them is listed\n");
    command_expect_script("gpusieve --gaps --records 24 28 --mod 4 --residue 1 -q 2>&1 >out",
                          "gpusieve: the range holds no prime of the class\n");
    command_expect_script(
        "gpusieve --min-gap 8 90 --mod 1 --residue 0 --verify 2>&1 | grep -v verified",
        HEADER "8,89,97,1.7823\n");
    command_expect_script(
        "for how in '--tuplet 3' '--mod 10 --residue 7'; do for gaps in '' --gaps; do"
        " gpusieve $gaps 2^64-1e6 -d 2e6 $how --records --min-merit 9 --verify 2>&1 >out;"
        "done; done | grep -c 100%",
        "4\n");
}

Test(command_gap_search, json_has_the_choice_and_no_histogram)
{
    command_expect_script(
        "gpusieve 5 120 --min-gap 8 --min-merit 2.5 --records --json | sed 's/, \"backend.*//'",
        "{\"gap\": 14, \"start\": 113, \"end\": 127, \"merit\": 2.96146636089048}\n"
        "{\"query\": \"gap_search\", \"start\": 5, \"stop\": 120, \"min_gap\": 8, \"min_merit\": "
        "2.5, "
        "\"records\": true, \"first\": 5, \"last\": 113, \"rows\": 1, \"proved\": true, "
        "\"ends_proved\": true\n");
}

Test(command_gap_search, completeness_is_told_apart_from_the_ends)
{
    command_result result =
        command_run_json(WORDS("--min-gap", "600", "1e20", "-d", "1e6", "--method", "test"));
    command_expect_text(result.out, "\"proved\": false, \"ends_proved\": true");
    command_expect_text(result.err, "not proved: the list's completeness");
    command_expect_text(result.err, "the ends of the listed gaps are proved");
    result = command_run_json(WORDS("--min-gap", "600", "1e30", "-d", "1e5"));
    command_expect_text(result.out, "\"proved\": false, \"ends_proved\": false");
    command_expect_text(result.err, "so do the ends");
}

Test(command_gap_search, a_checkpoint_belongs_to_one_choice)
{
    command_expect_script(
        "run() { gpusieve 370300 -o t --checkpoint c -q \"$@\" 2>&1 | grep -c 'another query'; };"
        "{ run --min-merit 8; run --min-merit 8.0; run --min-merit 8.1; run --min-merit 8 "
        "--records;"
        "run --min-merit 8 --gaps; cat t; } | xargs",
        "0 0 1 1 1 gap,start,end,merit 112,370261,370373,8.7350\n");
}
