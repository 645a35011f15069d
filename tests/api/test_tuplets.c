/* Patterns, forms and their wheels, beside GMP and published values. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/buffer.h"
#include "query/pattern.h"
#include "query/wheel.h"
#include "tests/support/keep.h"
#include "tests/support/selection.h"
#include "tests/support/wide.h"

TestSuite(tuplets, .init = open_without_callback, .fini = close_context);

static const gpusieve_answer *answer_to(gpusieve_question question, gpusieve_job job)
{
    const gpusieve_answer *answer = NULL;
    job.question = question;
    assert_ran(gpusieve_run(context, &job, &answer));
    return answer;
}

static gs_writer list_of(gpusieve_job job)
{
    gs_writer firsts = {0};
    job.on_primes = keep_primes, job.user = &firsts;
    answer_to(GPUSIEVE_LIST, job);
    return firsts;
}

static bool are_same(gs_writer a, gs_writer b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.memory.data, b.memory.data, a.size) == 0);
}

/* Append the line of n if it matches this pattern of the job. */
static bool gmp_match(const gpusieve_job *job, size_t pattern, gs_u128 n, gs_writer *text)
{
    gs_u128 members[GPUSIEVE_MOST_MEMBERS];
    for (size_t i = 0, at = pattern * job->tuplet; i < job->tuplet; i++, at++) {
        gpusieve_form form = job->forms ? job->forms[at] : (gpusieve_form){1, job->offsets[at]};
        if (form.addend < 0 && n < 1ULL << 33 && n * form.multiplier < (uint64_t)-form.addend)
            return false;
        members[i] = form.addend < 0 ? n * form.multiplier - (uint64_t)-form.addend
                                     : n * form.multiplier + (uint64_t)form.addend;
        if ((!job->forms && (uint64_t)form.addend > job->stop - n) ||
            !gmp_is_wide_prime(members[i]))
            return false;
    }
    for (size_t i = 0; i < job->tuplet; i++) {
        char word[48];
        keep_text(text, word,
                  (size_t)gmp_sprintf(word, "%s%Zd%s", i ? " " : "(", MPZ(members[i]),
                                      i + 1 < job->tuplet ? "," : ")\n"));
    }
    return true;
}

/* One cut is at a tuplet, and one just past another. */
static bool are_bins_right(gpusieve_job job, const gs_u128 *firsts, size_t count)
{
    const size_t at = 1 + random_below(count - 2), past = at + random_below(count - 1 - at);
    const gs_u128 cuts[] = {firsts[at], firsts[past] + 1};
    job.cuts = cuts, job.cut_count = LENGTH(cuts);
    const gs_u128 *counts = answer_to(GPUSIEVE_COUNT, job)->counts;
    return counts[0] == at && counts[1] == past + 1 - at && counts[2] == count - 1 - past;
}

static size_t check_with_gmp(gpusieve_job job, unsigned round)
{
    gs_writer firsts = {0}, lines = {0}, text = {0};
    gs_u128 step = gs_max(job.modulus, 1), sum = 0;
    for (gs_u128 n = job.start + (job.residue + step - job.start % step) % step; n <= job.stop;
         n += step)
        for (size_t pattern = 0; pattern < gs_max(job.patterns, 1) && n > 0; pattern++)
            if (gmp_match(&job, pattern, n, &lines)) {
                keep_primes(&firsts, (uint64_t)(n >> 64), &(uint64_t){(uint64_t)n}, 1);
                sum += n;
                break;
            }
    const size_t count = firsts.size / sizeof(gs_u128);
    const gs_u128 *expected = firsts.memory.data;
    gs_writer listed = list_of(job);
    const char *wrong = !are_same(listed, firsts) ? "list" : NULL;
    wrong = answer_to(GPUSIEVE_COUNT, job)->count != count ? "count" : wrong;
    wrong = answer_to(GPUSIEVE_SUM, job)->sum_low != sum ? "sum" : wrong;
    const gpusieve_answer *gaps = answer_to(GPUSIEVE_GAPS, job);
    wrong =
        gaps->count != count || (count > 0 && gaps->last != expected[count - 1]) ? "gaps" : wrong;

    gpusieve_job other = job;
    other.on_text = keep_text, other.user = &text, other.whole_tuplets = 1;
    wrong =
        answer_to(GPUSIEVE_LIST, other)->count != count || !are_same(text, lines) ? "text" : wrong;
    long double logs = 0;
    keep_text(&lines, "", 1);
    for (const char *at = lines.memory.data; *at; at++)
        logs += *at == '(' || *at == ' ' ? logl(strtold(at + 1, NULL)) : 0;
    wrong = fabsl(strtold(answer_to(GPUSIEVE_SUM_OF_LOGS, job)->text, NULL) - logs) > 1e-13L * logs
                ? "logs"
                : wrong;
    if (count > 0) {
        other = job;
        other.n = 1 + random_below(count);
        wrong = answer_to(GPUSIEVE_NTH, other)->prime != expected[other.n - 1] ? "nth" : wrong;
    }
    wrong = count > 2 && !are_bins_right(job, expected, count) ? "bins" : wrong;
    cr_assert(!wrong, "the %s of [%s, %s] in round %u (seed %" PRIu64 ")", wrong,
              GS_DECIMAL(job.start), GS_DECIMAL(job.stop), round, test_seed());
    for (gs_writer *each = (gs_writer[]){firsts, lines, text, listed}, *end = each + 4; each < end;
         each++)
        gs_buffer_free(&each->memory);
    return count;
}

