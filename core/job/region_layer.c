/* The terrain layer `planet`. */
#include "job/region.h"

#include "base/memory.h"
#include "grid/field.h"
#include "io/georeference.h"
#include "job/planet_kind.h"
#include "planet/nested.h"
#include "stack/merge.h"
#include "terrain/catalog.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    cJSON *preset;
    double latitude_deg, longitude_deg;
    const Cutout *cutout;
} RegionKeys;

static const Param PARAMS[] = {
    PARAM(RegionKeys, preset, PARAM_PRESET, NULL, 0, 0, "",
          "A planet's preset: a name, a path or the object itself. With no seed it has the "
          "terrain's.",
          .required = true),
    PARAM(RegionKeys, latitude_deg, PARAM_DOUBLE, "0", -90, 90, "deg", "Of the terrain's middle."),
    PARAM(RegionKeys, longitude_deg, PARAM_DOUBLE, "0", -360, 360, "deg",
          "Of the terrain's middle."),
    {0}};

/* A patch has square cells, so oblong ones are resampled from it. */
static void level_fill(const Planet *planet, Basis middle, Terrain *terrain) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    const Grid grid = terrain->grid;
    const double width_m = grid.width * (double)grid.cell_x_m;
    const double height_m = grid.height * (double)grid.cell_y_m;
    const double cell_m = maxd(width_m, height_m) / maxi(grid.width, grid.height);
    const Grid square = {.width = maxi((int)(width_m / cell_m + 0.5), 1),
                         .height = maxi((int)(height_m / cell_m + 0.5), 1)};
    const Harvest harvest = {.shape[SHAPE_HEIGHT] = DEVICE_NEW(device, float, grid_cells(square))};
    planet_sample(planet, layout_of_patch(middle, cell_m, square.width, square.height), &harvest);
    field_resample(device, terrain->fields[FIELD_HEIGHT], grid, harvest.shape[SHAPE_HEIGHT],
                   square);
    terrain->grid.sea = planet->sea;
    device_release(device, mark);
}

static void run_levels(const Pass *passes, int count) {
    const RegionKeys *keys = passes->params;
    Planet planet;
    planet_begin(&planet, passes->device, &keys->cutout->preset, &keys->cutout->body);
    device_step(passes->device, SAMPLING_STEP);
    for (int l = 0; l < count; l++) {
        level_fill(&planet, basis_at(keys->latitude_deg, keys->longitude_deg), passes[l].terrain);
    }
    planet_end(&planet);
}

static const LayerType PLANET_LAYER = {
    .name = "planet",
    .help =
        "The ground and the sea of a planet about one place, with north up; --region makes one.",
    .example = "{ 'type': 'planet', 'preset': 'mars', 'latitude_deg': 18, 'longitude_deg': -134 }",
    .params = PARAMS,
    .params_bytes = sizeof(RegionKeys),
    .generates = true,
    .run_levels = run_levels};

const Catalog *region_catalog(void) {
    static const LayerType *layers[MAX_LAYERS];
    static Catalog catalog;
    const LayerType **next = layers;
    for (const LayerType *const *type = TERRAIN_CATALOG.layers; *type && !catalog.layers; type++) {
        *next++ = *type;
        if (strcmp((*type)->name, "import") == 0) {
            *next++ = &PLANET_LAYER;
        }
    }
    catalog = TERRAIN_CATALOG;
    catalog.layers = layers;
    return &catalog;
}

static bool extent_check(const Preset *preset, const Body *body, Error *error) {
    const double extent_m = maxd(preset->settings.extent_m[0], preset->settings.extent_m[1]);
    return extent_m <= 2 * body->radius_m ||
           FAIL_INPUT(error,
                      "a region %.9g m wide is too curved to be a terrain; on this planet it may "
                      "be %.9g m, and gen maps all of it",
                      extent_m, 2 * body->radius_m);
}

static bool place_settle(Preset *preset, const RegionKeys *keys, Cutout *cutout, Error *error) {
    const double *extent_m = preset->settings.extent_m;
    Georeference place = {.x = {.origin = -0.5 * extent_m[0], .per_column = preset->cell_x_m},
                          .y = {.origin = 0.5 * extent_m[1], .per_row = -preset->cell_y_m}};
    char *sphere = body_wkt(&cutout->body);
    char *wkt = text_new("PROJCS[\"Planet_Region\",%s,PROJECTION[\"Stereographic\"],"
                         "PARAMETER[\"False_Easting\",0.0],PARAMETER[\"False_Northing\",0.0],"
                         "PARAMETER[\"Central_Meridian\",%.17g],PARAMETER[\"Scale_Factor\",1.0],"
                         "PARAMETER[\"Latitude_Of_Origin\",%.17g],UNIT[\"Meter\",1.0]]",
                         sphere, keys->longitude_deg, keys->latitude_deg);
    georeference_set_system(&place, (CoordinateSystem){.wkt = wkt, .wkt_length = strlen(wkt)},
                            false);
    free(wkt);
    free(sphere);
    cutout->place = (Raster){.width = preset->width, .height = preset->height};
    preset->place = &cutout->place;
    return georeference_attach(&cutout->place, &place, error);
}

bool regions_resolve(Preset *preset, SizeRequest size, Cutout **cutouts, Error *error) {
    bool fine = preset_resolve(preset, region_catalog(), size, error);
    for (const Layer *layer = preset->layers; fine && layer < preset->layers + preset->layer_count;
         layer++) {
        if (layer->kind != &PLANET_LAYER || !layer->counts) {
            continue;
        }
        RegionKeys *keys = layer->params;
        Cutout *cutout = *cutouts = memory_new(1, sizeof *cutout);
        cutouts = &cutout->next;
        keys->cutout = cutout;
        fine = planet_nested_read(preset, layer, planet_preset_resolve, &cutout->preset,
                                  &cutout->body, error) &&
               extent_check(preset, &cutout->body, error) &&
               (preset->place || place_settle(preset, keys, cutout, error));
    }
    return fine;
}

void cutouts_free(Cutout *cutouts) {
    while (cutouts) {
        Cutout *next = cutouts->next;
        preset_free(&cutouts->preset);
        raster_free(&cutouts->place);
        free(cutouts);
        cutouts = next;
    }
}
