/* Evaluates masks, and holds the sources that belong to the stack itself. */
#include "base/array.h"
#include "grid/field.h"
#include "stack/mask_tree.h"

static const float UNBOUNDED = 1e30f;

const Param MASK_PARAMS[] = {
    PARAM(Mask, from, PARAM_FLOAT, NULL, -1e30, 1e30, "", "The lowest value in the mask."),
    PARAM(Mask, to, PARAM_FLOAT, NULL, -1e30, 1e30, "", "The highest value in the mask."),
    PARAM(Mask, fade, PARAM_FLOAT, "0", 0, 1e30, "",
          "How far outside that range the mask takes to reach nothing."),
    PARAM(Mask, invert, PARAM_BOOL, "false", 0, 0, "", "Swaps inside and outside."),
    PARAM(Mask, strength, PARAM_FLOAT, "1", 0, 1, "", "Multiplies the result."),
    {0},
};

static void map_compute(const SourceRequest *request) {
    const MapType *type = ((const Mask *)request->params)->map_type;
    type->compute(&(MapRequest){.device = request->device,
                                .type = type,
                                .terrain = request->terrain,
                                .planes = {request->values}});
}

static void image_compute(const SourceRequest *request) {
    const Raster *picture = &((const Mask *)request->params)->picture;
    const Grid grid = request->terrain->grid;
    const Grid own = {.width = picture->width, .height = picture->height, .edges = grid.edges};
    float *shares = DEVICE_NEW(request->device, float, grid_cells(own));
    device_upload(request->device, shares, picture->channels[0].samples,
                  sizeof(float) * raster_cell_count(picture));
    field_resample(request->device, request->values, grid, shares, own);
}

static void layer_compute(const SourceRequest *request) {
    const Terrain *terrain = request->terrain;
    const float *plane = terrain_snapshot(terrain, ((const Mask *)request->params)->snapshot);
    field_resample(request->device, request->values, terrain->grid, plane, terrain->snapshots.grid);
}

static void parts_compute(const SourceRequest *request) {
    Device *device = request->device;
    const Mask *mask = request->params;
    const bool any = mask->source == &ANY_SOURCE;
    const int cells = grid_cells(request->terrain->grid);
    if (mask->part_count == 0) {
        field_fill(device, request->values, any ? 0 : 1, cells);
        return;
    }
    mask_evaluate(device, mask->parts[0], request->terrain, request->values);
    float *part = mask->part_count > 1 ? DEVICE_NEW(device, float, cells) : NULL;
    for (int i = 1; i < mask->part_count; i++) {
        mask_evaluate(device, mask->parts[i], request->terrain, part);
        RUN_LIST(device, mask_join, cells, .weights = request->values, .part = part, .any = any);
    }
}

static const char *const SNAPSHOT_WORDS[] = {"height", "change", NULL};

static const Param MAP_PARAMS[] = {
    PARAM(Mask, map, PARAM_TEXT, NULL, 0, 0, "", "Any map of one channel.", .required = true), {0}};

static const Param IMAGE_PARAMS[] = {
    PARAM(Mask, image, PARAM_TEXT, NULL, 0, 0, "",
          "A picture or a height file, relative to the preset.", .required = true),
    PARAM(Mask, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that its weights had; another earns a warning."),
    {0}};

static const Param SNAPSHOT_PARAMS[] = {
    PARAM(Mask, layer, PARAM_TEXT, NULL, 0, 0, "", "The id of an earlier layer.", .required = true),
    PARAM(Mask, of, PARAM_CHOICE, "\"height\"", 0, 0, "",
          "The height that it left, or how far it raised the ground.", .choices = SNAPSHOT_WORDS),
    {0}};

static const Param NAMED_PARAMS[] = {PARAM(Mask, mask, PARAM_MASK, NULL, 0, 0, "",
                                           "Usually a name from the preset's masks.",
                                           .required = true),
                                     {0}};

static const Param ANY_PARAMS[] = {
    PARAM(Mask, any, PARAM_LIST, NULL, 0, 0, "", "The masks to unite.", .required = true), {0}};

static const Param ALL_PARAMS[] = {
    PARAM(Mask, all, PARAM_LIST, NULL, 0, 0, "", "The masks to multiply.", .required = true), {0}};

static const MaskSource MAP_SOURCE = {
    .name = "map",
    .help = "A data map of the state before the layer, in its own unit.",
    .example = "{ 'map': 'slope', 'from': 10, 'to': 45, 'fade': 5 }",
    .params = MAP_PARAMS,
    .compute = map_compute};

static const MaskSource IMAGE_SOURCE = {
    .name = "image",
    .help = "A file stretched over the terrain: 0 in black, 1 in white.",
    .example = "{ 'image': 'paint.png' }",
    .params = IMAGE_PARAMS,
    .compute = image_compute};

static const MaskSource LAYER_SOURCE = {
    .name = "layer",
    .help = "An earlier layer's height or change, in metres.",
    .example = "{ 'layer': 'valleys', 'of': 'change', 'to': -20, 'fade': 10 }",
    .params = SNAPSHOT_PARAMS,
    .compute = layer_compute};

static const MaskSource NAMED_SOURCE = {.name = "mask",
                                        .help =
                                            "Another mask, to invert, weaken or take a range of.",
                                        .example = "{ 'mask': 'cliffs', 'invert': true }",
                                        .params = NAMED_PARAMS,
                                        .compute = parts_compute};

const MaskSource ANY_SOURCE = {.name = "any",
                               .help = "Where any of several masks holds.",
                               .example =
                                   "{ 'any': ['cliffs', { 'map': 'height', 'from': 2000 }] }",
                               .params = ANY_PARAMS,
                               .compute = parts_compute};

const MaskSource ALL_SOURCE = {.name = "all",
                               .help = "Where all of several masks hold, as for a plain list.",
                               .example = "{ 'all': ['cliffs', 'north'], 'invert': true }",
                               .params = ALL_PARAMS,
                               .compute = parts_compute};

const MaskSource *mask_source_at(const Catalog *catalog, int index) {
    static const MaskSource *const own[] = {&MAP_SOURCE,   &IMAGE_SOURCE, &LAYER_SOURCE,
                                            &NAMED_SOURCE, &ANY_SOURCE,   &ALL_SOURCE};
    return index < COUNT_OF(own) ? own[index] : catalog->sources[index - COUNT_OF(own)];
}

void mask_evaluate(Device *device, const Mask *mask, const Terrain *terrain, float *weights) {
    const int mark = device_mark(device);
    mask->source->compute(&(SourceRequest){.device = device,
                                           .terrain = terrain,
                                           .params = mask->params ? mask->params : mask,
                                           .seed = mask->seed,
                                           .values = weights});
    device_release(device, mark);
    const int cells = grid_cells(terrain->grid);
    if (!isnan(mask->from) || !isnan(mask->to)) {
        RUN_LIST(device, mask_narrow, cells, .weights = weights,
                 .from = isnan(mask->from) ? -UNBOUNDED : mask->from,
                 .to = isnan(mask->to) ? UNBOUNDED : mask->to, .fade = mask->fade);
    }
    RUN_LIST(device, mask_finish, cells, .weights = weights,
             .outside = mask->invert ? mask->strength : 0,
             .rise = mask->invert ? -mask->strength : mask->strength);
}

const MapType *mask_history_map(const Mask *mask) {
    return mask->history_map;
}

bool mask_misses_layer(const Mask *mask) {
    return mask->misses_layer;
}
