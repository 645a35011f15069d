#include "io/text.h"

uint32_t gs_digits(uint64_t n)
{
    uint32_t digits = 1;
    for (; n >= 10; n /= 10)
        digits++;
    return digits;
}

size_t gs_write_lines(const uint64_t *numbers, size_t count, char *text)
{
    char *end = text;
    for (size_t i = 0; i < count; i++) {
        uint64_t n = numbers[i];
        uint32_t digits = gs_digits(n);
        for (uint32_t place = digits; place-- > 0; n /= 10)
            end[place] = (char)('0' + n % 10);
        end[digits] = '\n';
        end += digits + 1;
    }
    return (size_t)(end - text);
}