static void random_patterns(gpusieve_job *job, bool has_forms)
{
    static uint32_t offsets[16];
    static gpusieve_form forms[16];
    job->tuplet = 2 + (uint32_t)random_below(random_below(3) ? 2 : 3);
    job->patterns = random_below(3) ? 0 : 2 + (uint32_t)random_below(3);
    job->offsets = has_forms ? NULL : offsets;
    job->forms = has_forms ? forms : NULL;
    for (size_t i = 0; i < LENGTH(offsets); i++) {
        size_t member = i % job->tuplet;
        offsets[i] = member ? offsets[i - 1] + 2 * (1 + (uint32_t)random_of_any_size(5)) -
                                  (random_below(20) == 0)
                            : 0;
        uint64_t multiplier = member == 0 && random_below(2)
                                  ? 1
                                  : 2 * (1 + random_of_any_size(random_below(6) ? 4 : 20));
        int64_t addend =
            (int64_t)(2 * (member + 4 * random_of_any_size(random_below(8) ? 3 : 16))) +
            (multiplier > 1);
        forms[i] = (gpusieve_form){multiplier, random_below(3) ? addend : -addend};
    }
}

Test(tuplets, random_patterns_and_forms_agree_with_gmp)
{
    size_t found = 0;
    for (unsigned round = 0; round < gs_max(effort(240), 48); round++) {
        gpusieve_job job = GPUSIEVE_JOB(.modulus = round % 3 ? 0 : 1 + random_of_any_size(7));
        random_patterns(&job, round % 2);
        job.residue = random_below(gs_max(job.modulus, 1));
        const uint64_t width =
            (20000 + random_below(EMULATED ? 20000 : 100000)) * gs_max(job.modulus, 1);
        const gs_u128 starts[] = {0, random_of_any_size(44), random_of_bits(50 + round % 50),
                                  ((gs_u128)1 << 64) / (job.forms ? job.forms[1].multiplier : 1) -
                                      width / 2};
        job.start = starts[round / 2 % 4];
        job.stop = job.start + width;
        shuffle_settings(width);
        set(GPUSIEVE_METHOD, round % 5 == 0 || (double)job.stop > 1e12 ? GPUSIEVE_METHOD_TEST
                                                                       : GPUSIEVE_METHOD_AUTO);
        set(GPUSIEVE_SPOT_CHECKS,
            round % 7 ? GPUSIEVE_SPOT_CHECKS_OFTEN : GPUSIEVE_SPOT_CHECKS_ALWAYS);
        found += check_with_gmp(job, round);
    }
    cr_assert_gt(found, 1000);
}

