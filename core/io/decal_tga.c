/* Truevision's TGA: a header, perhaps a palette, and then pixels as blue, green, red and alpha,
 * plain or in runs, from the bottom row unless it says otherwise. */
#include "io/decal.h"

#include "io/codec.h"

enum { HEADER_BYTES = 18, LONGEST_RUN = 128 };
enum { KIND_PALETTE = 1, KIND_COLOR = 2, KIND_GREY = 3, KIND_IN_RUNS = 8 };
enum { ALPHA_BITS = 0x0f, FROM_RIGHT = 0x10, FROM_TOP = 0x20 };

typedef struct {
    int kind, flags;
    bool is_in_runs;
    size_t pixel_bytes, entry_bytes;
    size_t first_entry, entry_count, palette_at, pixels_at;
} TgaLayout;

static size_t word_at(const uint8_t *at) {
    return at[0] | (size_t)at[1] << 8;
}

static TgaLayout layout_read(const uint8_t *header) {
    TgaLayout layout = {.kind = header[2] & ~KIND_IN_RUNS,
                        .is_in_runs = header[2] & KIND_IN_RUNS,
                        .first_entry = word_at(header + 3),
                        .entry_count = header[1] ? word_at(header + 5) : 0,
                        .entry_bytes = (header[7] + 7U) / 8,
                        .pixel_bytes = (header[16] + 7U) / 8,
                        .flags = header[17],
                        .palette_at = HEADER_BYTES + (size_t)header[0]};
    layout.pixels_at = layout.palette_at + layout.entry_count * layout.entry_bytes;
    return layout;
}

static bool layout_is_known(const TgaLayout *layout) {
    const size_t color_bytes =
        layout->kind == KIND_PALETTE ? layout->entry_bytes : layout->pixel_bytes;
    return layout->kind == KIND_GREY
               ? color_bytes == 1 || color_bytes == 2
               : color_bytes >= 2 && color_bytes <= 4 &&
                     (layout->kind == KIND_COLOR ||
                      (layout->kind == KIND_PALETTE && layout->pixel_bytes == 1));
}

static bool texel_read(const TgaLayout *layout, const Bytes *bytes, size_t at, uint8_t *texel) {
    const uint8_t *color = bytes->data + at;
    size_t size = layout->pixel_bytes;
    if (layout->kind == KIND_PALETTE) {
        const size_t entry = *color - layout->first_entry;
        if (entry >= layout->entry_count) {
            return false;
        }
        size = layout->entry_bytes;
        color = bytes->data + layout->palette_at + entry * size;
    }
    const bool is_grey = layout->kind == KIND_GREY;
    for (size_t c = 0; c < 3; c++) {
        texel[c] = is_grey     ? color[0]
                   : size == 2 ? (uint8_t)((word_at(color) >> (10 - 5 * c) & 31) * UINT8_MAX / 31)
                               : color[2 - c];
    }
    if (size == (is_grey ? 2 : 4) && layout->flags & ALPHA_BITS) {
        texel[3] = color[size - 1];
    }
    return true;
}

static bool pixels_read(const TgaLayout *layout, const Bytes *bytes, const Decal *decal) {
    size_t at = layout->pixels_at;
    int left = 0; /* of this run */
    bool repeats = false;
    for (int i = 0; i < decal->width * decal->height; i++) {
        if (layout->is_in_runs && left == 0 && at < bytes->size) {
            repeats = bytes->data[at] >= LONGEST_RUN;
            left = bytes->data[at++] % LONGEST_RUN + 1;
        }
        const int column = i % decal->width;
        const int row = i / decal->width;
        const int x = layout->flags & FROM_RIGHT ? decal->width - 1 - column : column;
        const int y = layout->flags & FROM_TOP ? row : decal->height - 1 - row;
        if (at + layout->pixel_bytes > bytes->size ||
            !texel_read(layout, bytes, at, decal->texels + 4 * (size_t)(y * decal->width + x))) {
            return false;
        }
        left--;
        at += repeats && left > 0 ? 0 : layout->pixel_bytes;
    }
    return true;
}

bool decal_decode_tga(const Bytes *bytes, Decal *decal, Error *error) {
    if (bytes->size < HEADER_BYTES) {
        return FAIL_DAMAGED(error, "it ends early");
    }
    const TgaLayout layout = layout_read(bytes->data);
    if (!layout_is_known(&layout)) {
        return FAIL_DAMAGED(error, "its header is not that of a TGA");
    }
    const int64_t width = (int64_t)word_at(bytes->data + 12);
    const int64_t height = (int64_t)word_at(bytes->data + 14);
    return decal_check_size(width, height, bytes->size * LONGEST_RUN, error) &&
           decal_begin(decal, width, height, error) &&
           (pixels_read(&layout, bytes, decal) || FAIL_DAMAGED(error, "some pixels are missing"));
}
