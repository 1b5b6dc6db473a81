/* A picture is known by its first bytes, since models often misname theirs. */
#include "io/decal.h"

#include "base/path.h"
#include "io/png_levels.h"
#include "io/room.h"
#include "math/scalar.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_FILE_BYTES = 1 << 30 };

bool decal_check_size(int64_t width, int64_t height, size_t most_texels, Error *error) {
    if (width < 1 || height < 1) {
        return FAIL_DAMAGED(error, "it has no size");
    }
    if (width > DECAL_MOST_SIDE || height > DECAL_MOST_SIDE || width * height > DECAL_MOST_TEXELS) {
        return FAIL_INPUT(error,
                          "is %" PRId64 "x%" PRId64 ", but a texture may have %d texels a side and "
                          "%d in all; make it smaller",
                          width, height, DECAL_MOST_SIDE, DECAL_MOST_TEXELS);
    }
    return (size_t)(width * height) <= most_texels ||
           FAIL_DAMAGED(error, "it is too short for its size");
}

bool decal_begin(Decal *decal, int64_t width, int64_t height, Error *error) {
    if (!decal_check_size(width, height, SIZE_MAX, error)) {
        return false;
    }
    const size_t size = 4 * (size_t)(width * height);
    if (!samples_room_check(size, "make it smaller", error)) {
        return false;
    }
    *decal = (Decal){malloc(size), (int)width, (int)height};
    if (!decal->texels) {
        return FAIL_RUNNING(error, "out of memory");
    }
    memset(decal->texels, UINT8_MAX, size);
    return true;
}

typedef struct {
    PngHeader header;
    Decal *decal;
} PngDecal;

static bool png_row_take(void *context, int y, const void *levels) {
    const PngHeader *header = &((PngDecal *)context)->header;
    const Decal *decal = ((PngDecal *)context)->decal;
    const int channels = header->channel_count;
    const int top = (1 << header->bits) - 1;
    uint8_t *texel = decal->texels + 4 * (size_t)y * (size_t)decal->width;
    for (int x = 0; x < decal->width; x++, texel += 4) {
        if (header->palette_size) {
            memcpy(texel, header->palette[((const uint8_t *)levels)[x]], 4);
            continue;
        }
        bool is_key = header->has_key;
        for (int c = 0; c < (channels % 2 ? 3 : 4); c++) {
            const int at = x * channels + (channels > 2 ? c : c / 3);
            const int level =
                header->bits > 8 ? ((const uint16_t *)levels)[at] : ((const uint8_t *)levels)[at];
            texel[c] = (uint8_t)(top == UINT8_MAX ? level : (level * UINT8_MAX + top / 2) / top);
            is_key &= c == 3 || level == header->key[c];
        }
        texel[3] = is_key ? 0 : texel[3];
    }
    return true;
}

static bool png_decal_decode(const Bytes *bytes, Decal *decal, Error *error) {
    PngDecal png = {.decal = decal};
    return png_levels_header(bytes, &png.header, error) &&
           (!png.header.is_too_short || FAIL_DAMAGED(error, "it ends early")) &&
           decal_begin(decal, png.header.width, png.header.height, error) &&
           png_levels_visit(bytes, &png.header, 0, decal->height, png_row_take, &png, error);
}

static bool tiff_decal_decode(const char *path, const Bytes *bytes, Decal *decal, Error *error) {
    Raster raster;
    const ReadOptions options = {.format = "tif", .as_shares = true, .nodata_rule = NODATA_NONE};
    if (!raster_decode(path, bytes, &options, &raster, error)) {
        return false;
    }
    const bool has_room = decal_begin(decal, raster.width, raster.height, error);
    for (size_t i = 0; has_room && i < raster_cell_count(&raster); i++) {
        for (size_t c = 0; c < 3; c++) {
            const float share = raster.channels[raster.channel_count < 3 ? 0 : c].samples[i];
            decal->texels[4 * i + c] = (uint8_t)(saturate(share) * UINT8_MAX + 0.5F);
        }
    }
    raster_free(&raster);
    if (!has_room) {
        error_locate(error, "%s", path);
    }
    return has_room;
}

static bool begins_with(const Bytes *bytes, const char *signature) {
    return strncmp((const char *)bytes->data, signature, strlen(signature)) == 0;
}

static bool is_named(const char *path, const char *extension) {
    return strcasecmp(path_extension(path), extension) == 0;
}

static bool decode(const char *path, const Bytes *bytes, Decal *decal, Error *error) {
    if (begins_with(bytes, "\x89PNG")) {
        return png_decal_decode(bytes, decal, error);
    }
    if (begins_with(bytes, "\xff\xd8")) {
        return decal_decode_jpeg(bytes, decal, error);
    }
    if (is_named(path, ".tga")) {
        return decal_decode_tga(bytes, decal, error);
    }
    return !(is_named(path, ".png") || is_named(path, ".jpg") || is_named(path, ".jpeg")) ||
           FAIL_INPUT(error, "is neither a PNG nor a JPEG, though it is named so; save it again");
}

bool decal_read(const char *path, Decal *decal, Error *error) {
    *decal = (Decal){0};
    Bytes bytes;
    if (!file_read(path, MOST_FILE_BYTES, &bytes, error)) {
        return false;
    }
    const bool is_tiff = begins_with(&bytes, "II") || begins_with(&bytes, "MM");
    const bool is_read = is_tiff ? tiff_decal_decode(path, &bytes, decal, error)
                                 : decode(path, &bytes, decal, error);
    if (!is_read && !is_tiff) {
        error_locate(error, "%s", path);
    }
    bytes_free(&bytes);
    return is_read;
}
