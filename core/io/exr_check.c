/* Walks an OpenEXR file's headers and offsets before a library does, since tinyexr trusts them. */
#include "io/exr.h"

#include "base/array.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tinyexr.h>

enum { FLAGS_BYTE = 5, FLAG_TILED = 0x02, FLAG_DEEP = 0x08, FLAG_MULTIPART = 0x10 };
enum { BOX_BYTES = 16, TILES_BYTES = 9, CHANNEL_FIELD_BYTES = 16, LEVEL_MODE_BITS = 3 };
/* tinyexr's own limit on a row's number. */
enum { MAX_COORDINATE = 1 << 21 };
/* A tile may be far larger than its image, and is allocated whole. */
enum { MAX_SPARE_TILE_BYTES = 1 << 28 };

/* tinyexr holds every part whole. */
enum { MAX_TINY_CELLS = 1 << 30 };
enum { MAX_PARTS = 1024, MAX_CHANNELS = 4096 };
/* Before deflating, PXR24 drops a byte of four, and DWA may keep one value of a block of 64. */
enum { PXR24_RATIO = 2 * MAX_DEFLATE_RATIO, DWA_RATIO = 256 * MAX_DEFLATE_RATIO };

static const struct {
    const char *name;
    int rows_per_chunk;
    int most_ratio;
    bool needs_library;
} COMPRESSIONS[] = {
    {"no", 1, 1, false},
    {"RLE", 1, MAX_DEFLATE_RATIO, false},
    {"ZIPS", 1, MAX_DEFLATE_RATIO, false},
    {"ZIP", 16, MAX_DEFLATE_RATIO, false},
    {"PIZ", 32, MAX_DEFLATE_RATIO, false},
    {"PXR24", 16, PXR24_RATIO, true},
    {"B44", 32, MAX_DEFLATE_RATIO, true},
    {"B44A", 32, MAX_DEFLATE_RATIO, true},
    {"DWAA", 32, DWA_RATIO, true},
    {"DWAB", 256, DWA_RATIO, true},
};

typedef struct {
    const char *name;
    const unsigned char *value;
    size_t size;
} Attribute;

/* The attributes of one header that decide how it is read. A missing one has size 0. */
typedef struct {
    Attribute channels, compression, window, tiles, type, chunk_count, name, description;
    Attribute display, line_order, aspect, screen_center, screen_width;
    bool has_empty; /* an attribute with no value that is not a string */
} Part;

static int32_t integer_at(const unsigned char *bytes, size_t index) {
    int32_t value;
    memcpy(&value, bytes + index * sizeof value, sizeof value);
    return value;
}

/* False at the NUL that ends a header, and at an attribute that overruns the file. */
static bool next_attribute(const Bytes *bytes, size_t *position, Attribute *attribute) {
    size_t at = *position;
    if (at >= bytes->size || !bytes->data[at]) {
        return false;
    }
    attribute->name = (const char *)bytes->data + at;
    for (int text = 0; text < 2 && at < bytes->size; text++) { /* its name, then its type */
        at += strnlen((const char *)bytes->data + at, bytes->size - at) + 1;
    }
    if (at + sizeof(int32_t) > bytes->size) {
        return false;
    }
    attribute->size = (uint32_t)integer_at(bytes->data + at, 0);
    at += sizeof(int32_t);
    attribute->value = bytes->data + at;
    if (attribute->size > bytes->size - at) {
        return false;
    }
    *position = at + attribute->size;
    return true;
}

size_t exr_find_attribute(const Bytes *bytes, const char *name) {
    Attribute attribute;
    for (size_t position = EXR_PREAMBLE_BYTES; next_attribute(bytes, &position, &attribute);) {
        if (strcmp(attribute.name, name) == 0) {
            return (size_t)(attribute.value - bytes->data);
        }
    }
    return 0;
}

static bool read_part(const Bytes *bytes, size_t *position, Part *part, Error *error) {
    *part = (Part){0};
    const struct {
        const char *name;
        Attribute *slot;
    } wanted[] = {{"channels", &part->channels},
                  {"compression", &part->compression},
                  {"dataWindow", &part->window},
                  {"tiles", &part->tiles},
                  {"type", &part->type},
                  {"chunkCount", &part->chunk_count},
                  {"name", &part->name},
                  {EXR_DESCRIPTION, &part->description},
                  {"displayWindow", &part->display},
                  {"lineOrder", &part->line_order},
                  {"pixelAspectRatio", &part->aspect},
                  {"screenWindowCenter", &part->screen_center},
                  {"screenWindowWidth", &part->screen_width}};
    Attribute attribute;
    for (int count = 1; next_attribute(bytes, position, &attribute); count++) {
        const char *type = attribute.name + strlen(attribute.name) + 1;
        part->has_empty |= attribute.size == 0 && strcmp(type, "string") != 0;
        for (int i = 0; i < COUNT_OF(wanted); i++) {
            if (strcmp(attribute.name, wanted[i].name) != 0) {
                continue;
            }
            if (wanted[i].slot->name) {
                return FAIL_DAMAGED(error, "an attribute comes twice");
            }
            *wanted[i].slot = attribute;
        }
        if (count == TINYEXR_MAX_HEADER_ATTRIBUTES) {
            return FAIL_INPUT(error, "has too many attributes; the limit is %d", count - 1);
        }
    }
    if (*position >= bytes->size || bytes->data[(*position)++] || part->channels.size == 0 ||
        part->compression.size != 1 || part->window.size != BOX_BYTES) {
        return FAIL_DAMAGED(error, "its header is incomplete");
    }
    return true;
}

