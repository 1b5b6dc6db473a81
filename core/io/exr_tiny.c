/* Reads OpenEXR through tinyexr's header API; its LoadEXR picks and converts channels wrongly. */
#include "io/exr.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tinyexr.h>

typedef struct {
    int count;
    EXRHeader **headers;
    EXRImage *images;
} Parts;

/* Takes tinyexr's result and its message, which may run to several lines. */
static bool succeeded(int result, const char **message, Error *error) {
    char line[128] = "its header is invalid";
    if (*message) {
        snprintf(line, sizeof line, "%.*s", (int)strcspn(*message, ".\n"), *message);
        FreeEXRErrorMessage(*message);
        *message = NULL;
    }
    return result == TINYEXR_SUCCESS || FAIL_DAMAGED(error, line);
}

static bool parse_headers(const Bytes *bytes, const EXRVersion *version, Parts *parts,
                          Error *error) {
    const char *message = NULL;
    if (version->multipart) {
        return succeeded(ParseEXRMultipartHeaderFromMemory(&parts->headers, &parts->count, version,
                                                           bytes->data, bytes->size, &message),
                         &message, error);
    }
    parts->headers = calloc(1, sizeof(EXRHeader *));
    if (!parts->headers) {
        return FAIL_RUNNING(error, "out of memory");
    }
    parts->headers[0] = calloc(1, sizeof(EXRHeader));
    if (!parts->headers[0]) {
        return FAIL_RUNNING(error, "out of memory");
    }
    parts->count = 1;
    return succeeded(
        ParseEXRHeaderFromMemory(parts->headers[0], version, bytes->data, bytes->size, &message),
        &message, error);
}

/* tinyexr writes to its allocations unchecked, so see first that they can be had. */
static bool check_memory(const Parts *parts, Error *error) {
    size_t size = 1;
    for (int p = 0; p < parts->count; p++) {
        const EXRHeader *header = parts->headers[p];
        const EXRBox2i box = header->data_window;
        size += ((size_t)(box.max_x - box.min_x) + 1) * ((size_t)(box.max_y - box.min_y) + 1) *
                (size_t)header->num_channels * sizeof(float);
    }
    void *volatile trial = malloc(size);
    const bool available = trial != NULL;
    free(trial);
    return available || FAIL_RUNNING(error, "out of memory for %zu bytes of samples", size);
}

static bool load_parts(const Bytes *bytes, Parts *parts, Error *error) {
    EXRVersion version;
    const char *message = NULL;
    if (!succeeded(ParseEXRVersionFromMemory(&version, bytes->data, bytes->size), &message,
                   error) ||
        !parse_headers(bytes, &version, parts, error) || !check_memory(parts, error)) {
        return false;
    }
    parts->images = parts->count > 0 ? calloc((size_t)parts->count, sizeof(EXRImage)) : NULL;
    if (!parts->images) {
        return FAIL_RUNNING(error, "out of memory");
    }
    for (int p = 0; p < parts->count; p++) {
        EXRHeader *header = parts->headers[p];
        /* Every chunk says where it belongs, yet for decreasing Y tinyexr turns the image over. */
        header->line_order = 0;
        /* It frees a half-read image by this count, which it sets only on success. */
        parts->images[p].num_channels = header->num_channels;
        for (int c = 0; c < header->num_channels; c++) {
            if (header->pixel_types[c] == TINYEXR_PIXELTYPE_HALF) {
                header->requested_pixel_types[c] = TINYEXR_PIXELTYPE_FLOAT;
            }
        }
    }
    if (version.multipart) {
        return succeeded(LoadEXRMultipartImageFromMemory(
                             parts->images, (const EXRHeader **)parts->headers,
                             (unsigned)parts->count, bytes->data, bytes->size, &message),
                         &message, error);
    }
    const int result = LoadEXRImageFromMemory(parts->images, parts->headers[0], bytes->data,
                                              bytes->size, &message);
    if (result != TINYEXR_SUCCESS) {
        parts->images[0] = (EXRImage){0}; /* freed already, but not cleared */
    }
    return succeeded(result, &message, error);
}

static void free_parts(Parts *parts) {
    for (int p = 0; p < parts->count; p++) {
        if (parts->images) {
            FreeEXRImage(&parts->images[p]);
        }
        FreeEXRHeader(parts->headers[p]);
        free(parts->headers[p]);
    }
    free(parts->headers);
    free(parts->images);
}

static bool join_tiles(const EXRHeader *header, const EXRImage *image, int channel, float *samples,
                       Error *error) {
    const size_t columns = (size_t)((image->width + header->tile_size_x - 1) / header->tile_size_x);
    for (size_t t = 0; t < (size_t)image->num_tiles; t++) {
        const EXRTile *tile = &image->tiles[t];
        if ((size_t)tile->offset_x != t % columns || (size_t)tile->offset_y != t / columns) {
            return FAIL_DAMAGED(error, "a tile is out of place");
        }
        const size_t left = (size_t)tile->offset_x * (size_t)header->tile_size_x;
        const size_t top = (size_t)tile->offset_y * (size_t)header->tile_size_y;
        for (size_t y = 0; y < (size_t)tile->height; y++) {
            memcpy(samples + (top + y) * (size_t)image->width + left,
                   tile->images[channel] + y * (size_t)header->tile_size_x * sizeof(float),
                   (size_t)tile->width * sizeof(float));
        }
    }
    return true;
}

static bool take_channel(const EXRHeader *header, EXRImage *image, int channel, const char *name,
                         Raster *raster, Error *error) {
    float *samples = raster_add_channel(raster, name, error);
    if (!samples || (header->tiled && !join_tiles(header, image, channel, samples, error))) {
        return false;
    }
    const size_t cells = raster_cell_count(raster);
    if (!header->tiled) {
        /* Trading buffers saves a copy, and the unused one was never touched. */
        void *loaded = image->images[channel];
        image->images[channel] = (unsigned char *)samples;
        raster->channels[raster->channel_count - 1].samples = samples = loaded;
    }
    for (size_t i = 0; i < cells && header->channels[channel].pixel_type == TINYEXR_PIXELTYPE_UINT;
         i++) {
        uint32_t whole;
        memcpy(&whole, &samples[i], sizeof whole);
        samples[i] = (float)whole;
    }
    return true;
}

static int find_channel(const EXRHeader *header, const char *name) {
    for (int c = 0; c < header->num_channels; c++) {
        if (strcmp(header->channels[c].name, name) == 0) {
            return c;
        }
    }
    return -1;
}

static bool take_selection(const Parts *parts, const ExrSelection *selection, Raster *raster,
                           Error *error) {
    EXRImage *image = selection->part < parts->count ? &parts->images[selection->part] : NULL;
    if (!image || image->width != raster->width || image->height != raster->height) {
        return FAIL_DAMAGED(error, "its header contradicts itself");
    }
    const EXRHeader *header = parts->headers[selection->part];
    bool taken = true;
    for (int c = 0; c < selection->count && taken; c++) {
        const int channel = find_channel(header, selection->names[c]);
        taken = (channel >= 0 || FAIL_DAMAGED(error, "its list of channels is incomplete")) &&
                take_channel(header, image, channel, selection->new_names[c], raster, error);
    }
    return taken;
}

bool exr_read_tiny(const Bytes *bytes, const ExrSelection *selection, Raster *raster,
                   Error *error) {
    Parts parts = {0};
    const bool read =
        load_parts(bytes, &parts, error) && take_selection(&parts, selection, raster, error);
    free_parts(&parts);
    return read;
}
