#include "render/raster/raster_fixture.h"

#include "base/memory.h"
#include "device/device_fixture.h"
#include "render/film/film_kernel.h"

#include <stdlib.h>
#include <string.h>

Camera booth_camera(void) {
    return camera_new(vec3_all(0), 0, 0, 60 * RADIANS_PER_DEGREE, BOOTH_WIDTH, BOOTH_HEIGHT);
}

Surface *booth_shoot(const BoothShot *shot) {
    Device *device = test_device_open((size_t)32 << 20);
    const Camera camera = booth_camera();
    Surface *host = memory_new(BOOTH_PIXELS, sizeof *host);
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        host[i] = shot->behind ? shot->behind[i] : (Surface){.distance_m = SURFACE_NONE};
    }
    Surface *surfaces = test_upload(device, host, BOOTH_PIXELS * sizeof *host);
    free(host);
    Tableau tableau = shot->tableau;
    if (tableau.pellet_count) {
        tableau.pellets =
            test_upload(device, tableau.pellets, (size_t)tableau.pellet_count * sizeof(Pellet));
    }
    Stock *stock = stock_begin(device, shot->models, !!shot->models[0] + !!shot->models[1]);
    Rasteriser *rasteriser = rasteriser_begin(device, stock, &tableau, &camera);
    const int rows = shot->batch_rows ? shot->batch_rows : BOOTH_HEIGHT;
    for (int first = 0; first < BOOTH_HEIGHT; first += rows) {
        const Batch batch = {.surfaces = surfaces + first * BOOTH_WIDTH,
                             .width = BOOTH_WIDTH,
                             .first_row = first,
                             .rows = mini(rows, BOOTH_HEIGHT - first),
                             .sample = shot->sample,
                             .samples = maxi(shot->samples, 1)};
        rasteriser_shade(rasteriser, batch);
        rasteriser_merge(rasteriser, batch);
    }
    host = test_download(device, surfaces, BOOTH_PIXELS * sizeof *host);
    rasteriser_end(rasteriser);
    stock_end(stock);
    test_device_close(device);
    return host;
}

Vec3d booth_ray(const BoothShot *shot, int pixel) {
    const Camera camera = booth_camera();
    const Cell cell = {.x = pixel % BOOTH_WIDTH, .y = pixel / BOOTH_WIDTH};
    const Ray ray = film_ray(&(Film){.samples = maxi(shot->samples, 1)},
                             &(Batch){.sample = shot->sample}, &camera, cell);
    return vec3_widened(ray.direction);
}

static void *copy_of(const void *from, size_t bytes) {
    return memcpy(memory_new(1, bytes), from, bytes);
}

Maquette booth_square(int levels) {
    static const Vec3 POSITIONS[] = {{-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
    static const Uv UVS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const Triangle TRIANGLES[] = {{{0, 2, 1}}, {{0, 3, 2}}};
    Maquette square = {.level_count = levels,
                       .coatings = memory_new((size_t)levels, sizeof(Coating)),
                       .coating_count = levels};
    for (int n = 0; n < levels; n++) {
        const uint16_t coatings[] = {(uint16_t)n, (uint16_t)n};
        square.coatings[n].color = vec3_all(1);
        square.levels[n] =
            (MaquetteLevel){.mesh = {.vertex_count = 4,
                                     .triangle_count = 2,
                                     .triangles = copy_of(TRIANGLES, sizeof TRIANGLES),
                                     .positions = copy_of(POSITIONS, sizeof POSITIONS),
                                     .uvs = copy_of(UVS, sizeof UVS)},
                            .coatings = copy_of(coatings, sizeof coatings)};
    }
    return square;
}

Figurine booth_figurine(Vec3d at, double scale) {
    return (Figurine){.object = OBJECT_FIRST_FREE,
                      .at = at,
                      .axes = basis_unturned(),
                      .scale = scale,
                      .tint = vec3_all(1)};
}

int booth_count(const Surface *surfaces, uint32_t object) {
    int count = 0;
    for (int i = 0; i < BOOTH_PIXELS; i++) {
        count += surfaces[i].object == object;
    }
    return count;
}
