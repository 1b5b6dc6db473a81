/* Every kind of picture gives the texels that it holds, and a damaged one an error. */
#include "io/decal.h"

#include "base/array.h"
#include "base/digest.h"
#include "io/raster_fixture.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <png.h>

static void assert_texels(const char *path, int width, int height, const char *texels) {
    Decal decal;
    Error error;
    assert_ok(decal_read(path, &decal, &error), error);
    assert_true(decal.width == width && decal.height == height);
    assert_memory_equal(decal.texels, texels, 4 * (size_t)(width * height));
    free(decal.texels);
}

static void assert_refused(const char *path, const char *reason) {
    Decal decal;
    Error error;
    assert_false(decal_read(path, &decal, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, path);
    assert_contains(error.message, reason);
    free(decal.texels);
}

static void assert_refused_when_cut(const char *path) {
    Bytes whole = scratch_get(path);
    for (size_t size = 1; size + 2 < whole.size; size += 1 + size / 8) {
        scratch_put(path, whole.data, size);
        assert_refused(path, "");
    }
    bytes_free(&whole);
}

/* One row of two texels. The first of the palette, or else grey 1, is transparent. */
static void png_save(int type, int bits, const char *row) {
    FILE *file = fopen("a.png", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 2, 1, bits, type, PNG_INTERLACE_ADAM7, 0, 0);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{1, 2, 3}, {4, 5, 6}}, 2);
    }
    if (type == PNG_COLOR_TYPE_PALETTE || type == PNG_COLOR_TYPE_GRAY) {
        png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){.gray = 1});
    }
    png_set_rows(png, info, (png_bytep[]){(png_bytep)row});
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void a_png_of_any_kind_keeps_its_alpha(void **state) {
    (void)state;
    static const struct {
        int type, bits;
        const char *row, *texels;
    } KINDS[] = {{PNG_COLOR_TYPE_GRAY, 2, "\x70", "\x55\x55\x55\0\xff\xff\xff\xff"},
                 {PNG_COLOR_TYPE_PALETTE, 1, "\x40", "\1\2\3\0\4\5\6\xff"},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 8, "\1\2\3\4", "\1\1\1\2\3\3\3\4"},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 16, "\1\0\2\0\3\0\xff\xff", "\1\1\1\2\3\3\3\xff"},
                 {PNG_COLOR_TYPE_RGB, 8, "\1\2\3\4\5\6", "\1\2\3\xff\4\5\6\xff"},
                 {PNG_COLOR_TYPE_RGBA, 8, "\1\2\3\4\5\6\7\0", "\1\2\3\4\5\6\7\0"}};
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        png_save(KINDS[i].type, KINDS[i].bits, KINDS[i].row);
        assert_texels("a.png", 2, 1, KINDS[i].texels);
    }
    assert_refused_when_cut("a.png");
}

enum { SIDE = 37 };

static int shade(int x, int y, int channel) {
    return channel == 0 ? 40 + 3 * x : channel == 1 ? 200 - 4 * y : 60 + x + y;
}

static void jpeg_save(const char *path, bool is_progressive) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    FILE *file = fopen(path, "wb");
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = jpeg.image_height = SIDE;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 95, TRUE);
    if (is_progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < SIDE; y++) {
        JSAMPLE row[3 * SIDE];
        for (int i = 0; i < COUNT_OF(row); i++) {
            row[i] = (JSAMPLE)shade(i / 3, y, i % 3);
        }
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

static void a_jpeg_gives_the_same_bytes_everywhere_whatever_its_name(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        jpeg_save("a.png", i);
        Decal decal;
        Error error;
        assert_ok(decal_read("a.png", &decal, &error), error);
        for (int k = 0; k < 4 * SIDE * SIDE; k++) {
            const int wanted = k % 4 == 3 ? UINT8_MAX : shade(k / 4 % SIDE, k / 4 / SIDE, k % 4);
            assert_between(decal.texels[k], wanted - 7, wanted + 7);
        }
        assert_int_equal(digest_bytes(0, decal.texels, 4 * (size_t)SIDE * SIDE),
                         0x5601658f720e26c3);
        free(decal.texels);
        assert_refused_when_cut("a.png");
    }
}

#define TGA_PUT(text) scratch_put("a.tga", text, sizeof(text) - 1)

static void a_tga_is_read_from_either_end_and_in_runs(void **state) {
    (void)state;
    TGA_PUT("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\2\0\x18\0"
            "\1\2\3\4\5\6");
    assert_texels("a.tga", 1, 2, "\6\5\4\xff\3\2\1\xff");
    TGA_PUT("\1\1\1\5\0\2\0\x18\0\0\0\0\2\0\1\0\x08\0"
            "!\1\2\3\4\5\6\6\5");
    assert_texels("a.tga", 2, 1, "\6\5\4\xff\3\2\1\xff");
    TGA_PUT("\0\0\x0a\0\0\0\0\0\0\0\0\0\1\0\3\0\x20\x28"
            "\x81\1\2\3\4\0\5\6\7\0");
    assert_texels("a.tga", 1, 3, "\3\2\1\4\3\2\1\4\7\6\5\0");
    assert_refused_when_cut("a.tga");
    TGA_PUT("\0\0\2\0\0\0\0\0\0\0\0\0\xff\xff\2\0\x18\0");
    assert_refused("a.tga", "is 65535x2, but a texture may have 16384 texels a side");
}

static void other_formats_are_left_and_impostors_refused(void **state) {
    (void)state;
    Decal decal;
    Error error;
    scratch_put("a.dds", "DDS ....", 8);
    assert_ok(decal_read("a.dds", &decal, &error), error);
    assert_null(decal.texels);
    scratch_put("a.jpg", "<html>", 6);
    assert_refused("a.jpg", "is neither a PNG nor a JPEG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_png_of_any_kind_keeps_its_alpha),
        scratch_test(a_jpeg_gives_the_same_bytes_everywhere_whatever_its_name),
        scratch_test(a_tga_is_read_from_either_end_and_in_runs),
        scratch_test(other_formats_are_left_and_impostors_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
