/* The style map:NAME: any of a terrain's or a planet's maps, on its ground and with a legend. */
#include "base/array.h"
#include "grid/field.h"
#include "grid/reduce.h"
#include "planet/maps.h"
#include "render/styles/drape_kernel.h"
#include "render/styles/lamps.h"
#include "terrain/catalog.h"
#include "terrain/maps/relief_inks.h"
#include "terrain/maps/weights.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* This share of the values may lie past each end of a scale. */
static const float OUTLYING = 0.02f;

typedef struct MapLook MapLook;

struct MapLook {
    const char *name, *title, *unit;
    ScaleName scale;
    /* Fills the chart's planes, and the legend unless that is settled. */
    void (*make)(const DrapeRequest *request, const MapLook *look, Drape *drape);
    Axis (*range)(const DrapeRequest *request, const float *plane, Census census);
};

static Axis range_whole(const DrapeRequest *request, const float *plane, Census census) {
    (void)request, (void)plane;
    return axis_around(census_at(census, 0.001f), census_at(census, 0.999f), false);
}

static Axis range_shares(const DrapeRequest *request, const float *plane, Census census) {
    (void)request, (void)plane;
    return axis_around(minf(census_at(census, OUTLYING), 0.9f), 1, false);
}

/* Most cells may have none, and a lattice may miss those that have. */
static Axis range_amounts(const DrapeRequest *request, const float *plane, Census census) {
    while (census.count > 0 && census.values[0] <= 0) {
        census.values++;
        census.count--;
    }
    const Extremes all = field_extremes(request->device, plane, grid_cells(request->terrain->grid));
    return axis_around(0, census.count ? census_at(census, 1 - OUTLYING) : maxf(all.high, 0),
                       false);
}

static Axis range_signed(const DrapeRequest *request, const float *plane, Census census) {
    (void)request, (void)plane;
    const float most = 0.5f * (census_at(census, 1 - OUTLYING) - census_at(census, OUTLYING));
    const float end = axis_around(0, maxf(most, 0), false).high;
    return (Axis){-end, end, false};
}

/* Rivers are few, and are what such a map is for. */
static Axis range_decades(const DrapeRequest *request, const float *plane, Census census) {
    (void)request, (void)plane;
    const float low = maxf(census_at(census, 0.4f), 1e-6f);
    return axis_around(low, maxf(census_at(census, 0.995f), low), true);
}

static Axis range_compass(const DrapeRequest *request, const float *plane, Census census) {
    (void)request, (void)plane, (void)census;
    return (Axis){0, 360, false};
}

/* An end that the user gave past the other one pushes that along. */
static Axis range_wished(Axis axis, const SceneStyle *keys) {
    const float span = axis.high - axis.low;
    const float ratio = axis.is_logarithmic ? axis.high / axis.low : 1;
    const float least = axis.is_logarithmic ? 1 : -INFINITY;
    axis.low = isnan(keys->map_min) ? axis.low : maxf(keys->map_min, least);
    axis.high = isnan(keys->map_max) ? axis.high : maxf(keys->map_max, least);
    if (axis.low >= axis.high && isnan(keys->map_max)) {
        axis.high = axis.is_logarithmic ? axis.low * ratio : axis.low + maxf(span, fabsf(axis.low));
    } else if (axis.low >= axis.high) {
        axis.low =
            axis.is_logarithmic ? axis.high / ratio : axis.high - maxf(span, fabsf(axis.high));
    }
    return axis;
}

static const MapType *type_of(const DrapeRequest *request) {
    Error never;
    return request->planet ? planet_map(request->map)
                           : catalog_map(&TERRAIN_CATALOG, request->map, &never);
}

static MapRequest planes_make(const DrapeRequest *request, int count, Chart *chart) {
    MapRequest map = {.device = request->device,
                      .type = type_of(request),
                      .terrain = request->terrain,
                      .colors = request->colors};
    for (int k = 0; k < count; k++) {
        map.planes[k] = DEVICE_NEW(request->device, float, grid_cells(chart->grid));
        chart->planes[k] = map.planes[k];
    }
    const int mark = device_mark(request->device);
    if (request->planet && count == 1) {
        charts_draw(request->planet, &(MapChart){map.type, .planes = {map.planes[0]}}, 1,
                    request->survey, 0);
    } else if (map.type->compute) {
        map.type->compute(&map);
    }
    device_release(request->device, mark);
    return map;
}