static bool add_channel(ExrLayout *layout, const char *name, Error *error) {
    if (layout->channel_count == MAX_CHANNELS) {
        return FAIL_INPUT(error, "has too many channels; the limit is %d", MAX_CHANNELS);
    }
    layout->channels[layout->channel_count++] = (ExrChannel){name, layout->part_count - 1};
    return true;
}

/* Adds them to the layout's last part. */
static bool check_channels(Attribute list, ExrLayout *layout, double *cell_bytes, Error *error) {
    *cell_bytes = 0;
    for (size_t at = 0; at < list.size && list.value[at]; at += CHANNEL_FIELD_BYTES) {
        const char *name = (const char *)list.value + at;
        at += strnlen(name, list.size - at) + 1;
        if (at + CHANNEL_FIELD_BYTES >= list.size || strlen(name) >= EXR_NAME_SIZE) {
            return FAIL_DAMAGED(error, "its list of channels is incomplete");
        }
        const int32_t type = integer_at(list.value + at, 0);
        const double step_x = integer_at(list.value + at, 2);
        const double step_y = integer_at(list.value + at, 3);
        if (type < TINYEXR_PIXELTYPE_UINT || type > TINYEXR_PIXELTYPE_FLOAT || step_x < 1 ||
            step_y < 1) {
            return FAIL_DAMAGED(error, "a channel has an unknown type");
        }
        if (step_x * step_y > 1) {
            snprintf(layout->obstacle, sizeof layout->obstacle,
                     "has the subsampled channel \"%.32s\"", name);
        }
        *cell_bytes += (type == TINYEXR_PIXELTYPE_HALF ? 2 : 4) / (step_x * step_y);
        if (!add_channel(layout, name, error)) {
            return false;
        }
    }
    return *cell_bytes > 0 || FAIL_DAMAGED(error, "it has no channels");
}

static bool check_window(Attribute window, ExrPart *size, Error *error) {
    const int64_t left = integer_at(window.value, 0);
    const int64_t top = integer_at(window.value, 1);
    if (left < -MAX_COORDINATE || left > MAX_COORDINATE || top < -MAX_COORDINATE ||
        top > MAX_COORDINATE) {
        return FAIL_DAMAGED(error, "its data window is far from the origin");
    }
    size->width = integer_at(window.value, 2) - left + 1;
    size->height = integer_at(window.value, 3) - top + 1;
    if (size->width < 1 || size->height < 1 || size->width > MAX_COORDINATE ||
        size->height > MAX_COORDINATE) {
        return FAIL_INPUT(error, "claims the impossible size %lldx%lld", (long long)size->width,
                          (long long)size->height);
    }
    return true;
}

/* NULL if there are too many. */
static ExrPart *add_part(ExrLayout *layout, const Part *part, Error *error) {
    if (layout->part_count == MAX_PARTS) {
        error_set(error, ERROR_INPUT, "has too many parts; the limit is %d", MAX_PARTS);
        return NULL;
    }
    ExrPart *added = &layout->parts[layout->part_count++];
    if (part->name.size && part->name.size < sizeof added->name) {
        memcpy(added->name, part->name.value, part->name.size);
    }
    added->description = (const char *)part->description.value;
    added->description_size = part->description.size;
    return added;
}

static bool has_text(Attribute attribute, const char *text) {
    return attribute.size &&
           strnlen((const char *)attribute.value, attribute.size) == strlen(text) &&
           memcmp(attribute.value, text, strlen(text)) == 0;
}

static bool tiles_are_sound(Attribute tiles, double cell_bytes, double image_bytes) {
    if (tiles.size != TILES_BYTES) {
        return false;
    }
    const double width = integer_at(tiles.value, 0);
    const double height = integer_at(tiles.value, 1);
    return width >= 1 && height >= 1 && width <= 2 * RASTER_MAX_SIDE &&
           height <= 2 * RASTER_MAX_SIDE &&
           width * height * cell_bytes <= image_bytes + MAX_SPARE_TILE_BYTES &&
           (tiles.value[TILES_BYTES - 1] & LEVEL_MODE_BITS) <= TINYEXR_TILE_RIPMAP_LEVELS;
}

/* Of the full resolution alone, if the part has several. */
static int64_t count_chunks(const Part *part, const ExrPart *size, bool tiled) {
    const int64_t columns = tiled ? integer_at(part->tiles.value, 0) : size->width;
    const int64_t rows = tiled ? integer_at(part->tiles.value, 1)
                               : COMPRESSIONS[part->compression.value[0]].rows_per_chunk;
    return ((size->width + columns - 1) / columns) * ((size->height + rows - 1) / rows);
}

