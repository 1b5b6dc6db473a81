/* Threads take a file each. An encoder may split its work into OpenMP tasks too, so one large
 * file keeps the threads as busy as many small ones. */
#include "job/outbox.h"

#include "base/memory.h"
#include "io/canvas.h"
#include "io/summary.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Parcel *parcel;
    int tile;
    char *path;
    char hash[HASH_TEXT_SIZE];
    Error *failure;
} Letter;

static size_t parcel_bytes(const Parcel *parcel) {
    const Raster *raster = &parcel->raster;
    return sizeof(float) * raster_cell_count(raster) *
           (size_t)(raster->channel_count + (parcel->valid != NULL));
}

void parcel_free(Parcel *parcel) {
    if (parcel->borrowed) {
        parcel->raster.channel_count = 0;
    } else {
        free(parcel->valid);
    }
    raster_free(&parcel->raster);
    free(parcel->path);
}

/* All tiles span the range of their whole. */
static void range_share(Parcel *parcel) {
    if (parcel->tiling.columns && format_takes_range(parcel->write.format) &&
        !parcel->write.range.given && parcel->raster.content == RASTER_VALUES) {
        const RasterSummary summary = raster_measure(&parcel->raster);
        parcel->write.range = (Range){true, summary.min, summary.max};
    }
}

void outbox_add(Outbox *outbox, Parcel parcel) {
    Parcel *added = memory_new(1, sizeof *added);
    *added = parcel;
    added->write.valid = added->valid;
    range_share(added);
    *(outbox->last ? &outbox->last->next : &outbox->first) = added;
    outbox->last = added;
    outbox->bytes += parcel_bytes(added);
}

static void plane_cut(float *to, Window window, const float *from, int from_width) {
    for (size_t y = 0; y < (size_t)window.height; y++) {
        memcpy(to + y * (size_t)window.width,
               from + (y + (size_t)window.y) * (size_t)from_width + (size_t)window.x,
               sizeof(float) * (size_t)window.width);
    }
}

/* Every tile keeps the cells of its whole, though one in degrees lies at a latitude of its own. */
static bool tile_place(Raster *tile, const Raster *whole, Window window, Error *error) {
    *tile = (Raster){.width = whole->width, .height = whole->height, .content = whole->content};
    if (!raster_place_like(tile, whole, error)) {
        return false;
    }
    tile->width = window.width;
    tile->height = window.height;
    raster_reframe(tile, whole->width, whole->height, window);
    tile->cell_x_m = whole->cell_x_m;
    tile->cell_y_m = whole->cell_y_m;
    tile->tile = window;
    tile->has_sea = whole->has_sea;
    tile->sea_m = whole->sea_m;
    tile->recipe = text_new("%s", whole->recipe);
    return true;
}

static bool tile_write(Letter *letter, Error *error) {
    const Parcel *parcel = letter->parcel;
    const Raster *whole = &parcel->raster;
    const Window window = tiling_window(parcel->tiling, whole->width, whole->height, letter->tile);
    Raster tile;
    Raster valid = {.width = window.width, .height = window.height};
    WriteOptions options = parcel->write;
    bool fine = tile_place(&tile, whole, window, error);
    for (int c = 0; c < whole->channel_count && fine; c++) {
        fine = raster_add_channel(&tile, whole->channels[c].name, error);
        if (fine) {
            plane_cut(tile.channels[c].samples, window, whole->channels[c].samples, whole->width);
        }
    }
    fine = fine && (!parcel->valid || raster_add_channel(&valid, "valid", error));
    if (fine && parcel->valid) {
        plane_cut(valid.channels[0].samples, window, parcel->valid, whole->width);
        options.valid = valid.channels[0].samples;
    }
    /* One notice that a range has no effect is enough. */
    options.range.given &= letter->tile == 0 || format_takes_range(options.format);
    fine = fine && raster_write(parcel->batch, letter->path, &tile, &options, letter->hash, error);
    raster_free(&tile);
    raster_free(&valid);
    return fine;
}

static void letter_write(Letter *letter) {
    const Parcel *parcel = letter->parcel;
    Error error;
    if (!(parcel->tiling.columns ? tile_write(letter, &error)
                                 : raster_write(parcel->batch, letter->path, &parcel->raster,
                                                &parcel->write, letter->hash, &error))) {
        letter->failure = memory_new(1, sizeof error);
        *letter->failure = error;
    }
}

static Letter *letters_new(const Outbox *outbox, int *count) {
    *count = 0;
    for (const Parcel *parcel = outbox->first; parcel; parcel = parcel->next) {
        *count += tiling_count(parcel->tiling);
    }
    Letter *letters = memory_new((size_t)*count, sizeof *letters);
    Letter *letter = letters;
    for (const Parcel *parcel = outbox->first; parcel; parcel = parcel->next) {
        for (int tile = 0; tile < tiling_count(parcel->tiling); tile++) {
            *letter++ = (Letter){.parcel = parcel,
                                 .tile = tile,
                                 .path = tiling_name(parcel->tiling, parcel->path, tile)};
        }
    }
    return letters;
}

cJSON *outputs_add(cJSON *outputs, const char *path, const char *hash) {
    cJSON *output = cJSON_CreateObject();
    cJSON_AddStringToObject(output, "path", path);
    cJSON_AddStringToObject(output, "hash", hash);
    cJSON_AddItemToArray(outputs, output);
    return output;
}

bool outbox_send(Outbox *outbox, int threads, Error *error) {
    int count;
    Letter *letters = letters_new(outbox, &count);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int i = 0; i < count; i++) {
        letter_write(&letters[i]);
    }
    bool sent = true;
    for (Letter *letter = letters; letter < letters + count; letter++) {
        if (sent && letter->failure) {
            *error = *letter->failure;
            sent = false;
        }
        outputs_add(letter->parcel->outputs, letter->path, letter->hash);
        free(letter->failure);
        free(letter->path);
    }
    free(letters);
    outbox_empty(outbox);
    return sent;
}

void outbox_empty(Outbox *outbox) {
    while (outbox->first) {
        Parcel *parcel = outbox->first;
        outbox->first = parcel->next;
        parcel_free(parcel);
        free(parcel);
    }
    *outbox = (Outbox){0};
}