static void values_make(const DrapeRequest *request, const MapLook *look, Drape *drape) {
    const float *plane = drape->values = planes_make(request, 1, &drape->chart).planes[0];
    Legend *legend = &drape->legend;
    if (!drape->is_settled) {
        const Census census = census_take(request->device, &drape->chart, plane);
        legend->axis = drape->own_axis = look->range(request, plane, census);
        free(census.values);
        legend->scale = color_scale_named(look->scale);
        legend->has_scale = true;
    }
    drape->dye.kind = DYE_SCALE;
    drape->dye.scale = legend->scale;
}

static void bearings_make(const DrapeRequest *request, const MapLook *look, Drape *drape) {
    static const Tick POINTS[] = {{0, "N"}, {90, "E"}, {180, "S"}, {270, "W"}, {360, "N"}};
    memcpy(drape->legend.ticks, POINTS, sizeof POINTS);
    drape->legend.tick_count = COUNT_OF(POINTS);
    drape->is_cyclic = true;
    values_make(request, look, drape);
}

static void colors_make(const DrapeRequest *request, const MapLook *look, Drape *drape) {
    (void)look;
    planes_make(request, CHART_PLANES, &drape->chart);
    drape->dye.kind = DYE_LINEAR;
}

/* The map chooses the heights of its tints, so the legend gives only their order. */
static void relief_make(const DrapeRequest *request, const MapLook *look, Drape *drape) {
    colors_make(request, look, drape);
    if (drape->is_settled) {
        return;
    }
    Legend *legend = &drape->legend;
    legend_add_swatch(legend, "lowland", relief_tint(0));
    legend_add_swatch(legend, "upland", relief_tint(0.5f));
    legend_add_swatch(legend, "summits", relief_tint(1));
    if ((request->planet ? request->planet->sea : request->terrain->grid.sea).present) {
        legend_add_swatch(legend, "rivers", RELIEF_RIVER);
        legend_add_swatch(legend, "shallows", relief_water(0));
        legend_add_swatch(legend, "deep sea", relief_water(1));
    }
}

/* They look as they do in a PNG. */
static void normals_make(const DrapeRequest *request, const MapLook *look, Drape *drape) {
    (void)look;
    static const Swatch FACES[] = {{"north", {0.5f, 0.85f, 0.85f}},
                                   {"east", {0.85f, 0.5f, 0.85f}},
                                   {"level", {0.5f, 0.5f, 1}},
                                   {"south", {0.5f, 0.15f, 0.85f}},
                                   {"west", {0.15f, 0.5f, 0.85f}}};
    const MapRequest map = planes_make(request, CHART_PLANES, &drape->chart);
    drape->dye.kind = DYE_ENCODED;
    for (int k = 0; k < CHART_PLANES && !request->planet; k++) {
        RUN_LIST(request->device, drape_decode, grid_cells(drape->chart.grid),
                 .plane = map.planes[k]);
    }
    for (int k = 0; k < COUNT_OF(FACES) && !drape->is_settled; k++) {
        legend_add_swatch(&drape->legend, FACES[k].label, FACES[k].color);
    }
}

static Vec3 material_color(const char *name, int index) {
    static const struct {
        const char *name;
        uint32_t hex;
    } USUAL[] = {{"rock", 0x77698a}, {"scree", 0xd9b382}, {"grass", 0xa9cc6b}, {"forest", 0x2c7a5a},
                 {"snow", 0xf7f9fc}, {"water", 0x3d8fd9}, {"ice", 0xf7f9fc},   {"sand", 0xecd79a},
                 {"soil", 0xb08a66}, {"tundra", 0x9fb0a2}};
    for (int k = 0; k < COUNT_OF(USUAL); k++) {
        if (strcmp(name, USUAL[k].name) == 0) {
            return color_of_hex(USUAL[k].hex);
        }
    }
    return color_of_class(index);
}

static void planet_materials_name(Drape *drape) {
    drape->dye.kind = DYE_SHARES;
    for (int m = 0; m < PLANET_MATERIALS; m++) {
        drape->dye.scale.stops[m] = material_color(PLANET_MATERIAL_NAMES[m], m);
        legend_add_swatch(&drape->legend, PLANET_MATERIAL_NAMES[m], drape->dye.scale.stops[m]);
    }
}

