/* Prepares and traces clouds. */
#include "render/clouds/clouds.h"

#include "render/clouds/textures_kernel.h"
#include "render/clouds/weather.h"

#include <string.h>

enum { PIXELS_A_SHADE_CELL = 3, SHADE_LEAST_SIDE = 64 };

Clouds clouds_new(Device *device) {
    Clouds clouds = {.glow = DEVICE_NEW(device, CloudGlow, 1)};
    clouds.cells = DEVICE_NEW(device, uint8_t, CLOUD_SHADE_MOST_CELLS);
    clouds.textures.heaps = DEVICE_NEW(device, uint32_t, SHEET_TEXELS);
    clouds.textures.fractal = DEVICE_NEW(device, uint32_t, SHEET_TEXELS);
    clouds.textures.billows = DEVICE_NEW(device, uint32_t, BLOCK_TEXELS);
    return clouds;
}

/* The bytes pass through `scratch`. */
static void textures_fill(Device *device, Textures textures, uint8_t *scratch) {
    _Static_assert((int)BLOCK_TEXELS <= (int)CLOUD_SHADE_MOST_CELLS &&
                       2 * SHEET_TEXELS <= BLOCK_TEXELS,
                   "the shade's cells must hold them");
    uint8_t *second = scratch ? scratch + SHEET_TEXELS : NULL;
    RUN_GRID(device, cloud_sheets_fill, SHEET_SIDE, SHEET_SIDE, .heaps = scratch,
             .fractal = second);
    RUN_GRID(device, cloud_corners_pack, SHEET_SIDE, SHEET_SIDE, .corners = textures.heaps,
             .bytes = scratch, .side = SHEET_SIDE);
    RUN_GRID(device, cloud_corners_pack, SHEET_SIDE, SHEET_SIDE, .corners = textures.fractal,
             .bytes = second, .side = SHEET_SIDE);
    RUN_GRID(device, cloud_block_fill, BLOCK_SIDE, BLOCK_SIDE * BLOCK_SIDE, .billows = scratch);
    RUN_GRID(device, cloud_corners_pack, BLOCK_SIDE, BLOCK_SIDE * BLOCK_SIDE,
             .corners = textures.billows, .bytes = scratch, .side = BLOCK_SIDE);
}

/* A still is lit twice, for its meter and for its picture, with the same shadows. */
static void shade_fill(Device *device, Clouds *clouds, const Lighting *lighting, CloudShade shade) {
    cloud_shade_fill_args args;
    memset(&args, 0, sizeof args); /* an initialiser leaves the gaps between members as they were */
    args.shade = shade;
    args.weather = clouds->weather;
    args.textures = clouds->textures;
    args.toward = lighting->key.toward;
    args.radius_m = lighting->radius_m;
    // NOLINTNEXTLINE: the same bits give the same cells, and a difference only costs time
    if (memcmp(&args, &clouds->filled, sizeof args) != 0) {
        device_run(device, &cloud_shade_fill, &args, shade.side, shade.side);
        memcpy(&clouds->filled, &args, sizeof args);
    }
}

static CloudShade weather_prepare(Device *device, Clouds *clouds, const Setting *setting) {
    clouds->weather = weather_of(setting);
    const Weather *weather = &clouds->weather;
    const bool is_aloft = weather->clouds.extinction > 0 || weather->cirrus.depth > 0;
    clouds->present = is_aloft || weather->fog.extinction > 0;
    if (!clouds->present) {
        return (CloudShade){0};
    }
    if (!clouds->has_textures) {
        textures_fill(device, clouds->textures, clouds->cells);
        clouds->has_textures = true;
    }
    if (setting->circulation) {
        const Bearings bearings = circulation_place(setting->circulation, setting->shot);
        weather_move(&clouds->weather, &bearings);
        clouds->textures.systems = bearings.systems;
    }
    Lighting lighting = *setting->lighting;
    lighting.clouds = weather_shade(weather, lighting.key, setting->bounds);
    lighting.clouds.glow = clouds->glow;
    if (is_aloft && setting->circulation) {
        lighting.clouds.systems = clouds->textures.systems;
    } else if (is_aloft) {
        const Camera *camera = &setting->shot->camera;
        lighting.clouds.side = clampi(maxi(camera->width, camera->height) / PIXELS_A_SHADE_CELL,
                                      SHADE_LEAST_SIDE, CLOUD_SHADE_MOST_SIDE);
        lighting.clouds.cells = clouds->cells;
        shade_fill(device, clouds, &lighting, lighting.clouds);
    }
    RUN_LIST(device, cloud_glow_find, 1, .glow = clouds->glow, .weather = *weather,
             .lighting = lighting);
    return lighting.clouds;
}

/* A planet's clouds also follow its systems, and so always count as changed. */
CloudShade clouds_prepare(Device *device, Clouds *clouds, const Setting *setting) {
    const bool was_present = clouds->present;
    const Weather before = clouds->weather;
    const CloudShade shade = weather_prepare(device, clouds, setting);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it holds words alone
    const bool differs = memcmp(&before, &clouds->weather, sizeof before) != 0;
    clouds->has_changed = (was_present || clouds->present) &&
                          (differs || shade.side != clouds->shade_side || shade.systems.samples);
    clouds->shade_side = shade.side;
    return shade;
}

void clouds_trace(Device *device, const Clouds *clouds, const Setting *setting, Batch batch,
                  Mist *mists) {
    if (setting->lighting->clouds.systems.samples) {
        RUN_GRID(device, cloud_shadow, batch.width, batch.rows, .batch = batch,
                 .weather = clouds->weather, .textures = clouds->textures,
                 .lighting = *setting->lighting);
    }
    RUN_GRID(device, cloud_trace, batch.width, batch.rows, .mists = mists, .batch = batch,
             .weather = clouds->weather, .textures = clouds->textures,
             .lighting = *setting->lighting);
}
