/* Surveys the files of a mosaic, and then sweeps it from north to south onto a canvas. Only the
 * tiles that the sweep is crossing are in memory. */
#include "io/mosaic.h"

#include "base/memory.h"
#include "io/georeference.h"
#include "io/mosaic_layout.h"
#include "io/read.h"
#include "math/scalar.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A file past the limit is read in pieces of this many rows. */
enum { PIECE_ROWS = 4096 };

/* A window past the limit whose tiles cover less than one part in this many is a mistake. */
enum { SPARSEST_COVER = 256 };

/* A part of a tile that is small enough to be read. */
typedef struct {
    const MosaicTile *tile;
    Window at; /* in the mosaic */
    Raster samples;
} MosaicPiece;

typedef struct {
    MosaicTile *tiles;
    int count;
    MosaicPiece *pieces;
    int piece_count;
    Decoding guesses;
} Mosaic;

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const MosaicTile *)a)->path, ((const MosaicTile *)b)->path);
}

static int compare_places(const void *a, const void *b) {
    const Window *first = &((const MosaicTile *)a)->at;
    const Window *second = &((const MosaicTile *)b)->at;
    const int order = first->y != second->y ? first->y - second->y : first->x - second->x;
    return order ? order : compare_paths(a, b);
}

static bool survey_tile(MosaicTile *tile, Decoding *done, Error *error) {
    raster_free(&tile->described);
    if (file_is_stream(tile->path)) {
        return FAIL_INPUT(error, "%s: cannot be part of a mosaic; save it as a file",
                          file_input_name(tile->path));
    }
    if (!raster_survey(tile->path, &tile->options, &tile->described, done, error)) {
        return false;
    }
    tile->at = (Window){0, 0, done->canvas.file_width, done->canvas.file_height};
    return true;
}

/* A tile of packed heights may be too level or too rough to be known alone, so its fellows tell. */
static bool survey(Mosaic *mosaic, Error *error) {
    bool *is_colored = memory_new((size_t)mosaic->count, sizeof(bool));
    const Packing *packing = NULL;
    Decoding done;
    bool fine = true;
    for (int i = 0; fine && i < mosaic->count; i++) {
        fine = survey_tile(&mosaic->tiles[i], &done, error);
        is_colored[i] = fine && (done.lost_color || done.read_indices);
        packing = fine && done.recognised ? done.recognised : packing;
    }
    for (int i = 0; fine && packing && i < mosaic->count; i++) {
        if (is_colored[i]) {
            mosaic->tiles[i].options.format = packing->name;
            fine = survey_tile(&mosaic->tiles[i], &done, error);
        }
    }
    free(is_colored);
    return fine;
}

static bool is_better_placed(const Raster *a, const Raster *b) {
    if (a->georeference && b->georeference) {
        return georeference_has_system(a->georeference) &&
               !georeference_has_system(b->georeference);
    }
    return a->cell_x_m > 0 && b->cell_x_m == 0;
}

