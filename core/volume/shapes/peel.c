/* The layer `planet`: a planet's preset, sampled once and scaled. */
#include "planet/maps.h"
#include "planet/nested.h"
#include "volume/sculptor.h"

typedef struct {
    Stuff stuff;
    cJSON *preset;
    float center_m[3], radius_m, exaggeration;
    int samples;
} PlanetKeys;

typedef struct {
    Preset preset;
    Body body;
} Source;

static const Param PARAMS[] = {
    STUFF_PARAMS,
    PARAM(PlanetKeys, preset, PARAM_PRESET, "\"luna\"", 0, 0, "",
          "A planet's preset: a name, a path or the object itself. With no seed it has the "
          "volume's."),
    PARAM(PlanetKeys, center_m, PARAM_TRIPLE, "[0, 0, 0]", -1e9, 1e9, "m", "Its middle."),
    PARAM(PlanetKeys, radius_m, PARAM_FLOAT, NULL, 1e-4, 1e9, "m",
          "At height 0. Default: the planet's own."),
    PARAM(PlanetKeys, exaggeration, PARAM_FLOAT, "1", 0, 1000, "",
          "Of its heights, beside its radius. None may pass half of the radius."),
    PARAM(PlanetKeys, samples, PARAM_INT, "256", 4, 1024, "",
          "Along each side of the cube that it is mapped on."),
    {0}};

/* Its bounds are needed before its heights are known, which are cut off at so many reliefs. */
static const float MOST_RELIEFS = 2.5f;

static bool load(ShapeLayer *shape, Preset *preset, Error *error) {
    Source *source = shape->state;
    const size_t side = (size_t)((const PlanetKeys *)shape->params)->samples;
    shape->bulk_words = side * side * CUBE_FACES * PEEL_PLANES;
    return planet_nested_read(preset, shape->layer, planet_resolve, &source->preset, &source->body,
                              error);
}

static void unload(ShapeLayer *shape) {
    preset_free(&((Source *)shape->state)->preset);
}

static float radius_of(const ShapeLayer *shape) {
    return given_or(((const PlanetKeys *)shape->params)->radius_m,
                    (float)((const Source *)shape->state)->body.radius_m);
}

/* From the planet's metres of height to the volume's. */
static float scale_of(const ShapeLayer *shape) {
    return ((const PlanetKeys *)shape->params)->exaggeration * radius_of(shape) /
           (float)((const Source *)shape->state)->body.radius_m;
}

static float highest_of(const ShapeLayer *shape) {
    return minf(MOST_RELIEFS * ((const Source *)shape->state)->body.relief_m * scale_of(shape),
                0.5f * radius_of(shape));
}

static Cuboid own_bounds(const ShapeLayer *shape) {
    return cuboid_around(vec3_from(((const PlanetKeys *)shape->params)->center_m),
                         vec3_all(radius_of(shape) + highest_of(shape)));
}

static Cuboid bounds(const ShapeLayer *shape, Cuboid before) {
    Piece piece = piece_of(&((const PlanetKeys *)shape->params)->stuff);
    piece.bounds = own_bounds(shape);
    return piece_bounds_after(&piece, before);
}

/* Fills the planes with the ground's height, the water's depth and the colour. */
static void planes_sample(Device *device, const Source *source, int side, float *planes) {
    const int mark = device_mark(device);
    const int count = CUBE_FACES * side * side;
    Panel panels[CUBE_FACES];
    for (int face = 0; face < CUBE_FACES; face++) {
        panels[face] = (Panel){-1, -1, side - 1, face};
    }
    Panel *placed = DEVICE_NEW(device, Panel, CUBE_FACES);
    device_upload(device, placed, panels, sizeof panels);
    float *drawn = DEVICE_NEW(device, float, PEEL_PLANES *count);
    float *plane[PEEL_PLANES];
    for (int p = 0; p < PEEL_PLANES; p++) {
        plane[p] = drawn + (size_t)p * (size_t)count;
    }
    const MapChart charts[] = {{.map = planet_map("height"), .planes = {plane[PEEL_HEIGHT]}},
                               {.map = planet_map("water"), .planes = {plane[PEEL_WATER]}},
                               {.map = planet_map("color"),
                                .planes = {plane[PEEL_RED], plane[PEEL_GREEN], plane[PEEL_BLUE]}}};
    Planet planet;
    planet_begin(&planet, device, &source->preset, &source->body);
    charts_draw(&planet, charts, 3,
                (Layout){.kind = LAYOUT_PANELS,
                         .width = side + 2,
                         .height = CUBE_FACES * (side + 2),
                         .panels = placed},
                1);
    planet_end(&planet);
    device_download(device, planes, drawn, PEEL_PLANES * (size_t)count * sizeof *planes);
    device_release(device, mark);
}

