/* The sizes and places of a planet's maps. */
#include "job/atlas.h"

#include "base/memory.h"
#include "io/georeference.h"
#include "job/world.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_WIDTH = 2048, USUAL_FACE = 512, MOST_FACE = RASTER_MAX_SIDE / CUBE_FACES };

typedef struct {
    Projection projection;
    double size[2];
} AtlasKeys;

static const char *const PROJECTIONS[] = {"equirect", "cube", NULL};

const Param ATLAS_PARAMS[] = {
    PARAM(AtlasKeys, projection, PARAM_CHOICE, NULL, 0, 0, "",
          "Of its maps. Without it equirect, but cube for `erode`.", .choices = PROJECTIONS),
    PARAM(
        AtlasKeys, size, PARAM_PAIR, NULL, 1, RASTER_MAX_SIDE, "samples",
        "The width of its maps, or both sides. Without it 2048, or 512 for a cube; half that for a "
        "mesh."),
    {0}};

bool atlas_has_tiles(const Atlas *atlas) {
    return atlas->tiles.is_one || atlas->tiles.is_level;
}

static bool keys_take(Draft *draft, const WorldRequest *request, AtlasKeys *keys, Error *error) {
    cJSON *own = cJSON_CreateObject();
    for (const Param *param = ATLAS_PARAMS; param->name; param++) {
        json_move(own, draft->root, param->name);
    }
    const bool is_stated = json_member(own, "projection");
    const ParamBinding binding = {ATLAS_PARAMS, keys};
    bool fine = params_read(&draft->json, own, "", &binding, 1, error);
    if (fine && (keys->size[0] != floor(keys->size[0]) || keys->size[1] != floor(keys->size[1]))) {
        fine = FAIL_AT(&draft->json, json_member(own, "size"), "", error,
                       "\"size\" must be whole samples");
    }
    cJSON_Delete(own);
    const Projection stated = keys->projection;
    if (request->projection) {
        keys->projection =
            strcasecmp(request->projection, "cube") == 0 ? PROJECTION_CUBE : PROJECTION_EQUIRECT;
    } else if (request->erodes && !is_stated) {
        keys->projection = PROJECTION_CUBE;
    }
    /* A size means something else in another projection. */
    if (request->size.width || (is_stated && keys->projection != stated)) {
        keys->size[0] = request->size.width;
        keys->size[1] = request->size.height;
    }
    return fine;
}

static bool tiles_check(const WorldRequest *request, Error *error) {
    const TileSet *tiles = &request->tiles;
    if (tiles->is_one && tiles->is_level) {
        return FAIL_INPUT(error, "give --tile or --level, not both");
    }
    if (!tiles->is_one && !tiles->is_level) {
        return tiles->border == 0 || FAIL_INPUT(error, "--border needs --tile or --level");
    }
    if (request->wants_mesh) {
        return FAIL_INPUT(error, "a planet's mesh is the whole globe, so it takes no --tile or "
                                 "--level; --region cuts out a part");
    }
    return !(request->size.width || request->projection) ||
           FAIL_INPUT(error,
                      "a tile has %d samples a side on a face of the cube, so it takes no %s",
                      TILE_SAMPLES, request->projection ? "--projection" : "--size");
}

bool atlas_take(Atlas *atlas, Draft *draft, const WorldRequest *request, Error *error) {
    AtlasKeys keys = {0};
    if (!tiles_check(request, error) || !keys_take(draft, request, &keys, error)) {
        return false;
    }
    const bool is_cube = keys.projection == PROJECTION_CUBE;
    const int usual = (is_cube ? USUAL_FACE : USUAL_WIDTH) / (request->wants_mesh ? 2 : 1);
    const int width = keys.size[0] > 0 ? (int)keys.size[0] : usual;
    const int height = is_cube ? CUBE_FACES * width : (width + 1) / 2;
    *atlas = (Atlas){keys.projection, width, keys.size[1] > 0 ? (int)keys.size[1] : height,
                     request->tiles};
    if (atlas_has_tiles(atlas)) {
        atlas->width = atlas->height = TILE_SAMPLES + 2 * atlas->tiles.border;
        return true;
    }
    if (is_cube && width > MOST_FACE) {
        return FAIL_INPUT(
            error,
            "faces of %d samples make a cube map %d high, but a side may have %d; use "
            "--size %d or less, or --level for tiles",
            width, height, RASTER_MAX_SIDE, MOST_FACE);
    }
    return !is_cube || atlas->height == height ||
           FAIL_INPUT(error, "a cube map is six faces high, so not %dx%d; use --size %d", width,
                      atlas->height, width);
}

void atlas_record(const Atlas *atlas, cJSON *root) {
    if (!atlas_has_tiles(atlas)) {
        json_put(root, "projection", cJSON_CreateString(PROJECTIONS[atlas->projection]));
        json_put(root, "size", json_new_pair(atlas->width, atlas->height));
    }
}

Layout atlas_layout(const Atlas *atlas, Device *device, int *border) {
    if (atlas->projection == PROJECTION_CUBE) {
        return layout_of_cube(device, atlas->width, *border);
    }
    *border = 0;
    return (Layout){.kind = LAYOUT_EQUIRECT, .width = atlas->width, .height = atlas->height};
}

char *body_wkt(const Body *body) {
    return text_new("GEOGCS[\"GCS_Planet\",DATUM[\"D_Planet\",SPHEROID[\"Planet\",%.17g,0.0]],"
                    "PRIMEM[\"Reference_Meridian\",0.0],UNIT[\"Degree\",0.0174532925199433]]",
                    body->radius_m);
}

static bool graticule_attach(Raster *raster, const Body *body, Error *error) {
    Georeference place = {.x = {.origin = -180, .per_column = 360.0 / raster->width},
                          .y = {.origin = 90, .per_row = -180.0 / raster->height}};
    char *wkt = body_wkt(body);
    georeference_set_system(
        &place,
        (CoordinateSystem){
            .geographic = true, .radius_m = body->radius_m, .wkt = wkt, .wkt_length = strlen(wkt)},
        false);
    free(wkt);
    return georeference_attach(raster, &place, error);
}

/* The cells of a tile are those in its middle, and of a cube map those in the middle of a face. */
bool atlas_place(const Atlas *atlas, const Body *body, const Tile *tile, Raster *place,
                 Error *error) {
    *place = (Raster){.width = atlas->width, .height = atlas->height};
    if (!tile && atlas->projection == PROJECTION_EQUIRECT) {
        return graticule_attach(place, body, error);
    }
    place->cell_x_m = 2 * body->radius_m / atlas->width;
    if (tile) {
        const Panel panel = panel_of_tile(*tile, 0);
        const Layout layout = {.kind = LAYOUT_PANELS, .width = TILE_SAMPLES, .panels = &panel};
        place->cell_x_m =
            layout_bearing(&layout, body->radius_m, TILE_CELLS / 2, TILE_CELLS / 2).blur_m;
    }
    place->cell_y_m = place->cell_x_m;
    return true;
}

bool atlas_is_whole(const Raster *file) {
    const double slack_deg = 1e-6;
    const Georeference *place = file->georeference;
    if (file->width < 2 || file->height < 2) {
        return false;
    }
    if (place && georeference_has_system(place)) {
        return fabs(place->x.per_column * file->width - 360) < slack_deg &&
               fabs(place->y.per_row * file->height + 180) < slack_deg;
    }
    return file->height == CUBE_FACES * file->width;
}
