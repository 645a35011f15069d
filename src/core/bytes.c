#include "core/bytes.h"

#include <string.h>

gpusieve_status gs_write(gs_writer *writer, const void *bytes, size_t size, gs_error *error)
{
    size_t room = writer->size + size;
    if (room > writer->memory.capacity && !gs_buffer_reserve(&writer->memory, room + room / 2))
        return GS_OUT_OF_MEMORY(error, "results");
    if (size > 0)
        memcpy((char *)writer->memory.data + writer->size, bytes, size);
    writer->size = room;
    return GPUSIEVE_OK;
}

gpusieve_status gs_read(gs_reader *reader, void *bytes, size_t size, gs_error *error)
{
    if (size > reader->size)
        return GS_DAMAGED(error);
    memcpy(bytes, reader->bytes, size);
    reader->bytes += size;
    reader->size -= size;
    return GPUSIEVE_OK;
}