/* Only tests can tell these apart at many numbers, and they have members in common. */
Test(tuplets, a_line_has_the_first_of_several_patterns_that_matches)
{
    static const char *const choices[][3] = {{"0,2", "0,6", "0,12"},
                                             {"0,2,6", "0,2,12", "0,6,12"},
                                             {"p,2p+1", "p,2p-1", "2p+1,4p+3"},
                                             {"2n-7,6n+1", "2n-1,6n+1", "6n+1,2n+1"}};
    for (unsigned round = 0; round < 2 * LENGTH(choices); round++) {
        const gs_u128 start = round % 2 ? UINT64_MAX - 20000 : 0;
        gpusieve_job job = GPUSIEVE_JOB(.start = start, .stop = start + 40000);
        gpusieve_patterns store;
        for (size_t i = 0; i < LENGTH(*choices); i++)
            cr_assert_null(gpusieve_add_tuplet(&job, &store, choices[round / 2][i]));
        cr_assert_gt(check_with_gmp(job, round), 0);
    }
}

/* These go through windows. In the later ones, lines also get shorter, or a member is 3. */
Test(tuplets, two_patterns_that_keep_to_different_classes_agree_with_gmp)
{
    static const char *const choices[][2] = {
        {"p,2p+1", "p,2p-1"},      {"p,2p-1", "p,2p+1"},      {"0,4", "0,2"},
        {"0,4,6", "0,2,6"},        {"p,2p+1", "p,100p-1"},    {"2n+1,4n+3", "2n-1,4n-3"},
        {"n-1000,2n+3", "n,2n+1"}, {"n-2000,2n+1", "n,2n+1"}, {"2n+1,4n+3", "n,2n-1"}};
    for (unsigned round = 0; round < 4 * LENGTH(choices); round++) {
        const gs_u128 starts[] = {0, 480000, random_of_bits(36), UINT64_MAX - 20000};
        gpusieve_job job = GPUSIEVE_JOB(.start = starts[round % 4]);
        job.modulus = random_below(2) ? 0 : 1 + random_below(15);
        job.residue = random_below(gs_max(job.modulus, 1));
        job.stop = job.start + 40000 + random_below(100);
        gpusieve_patterns store;
        for (size_t i = 0; i < LENGTH(*choices); i++)
            cr_assert_null(gpusieve_add_tuplet(&job, &store, choices[round / 4][i]));
        shuffle_settings(40000);
        check_with_gmp(job, round);
    }
}

/* So many that several threads sort them. */
Test(tuplets, a_collected_list_is_the_same_as_one_from_windows)
{
    gpusieve_job job =
        GPUSIEVE_JOB(.stop = 20000000 + random_below(EMULATED ? 1000000 : 100000000), .tuplet = 2);
    set(GPUSIEVE_WHEEL, 30);
    set(GPUSIEVE_THREADS, 3);
    gs_writer from_windows = list_of(job);
    set(GPUSIEVE_WHEEL, 210);
    gs_writer collected = list_of(job);
    cr_assert(gpusieve_last_run(context)->wheel == 210 &&
              collected.size > 100000 * sizeof(gs_u128) && are_same(collected, from_windows));
    gs_buffer_free(&from_windows.memory);
    gs_buffer_free(&collected.memory);
}

/* Patterns (0, 2) and (0, 6) share some first members, and only the first fits the very end. */
Test(tuplets, several_patterns_count_each_first_member_once)
{
    const uint32_t twins[] = {0, 2}, cousins[] = {0, 4}, sexy[] = {0, 6}, triplets[] = {0, 2, 6};
    const uint32_t apart[] = {0, 2, 0, 4}, overlapping[] = {0, 2, 0, 6};
    const uint64_t last = EMULATED ? 1000037 : 100000037; /* twins, but no triplet, start here */
    gs_u128 counts[6];
    const uint32_t *const each[] = {twins, cousins, sexy, triplets, apart, overlapping};
    set(GPUSIEVE_THREADS, 3);
    for (size_t i = 0; i < LENGTH(each); i++)
        counts[i] = answer_to(GPUSIEVE_COUNT,
                              GPUSIEVE_JOB(.start = 10, .stop = last + 2, .tuplet = i == 3 ? 3 : 2,
                                           .offsets = each[i], .patterns = i < 4 ? 0 : 2))
                        ->count;
    cr_assert(counts[4] == counts[0] + counts[1]);
    cr_assert(counts[5] == counts[0] + counts[2] - counts[3]);
}

