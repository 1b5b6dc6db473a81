/* Puts a tableau on the device, draws its shadow maps, and keeps the slate that batches read. */
#include "base/memory.h"
#include "render/film/film.h"
#include "render/raster/detail.h"
#include "render/raster/resolve_kernel.h"

#include <stdlib.h>

/* A slate holds many of a CPU's batches, so that each primitive is set up only a few times. */
enum { SLATE_MOST_SAMPLES = 1 << 23, SLATE_MOST_FILMS = 8 };
enum { KEY_LEAST_SIDE = 256, KEY_MOST_SIDE = 4096, FEW_CANOPIES = 2 };
enum { CREW_WIDTH = 64, CREW_MOST_ROWS = 1024, SAMPLES_A_HAND = 32 };

struct Rasteriser {
    Device *device;
    Camera camera;
    Ensemble ensemble;
    TileTally tally;
    Lamplight lamps;
    Slate slate;
    int slate_room;
    int film_samples; /* that the slate was drawn for */
};

/* The first `count` primitives. */
static void slate_draw(const Rasteriser *rasteriser, const Viewport *viewport, Slate slate,
                       int count) {
    Device *device = rasteriser->device;
    const int pixels = viewport->width * slate.rows;
    const int crew_rows = clampi(pixels / (CREW_WIDTH * SAMPLES_A_HAND), 1, CREW_MOST_ROWS);
    TileTally tally = rasteriser->tally;
    tally.count = count;
    device_fill(device, slate.glimpses, (uint32_t)GLIMPSE_NONE, 2 * pixels * slate.samples);
    RUN_LIST(device, visibility_small, count, .ensemble = rasteriser->ensemble,
             .viewport = *viewport, .slate = slate, .tally = tally);
    RUN_LIST(device, visibility_sum, (count + TALLY_BLOCK - 1) / TALLY_BLOCK, .tally = tally);
    RUN_LIST(device, visibility_total, 1, .tally = tally);
    RUN_GRID(device, visibility_large, CREW_WIDTH, crew_rows, .ensemble = rasteriser->ensemble,
             .viewport = *viewport, .slate = slate, .tally = tally,
             .items = CREW_WIDTH * crew_rows);
}

static Viewport film_viewport(const Rasteriser *rasteriser, int samples) {
    return viewport_of_camera(&rasteriser->camera, samples, film_beam_pixels(samples));
}

/* Room for `count`, and one more so that it is never empty. */
static void *uploaded(Device *device, const void *host, int count, int room, size_t size) {
    void *there = device_alloc(device, size * (size_t)(room + 1));
    if (count) {
        device_upload(device, there, host, size * (size_t)count);
    }
    return there;
}

/* Each figurine has a cord too, after the tableau's own. Returns the most primitives that it could
 * have from anywhere. */
static int ensemble_upload(Rasteriser *rasteriser, const Stock *stock, const Tableau *tableau) {
    Device *device = rasteriser->device;
    const Viewport viewport = film_viewport(rasteriser, 1);
    const int figurines = tableau->figurine_count;
    const int cord_count = tableau->cord_count + figurines;
    Posed *posed = memory_new((size_t)figurines + 1, sizeof *posed);
    Cord *cords = memory_new((size_t)cord_count + 1, sizeof *cords);
    Ensemble ensemble = {.least_pixels = tableau->least_pixels};
    int most = 0;
    for (int n = 0; n < tableau->cord_count; n++) {
        cords[n] = tableau->cords[n];
    }
    for (int n = 0; n < figurines; n++) {
        const Figurine *figurine = &tableau->figurines[n];
        if (figurine->model < 0) {
            continue;
        }
        const StockModel *model = &stock->models[figurine->model];
        const int room = mini(model->levels[0].triangle_count, DETAIL_MOST_TRIANGLES - most);
        const Detail detail = detail_of(model, figurine, &viewport, room);
        most += room;
        cords[tableau->cord_count + n] = detail.stand_in;
        if (detail.level >= 0) {
            const StockLevel *level = &model->levels[detail.level];
            posed[ensemble.posed_count++] =
                (Posed){*figurine, ensemble.first_cord, level->first_triangle};
            ensemble.first_cord += level->triangle_count;
        }
    }
    ensemble.first_pellet = ensemble.first_cord + cord_count;
    ensemble.count = ensemble.first_pellet + tableau->pellet_count;
    ensemble.stock = stock ? stock->view : ensemble.stock;
    ensemble.posed = uploaded(device, posed, ensemble.posed_count, figurines, sizeof *posed);
    ensemble.cords = uploaded(device, cords, cord_count, cord_count, sizeof *cords);
    ensemble.pellets = tableau->pellets;
    rasteriser->ensemble = ensemble;
    free(posed);
    free(cords);
    return most + ensemble.count - ensemble.first_cord;
}

