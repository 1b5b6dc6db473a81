/* ESRI's world files, and the tiles of Web Mercator. */
#include "io/world_file.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/path.h"
#include "io/prj.h"
#include "io/tile_name.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORLD_FILE_BYTES = 4096 };

/* The lines of a world file. Its origin is the centre of the first cell. */
enum { X_PER_COLUMN, Y_PER_COLUMN, X_PER_ROW, Y_PER_ROW, X_ORIGIN, Y_ORIGIN, LINES };

#define EQUATOR_M (2 * M_PI * WGS84_RADIUS_M)

/* Some servers add a cell or two of the neighbouring tiles all round. */
enum { LEAST_WEB_TILE = 256, MOST_WEB_BORDER = 2 };

/* To be freed; NULL if there is none. */
static char *find_world_file(const char *path, const char *extension) {
    const int stem = (int)(path_extension(path) - path);
    char *names[] = {text_new("%.*s.%s", stem, path, extension), text_new("%sw", path),
                     text_new("%.*s.wld", stem, path)};
    char *found = NULL;
    for (int i = 0; i < COUNT_OF(names); i++) {
        for (int upper = 0; upper < 2 && !found; upper++) {
            for (char *c = names[i] + stem; upper && *c; c++) {
                *c = (char)toupper((unsigned char)*c);
            }
            found = file_exists(names[i]) ? text_new("%s", names[i]) : NULL;
        }
        free(names[i]);
    }
    return found;
}

static bool parse_world_file(char *text, Georeference *place) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma, ',')) {
        *comma = '.';
    }
    text += strspn(text, BYTE_ORDER_MARK);
    double lines[LINES];
    for (int i = 0; i < LINES; i++) {
        char *end = NULL;
        lines[i] = strtod(text, &end);
        if (end == text) {
            return false;
        }
        text = end;
    }
    place->x = (MapAxis){lines[X_ORIGIN], lines[X_PER_COLUMN], lines[X_PER_ROW]};
    place->y = (MapAxis){lines[Y_ORIGIN], lines[Y_PER_COLUMN], lines[Y_PER_ROW]};
    georeference_regrid(place, (Regrid){-0.5, -0.5, 1, 1});
    return georeference_is_usable(place);
}

/* The .prj beside it may also give the unit of the heights. */
static bool place_by_world_file(const char *name, Decoding *decoding, Georeference *place,
                                Error *error) {
    Bytes bytes;
    const bool read =
        file_read(name, MOST_WORLD_FILE_BYTES, &bytes, error) &&
        (parse_world_file((char *)bytes.data, place) ||
         FAIL_INPUT(error, "%s: is not the six numbers of a world file; mend or remove it", name));
    free(bytes.data);
    if (!read) {
        return false;
    }
    const double unit_m = prj_read(decoding->path, place);
    HeightCoding *coding = &decoding->canvas.coding;
    coding->scale *= decoding->used_range || decoding->is_packed ? 1 : unit_m;
    coding->offset *= decoding->used_range ? 1 : unit_m;
    return true;
}

static int web_border(int side) {
    for (int border = 1; border <= MOST_WEB_BORDER; border++) {
        const int inner = side - 2 * border;
        if (inner >= LEAST_WEB_TILE && (inner & (inner - 1)) == 0) {
            return border;
        }
    }
    return 0;
}

static void place_web_tile(TileName tile, int side, Georeference *place) {
    const int border = web_border(side);
    const double span_m = EQUATOR_M / (1 << tile.zoom);
    const double cell_m = span_m / (side - 2 * border);
    place->x = (MapAxis){.origin = tile.column * span_m - EQUATOR_M / 2 - border * cell_m,
                         .per_column = cell_m};
    place->y = (MapAxis){.origin = EQUATOR_M / 2 - tile.row * span_m + border * cell_m,
                         .per_row = -cell_m};
    georeference_set_system(place, (CoordinateSystem){.code = EPSG_WEB_MERCATOR, .unit = 1}, false);
}

bool place_from_path(Decoding *decoding, const char *extension, Raster *raster, Error *error) {
    if (file_is_stream(decoding->path) || decoding->options.as_shares) {
        return true;
    }
    Georeference place = {0};
    TileName tile;
    char *name = find_world_file(decoding->path, extension);
    const bool fine = !name || place_by_world_file(name, decoding, &place, error);
    if (!name && decoding->is_packed && !decoding->is_own && raster->width == raster->height &&
        tile_name_of_web_map(decoding->path, &tile)) {
        place_web_tile(tile, raster->width, &place);
    }
    free(name);
    if (!fine || !georeference_is_usable(&place)) {
        return fine;
    }
    if (!georeference_attach(raster, &place, error)) {
        return false;
    }
    canvas_turn_north_up(&decoding->canvas, raster);
    return true;
}
