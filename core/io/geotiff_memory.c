/* Gives libtiff a block of memory as its file. It must seek, which a pipe cannot. What it writes
 * to an output that can seek passes straight through. */
#include "io/geotiff.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *data, tmsize_t wanted) {
    MemoryTiff *file = handle;
    if (file->through || file->position > file->bytes.size ||
        (size_t)wanted > file->bytes.size - file->position) {
        file->overran = true;
        return 0;
    }
    memcpy(data, file->bytes.data + file->position, (size_t)wanted);
    file->position += (size_t)wanted;
    return wanted;
}

static tmsize_t write_bytes(thandle_t handle, void *data, tmsize_t size) {
    MemoryTiff *file = handle;
    if (file->through) {
        file_output_seek(file->through, file->position);
        file_output_write(file->through, data, (size_t)size);
    } else if (file->position <= file->capacity &&
               (size_t)size <= file->capacity - file->position) {
        memcpy(file->bytes.data + file->position, data, (size_t)size);
    } else {
        return 0;
    }
    file->position += (size_t)size;
    file->bytes.size = file->position > file->bytes.size ? file->position : file->bytes.size;
    return size;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    MemoryTiff *file = handle;
    const size_t from = whence == SEEK_END ? file->bytes.size : file->position;
    file->position = whence == SEEK_SET ? offset : from + offset;
    return file->position;
}

static toff_t size_of(thandle_t handle) {
    return ((const MemoryTiff *)handle)->bytes.size;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Returning 1 keeps libtiff from printing. */
static int keep_message(TIFF *tiff, void *handle, const char *module, const char *format,
                        va_list arguments) {
    (void)tiff;
    (void)module;
    MemoryTiff *file = handle;
    if (!file->message[0]) {
        vsnprintf(file->message, sizeof file->message, format, arguments);
    }
    return 1;
}

static int heed_warning(TIFF *tiff, void *handle, const char *module, const char *format,
                        va_list arguments) {
    (void)tiff;
    (void)module;
    MemoryTiff *file = handle;
    char text[sizeof file->message];
    vsnprintf(text, sizeof text, format, arguments);
    file->lacks_blocks |=
        strstr(text, "Incorrect count") && (strstr(text, "Offsets") || strstr(text, "ByteCounts"));
    return 1;
}

static bool open_as(MemoryTiff *file, const char *mode) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return false;
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, heed_warning, file);
    file->tiff = TIFFClientOpenExt("TIFF", mode, file, read_bytes, write_bytes, seek, close_nothing,
                                   size_of, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return file->tiff != NULL;
}

bool memory_tiff_read(MemoryTiff *file, const Bytes *bytes) {
    *file = (MemoryTiff){.bytes = *bytes};
    return open_as(file, "rm");
}

bool memory_tiff_create(MemoryTiff *file, size_t capacity) {
    /* Zeroed, since libtiff skips bytes to align what follows. */
    *file = (MemoryTiff){.bytes.data = calloc(capacity, 1), .capacity = capacity};
    return file->bytes.data && open_as(file, "wl");
}

bool memory_tiff_pass(MemoryTiff *file, FileOutput *through) {
    *file = (MemoryTiff){.through = through};
    return open_as(file, "wl");
}

void memory_tiff_close(MemoryTiff *file) {
    if (file->tiff) {
        TIFFClose(file->tiff);
    }
    if (file->capacity) {
        free(file->bytes.data);
    }
}