static bool same_text(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

/* Gives `raster`, which has the size of the whole, all but samples. */
static bool describe(const Mosaic *mosaic, Raster *raster, Error *error) {
    const MosaicTile *best = mosaic->tiles;
    const Raster *first = &best->described;
    bool same_recipe = true;
    bool same_cells = true;
    raster->has_sea = true;
    raster->sea_m = first->sea_m;
    raster->read_range_m = first->read_range_m;
    raster->read_bits = first->read_bits;
    raster->states_height_unit = first->states_height_unit;
    for (const MosaicTile *tile = best; tile < mosaic->tiles + mosaic->count; tile++) {
        const Raster *own = &tile->described;
        best = is_better_placed(own, &best->described) ? tile : best;
        same_recipe &= same_text(own->recipe, first->recipe);
        same_cells &= own->tile.width && own->cell_x_m == first->cell_x_m;
        raster->has_sea &= own->has_sea && own->sea_m == first->sea_m;
        raster->read_range_m.given &= own->read_range_m.low == first->read_range_m.low &&
                                      own->read_range_m.high == first->read_range_m.high;
        raster->read_bits = own->read_bits == raster->read_bits ? raster->read_bits : 0;
    }
    raster->content = first->content;
    raster->recipe = same_recipe ? text_new("%s", first->recipe) : NULL;
    raster->cell_x_m = best->described.cell_x_m;
    raster->cell_y_m = best->described.cell_y_m;
    if (best->described.georeference) {
        raster->georeference = georeference_copy(best->described.georeference, error);
        raster_reframe(raster, best->at.width, best->at.height,
                       (Window){-best->at.x, -best->at.y, raster->width, raster->height});
    }
    if (same_cells) { /* they were cut from a grid with these */
        raster->cell_x_m = first->cell_x_m;
        raster->cell_y_m = first->cell_y_m;
    }
    return raster->georeference || !best->described.georeference;
}

static void add_pieces(Mosaic *mosaic, const MosaicTile *tile, Window window) {
    const Window at = tile->at;
    const int left = maxi(at.x, window.x);
    const int top = maxi(at.y, window.y);
    const int right = mini(at.x + at.width, window.x + window.width);
    const int bottom = mini(at.y + at.height, window.y + window.height);
    const bool is_large = maxi(right - left, bottom - top) > RASTER_MAX_SIDE;
    const int rows = is_large ? PIECE_ROWS : RASTER_MAX_SIDE;
    for (int y = top; y < bottom; y += rows) {
        for (int x = left; x < right; x += RASTER_MAX_SIDE) {
            if (mosaic->pieces) {
                mosaic->pieces[mosaic->piece_count] = (MosaicPiece){
                    .tile = tile,
                    .at = {x, y, mini(right - x, RASTER_MAX_SIDE), mini(bottom - y, rows)}};
            }
            mosaic->piece_count++;
        }
    }
}

static bool cut_pieces(Mosaic *mosaic, Window window, Error *error) {
    for (int i = 0; i < mosaic->count; i++) {
        add_pieces(mosaic, &mosaic->tiles[i], window);
    }
    mosaic->pieces = memory_new((size_t)mosaic->piece_count, sizeof(MosaicPiece));
    mosaic->piece_count = 0;
    for (int i = 0; i < mosaic->count; i++) {
        add_pieces(mosaic, &mosaic->tiles[i], window);
    }
    int64_t covered = 0;
    for (int i = 0; i < mosaic->piece_count; i++) {
        covered += (int64_t)mosaic->pieces[i].at.width * mosaic->pieces[i].at.height;
    }
    return maxi(window.width, window.height) <= RASTER_MAX_SIDE ||
           covered >= (int64_t)window.width * window.height / SPARSEST_COVER ||
           FAIL_MISFIT(error, mosaic->tiles, &mosaic->tiles[mosaic->count - 1],
                       "they lie far apart, with almost nothing between them");
}

static bool add_channels(const Mosaic *mosaic, Canvas *canvas, const Raster *raster, Error *error) {
    const Raster *first = &mosaic->tiles->described;
    const bool is_picture = first->content == RASTER_PICTURE;
    for (int c = 0; c < (is_picture ? 3 : first->channel_count); c++) {
        bool all_have_it = true;
        for (int i = 0; i < mosaic->count && c > 0 && !is_picture; i++) {
            all_have_it &= !!raster_channel(&mosaic->tiles[i].described, first->channels[c].name);
        }
        if (all_have_it && !canvas_add_channel(canvas, raster, first->channels[c].name, error)) {
            return false;
        }
    }
    return true;
}

static bool load_piece(Mosaic *mosaic, MosaicPiece *piece, Error *error) {
    ReadOptions options = piece->tile->options;
    options.crop = piece->at;
    options.crop.x -= piece->tile->at.x;
    options.crop.y -= piece->tile->at.y;
    Decoding done;
    if (!raster_read_untold(piece->tile->path, &options, &piece->samples, &done, error)) {
        return false;
    }
    guesses_add(&mosaic->guesses, &done);
    return piece->samples.content == piece->tile->described.content ||
           FAIL_INPUT(error, "%s: changed while it was read", piece->tile->path);
}

/* Fills those cells of the canvas's row that have no data yet. */
static void lay_row(const MosaicPiece *piece, int channel, int y, Canvas *canvas) {
    const Raster *samples = &piece->samples;
    const size_t start = (size_t)(y - piece->at.y) * (size_t)samples->width;
    double *row = canvas->row + (piece->at.x - canvas->window.x);
    for (size_t x = 0; samples->pixels && x < (size_t)samples->width; x++) {
        row[x] = isnan(row[x]) ? raster_sample(samples, (size_t)channel, start + x) : row[x];
    }
    const float *values = channel == 0
                              ? samples->channels[0].samples
                              : raster_channel(samples, canvas->kept.channels[channel].name);
    for (size_t x = 0; values && x < (size_t)samples->width; x++) {
        row[x] = isnan(row[x]) ? (double)values[start + x] : row[x];
    }
}

static bool sweep(Mosaic *mosaic, Canvas *canvas, Error *error) {
    const Window window = canvas->window;
    MosaicPiece *const end = mosaic->pieces + mosaic->piece_count;
    for (int y = window.y; y < window.y + window.height; y++) {
        for (MosaicPiece *piece = mosaic->pieces; piece < end; piece++) {
            if (y == piece->at.y + piece->at.height) {
                raster_free(&piece->samples);
            }
        }
        for (MosaicPiece *piece = mosaic->pieces; piece < end; piece++) {
            if (y == piece->at.y && !load_piece(mosaic, piece, error)) {
                return false;
            }
        }
        for (int c = 0; c < canvas->channel_count; c++) {
            for (int x = 0; x < window.width; x++) {
                canvas->row[x] = (double)NAN;
            }
            for (const MosaicPiece *piece = mosaic->pieces; piece < end; piece++) {
                if (piece->samples.width) {
                    lay_row(piece, c, y, canvas);
                }
            }
            canvas_put(canvas, c, y);
        }
    }
    return true;
}

static bool assemble(Mosaic *mosaic, const ReadOptions *options, const char *name, Raster *raster,
                     Error *error) {
    Window whole;
    if (!mosaic_lay_out(mosaic->tiles, mosaic->count, &whole, error)) {
        return false;
    }
    qsort(mosaic->tiles, (size_t)mosaic->count, sizeof(MosaicTile), compare_places);
    /* Each tile's voids are found as it is read. */
    Canvas canvas = canvas_begin(
        &(ReadOptions){.crop = options->crop, .may_reduce = options->may_reduce}, ALL_SUSPECTS);
    if (!canvas_open(&canvas, raster, whole.width, whole.height, error)) {
        error_locate(error, "%s", name);
        return false;
    }
    const bool assembled =
        describe(mosaic, raster, error) && cut_pieces(mosaic, canvas.window, error) &&
        add_channels(mosaic, &canvas, raster, error) && sweep(mosaic, &canvas, error);
    canvas_close(&canvas, raster);
    canvas_place(&canvas, raster);
    return assembled;
}

static bool tiles_read(const char *const *paths, int count, const ReadOptions *options,
                       Raster *raster, Error *error) {
    *raster = (Raster){0};
    const ReadOptions user = options ? *options : (ReadOptions){0};
    Mosaic mosaic = {.tiles = memory_new((size_t)count, sizeof(MosaicTile)), .count = count};
    for (int i = 0; i < count; i++) {
        mosaic.tiles[i] = (MosaicTile){.path = paths[i], .options = user};
    }
    qsort(mosaic.tiles, (size_t)count, sizeof(MosaicTile), compare_paths);
    char *name = text_new("the mosaic of %s and %d more", mosaic.tiles->path, count - 1);
    bool read = survey(&mosaic, error);
    /* What a file has to say of itself, it said in the survey. */
    const bool was_muted = notice_mute(true);
    read = read && assemble(&mosaic, &user, name, raster, error);
    notice_mute(was_muted);
    if (read) {
        georeference_guess_degrees(raster, name, user.cell_m);
        guesses_tell(&mosaic.guesses, name, &user);
    } else {
        raster_free(raster);
    }
    for (int i = 0; i < mosaic.piece_count; i++) {
        raster_free(&mosaic.pieces[i].samples);
    }
    for (int i = 0; i < count; i++) {
        raster_free(&mosaic.tiles[i].described);
    }
    free(mosaic.pieces);
    free(mosaic.tiles);
    free(name);
    return read;
}

/* A pattern such as *.png also finds the masks and sidecars of the files that it is meant for. */
static bool is_companion(const char *path, const char *const *paths, int count) {
    for (int i = 0; i < count; i++) {
        const size_t length = strlen(paths[i]);
        if (strncmp(path, paths[i], length) == 0 &&
            (strcmp(path + length, MASK_ENDING) == 0 || strcmp(path + length, ".json") == 0)) {
            return true;
        }
    }
    return false;
}

bool raster_read_mosaic(const char *const *paths, int count, const ReadOptions *options,
                        Raster *raster, Error *error) {
    const char **tiles = memory_new((size_t)count, sizeof *tiles);
    int tile_count = 0;
    for (int i = 0; i < count; i++) {
        tiles[tile_count] = paths[i];
        tile_count += !is_companion(paths[i], paths, count);
    }
    const bool read = tile_count == 1 ? raster_read(tiles[0], options, raster, error)
                                      : tiles_read(tiles, tile_count, options, raster, error);
    free(tiles);
    return read;
}
