/* Prepares a terrain for drawing, then exposes and develops the film. */
#include "render/render.h"

#include "grid/field.h"
#include "render/ambient_kernel.h"
#include "render/daylight.h"
#include "render/film.h"
#include "render/framing.h"
#include "render/pyramid.h"
#include "render/pyramid_kernel.h"
#include "render/view_kernel.h"
#include "terrain/maps/cover.h"

enum { AMBIENT_MOST_SIDE = 512 };

static const float MOST_DRY_BORDER = 0.1f; /* of one side, round an island */

/* The ground ends this far off, in the greatest of these measures. */
static const float FAR_M = 150e3f;
static const float FAR_IN_MAPS = 6;
static const float FAR_IN_ALTITUDES = 30;

/* An island is seen from further off than a range, so its air is clearer by this factor. */
static const float ISLAND_AIR = 2;

static AmbientMap ambient_build(Device *device, Ground ground, const Sky *sky) {
    const Heightfield *field = &ground.field;
    const int longer = maxi(field->patches_x, field->patches_y);
    const int step = (longer + AMBIENT_MOST_SIDE - 1) / AMBIENT_MOST_SIDE;
    const int across = (field->patches_x + step - 1) / step;
    const int down = (field->patches_y + step - 1) / step;
    const Grid grid = {.width = across + 1,
                       .height = down + 1,
                       .cell_x_m = field->grid.cell_x_m * (float)field->patches_x / (float)across,
                       .cell_y_m = field->grid.cell_y_m * (float)field->patches_y / (float)down,
                       .edges = field->grid.edges};
    ground.ambient = (AmbientMap){.cells = DEVICE_NEW(device, Ambience, grid_cells(grid)),
                                  .width = grid.width,
                                  .height = grid.height};
    const int mark = device_mark(device);
    Glow *glows = DEVICE_NEW(device, Glow, grid_cells(grid));
    RUN_CELLS(device, ambient_shine, grid, .glows = glows, .ground = ground, .sky = *sky);
    RUN_CELLS(device, ambient_gather, grid, .map = ground.ambient, .glows = glows, .grid = grid);
    device_release(device, mark);
    return ground.ambient;
}

static float far_distance_m(const Heightfield *field, const Camera *camera) {
    const float altitude_m = camera->position_m.z - field->low_m;
    return maxf(maxf(FAR_M, FAR_IN_MAPS * grid_extent_m(field->grid)),
                FAR_IN_ALTITUDES * altitude_m);
}

/* Whether there is sea along nearly all the border. An islet may touch it. */
static bool is_island(Device *device, const Heightfield *field) {
    const Grid grid = field->grid;
    if (!grid.sea.present || grid.edges == EDGES_WRAP) {
        return false;
    }
    const int mark = device_mark(device);
    uint32_t *count = DEVICE_NEW(device, uint32_t, 1);
    uint32_t dry;
    device_fill(device, count, 0, 1);
    RUN_LIST(device, border_count_dry, maxi(grid.width, grid.height), .count = count,
             .heights = field->heights, .grid = grid);
    device_download(device, &dry, count, sizeof dry);
    device_release(device, mark);
    return (float)dry <= MOST_DRY_BORDER * (float)maxi(grid.width, grid.height);
}

/* The camera is placed over the sea's surface, not over its bed. */
static Framing framing_ashore(Device *device, Ground ground, const Scene *scene, Frame frame) {
    const int mark = device_mark(device);
    const Heightfield bed = ground.field;
    if (bed.grid.sea.present) {
        const int cells = grid_cells(bed.grid);
        float *flooded_m = DEVICE_NEW(device, float, cells);
        field_add(device, flooded_m, bed.heights, 0, bed.heights, bed.grid.sea.level_m, cells);
        ground.field = pyramid_build(device, bed.grid, flooded_m);
        ground.field.alone = bed.alone;
    }
    const Framing framing = framing_choose(device, &ground, scene, frame.width, frame.height);
    device_release(device, mark);
    return framing;
}

const uint8_t *render_terrain(Device *device, const Terrain *terrain, const Colors *colors,
                              const Scene *scene, Frame frame) {
    uint8_t *picture = DEVICE_NEW(device, uint8_t, 3 * frame.width * frame.height);
    const int mark = device_mark(device);

    device_step(device, "cover");
    const int cells = grid_cells(terrain->grid);
    float *surface_m = DEVICE_NEW(device, float, cells);
    const Cover cover =
        cover_build(device, terrain, colors, surface_m, DEVICE_NEW(device, float, cells));

    device_step(device, "camera");
    Ground ground = {.field = pyramid_build(device, terrain->grid, cover.surface_m),
                     .cover = cover.cells,
                     .palette = cover.palette};
    ground.field.alone = is_island(device, &ground.field);
    const Framing framing = framing_ashore(device, ground, scene, frame);
    const Camera camera = framing.camera;

    ground.viewer_m = camera.position_m;

    device_step(device, "light");
    const Subject subject = {.floor_m = maxf(ground.field.low_m, cover.palette.sea_m),
                             .top_m = maxf(ground.field.high_m, cover.palette.sea_m),
                             .extent_m = grid_extent_m(terrain->grid) *
                                         (ground.field.alone ? ISLAND_AIR : 1)};
    const Sky sky = daylight_sky(scene, subject, framing.toward_sun);
    ground.ambient = ambient_build(device, ground, &sky);

    device_step(device, "frame");
    const Film film = film_new(device, frame.width, frame.height, frame.samples);
    for (FilmPass pass = {0}; film_next_pass(&film, &pass);) {
        RUN_GRID(device, view_expose, frame.width, pass.rows, .ground = ground, .film = film,
                 .pass = pass, .camera = camera, .sky = sky,
                 .detail = camera.pixel * film_detail(&film),
                 .far_m = far_distance_m(&ground.field, &camera));
    }
    film_develop(device, &film, daylight_gain(scene, &sky), picture);
    device_release(device, mark);
    return picture;
}
