/* A PNG in memory, to go inside a mesh's file. It names no colour space, since glTF fixes that. */
#include "io/mesh_format.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

static void fail_quietly(png_structp png, const char *message) {
    (void)message;
    png_longjmp(png, 1);
}

static void rows_write(png_structp png, png_infop info, const uint8_t *pixels, int width,
                       Window window) {
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_IHDR(png, info, (png_uint_32)window.width, (png_uint_32)window.height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE,
                 PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    for (int y = window.y; y < window.y + window.height; y++) {
        png_write_row(png, pixels + 3 * (size_t)(y * width + window.x));
    }
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const uint8_t *pixels, int width,
                        Window window) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    rows_write(png, info, pixels, width, window);
    return true;
}

bool mesh_texture_encode(const uint8_t *pixels, int width, Window window, Bytes *png,
                         Error *error) {
    char *data = NULL;
    FILE *stream = open_memstream(&data, &png->size);
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail_quietly, NULL);
    png_infop info = png_create_info_struct(writer);
    png_init_io(writer, stream);
    const bool written = stream && info && try_writing(writer, info, pixels, width, window);
    png_destroy_write_struct(&writer, &info);
    const bool closed = stream && fclose(stream) == 0;
    png->data = (unsigned char *)data;
    return (written && closed) || FAIL_RUNNING(error, "out of memory");
}
