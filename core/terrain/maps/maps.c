/* The maps that `bake` writes and masks use. */
#include "terrain/catalog.h"

#include "terrain/maps/color.h"
#include "terrain/maps/drainage.h"
#include "terrain/maps/occlusion.h"
#include "terrain/maps/relief.h"
#include "terrain/maps/surface_kernel.h"

static void field_map(const MapRequest *request) {
    device_copy(request->device, request->planes[0], request->terrain->fields[request->type->field],
                grid_cells(request->terrain->grid));
}

static void surface_map(const MapRequest *request, const Kernel *kernel) {
    const Terrain *terrain = request->terrain;
    const slope_find_args args = {.map = request->planes[0],
                                  .height_m = terrain->fields[FIELD_HEIGHT],
                                  .grid = terrain->grid};
    device_run(request->device, kernel, &args, terrain->grid.width, terrain->grid.height);
}

static void slope_map(const MapRequest *request) {
    surface_map(request, &slope_find);
}

static void aspect_map(const MapRequest *request) {
    surface_map(request, &aspect_find);
}

static void curvature_map(const MapRequest *request) {
    surface_map(request, &curvature_find);
}

static void occlusion_map(const MapRequest *request) {
    map_occlusion(request->device, request->terrain, request->planes[0]);
}

static void normal_map(const MapRequest *request) {
    const Terrain *terrain = request->terrain;
    RUN_CELLS(request->device, normal_find, terrain->grid, .east = request->planes[0],
              .north = request->planes[1], .up = request->planes[2],
              .height_m = terrain->fields[FIELD_HEIGHT], .grid = terrain->grid);
}

static void flow_map(const MapRequest *request) {
    map_flow(request->device, request->terrain, request->planes[0]);
}

static void flow_d8_map(const MapRequest *request) {
    map_drainage(request->device, request->terrain, request->planes[0], NULL);
}

static void lakes_map(const MapRequest *request) {
    map_drainage(request->device, request->terrain, NULL, request->planes[0]);
}

static void vegetation_map(const MapRequest *request) {
    const Colors usual = colors_usual();
    terrain_vegetation(request->device, request->terrain,
                       request->colors ? request->colors : &usual, request->planes[0]);
}

static void color_map(const MapRequest *request) {
    float *rgb[3] = {request->planes[0], request->planes[1], request->planes[2]};
    terrain_color(request->device, request->terrain, request->colors, rgb);
}

static void relief_map(const MapRequest *request) {
    const Colors *colors = request->colors;
    float *rgb[3] = {request->planes[0], request->planes[1], request->planes[2]};
    map_relief(request->device, request->terrain, colors->lakes, rgb);
}

/* The planes of `weights` depend on the colours, so weights.h makes them. */
const MapType TERRAIN_MAPS[] = {
    {"height", "The ground, in metres.", .compute = field_map, .field = FIELD_HEIGHT},
    {"slope", "Steepness, in degrees.", .compute = slope_map},
    {"aspect", "The way that the slope faces, in degrees clockwise from north; 0 on level ground.",
     .compute = aspect_map},
    {"normal", "The unit normal: red east, green north and blue up, with 0.5 for none.",
     .compute = normal_map, .content = RASTER_VECTORS},
    {"curvature", "How the ground bends, per metre: above 0 on ridges, and below 0 in hollows.",
     .compute = curvature_map, .spread = SPREAD_SIGNED},
    {"occlusion", "The share of the sky's light that reaches the cell: 1 in the open, 0 shut in.",
     .compute = occlusion_map, .spread = SPREAD_SHARES},
    {"flow", "The area that drains through the cell, spreading as water does, in square metres.",
     .compute = flow_map, .spread = SPREAD_LOGARITHM},
    {"flow_d8", "The area that drains through the cell by steepest descent, in square metres.",
     .compute = flow_d8_map, .spread = SPREAD_LOGARITHM},
    {"wear", "All that erosion took from the cell, in metres.", .compute = field_map,
     .field = FIELD_WEAR, .needs_history = true},
    {"deposit", "All that erosion laid on the cell, in metres.", .compute = field_map,
     .field = FIELD_DEPOSIT, .needs_history = true},
    {"lakes", "The depth of water when every hollow is full, in metres.", .compute = lakes_map},
    {"snow", "The depth of snow and ice, in metres.", .compute = field_map, .field = FIELD_SNOW,
     .needs_history = true},
    {"water", "The depth of rain that has run over the cell, in metres.", .compute = field_map,
     .field = FIELD_WATER, .needs_history = true},
    {"sediment", "The loose cover that lies on the bedrock, in metres.", .compute = field_map,
     .field = FIELD_SEDIMENT, .needs_history = true},
    {"vegetation", "How thickly plants would grow: 0 on rock, snow and water, and 1 in forest.",
     .compute = vegetation_map, .spread = SPREAD_SHARES},
    {"color", "What covers the ground, unlit: linear in float files, and sRGB in PNG.",
     .compute = color_map, .content = RASTER_COLOR},
    {"weights", "The share of each material, adding up to 1: channels of one EXR, or a file each.",
     .content = RASTER_VECTORS},
    {"relief", "A shaded relief with tints of height, contours, rivers, lakes and the sea.",
     .compute = relief_map, .content = RASTER_COLOR},
    {0},
};