static int keep_one(void *user, uint64_t high, const uint64_t *lows, size_t count)
{
    (void)count;
    *(gs_u128 *)user = (gs_u128)high << 64 | lows[0];
    return 1;
}

static int note_reach(void *user, const gpusieve_progress *progress)
{
    *(gs_u128 *)user = progress->reached;
    return 0;
}

/* The likely place of each is over 1e20 away. A card covers 1e17 in the time that a run starts. */
Test(tuplets, a_search_goes_little_further_than_a_near_answer)
{
    if (EMULATED)
        cr_skip("even the shortest run that suits a card takes too long");
    const gs_u128 first = wide("47710850533373130107");
    gs_u128 reached = 0;
    cr_assert_eq(gpusieve_set_observer(context, note_reach, &reached), GPUSIEVE_OK);
    for (uint64_t distance = 1; distance <= 1000000000000; distance *= 1000) {
        const gpusieve_job job =
            GPUSIEVE_JOB(.start = first - distance, .stop = GS_U128_MAX, .tuplet = 16, .n = 1);
        cr_assert(answer_to(GPUSIEVE_NTH, job)->prime == first);
        cr_assert(reached < first + first / 20, "%s", GS_DECIMAL(reached));
    }

    /* A list for two stops at the first, by its callback. */
    gpusieve_job job =
        GPUSIEVE_JOB(.question = GPUSIEVE_LIST, .start = first - 1000, .stop = GS_U128_MAX,
                     .tuplet = 16, .n = 2, .on_primes = keep_one, .user = &reached);
    cr_assert_eq(gpusieve_run(context, &job, &(const gpusieve_answer *){NULL}), GPUSIEVE_STOPPED);
    cr_assert(reached == first);
}

Test(tuplets, forms_are_sieved_to_the_root)
{
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
    const gpusieve_form forms[][2] = {
        {{1, 0}, {2, 1}}, {{6, -1}, {6, 1}}, {{1, 0}, {UINT64_C(14) * 59, -3}}};
    for (unsigned round = 0; round < 2 * LENGTH(forms); round++) {
        gpusieve_job job =
            GPUSIEVE_JOB(.start = round % 2 ? 30000000000000 / forms[round / 2][1].multiplier : 0,
                         .tuplet = 2, .forms = forms[round / 2]);
        job.stop = job.start + 100000;
        cr_assert_gt(check_with_gmp(job, round), 0);
    }
}

/* The first but for the trivial one, from OEIS A257131. */
Test(tuplets, every_wheel_finds_a_published_tuplet)
{
    const gs_u128 first = 1418575498567;
    for (const gs_primorial *wheel = gs_primorials; wheel < gs_primorials + GS_WHEEL_SIZES;
         wheel++) {
        /* A progression keeps the classes few. */
        const uint64_t modulus =
            wheel->prime > 23 ? 13 * 17 * 19 * 23 * (wheel->prime > 31 ? 29 * 31 : 1) : 0;
        const uint64_t reach = gs_min(wheel->product * 1000, 1000000000000);
        set(GPUSIEVE_WHEEL, wheel->product);
        gs_writer firsts = list_of(
            GPUSIEVE_JOB(.start = first - reach, .stop = first + reach, .tuplet = 12,
                         .modulus = modulus, .residue = modulus ? (uint64_t)first % modulus : 0));
        cr_assert(firsts.size == sizeof first && *(gs_u128 *)firsts.memory.data == first, "%u#",
                  wheel->prime);
        const uint64_t used = gpusieve_last_run(context)->wide_wheel;
        cr_assert(used == gs_max(wheel->product, 210)); /* windows have that one */
        gs_buffer_free(&firsts.memory);
    }
}

