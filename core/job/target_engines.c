/* Unreal, Unity, Godot and Blender: the sizes that each takes, and the numbers that it asks for. */
#include "job/target.h"

#include "base/array.h"
#include "base/memory.h"
#include "terrain/maps/weights.h"

enum { CM_PER_M = 100, LEVELS = 65536 };

#define ENGINE_MAPS ",height,normal,color,weights,"

/* A size may be given up for a legal one this much smaller, as 1024 is for 1009. */
static const double LEAST_KEPT = 0.95;

static bool suffices(int legal, int wanted) {
    return legal >= LEAST_KEPT * wanted;
}

static void triple_add(cJSON *object, const char *key, double x, double y, double z) {
    cJSON_AddItemToObject(object, key, cJSON_CreateDoubleArray((const double[]){x, y, z}, 3));
}

/* All but the weights, whose names it lists. */
static bool surface_write(Baking *heights, cJSON *facts, Error *error) {
    const Range range = target_range(heights, NULL);
    if (format_takes_range(heights->write.format)) {
        heights->write.range = range;
    }
    const Baking pictures = target_pictures(heights, 0);
    const bool written = baking_write_map(heights, map_named("height"), error) &&
                         baking_write_map(&pictures, map_named("normal"), error) &&
                         baking_write_map(&pictures, map_named("color"), error);
    heights->write.range = range;
    const WeightNames materials = weights_names(&heights->job->world->colors);
    cJSON_AddItemToObject(facts, "layers",
                          cJSON_CreateStringArray(materials.names, materials.count));
    cJSON_AddStringToObject(facts, "normal_green", heights->green_down ? "down" : "up");
    return written;
}

static bool layers_write(Baking *heights, cJSON *facts, Error *error) {
    const Baking weights = target_pictures(heights, 8);
    return surface_write(heights, facts, error) &&
           baking_write_map(&weights, map_named("weights"), error);
}

/* Unreal. A side is components × sections × quads + 1. */

typedef struct {
    int quads, sections;
} Component;

enum { MOST_COMPONENTS = 32 };

static const Component COMPONENTS[] = {{63, 2}, {127, 2}, {63, 1}, {127, 1}};
static const int RECOMMENDED_SIDES[] = {127, 253, 505, 1009, 2017, 4033, 8129};
/* One size is given up for another only if that has a shape this much truer. */
static const double LEAST_SHAPE_GAIN = 0.01;

static int quads_of(Component component) {
    return component.quads * component.sections;
}

static const Component *component_fitting(int width, int height) {
    for (const Component *c = COMPONENTS; c < COMPONENTS + COUNT_OF(COMPONENTS); c++) {
        if (mini(width, height) > 1 && (width - 1) % quads_of(*c) == 0 &&
            (height - 1) % quads_of(*c) == 0 &&
            maxi(width, height) - 1 <= MOST_COMPONENTS * quads_of(*c)) {
            return c;
        }
    }
    return NULL;
}

/* How many times wider or narrower the one shape is than the other, less 1. */
static double shape_error(const int sides[2], const int wanted[2]) {
    const double ratio = (double)sides[0] * wanted[1] / ((double)sides[1] * wanted[0]);
    return maxd(ratio, 1 / ratio) - 1;
}

/* The shorter side is the nearest whole number of components. */
static void sides_scale(int sides[2], const int wanted[2], int longer, int quads) {
    for (int i = 0; i < 2; i++) {
        const double components =
            (double)wanted[i] / maxi(wanted[0], wanted[1]) * (longer - 1) / quads;
        sides[i] = maxi((int)(components + 0.5), 1) * quads + 1;
    }
}