/* The steepest between samples, for each radius. Near a corner of the cube they lie closer. */
static float heights_slope(const float *heights_m, int side) {
    const float cell = 2 / (float)(side - 1);
    float most = 0;
    for (int i = 0; i < CUBE_FACES * side * side; i++) {
        const int x = i % side;
        const int y = i / side % side;
        const float u = (float)x * cell - 1;
        const float v = (float)y * cell - 1;
        for (int k = 0; k < 4; k++) {
            const int dx = k & 1 ? 1 : -1;
            const int dy = k & 2 ? 1 : -1;
            if (x + dx >= 0 && x + dx < side && y + dy >= 0 && y + dy < side) {
                const float by_u = (heights_m[i + dx] - heights_m[i]) / (cell * (float)dx);
                const float by_v = (heights_m[i + dy * side] - heights_m[i]) / (cell * (float)dy);
                most = maxf(most, vec3_length(vec3(by_u, by_v, u * by_u + v * by_v)) *
                                      vec3_length(vec3(u, v, 1)));
            }
        }
    }
    return most;
}

static void add(const ShapeLayer *shape, Sculptor *sculptor) {
    const PlanetKeys *keys = shape->params;
    const int count = CUBE_FACES * keys->samples * keys->samples;
    const float radius_m = radius_of(shape);
    Piece piece = piece_of(&keys->stuff);
    piece.form = FORM_PLANET;
    piece.bounds = own_bounds(shape);
    piece.seed = shape->seed;
    piece.center_m = vec3_from(keys->center_m);
    piece.size_m = vec3_all(radius_m);
    piece.data = sculptor_store(sculptor, &(Peel){keys->samples}, sizeof(Peel));
    const int place = sculptor_reserve(sculptor, PEEL_PLANES * count);
    float *heights_m = sculptor->pool + place;
    float *water = heights_m + count;
    planes_sample(sculptor->device, shape->state, keys->samples, heights_m);
    float furthest_m = 0;
    for (int i = 0; i < count; i++) {
        heights_m[i] = clampf((heights_m[i] + water[i]) * scale_of(shape), -highest_of(shape),
                              highest_of(shape));
        furthest_m = maxf(furthest_m, fabsf(heights_m[i]));
        water[i] = water[i] > 0 && water[i + 3 * count] < 0.4f ? 1.0f : 0; /* its blue tells ice */
    }
    const float whole_m = PEEL_WHOLE * radius_m;
    sculptor->steepness =
        maxf(sculptor->steepness,
             length2(1 + furthest_m / whole_m, heights_slope(heights_m, keys->samples) / whole_m));
    sculptor_add(sculptor, piece);
}

const ShapeType PLANET_SHAPE = {
    .type = {.name = "planet",
             .help = "A planet's preset at any size, with its heights, its colours and its sea.",
             .example =
                 "{ 'type': 'planet', 'preset': 'mars', 'radius_m': 1000, 'exaggeration': 10 }",
             .params = PARAMS,
             .params_bytes = sizeof(PlanetKeys)},
    .state_bytes = sizeof(Source),
    .load = load,
    .unload = unload,
    .bounds = bounds,
    .add = add};