/* Each material has a colour, and a cell mixes those by their shares. */
static void materials_make(const DrapeRequest *request, const MapLook *look, Drape *drape) {
    (void)look;
    if (request->planet) {
        planet_materials_name(drape);
        return;
    }
    Device *device = request->device;
    const int cells = grid_cells(drape->chart.grid);
    const MapRequest map = planes_make(request, CHART_PLANES, &drape->chart);
    const WeightNames known = weights_names(request->colors);
    const int mark = device_mark(device);
    float *weights[MAX_WEIGHTS];
    weights_make(device, request->terrain, request->colors, 0, known.count, weights);
    for (int k = 0; k < CHART_PLANES; k++) {
        field_fill(device, map.planes[k], 0, cells);
    }
    for (int m = 0; m < known.count; m++) {
        const Vec3 color = material_color(known.names[m], m);
        const Vec3 light = color_decode(color);
        const float rgb[CHART_PLANES] = {light.x, light.y, light.z};
        for (int k = 0; k < CHART_PLANES; k++) {
            field_add(device, map.planes[k], map.planes[k], rgb[k], weights[m], 0, cells);
        }
        if (!drape->is_settled) {
            legend_add_swatch(&drape->legend, known.names[m], color);
        }
    }
    device_release(device, mark);
}

static const MapLook LOOKS[] = {
    {"height", "Height", "m", SCALE_LAND, values_make, range_whole},
    {"slope", "Slope", "degrees", SCALE_EMBER, values_make, range_whole},
    {"aspect", "Aspect", "the way a slope faces", SCALE_CYCLIC, bearings_make, range_compass},
    {"normal", "Normal", "slopes of 45°", .make = normals_make},
    {"curvature", "Curvature", "1/m", SCALE_DIVERGING, values_make, range_signed},
    {"occlusion", "Open sky", "share", SCALE_DUSK, values_make, range_shares},
    {"flow", "Drained area", "m²", SCALE_WATER, values_make, range_decades},
    {"flow_d8", "Drained area, D8", "m²", SCALE_WATER, values_make, range_decades},
    {"wear", "Wear", "m", SCALE_EMBER, values_make, range_amounts},
    {"deposit", "Deposit", "m", SCALE_EARTH, values_make, range_amounts},
    {"lakes", "Depth of lakes", "m", SCALE_WATER, values_make, range_amounts},
    {"snow", "Snow and ice", "m", SCALE_ICE, values_make, range_amounts},
    {"water", "Run-off", "m", SCALE_WATER, values_make, range_amounts},
    {"sediment", "Sediment", "m", SCALE_EARTH, values_make, range_amounts},
    {"vegetation", "Vegetation", "share", SCALE_LEAF, values_make, range_shares},
    {"color", "Ground colour", "albedo", .make = colors_make},
    {"weights", "Materials", "mixed by share", .make = materials_make},
    {"relief", "Shaded relief", "", .make = relief_make},
    {"temperature", "Temperature", "K", SCALE_DIVERGING, values_make, range_whole},
    {"rain", "Rain", "m a year", SCALE_WATER, values_make, range_amounts},
};

/* A map with no row of its own is shown under its name. */
static MapLook look_of(const MapType *type) {
    for (int k = 0; k < COUNT_OF(LOOKS); k++) {
        if (strcmp(LOOKS[k].name, type->name) == 0) {
            return LOOKS[k];
        }
    }
    return (MapLook){type->name,
                     type->name,
                     "",
                     SCALE_DUSK,
                     type->content == RASTER_VALUES ? values_make : colors_make,
                     range_whole};
}

void map_drape(const DrapeRequest *request, Drape *drape) {
    const MapLook look = look_of(type_of(request));
    drape->dye.map = request->planet ? type_of(request) : NULL;
    drape_begin(request, drape);
    look.make(request, &look, drape);
    snprintf(drape->legend.title, sizeof drape->legend.title, "%s", look.title);
    snprintf(drape->legend.unit, sizeof drape->legend.unit, "%s", look.unit);
    drape_end(drape);
}

/* The ends of the scale are the shot's. */
void map_light(Sitting *sitting) {
    Drape *drape = &sitting->kit->drape;
    if (drape->values) {
        const int cells = grid_cells(drape->chart.grid);
        float *shares = DEVICE_NEW(sitting->device, float, cells);
        drape->legend.axis =
            drape->is_cyclic ? drape->own_axis
                             : range_wished(drape->own_axis, &sitting->setting.shot->scene.style);
        RUN_LIST(sitting->device, drape_share, cells, .shares = shares, .values = drape->values,
                 .axis = drape->legend.axis);
        drape->chart.planes[0] = shares;
        drape->dye.axis = drape->legend.axis;
    }
    drape_light(sitting);
}

static void map_expose(const Sitting *sitting, Batch batch) {
    drape_expose(sitting, batch, &drape_map);
}

const Style MAP_STYLE = {.name = "map",
                         .takes_map = true,
                         .is_plain = true,
                         .is_dithered = true,
                         .drape = map_drape,
                         .light = map_light,
                         .expose = map_expose};
