#include "core/buffer.h"

#include <stdlib.h>

bool gs_buffer_reserve(gs_buffer *buffer, size_t bytes)
{
    if (bytes <= buffer->capacity)
        return true;
    void *data = realloc(buffer->data, bytes);
    if (!data)
        return false;
    *buffer = (gs_buffer){data, bytes};
    return true;
}

void gs_buffer_free(gs_buffer *buffer)
{
    free(buffer->data);
    *buffer = (gs_buffer){0};
}
