/* Keeps the chart and the patches in step with the volume, and traces each shot. */
#include "render/lens/lens.h"

#include "render/lens/beads.h"
#include "render/lens/patches_kernel.h"
#include "render/lens/tendrils.h"
#include "volume/ray_charting.h"

enum { BOUNCES = 2, PATCHES_LEAST = 12 * 12 * 12, CELLS_A_PATCH = 24 };

/* The error in a ray's direction that does not show. */
static const float TOLERANCE_IN_PIXELS = 0.25f;

/* For longer legs than a lone ray's. */
static const float SEEN_HASTE = 2;
static const float MIRRORED_HASTE = 4;
static const float SHADOW_HASTE = 4;
static const float MIRRORED_TOLERANCE = 8;

/* Water is as a lake's on a small solid, and as the sea's on a large one. */
static const float LAKE_FETCH = 0.25f;
static const float LAKE_M = 100;
static const float SEA_M = 5000;

static int patches_capacity(const Volume *volume) {
    return clampi(voxels_count(volume->voxels) / CELLS_A_PATCH, PATCHES_LEAST, PATCHES_MOST);
}

Lens lens_new(const Story *story) {
    Device *device = story->volume->device;
    const int count = patches_capacity(story->volume);
    Lens lens = {.story = story, .basis = basis_unturned()};
    lens.shot.solid.chart = ray_chart_new(story->volume);
    Patches *patches = &lens.shot.patches;
    patches->patches = DEVICE_NEW(device, SurfacePatch, count);
    patches->albedos = DEVICE_NEW(device, Vec3, count);
    patches->links = DEVICE_NEW(device, uint16_t, PATCH_LINKS * count);
    patches->lights = device_alloc_zeros(device, count * (int)(sizeof(PatchLight) / 4));
    return lens;
}

/* Matter casts no shadows into the air. */
static ShadeMap shade(Device *device, void *body, float radius_m, Light key) {
    (void)device, (void)body, (void)radius_m, (void)key;
    return (ShadeMap){0};
}

static void solid_renew(Device *device, lens_find_args *shot, const Story *story) {
    const Volume *volume = story->volume;
    device_step(device, "chart");
    shot->solid = story->vinery ? solid_chart_bare(volume, shot->solid.chart)
                                : solid_chart(volume, shot->solid.chart);
    shot->patches.box =
        node_box_fit(volume->design->is_bubble ? voxels_bounds(volume->voxels) : shot->solid.bounds,
                     patches_capacity(volume));
    const NodeBox *box = &shot->patches.box;
    const patches_place_args args = {shot->patches, shot->solid};
    device_run(device, &patches_place, &args, box->columns, box->rows * box->layers);
    device_run(device, &patches_link, &args, node_box_count(box), PATCH_LINKS);
    device_run(device, &patches_open, &args, box->columns, box->rows * box->layers);
}

static void patches_relight(Device *device, const lens_find_args *shot, int capacity) {
    const int mark = device_mark(device);
    const NodeBox *box = &shot->patches.box;
    Vec3 *glows[2];
    glows[0] = DEVICE_NEW(device, Vec3, capacity);
    glows[1] = DEVICE_NEW(device, Vec3, capacity);
    RUN_GRID(device, patches_light, box->columns, box->rows * box->layers, .patches = shot->patches,
             .glows = glows[0], .chart = shot->solid.chart, .siting = shot->siting,
             .lighting = shot->lighting, .optics = shot->optics, .view = shot->view);
    for (int n = 0; n < BOUNCES; n++) {
        RUN_GRID(device, patches_gather, box->columns, box->rows * box->layers,
                 .patches = shot->patches, .glows = glows[n % 2], .next_glows = glows[1 - n % 2]);
    }
    device_release(device, mark);
}

/* Of a ball of the densest matter that had all the grid's mass. */
static float core_radius_m(const Volume *volume, const PsiView *view) {
    const Sculptor *sculptor = &volume->sculptor;
    float densest_kg_m3 = 1e-9f;
    for (int i = 0; i < sculptor->count; i++) {
        densest_kg_m3 = maxf(densest_kg_m3, sculptor->pieces[i].density_kg_m3);
    }
    const double volume_m3 = fabs(view->gm_m3_s2) / volume->design->law.G / (double)densest_kg_m3;
    return maxf(math_pow((float)clampd(volume_m3 * 0.75 / PRECISE_PI, 1e-30, 1e30), 1.0f / 3),
                0.5f * volume->voxels.cell_m);
}

