/* Weighs a volume and finds its farthest point; surveys a planet for its highest ground. */
#include "orbit/bodies/heft.h"

#include "base/memory.h"
#include "io/summary.h"
#include "math/elementary.h"
#include "volume/sampling.h"
#include "volume/survey/mass.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* A cell at the surface holds its true share of the mass, so a coarse grid weighs well. */
enum { WEIGHING_SIDE = 48, REACH_HALVINGS = 6, SURVEY_SIDE = 16, CORNERS = 8 };

/* The survey sees forms down to this size, but meets few peaks: hence the room above it. */
static const double SURVEY_BLUR_M = 10;
static const double PEAK_ROOM = 2;

/* Over the cube round the matter, or over the volume's own grid where that cuts it off. */
static Voxels weighing_grid(const Volume *volume) {
    const Cuboid box = volume->sculptor.bounds;
    const Voxels own = volume->voxels;
    Voxels coarse = {own.center_m, own.cell_m * (float)own.side / WEIGHING_SIDE, WEIGHING_SIDE};
    if (!cuboid_is_empty(box) && cuboid_holds(voxels_bounds(own), box)) {
        const Vec3 across = vec3_sub(box.high, box.low);
        coarse.center_m = vec3_mix(box.low, box.high, 0.5f);
        coarse.cell_m =
            maxf(maxf(maxf(across.x, across.y), across.z) / (WEIGHING_SIDE - 2), own.cell_m);
    }
    return own.side > WEIGHING_SIDE ? coarse : own;
}

typedef struct {
    Sculpture solid;
    Vec3d center_m;
    double reach_m; /* so far */
} ReachSearch;

/* Halves a cube until it is surely empty, or cannot lengthen the reach. */
static void reach_search(ReachSearch *search, Vec3d middle_m, double half_m, int halvings) {
    const Vec3d out = vec3d_sub(middle_m, search->center_m);
    const double farthest_m =
        vec3d_length(vec3d(fabs(out.x) + half_m, fabs(out.y) + half_m, fabs(out.z) + half_m));
    if (farthest_m <= search->reach_m) {
        return;
    }
    const float clear_m =
        sculpture_distance_m(&search->solid, vec3d_narrowed(middle_m)) / search->solid.steepness;
    if ((double)clear_m > sqrt(3) * half_m) {
        return;
    }
    if (halvings == 0) {
        search->reach_m = farthest_m;
        return;
    }
    /* The outermost part goes first, and so spares most of the rest. */
    const Vec3d away = {out.x < 0 ? -1 : 1, out.y < 0 ? -1 : 1, out.z < 0 ? -1 : 1};
    for (int k = 0; k < CORNERS; k++) {
        const Vec3d corner = {k & 1 ? -away.x : away.x, k & 2 ? -away.y : away.y,
                              k & 4 ? -away.z : away.z};
        reach_search(search, vec3d_step(middle_m, corner, 0.5 * half_m), 0.5 * half_m,
                     halvings - 1);
    }
}

static double volume_reach_m(const Volume *volume, Vec3d center_m) {
    const Cuboid box = volume->sculptor.bounds;
    const Vec3d across = vec3d_sub(vec3_widened(box.high), vec3_widened(box.low));
    ReachSearch search = {.solid = sculptor_on_host(&volume->sculptor), .center_m = center_m};
    reach_search(&search, vec3d_step(vec3_widened(box.low), across, 0.5),
                 0.5 * maxd(maxd(across.x, across.y), across.z), REACH_HALVINGS);
    return search.reach_m;
}

