/* The list of a planet's maps. */
#include "planet/maps.h"

#include "planet/catalog.h"

const char *const PLANET_MATERIAL_NAMES[PLANET_MATERIALS] = {"ice",   "water",  "rock", "forest",
                                                             "grass", "tundra", "sand", "soil"};

#define DRAWN(kernel, reach_, ...)                                                                 \
    .reach = (reach_), .rule = &(const MapRule) {                                                  \
        &(kernel), {0}, __VA_ARGS__                                                                \
    }
#define GAUGED(kind, field, ...)                                                                   \
    .rule = &(const MapRule) {                                                                     \
        &chart_gauge, {kind, field}, __VA_ARGS__                                                   \
    }
#define SHARE(kind, field) .spread = SPREAD_SHARES, GAUGED(kind, field, 0, 1)

const MapType PLANET_MAPS[] = {
    {"height", "The ground or the sea's bed, in metres above the body's radius.",
     GAUGED(GAUGE_SHAPE, SHAPE_HEIGHT, 0, 0)},
    {"slope", "Steepness, in degrees.", DRAWN(chart_slope, 1, 0, 90)},
    {"aspect", "The way that the slope faces, in degrees clockwise from north; 0 on level ground.",
     DRAWN(chart_aspect, 1, 0, 360)},
    {"normal", "The unit normal: red east, green north and blue up, with 0.5 for none.",
     .content = RASTER_VECTORS, DRAWN(chart_normal, 1, 0, 0)},
    {"curvature", "How the ground bends, per metre: above 0 on ridges, and below 0 in hollows.",
     .spread = SPREAD_SIGNED, DRAWN(chart_curvature, 1, -8, 8)},
    {"occlusion", "The share of the sky's light that the ground within four samples lets through.",
     .spread = SPREAD_SHARES, DRAWN(chart_occlusion, OCCLUSION_REACH, 0, 1)},
    {"flow",
     "The area that drains through a river here, or else the sample's own, in square metres.",
     .spread = SPREAD_LOGARITHM, GAUGED(GAUGE_FLOW, 0, -10, 16)},
    {"lakes", "The depth of lakes and rivers, in metres; 0 in the sea.",
     GAUGED(GAUGE_LAKES, 0, 0, 8000)},
    {"water", "The depth of the sea, lakes and rivers, in metres.",
     GAUGED(GAUGE_WATER, 0, 0, 32000)},
    {"snow", "The depth of snow that would look as white as the ice here, in metres: at most 0.2.",
     GAUGED(GAUGE_SNOW, 0, 0, 0.25f)},
    {"vegetation", "How thickly plants grow: 1 in forest, 0.45 on grass and 0.15 on tundra.",
     SHARE(GAUGE_VEGETATION, 0)},
    {"color", "What covers the ground, unlit: linear in float files, and sRGB in PNG.",
     .content = RASTER_COLOR, DRAWN(chart_color, 1, 0, 0)},
    {"weights",
     "The shares of ice, water, rock, forest, grass, tundra, sand and soil; their sum is 1.",
     .content = RASTER_VECTORS, DRAWN(chart_weights, 1, 0, 0)},
    {"relief", "A shaded relief with tints of height, rivers, lakes and the sea.",
     .content = RASTER_COLOR, DRAWN(chart_relief, 1, 0, 0)},
    {"maria", "The share that is flood basalt, or other dark ground.",
     SHARE(GAUGE_COVER, SITE_MARE)},
    {"ejecta", "The share that is fresh and bright.", SHARE(GAUGE_COVER, SITE_EJECTA)},
    {"minerals", "From 0 for one kind of crust to 1 for the other.",
     SHARE(GAUGE_COVER, SITE_MINERAL)},
    {"ice", "The share that is frost, snow or ice.", SHARE(GAUGE_COVER, SITE_ICE)},
    {"sand", "The share that is dunes, desert or beach.", SHARE(GAUGE_COVER, SITE_SAND)},
    {"tundra", "The share that is tundra.", SHARE(GAUGE_COVER, SITE_TUNDRA)},
    {"grass", "The share that is grass.", SHARE(GAUGE_COVER, SITE_GRASS)},
    {"forest", "The share that is forest.", SHARE(GAUGE_COVER, SITE_FOREST)},
    {"rock", "The share that is bare even where it is level.", SHARE(GAUGE_COVER, SITE_ROCK)},
    {"temperature", "The year's mean, in kelvin.", GAUGED(GAUGE_COVER, SITE_TEMPERATURE, 0, 1300)},
    {"rain", "What falls in a year, in metres.", GAUGED(GAUGE_COVER, SITE_RAIN, 0, 30)},
    {"age", "From 0 for new ground to 1 for the first crust.", SHARE(GAUGE_SHAPE, SHAPE_AGE)},
    {"ruggedness", "From 0 for a plain to 1 for the heart of a range.",
     SHARE(GAUGE_SHAPE, SHAPE_RUGGED)},
    {"crust", "From 0 for an ocean's floor to 1 for a continent.", SHARE(GAUGE_SHAPE, SHAPE_CRUST)},
    {"latitude", "In degrees north.", GAUGED(GAUGE_LATITUDE, 0, -90, 90)},
    {"longitude", "In degrees east, from -180 to 180.", GAUGED(GAUGE_LONGITUDE, 0, -180, 180)},
    {0}};

const MapType *planet_map(const char *name) {
    Error unused;
    return catalog_map(&PLANET_CATALOG, name, &unused);
}