/* Tries every legal size that suffices and is no longer than `sides`, the shortest first. */
static void shape_mend(int sides[2], const int wanted[2]) {
    const int longest = maxi(sides[0], sides[1]);
    for (int longer = (int)ceil(LEAST_KEPT * maxi(wanted[0], wanted[1])); longer <= longest;
         longer++) {
        for (const Component *c = COMPONENTS; c < COMPONENTS + COUNT_OF(COMPONENTS); c++) {
            int other[2];
            sides_scale(other, wanted, longer, quads_of(*c));
            if (maxi(other[0], other[1]) == longer && component_fitting(other[0], other[1]) &&
                shape_error(other, wanted) < shape_error(sides, wanted) - LEAST_SHAPE_GAIN) {
                sides[0] = other[0];
                sides[1] = other[1];
            }
        }
    }
}

static void unreal_legalise(int sides[2], int across) {
    (void)across;
    if (component_fitting(sides[0], sides[1])) {
        return;
    }
    const int longer = maxi(sides[0], sides[1]);
    const int *legal = RECOMMENDED_SIDES;
    while (!suffices(*legal, longer) &&
           legal + 1 < RECOMMENDED_SIDES + COUNT_OF(RECOMMENDED_SIDES)) {
        legal++;
    }
    const int wanted[] = {sides[0], sides[1]};
    sides_scale(sides, wanted, *legal, quads_of(*component_fitting(*legal, *legal)));
    shape_mend(sides, wanted);
}

/* A level v lies at (v - 32768) / 128 × the Z scale + the Z location, in centimetres. */
static char *unreal_describe(const Landscape *land, cJSON *facts) {
    const Component *component = component_fitting(land->width, land->height);
    const double scale_z = CM_PER_M * (land->range_m.high - land->range_m.low) * 128 / (LEVELS - 1);
    const double location_z = CM_PER_M * land->range_m.low + 256 * scale_z;
    const int across = (land->width - 1) / quads_of(*component);
    const int down = (land->height - 1) / quads_of(*component);
    triple_add(facts, "scale", CM_PER_M * land->cell_x_m, CM_PER_M * land->cell_y_m, scale_z);
    triple_add(facts, "location_cm", 0, 0, location_z);
    cJSON_AddNumberToObject(facts, "section_quads", component->quads);
    cJSON_AddNumberToObject(facts, "sections_per_component", component->sections);
    json_put(facts, "components", json_new_pair(across, down));
    return text_new("Unreal: import %s, %d x %d, with Scale X %.8g, Y %.8g, Z %.8g and Location Z "
                    "%.8g; sections of %dx%d quads, %dx%d sections a component, %d x %d components",
                    land->heights, land->width, land->height, CM_PER_M * land->cell_x_m,
                    CM_PER_M * land->cell_y_m, scale_z, location_z, component->quads,
                    component->quads, component->sections, component->sections, across, down);
}

const BakeTarget UNREAL_TARGET = {.name = "unreal",
                                  .formats = {"png", "r16"},
                                  .green_down = true,
                                  .is_square = true,
                                  .legalise = unreal_legalise,
                                  .describe = unreal_describe,
                                  .write = layers_write,
                                  .maps = ENGINE_MAPS};

/* Unity. A terrain is a square of 2^n + 1 samples. */

enum { UNITY_LEAST_QUADS = 32, UNITY_MOST_QUADS = 4096 };

static void unity_legalise(int sides[2], int across) {
    (void)across;
    int quads = UNITY_LEAST_QUADS;
    while (quads < UNITY_MOST_QUADS && !suffices(quads + 1, maxi(sides[0], sides[1]))) {
        quads *= 2;
    }
    sides[0] = sides[1] = quads + 1;
}

/* It divides a level by 65536, not by the highest one. */
static char *unity_describe(const Landscape *land, cJSON *facts) {
    const double width_m = (land->width - 1) * land->cell_x_m;
    const double length_m = (land->height - 1) * land->cell_y_m;
    const double height_m = (land->range_m.high - land->range_m.low) * LEVELS / (LEVELS - 1);
    triple_add(facts, "terrain_size_m", width_m, height_m, length_m);
    triple_add(facts, "position_m", 0, land->range_m.low, 0);
    cJSON_AddStringToObject(facts, "byte_order", "Windows");
    cJSON_AddFalseToObject(facts, "flip_vertically");
    return text_new(
        "Unity: Import Raw %s with Depth 16, Resolution %d, Byte Order Windows, no flip, "
        "Terrain Size X %.8g, Y %.8g, Z %.8g; then set Position Y to %.8g",
        land->heights, land->width, width_m, height_m, length_m, land->range_m.low);
}