Test(tuplets, every_wheel_agrees_on_a_random_pattern)
{
    for (const gs_primorial *wheel = gs_primorials; wheel < gs_primorials + GS_WHEEL_SIZES;
         wheel++) {
        /* The progression has all of the wheel's primes but the last two. */
        gpusieve_job job = GPUSIEVE_JOB(.modulus = wheel->prime > 3 ? wheel[-2].product : 0,
                                        .start = random_below(2) << 50);
        job.stop = job.start + (gs_u128)20000 * gs_max(job.modulus, 1);
        do {
            random_patterns(&job, wheel->prime % 4 == 1 && wheel->prime < 29);
            job.residue = random_below(gs_max(job.modulus, 1));
            set(GPUSIEVE_WHEEL, 0);
        } while (answer_to(GPUSIEVE_COUNT, job)->count < 5);
        set(GPUSIEVE_WHEEL, wheel->product);
        check_with_gmp(job, wheel->prime);
    }
}

Test(tuplets, published_tuplets_and_chains_are_found)
{
    /* OEIS A257135, A257166 and A257169; nmicic's k-tuplet-search. */
    const struct {
        uint32_t members;
        const char *first;
    } known[] = {{13, "10527733922579"},
                 {14, "21817283854511261"},
                 {15, "17905159760365247387"},
                 {16, "47710850533373130107"},
                 {18, "1906230835046648293290043"},
                 {21, "39433867730216371575457664399"}};
    const uint64_t reach = EMULATED ? 10000000000 : 1000000000000;
    for (size_t i = 0; i < LENGTH(known); i++) {
        gs_u128 first = wide(known[i].first);
        gs_writer firsts = list_of(GPUSIEVE_JOB(.start = first - reach, .stop = first + reach,
                                                .tuplet = known[i].members));
        cr_assert(firsts.size == sizeof first && *(gs_u128 *)firsts.memory.data == first, "%s",
                  known[i].first);
        gs_buffer_free(&firsts.memory);
    }
    /* OEIS A005602 and A092816. */
    gpusieve_form chain[10];
    for (size_t i = 0; i < LENGTH(chain); i++)
        chain[i] = (gpusieve_form){1U << i, (1 << i) - 1};
    cr_assert(answer_to(GPUSIEVE_NTH,
                        GPUSIEVE_JOB(.stop = GS_U128_MAX, .tuplet = 8, .forms = chain, .n = 1))
                  ->prime == 19099919);
    cr_assert(answer_to(GPUSIEVE_NTH,
                        GPUSIEVE_JOB(.stop = GS_U128_MAX, .tuplet = 10, .forms = chain, .n = 1))
                  ->prime == 26089808579);
    cr_assert(
        answer_to(GPUSIEVE_COUNT, GPUSIEVE_JOB(.stop = 100000000, .tuplet = 2, .forms = chain))
            ->count == 423140);
}

/* From Jeff Sponaugle's count of A350826. Each member passes to base 2. */
Test(tuplets, false_sextuplets_are_left_out)
{
    const char *const known[] = {"156502671571374757", "19023809129048783947"};
    for (size_t i = 0; i < LENGTH(known); i++) {
        gs_u128 first = wide(known[i]);
        set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_TEST);
        cr_assert(answer_to(GPUSIEVE_COUNT, GPUSIEVE_JOB(.start = first - 100000,
                                                         .stop = first + 100000, .tuplet = 6))
                      ->count == 0);
    }
}

Test(tuplets, a_queue_that_overflows_drops_nothing)
{
    need_a_gpu();
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_TEST);
    set(GPUSIEVE_BIN_PERCENT, 1);
    const gpusieve_form wide_forms[] = {{1, 0}, {2048, 1}};
    cr_assert_gt(check_with_gmp(GPUSIEVE_JOB(.start = 1 << 30, .stop = (1 << 30) + 300000,
                                             .tuplet = 2, .forms = wide_forms),
                                0),
                 500);
}