static Basis basis_looking(Vec3d forward) {
    const Vec3d up = fabs(forward.z) < 0.99 ? vec3d(0, 0, 1) : vec3d(0, 1, 0);
    const Vec3d right = vec3d_unit(vec3d_cross(forward, up));
    return (Basis){right, vec3d_cross(forward, right), forward};
}

/* Evenly over a sphere, on Fibonacci's spiral. */
static Basis dome_basis(int n) {
    const double height = 1 - (2 * n + 1.0) / DOME_MAPS;
    const double turn = n * PRECISE_PI * (3 - sqrt(5));
    const double level = sqrt(1 - height * height);
    return basis_looking(vec3d(level * precise_cos(turn), level * precise_sin(turn), height));
}

static void map_draw(const Rasteriser *rasteriser, const Viewport *viewport, uint64_t *map,
                     int count) {
    slate_draw(rasteriser, viewport,
               (Slate){.glimpses = map, .rows = viewport->height, .samples = 1}, count);
}

static void lamps_hang(Rasteriser *rasteriser, const Tableau *tableau) {
    Device *device = rasteriser->device;
    const int count = tableau->canopy_count;
    const int longer = maxi(rasteriser->camera.width, rasteriser->camera.height);
    const int side =
        clampi(count > FEW_CANOPIES ? longer : longer * 3 / 2, KEY_LEAST_SIDE, KEY_MOST_SIDE);
    const int domes = tableau->figurine_count && count ? DOME_MAPS : 0;
    uint64_t *key_maps = DEVICE_NEW(device, uint64_t, count * side * side + 1);
    uint64_t *dome_maps = DEVICE_NEW(device, uint64_t, count * domes * DOME_SIDE * DOME_SIDE + 1);
    Basis dome_axes[DOME_MAPS];
    for (int n = 0; n < DOME_MAPS; n++) {
        dome_axes[n] = dome_basis(n);
    }
    Lamplight *lamps = &rasteriser->lamps;
    *lamps = (Lamplight){.key_maps = key_maps,
                         .dome_maps = domes ? dome_maps : NULL,
                         .dome_axes = uploaded(device, dome_axes, domes, domes, sizeof(Basis)),
                         .key_side = side,
                         .eclipser_count = tableau->eclipser_count,
                         .light = tableau->light};
    for (int k = 0; k < tableau->eclipser_count; k++) {
        lamps->eclipsers[k] = tableau->eclipsers[k];
    }
    for (int k = 0; k < count; k++) {
        const Canopy *canopy = &tableau->canopies[k];
        const Vec3d from_light = vec3d_sub(canopy->at, tableau->light.at);
        const double range = vec3d_length(from_light);
        if (canopy->radius <= 0 || range <= canopy->radius) {
            continue;
        }
        const int place = lamps->awning_count++;
        lamps->awnings[place] = (Awning){.canopy = *canopy,
                                         .axes = basis_looking(vec3d_unit(from_light)),
                                         .key_radius = tableau->light.radius / range};
        const Viewport key = canopy_viewport(canopy, &lamps->awnings[place].axes, side);
        map_draw(rasteriser, &key, key_maps + place * side * side,
                 rasteriser->ensemble.first_pellet);
        for (int n = 0; n < domes && !canopy->is_detail; n++) {
            const Viewport viewport = canopy_viewport(canopy, &dome_axes[n], DOME_SIDE);
            map_draw(rasteriser, &viewport, dome_maps + (place * domes + n) * DOME_SIDE * DOME_SIDE,
                     rasteriser->ensemble.first_cord);
        }
    }
}

