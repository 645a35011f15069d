#include "cli/files/input.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

void cli_input_begin(FILE *stream, FILE *answers, cli_input *input)
{
    input->stream = stream;
    input->answers = answers;
    input->drained = false;
    input->next = input->end = input->buffer;
    input->problem[0] = '\0';
    cli_input_refill(input);
}

/* These add to the `size` bytes in the buffer, and return false on an error. */
static bool fill_buffer(cli_input *input, size_t *size)
{
    *size += fread(input->buffer + *size, 1, CLI_INPUT_BYTES - *size, input->stream);
    input->drained = *size < CLI_INPUT_BYTES;
    return !ferror(input->stream);
}

static bool fill_line(cli_input *input, size_t *size)
{
    while (!input->drained && *size < CLI_INPUT_BYTES && !memchr(input->buffer, '\n', *size)) {
        (void)fflush(input->answers); /* the stream remembers an error for its owner */
        ssize_t got = read(fileno(input->stream), input->buffer + *size, CLI_INPUT_BYTES - *size);
        if (got < 0 && errno == EINTR)
            continue;
        input->drained = got <= 0;
        if (got < 0)
            return false;
        *size += (size_t)got;
    }
    return true;
}

void cli_input_refill(cli_input *input)
{
    size_t size = (size_t)(input->end - input->next);
    memmove(input->buffer, input->next, size);
    if (!(input->answers != NULL ? fill_line(input, &size) : fill_buffer(input, &size))) {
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