static bool unity_write(Baking *heights, cJSON *facts, Error *error) {
    const Baking splats = target_pictures(heights, 8);
    return surface_write(heights, facts, error) && baking_write_splats(&splats, error);
}

const BakeTarget UNITY_TARGET = {.name = "unity",
                                 .formats = {"raw", "r16"},
                                 .south_first = true,
                                 .tiles_share = true,
                                 .is_square = true,
                                 .legalise = unity_legalise,
                                 .describe = unity_describe,
                                 .write = unity_write,
                                 .maps = ENGINE_MAPS};

/* Godot's Terrain3D. It holds whole regions, up to 16 of them each way from the origin. */

enum { LEAST_REGION = 256, MOST_REGIONS = 16 };

static int region_for(int side) {
    int region = LEAST_REGION;
    while (!suffices(MOST_REGIONS * region, side)) {
        region *= 2;
    }
    return region;
}

static void godot_legalise(int sides[2], int across) {
    const int longer = maxi(sides[0], sides[1]);
    for (int region = region_for(longer * across);; region *= 2) {
        const int regions = (longer + region - 1) / region;
        const int legal =
            (suffices((regions - 1) * region, longer) ? regions - 1 : regions) * region;
        if (legal * across <= MOST_REGIONS * region || legal == region) {
            for (int i = 0; i < 2; i++) {
                sides[i] =
                    maxi((int)((double)sides[i] / longer * legal / region + 0.5), 1) * region;
            }
            return;
        }
    }
}

static char *godot_describe(const Landscape *land, cJSON *facts) {
    const int side = maxi(land->width * maxi(land->tiling.columns, 1),
                          land->height * maxi(land->tiling.rows, 1));
    int region = LEAST_REGION;
    while (MOST_REGIONS * region < side) {
        region *= 2;
    }
    cJSON_AddNumberToObject(facts, "vertex_spacing", land->cell_x_m);
    cJSON_AddNumberToObject(facts, "region_size", region);
    return text_new(
        "Godot: in Terrain3D set Region Size %d and Vertex Spacing %.8g, then import %s, "
        "%d x %d, and its colour map at position 0, 0 with Import Scale 1 and Height Offset 0",
        region, land->cell_x_m, land->heights, land->width, land->height);
}

const BakeTarget GODOT_TARGET = {.name = "godot",
                                 .formats = {"exr"},
                                 .as_rgb = true,
                                 .tiles_abut = true,
                                 .needs_square_cells = true,
                                 .legalise = godot_legalise,
                                 .describe = godot_describe,
                                 .write = layers_write,
                                 .maps = ENGINE_MAPS};

/* Blender takes any size, and a script builds the scene. */

static const struct {
    const char *name, *text;
} BLENDER_SCRIPT[] = {
#include "blender_import.inc"
};

static char *blender_describe(const Landscape *land, cJSON *facts) {
    (void)facts;
    return text_new(
        "Blender: run `blender --python import.py`, or displace a %d x %d grid of %.8g x "
        "%.8g m by %s as Non-Color, with Midlevel 0 and Strength 1",
        land->width, land->height, (land->width - 1) * land->cell_x_m,
        (land->height - 1) * land->cell_y_m, land->heights);
}

static bool blender_write(Baking *heights, cJSON *facts, Error *error) {
    return layers_write(heights, facts, error) &&
           baking_write_text(heights, "import", "py", text_new("%s", BLENDER_SCRIPT->text), error);
}

const BakeTarget BLENDER_TARGET = {.name = "blender",
                                   .formats = {"exr"},
                                   .describe = blender_describe,
                                   .write = blender_write,
                                   .maps = ENGINE_MAPS};