/* tinyexr loses the attributes that it has read when it refuses a header. */
static bool suits_tinyexr(const Part *part, bool multipart) {
    return !part->has_empty && part->display.size >= BOX_BYTES && part->line_order.size > 0 &&
           part->aspect.size >= sizeof(float) && part->screen_center.size >= 2 * sizeof(float) &&
           part->screen_width.size >= sizeof(float) &&
           (!multipart || (part->chunk_count.size >= sizeof(int32_t) && part->type.size > 0 &&
                           part->name.size > 0 && part->name.value[0]));
}

/* Adds the part's chunks to `chunks`. */
static bool check_part(const Part *part, const Bytes *bytes, ExrLayout *layout, int64_t *chunks,
                       Error *error) {
    const int compression = part->compression.value[0];
    if (compression >= COUNT_OF(COMPRESSIONS)) {
        return FAIL_INPUT(error, "uses an unknown compression; save it with ZIP or PIZ");
    }
    ExrPart *size = add_part(layout, part, error);
    double cell_bytes = 0;
    if (!size || !check_window(part->window, size, error) ||
        !check_channels(part->channels, layout, &cell_bytes, error)) {
        return false;
    }
    const int flags = bytes->data[FLAGS_BYTE];
    if (COMPRESSIONS[compression].needs_library) {
        snprintf(layout->obstacle, sizeof layout->obstacle, "uses %s compression",
                 COMPRESSIONS[compression].name);
    } else if (size->width * size->height > MAX_TINY_CELLS) {
        snprintf(layout->obstacle, sizeof layout->obstacle, "is too large to be held whole");
    } else if (!suits_tinyexr(part, flags & FLAG_MULTIPART)) {
        snprintf(layout->obstacle, sizeof layout->obstacle, "has a missing or empty attribute");
    }
    const bool tiled =
        flags & FLAG_MULTIPART ? part->tiles.name != NULL : (flags & FLAG_TILED) != 0;
    const double image_bytes = cell_bytes * (double)(size->width * size->height);
    if (image_bytes > (double)bytes->size * COMPRESSIONS[compression].most_ratio) {
        return FAIL_DAMAGED(error, "it is too short for its size");
    }
    if ((part->type.name && !has_text(part->type, tiled ? "tiledimage" : "scanlineimage")) ||
        (tiled && !tiles_are_sound(part->tiles, cell_bytes, image_bytes))) {
        return FAIL_DAMAGED(error, "its header contradicts itself");
    }
    const int64_t needed = count_chunks(part, size, tiled);
    const int64_t stated =
        part->chunk_count.size >= sizeof(int32_t) ? integer_at(part->chunk_count.value, 0) : needed;
    const bool has_levels = tiled && (part->tiles.value[TILES_BYTES - 1] & LEVEL_MODE_BITS);
    if (stated < needed || (stated > needed && !has_levels)) {
        return FAIL_DAMAGED(error, "its count of chunks is wrong");
    }
    *chunks += stated;
    return true;
}

/* The table of offsets ends where the first chunk begins. */
static bool check_offsets(const Bytes *bytes, size_t position, int64_t chunks, Error *error) {
    uint64_t first_chunk = bytes->size;
    do {
        uint64_t offset = 0;
        if (position + sizeof offset <= bytes->size) {
            memcpy(&offset, bytes->data + position, sizeof offset);
        }
        position += sizeof offset;
        if (offset < position || offset > bytes->size - sizeof offset) {
            return FAIL_DAMAGED(error, "some of its rows are missing");
        }
        first_chunk = offset < first_chunk ? offset : first_chunk;
    } while (--chunks > 0 || position + sizeof first_chunk <= first_chunk);
    return true;
}

bool exr_check(const Bytes *bytes, ExrLayout *layout, Error *error) {
    *layout = (ExrLayout){0};
    if (bytes->size <= EXR_PREAMBLE_BYTES) {
        return FAIL_DAMAGED(error, "it has no header");
    }
    if (bytes->data[FLAGS_BYTE] & FLAG_DEEP) {
        return FAIL_INPUT(error, "is a deep image, which cannot be read; flatten it first");
    }
    const bool multipart = bytes->data[FLAGS_BYTE] & FLAG_MULTIPART;
    layout->parts = memory_new(multipart ? MAX_PARTS : 1, sizeof(ExrPart));
    layout->channels = memory_new(MAX_CHANNELS, sizeof(ExrChannel));
    size_t position = EXR_PREAMBLE_BYTES;
    int64_t chunks = 0;
    do {
        Part part;
        if (!read_part(bytes, &position, &part, error) ||
            !check_part(&part, bytes, layout, &chunks, error)) {
            return false;
        }
    } while (multipart && position < bytes->size && bytes->data[position]);
    return check_offsets(bytes, position + multipart, chunks, error);
}

void exr_layout_free(ExrLayout *layout) {
    free(layout->parts);
    free(layout->channels);
    *layout = (ExrLayout){0};
}