Test(tuplets, inadmissible_patterns_have_their_few_matches)
{
    const struct {
        gpusieve_job job;
        gs_u128 sum;
    } cases[] = {{GPUSIEVE_JOB(.tuplet = 3, .forms = (gpusieve_form[]){{1, 0}, {2, 1}, {4, 1}}), 3},
                 {GPUSIEVE_JOB(.tuplet = 2, .forms = (gpusieve_form[]){{7, -700}, {2, 9}}), 101},
                 {GPUSIEVE_JOB(.tuplet = 2, .modulus = 1000039, .residue = 1000037), 1000037},
                 {GPUSIEVE_JOB(.tuplet = 3, .modulus = 5, .residue = 4), 0},
                 {GPUSIEVE_JOB(.tuplet = 4, .modulus = 5, .residue = 0), 5}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        gpusieve_job job = cases[i].job;
        job.stop = (gs_u128)1 << 120;
        cr_assert(answer_to(GPUSIEVE_SUM, job)->sum_low == cases[i].sum, "case %zu", i);
        set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
        job.n = 1;
        cr_assert(cases[i].sum == 0 || answer_to(GPUSIEVE_NTH, job)->prime == cases[i].sum);
        set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_AUTO);
    }
    /* One pattern is admissible, and the other matches once. */
    check_with_gmp(GPUSIEVE_JOB(.stop = 10000000000, .modulus = 1000039, .residue = 1000037,
                                .tuplet = 2, .patterns = 2, .offsets = (uint32_t[]){0, 2, 0, 6}),
                   0);
}

/* Drop a class of each prime in every way, and count the choices of members that are left. */
static void search(uint64_t left, uint32_t p, uint32_t members, uint32_t width, uint64_t *found,
                   size_t *count)
{
    if ((uint32_t)__builtin_popcountll(left) < members)
        return;
    for (uint32_t dropped = 1; dropped < p && p <= members; dropped++) {
        uint64_t rest = left;
        for (uint32_t i = 0; 2 * i <= width; i++)
            rest &= ~((uint64_t)(2 * i % p == dropped) << i);
        if (width % p != dropped)
            search(rest, (uint32_t)gpusieve_next_prime(p), members, width, found, count);
    }
    size_t seen = 0;
    while (seen < *count && found[seen] != left)
        seen++;
    if (p > members && seen == *count)
        found[(*count)++] = left;
}

Test(tuplets, the_named_patterns_are_all_the_densest)
{
    for (uint32_t members = 2, width = 2; members <= GPUSIEVE_MOST_DENSEST_MEMBERS; members++) {
        uint64_t found[GPUSIEVE_MOST_PATTERNS];
        size_t count = 0;
        for (; count == 0; width += 2)
            search((UINT64_C(2) << width / 2) - 1, 3, members, width, found, &count);
        gs_pattern_set set;
        cr_assert_eq(gs_pattern_set_read(&GPUSIEVE_JOB(.tuplet = members), &set, &(gs_error){0}),
                     GPUSIEVE_OK);
        cr_assert_eq(set.count, count, "%u members", members);
        for (size_t i = 0; i < count; i++) {
            uint64_t bits = 0;
            for (size_t j = 0; j < set.count && bits != found[i]; j++)
                for (uint32_t member = bits = 0; member < members; member++)
                    bits |= UINT64_C(1) << set.each[j].forms[member].addend / 2;
            cr_assert_eq(bits, found[i], "%u members", members);
        }
    }
}

Test(tuplets, bad_patterns_are_refused)
{
    const gpusieve_form germain[] = {{1, 0}, {2, 1}};
    const struct {
        gpusieve_job job;
        const char *words;
    } cases[] = {
        {GPUSIEVE_JOB(.tuplet = 22), "2 to 21"},
        {GPUSIEVE_JOB(.tuplet = 2, .patterns = 2), "patterns may be given"},
        {GPUSIEVE_JOB(.tuplet = 2, .forms = (gpusieve_form[]){{2, 1}, {2, 1}}), "must all differ"},
        {GPUSIEVE_JOB(.tuplet = 2, .forms = (gpusieve_form[]){{0, 3}, {2, 1}}),
         "a multiplier from 1"},
        {GPUSIEVE_JOB(.tuplet = 2, .forms = (gpusieve_form[]){{1, 0}, {1, 2}}), "give offsets"},
        {GPUSIEVE_JOB(.tuplet = 2, .forms = germain, .stop = (gs_u128)1 << 127), "below 2^128"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        gpusieve_job job = cases[i].job;
        job.question = GPUSIEVE_COUNT;
        cr_assert(gpusieve_run(context, &job, &(const gpusieve_answer *){NULL}) ==
                          GPUSIEVE_ERR_ARGUMENT &&
                      strstr(gpusieve_message(context), cases[i].words),
                  "case %zu: %s", i, gpusieve_message(context));
    }
}
