#include "cli/numbers/ratio.h"

#include <stdbool.h>

static cli_wide magnitude(cli_wide value)
{
    return value < 0 ? -value : value;
}

/* -2^127 counts as an overflow, so that every value can be negated. */
static bool is_lowest(cli_wide value)
{
    cli_wide negated = 0;
    return __builtin_sub_overflow(0, value, &negated);
}

static bool sum_fits(cli_wide a, cli_wide b, cli_wide *sum)
{
    return !__builtin_add_overflow(a, b, sum) && !is_lowest(*sum);
}

static bool product_fits(cli_wide a, cli_wide b, cli_wide *product)
{
    return !__builtin_mul_overflow(a, b, product) && !is_lowest(*product);
}

static cli_ratio lowest_terms(cli_wide numerator, cli_wide denominator)
{
    cli_wide divisor = denominator;
    for (cli_wide rest = magnitude(numerator); rest != 0;) {
        cli_wide next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (cli_ratio){numerator / divisor, denominator / divisor};
}

static cli_number_status invert(cli_ratio *value)
{
    if (value->numerator == 0)
        return CLI_NUMBER_ZERO_DIVISOR;
    *value = (cli_ratio){value->numerator < 0 ? -value->denominator : value->denominator,
                         magnitude(value->numerator)};
    return CLI_NUMBER_OK;
}

cli_number_status cli_ratio_add(cli_ratio *left, cli_ratio right)
{
    cli_wide numerator = 0, addend = 0, denominator = 0;
    if (!product_fits(left->numerator, right.denominator, &numerator) ||
        !product_fits(right.numerator, left->denominator, &addend) ||
        !sum_fits(numerator, addend, &numerator) ||
        !product_fits(left->denominator, right.denominator, &denominator))
        return CLI_NUMBER_OVERFLOW;
    *left = lowest_terms(numerator, denominator);
    return CLI_NUMBER_OK;
}

cli_number_status cli_ratio_subtract(cli_ratio *left, cli_ratio right)
{
    return cli_ratio_add(left, (cli_ratio){-right.numerator, right.denominator});
}

cli_number_status cli_ratio_multiply(cli_ratio *left, cli_ratio right)
{
    /* Cancelling first means that only a result that is itself too large overflows. */
    cli_ratio a = lowest_terms(left->numerator, right.denominator);
    cli_ratio b = lowest_terms(right.numerator, left->denominator);
    if (!product_fits(a.numerator, b.numerator, &left->numerator) ||
        !product_fits(a.denominator, b.denominator, &left->denominator))
        return CLI_NUMBER_OVERFLOW;
    return CLI_NUMBER_OK;
}

cli_number_status cli_ratio_divide(cli_ratio *left, cli_ratio right)
{
    CLI_NUMBER_TRY(invert(&right));
    CLI_NUMBER_TRY(cli_ratio_multiply(left, right));
    return left->denominator == 1 ? CLI_NUMBER_OK : CLI_NUMBER_FRACTIONAL;
}

cli_number_status cli_ratio_power(cli_ratio *left, cli_ratio right)
{
    if (right.denominator != 1)
        return CLI_NUMBER_FRACTIONAL;
    cli_ratio square = *left;
    if (right.numerator < 0)
        CLI_NUMBER_TRY(invert(&square));
    *left = cli_whole(1);
    for (cli_wide exponent = magnitude(right.numerator); exponent != 0; exponent /= 2) {
        if (exponent % 2 != 0)
            CLI_NUMBER_TRY(cli_ratio_multiply(left, square));
        if (exponent > 1)
            CLI_NUMBER_TRY(cli_ratio_multiply(&square, square));
    }
    return CLI_NUMBER_OK;
}

cli_number_status cli_ratio_shift(cli_ratio *left, cli_ratio right)
{
    cli_ratio factor = cli_whole(2);
    CLI_NUMBER_TRY(cli_ratio_power(&factor, right));
    return cli_ratio_multiply(left, factor);
}