static void volume_heft(Device *device, Guise *guise) {
    Volume volume;
    volume_begin(&volume, device, &guise->design, 0);
    const Voxels voxels = volume.voxels = weighing_grid(&volume);
    const Sculpture solid = sculptor_on_device(&volume.sculptor);
    float *density_kg_m3 = DEVICE_NEW(device, float, voxels_count(voxels));
    sculpture_sample(device, &solid, voxels, voxels_bounds(voxels), density_kg_m3);
    const Mass mass = mass_measure(device, voxels, density_kg_m3);
    const double room_m3 = matter_volume_m3(&volume);
    guise->mass_kg = mass.mass_kg;
    guise->center_m = mass.center_m;
    if (mass.mass_kg > 0) {
        const double cube = room_m3 / (4 * PRECISE_PI / 3);
        guise->reach_m = volume_reach_m(&volume, mass.center_m);
        const double share = cube / (guise->reach_m * guise->reach_m * guise->reach_m);
        guise->radius_m =
            guise->reach_m * (double)math_pow((float)clampd(share, 1e-30, 1), 1.0f / 3);
    }
    volume_end(&volume);
}

/* A lone peak in a file may lie between the survey's samples. */
static double files_highest_m(const Preset *preset) {
    double highest_m = 0;
    for (const Layer *layer = preset->layers; layer < preset->layers + preset->layer_count;
         layer++) {
        const cJSON *scale = json_member(layer->node, "scale");
        const cJSON *offset = json_member(layer->node, "offset_m");
        if (layer->runs && layer->files[0].raster.width && scale && offset) {
            const RasterSummary summary = raster_measure(&layer->files[0].raster);
            highest_m +=
                maxd(maxd(summary.min * scale->valuedouble, summary.max * scale->valuedouble) +
                         offset->valuedouble,
                     0);
        }
    }
    return highest_m;
}

/* Its rivers are left out: they take long to make, and raise no peak. */
static void planet_heft(Device *device, Guise *guise) {
    enum { SAMPLES = CUBE_FACES * SURVEY_SIDE * SURVEY_SIDE };
    Preset uneroded = guise->preset;
    uneroded.layers = memory_new((size_t)uneroded.layer_count + 1, sizeof(Layer));
    for (int i = 0; i < uneroded.layer_count; i++) {
        uneroded.layers[i] = guise->preset.layers[i];
        uneroded.layers[i].runs &= !uneroded.layers[i].kind->simulates;
    }
    Planet planet;
    planet_begin(&planet, device, &uneroded, &guise->body);
    Layout layout = layout_of_cube(device, SURVEY_SIDE, 0);
    layout.blur_m = SURVEY_BLUR_M;
    float *on_device = DEVICE_NEW(device, float, 2 * SAMPLES);
    planet_sample(
        &planet, layout,
        &(Harvest){.shape = {[SHAPE_HEIGHT] = on_device, [SHAPE_WATER] = on_device + SAMPLES}});
    float heights_m[2 * SAMPLES];
    device_download(device, heights_m, on_device, sizeof heights_m);
    double highest_m = files_highest_m(&uneroded);
    for (int i = 0; i < 2 * SAMPLES; i++) {
        highest_m = maxd(highest_m, (double)heights_m[i]);
    }
    planet_end(&planet);
    free(uneroded.layers);
    guise->mass_kg = guise->body.mass_kg;
    guise->radius_m = guise->body.radius_m;
    guise->reach_m = guise->radius_m + PEAK_ROOM * highest_m + (double)guise->body.relief_m;
}

/* The job will make the same things again, and give their notices then. */
bool heft_take(Guise *guise, Error *error) {
    void (*const work)(Device *, Guise *) = guise->kind == GUISE_PLANET ? planet_heft : volume_heft;
    const bool was_muted = notice_mute(true);
    Device *device = device_open_planner();
    work(device, guise);
    device_finish(device, error);
    const DeviceOptions options = {.choice.kind = DEVICE_CPU,
                                   .threads = omp_get_max_threads(),
                                   .plan = device_record(device).used};
    device_close(device);
    device = device_open(&options, error);
    if (device) {
        work(device, guise);
    }
    const bool taken = device && device_finish(device, error);
    device_close(device);
    notice_mute(was_muted);
    return taken;
}
