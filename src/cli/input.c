#include "cli/input.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

void cli_input_begin(FILE *stream, cli_input *input)
{
    input->stream = stream;
    input->next = input->end = input->buffer;
    input->problem[0] = '\0';
    cli_input_refill(input);
}

void cli_input_refill(cli_input *input)
{
    size_t size = (size_t)(input->end - input->next);
    memmove(input->buffer, input->next, size);
    size += fread(input->buffer + size, 1, CLI_INPUT_BYTES - size, input->stream);
    input->drained = size < CLI_INPUT_BYTES;
    if (ferror(input->stream)) {
        cli_input_refuse(input, "%s", strerror(errno));
        size = 0; /* what came before the error may end in mid-number */
    }
    input->next = input->buffer;
    input->end = input->buffer + size;
    *input->end = 0;
}

bool cli_input_refuse(cli_input *input, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (input->problem[0] == '\0')
        vsnprintf(input->problem, sizeof input->problem, format, arguments);
    va_end(arguments);
    return false;
}
