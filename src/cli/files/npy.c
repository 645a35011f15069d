/* npy.c: the magic, two bytes of version, a length, and a Python dictionary of that length. */
#include "cli/files/npy.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    VERSION_AT = sizeof CLI_NPY_MAGIC - 1,
    LENGTH_AT = VERSION_AT + 2,
    NEWEST_VERSION = 3
};

void cli_npy_header(uint64_t count, char header[CLI_NPY_HEADER_BYTES])
{
    int used =
        snprintf(header, CLI_NPY_HEADER_BYTES,
                 "%s%c%c%c%c{'descr': '<u8', 'fortran_order': False, 'shape': (%" PRIu64 ",), }",
                 CLI_NPY_MAGIC, 1, 0, CLI_NPY_HEADER_BYTES - LENGTH_AT - 2, 0, count);
    memset(header + used, ' ', (size_t)(CLI_NPY_HEADER_BYTES - used));
    header[CLI_NPY_HEADER_BYTES - 1] = '\n';
}

/* `fields` has no spaces. */
static const char *parse_fields(const char *fields, cli_npy_layout *layout)
{
    static const char shape_key[] = "'shape':(";
    layout->is_signed = strstr(fields, "'descr':'<i8'") != NULL;
    if (!layout->is_signed && strstr(fields, "'descr':'<u8'") == NULL)
        return "the array's type is not little-endian uint64 or int64";
    const char *shape = strstr(fields, shape_key);
    char *end = NULL;
    if (shape != NULL && isdigit((unsigned char)shape[strlen(shape_key)]))
        layout->count = strtoull(shape + strlen(shape_key), &end, 10);
    return end != NULL && strncmp(end, ",)", 2) == 0 ? NULL : "the array is not one-dimensional";
}

const char *cli_npy_parse(const unsigned char *bytes, size_t size, cli_npy_layout *layout)
{
    static const char cut_off[] = "the npy header is cut off";
    uint32_t length = 0;
    if (size < LENGTH_AT + sizeof length)
        return cut_off;
    unsigned version = bytes[VERSION_AT];
    if (memcmp(bytes, CLI_NPY_MAGIC, VERSION_AT) != 0 || version < 1 || version > NEWEST_VERSION)
        return "not an npy file of version 1, 2 or 3";
    size_t fields_at = LENGTH_AT + (version == 1 ? sizeof(uint16_t) : sizeof(uint32_t));
    memcpy(&length, bytes + LENGTH_AT, fields_at - LENGTH_AT);
    layout->header_bytes = fields_at + length;
    if (layout->header_bytes > CLI_NPY_LONGEST_HEADER)
        return "the npy header is too long";
    if (layout->header_bytes > size)
        return cut_off;

    char fields[CLI_NPY_LONGEST_HEADER] = "", *end = fields;
    for (size_t i = fields_at; i < layout->header_bytes; i++)
        if (bytes[i] != ' ')
            *end++ = (char)bytes[i];
    return parse_fields(fields, layout);
}
