/*
 * reader.c: libFuzzer target for the reader of saved lists. Binary must be read to its last byte or
 * refused, and text must read the same wherever the input's buffer happens to end.
 */
#include <stdlib.h>
#include <string.h>

#include "cli/files/reader.h"

typedef struct {
    uint64_t count, digest;
    bool refused;
} reading;

static cli_reader reader;

static void require(bool holds)
{
    if (!holds)
        abort();
}

static reading read_all(const void *bytes, size_t size, const cli_format *format)
{
    FILE *stream = fmemopen((void *)bytes, size, "r");
    require(stream != NULL);
    uint64_t digest = 0, entry = 0;
    if (cli_reader_begin(stream, format, &reader))
        while (cli_reader_next(&reader, &entry))
            digest = digest * 31 + entry;
    require(fclose(stream) == 0);
    return (reading){reader.count, digest, reader.input.problem[0] != '\0'};
}

/* After a first number and `padding` spaces. */
static reading read_padded(const uint8_t *data, size_t size, size_t padding)
{
    static char text[2 * CLI_INPUT_BYTES] = "2\n";
    memset(text + 2, ' ', padding);
    memcpy(text + 2 + padding, data, size);
    return read_all(text, 2 + padding + size, &(cli_format){CLI_FORMAT_TEXT});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || size > CLI_INPUT_BYTES)
        return 0;
    reading whole = read_all(data, size, NULL);
    if (!whole.refused && reader.format != CLI_FORMAT_TEXT) {
        size_t header = reader.format == CLI_FORMAT_NPY ? reader.npy.header_bytes : 0;
        require(header + 8 * whole.count == size);
    }
    reading near = read_padded(data, size, 0);
    reading far = read_padded(data, size, CLI_INPUT_BYTES - 2 - size / 2);
    require(near.count == far.count && near.digest == far.digest && near.refused == far.refused);
    return 0;
}