Rasteriser *rasteriser_begin(Device *device, const Stock *stock, const Tableau *tableau,
                             const Camera *camera) {
    Rasteriser *rasteriser = memory_new(1, sizeof *rasteriser);
    rasteriser->device = device;
    rasteriser->camera = *camera;
    const int most = ensemble_upload(rasteriser, stock, tableau);
    rasteriser->tally.tiles = DEVICE_NEW(device, uint32_t, most + 1);
    rasteriser->tally.blocks = DEVICE_NEW(device, uint64_t, most / TALLY_BLOCK + 1);
    rasteriser->slate_room = SLATE_MOST_FILMS * mini(camera->width * camera->height,
                                                     SLATE_MOST_SAMPLES / SLATE_MOST_FILMS);
    rasteriser->slate.glimpses = DEVICE_NEW(device, uint64_t, rasteriser->slate_room);
    lamps_hang(rasteriser, tableau);
    return rasteriser;
}

void rasteriser_end(Rasteriser *rasteriser) {
    free(rasteriser);
}

static bool slate_holds(const Slate *slate, const Batch *batch) {
    return batch->first_row >= slate->first_row &&
           batch->first_row + batch->rows <= slate->first_row + slate->rows &&
           batch->sample >= slate->first_sample &&
           batch->sample < slate->first_sample + slate->samples;
}

/* Batches go through all their samples before they move down, so a slate takes those first. */
static void slate_move(Rasteriser *rasteriser, const Viewport *viewport, const Batch *batch) {
    Slate *slate = &rasteriser->slate;
    const int lines = rasteriser->slate_room / viewport->width;
    const bool takes_all = lines / batch->rows >= batch->samples;
    slate->first_row = batch->first_row;
    slate->rows =
        takes_all ? mini(lines / batch->samples, viewport->height - batch->first_row) : batch->rows;
    slate->first_sample = takes_all ? 0 : batch->sample;
    slate->samples = mini(lines / slate->rows, batch->samples - slate->first_sample);
    rasteriser->film_samples = batch->samples;
    slate_draw(rasteriser, viewport, *slate, rasteriser->ensemble.count);
}

void rasteriser_merge(Rasteriser *rasteriser, Batch batch) {
    const Viewport viewport = film_viewport(rasteriser, batch.samples);
    const int lines = rasteriser->slate_room / viewport.width;
    for (int done = 0; done < batch.rows && rasteriser->ensemble.count; done += lines) {
        Batch part = batch;
        part.first_row += done;
        part.rows = mini(lines, batch.rows - done);
        part.surfaces += done * batch.width;
        if (!slate_holds(&rasteriser->slate, &part) || rasteriser->film_samples != batch.samples) {
            slate_move(rasteriser, &viewport, &part);
        }
        RUN_GRID(rasteriser->device, resolve_surfaces, part.width, part.rows, .batch = part,
                 .ensemble = rasteriser->ensemble, .viewport = viewport, .slate = rasteriser->slate,
                 .lamps = rasteriser->lamps);
    }
}

void rasteriser_shade(const Rasteriser *rasteriser, Batch batch) {
    if (rasteriser->lamps.awning_count) {
        RUN_GRID(rasteriser->device, resolve_shadows, batch.width, batch.rows, .batch = batch,
                 .viewport = film_viewport(rasteriser, batch.samples), .lamps = rasteriser->lamps);
    }
}