static void rock_tell(Device *device, Lens *lens, Vec3 camera_m) {
    const Sculpture sculpture = sculptor_bare_on_host(&lens->story->volume->sculptor);
    if (!lens->has_told_of_rock && device_is_live(device) &&
        sculpture_distance_m(&sculpture, camera_m) < 0) {
        notice("the camera is inside matter at [%g, %g, %g], and sees out as if the matter round "
               "it were cut away; move scene.camera.position_m to see that matter",
               (double)camera_m.x, (double)camera_m.y, (double)camera_m.z);
        lens->has_told_of_rock = true;
    }
}

static void prepare(Device *device, void *body, const Setting *setting) {
    Lens *lens = body;
    const Story *story = lens->story;
    const Volume *volume = story->volume;
    lens_find_args *shot = &lens->shot;
    if (lens->version != volume->version) {
        solid_renew(device, shot, story);
        lens->version = volume->version;
    }
    shot->scenery = shot->solid.bounds;
    if (story->vinery) {
        device_step(device, "vines");
        vinery_seek(story->vinery, story->time_s);
        lens->tendrils = tendril_tree_new(device, story->vinery, &shot->scenery);
    }
    device_step(device, "bounce");
    const Basis *basis = &lens->basis;
    shot->siting =
        (Siting){lens->origin_m,
                 *basis,
                 {vec3d_narrowed(basis->x), vec3d_narrowed(basis->y), vec3d_narrowed(basis->z)}};
    const Cuboid bounds = shot->solid.bounds;
    shot->beads = bead_tree_new(device, story->beads, story->script->mover_count, &shot->scenery);
    shot->view = volume->psi ? psi_view(volume->psi) : (PsiView){.voxels = volume->voxels};
    shot->optics = optics_of(&shot->view, bounds, shot->scenery, core_radius_m(volume, &shot->view),
                             TOLERANCE_IN_PIXELS * setting->camera->pixel);
    shot->lighting = *setting->lighting;
    shot->is_plain = setting->is_plain;
    shot->dustiness = setting->is_plain || shot->lighting.air.model.depth_m > 0 ? 0 : 1;
    shot->fetch = mix(LAKE_FETCH, 1, smoothstep(LAKE_M, SEA_M, bounds.high.x - bounds.low.x));
    if (!setting->is_plain) {
        patches_relight(device, shot, patches_capacity(volume));
    }
    rock_tell(device, lens, siting_to_volume(&shot->siting, setting->camera->position_m));
}

static void tendrils_run(Device *device, const Kernel *kernel, const Lens *lens,
                         const lens_find_args *args, Arrival *meetings) {
    if (lens->story->vinery) {
        device_run(device, kernel, &(tendrils_find_args){meetings, lens->tendrils, *args},
                   args->batch.width, args->batch.rows);
    }
}

static void trace(Device *device, void *body, const Setting *setting, Batch batch) {
    (void)setting;
    const int mark = device_mark(device);
    const Lens *lens = body;
    lens_find_args args = lens->shot;
    args.batch = batch;
    const float tolerance = args.optics.tolerance * (batch.mirrored ? MIRRORED_TOLERANCE : 1);
    args.optics =
        optics_hastened(args.optics, batch.mirrored ? MIRRORED_HASTE : SEEN_HASTE, tolerance);
    args.arrivals = DEVICE_NEW(device, Arrival, batch.width * batch.rows);
    Arrival *meetings =
        lens->story->vinery ? DEVICE_NEW(device, Arrival, batch.width * batch.rows) : NULL;
    tendrils_run(device, &tendrils_find, lens, &args, meetings);
    device_run(device, &lens_find, &args, batch.width, batch.rows);
    if (args.optics.most_psi > 1) {
        device_run(device, &lens_swallow, &args, batch.width, batch.rows);
    }
    device_run(device, &lens_dress, &args, batch.width, batch.rows);
    tendrils_run(device, &tendrils_dress, lens, &args, meetings);
    args.optics =
        optics_hastened(args.optics, SHADOW_HASTE, maxf(args.lighting.key.radius, tolerance));
    device_run(device, &lens_shadow, &args, batch.width, batch.rows);
    tendrils_run(device, &tendrils_shadow, lens, &args, meetings);
    device_release(device, mark);
}

Subject lens_subject(Lens *lens) {
    return (Subject){.body = lens, .shade = shade, .prepare = prepare, .trace = trace};
}
