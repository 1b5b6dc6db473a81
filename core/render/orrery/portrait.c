/* Opens a body's tracer, and finds how large it looks and what colour it is. */
#include "render/orrery/portrait.h"

#include "render/air/atmosphere.h"
#include "render/motion/figure.h"
#include "render/planet_scene.h"
#include "render/volume_scene.h"

enum { SWATCH_SIDE = 12 };
static const double SWATCH_IN_REACHES = 6;

/* In radii: how far out a volume's shell of air shows, and in its ψ's lengths how much larger its
 * field makes it look. */
static const double SHELL_REACH = 8 * (double)SHELL_DEEP;
static const double LENS_REACH = 3;

static const float CLOUD_ALBEDO = 0.7f;
static const float AIR_ALBEDO = 0.45f; /* for each unit of its optical depth */

bool portrait_scene_read(const Guise *guise, Scene *scene, Error *error) {
    const Draft *draft = &guise->preset.draft;
    if (guise->kind == GUISE_PLANET) {
        planet_scene_complete(draft->root, &guise->body, (Standpoint){0});
    } else {
        volume_scene_complete(draft->root, &guise->design, &(Script){.ridden = -1},
                              (Standpoint){0});
    }
    return scene_read(&draft->json, draft->root, scene, error);
}

static AirModel air_of(const Portrait *portrait) {
    return atmosphere_model(&portrait->scene.air, portrait->subject.bounds);
}

static void planet_open(Portrait *portrait, const PortraitOrder *order) {
    const Planet *planet = &order->embodiment->planet;
    Scene *scene = &portrait->scene;
    scene->camera.height_m = order->lowest_m;
    portrait->orb = orb_new(planet, scene, order->frame);
    portrait->subject = orb_subject(&portrait->orb);
    portrait->radius_m = planet->body.radius_m;
    portrait->reach_m = maxd(portrait->cohort->guise->reach_m,
                             portrait->radius_m + (double)portrait->orb.bounds.top_m) +
                        (double)air_of(portrait).depth_m;
}

/* A level sky would have no edge to see from outside. */
static void volume_open(Portrait *portrait, Embodiment *embodiment) {
    Scene *scene = &portrait->scene;
    scene->air.kind = scene->up == UP_OUTWARD ? scene->air.kind : AIR_NONE;
    volume_scene_drop_weather(scene);
    portrait->story = (Story){.volume = &embodiment->volume, .script = &portrait->script};
    portrait->lens = lens_new(&portrait->story);
    portrait->subject = lens_subject(&portrait->lens);
    Figure figure = figure_survey(&embodiment->volume);
    portrait->subject.bounds = figure_globe_bounds(&figure);
    portrait->center_m = figure.center_m;
    portrait->radius_m = figure.radius_m;
    portrait->reach_m =
        embodiment->guise->reach_m +
        LENS_REACH * embodiment->view.gm_m3_s2 * embodiment->view.psi_per_potential +
        (scene->air.kind == AIR_NONE ? 0 : SHELL_REACH * figure.radius_m);
    figure_free(&figure);
}

/* The mean albedo of one side, as its tracer finds it. */
static Vec3 ground_color(Portrait *portrait) {
    Device *device = portrait->device;
    const int mark = device_mark(device);
    const int count = SWATCH_SIDE * SWATCH_SIDE;
    const double distance_m = SWATCH_IN_REACHES * portrait->reach_m;
    const Vec3d at = {0, distance_m, 0};
    const Film film = {.width = SWATCH_SIDE, .height = SWATCH_SIDE, .samples = 1};
    const Camera camera = camera_posed((Pose){.orientation.w = 1},
                                       (float)(2 * portrait->cohort->guise->radius_m / distance_m),
                                       SWATCH_SIDE, SWATCH_SIDE);
    const Shot shot = {.scene = portrait->scene};
    const Sitting sitting = {
        .device = device,
        .film = &film,
        .setting = {.shot = &shot, .lighting = &(Lighting){0}, .is_plain = true}};
    const Seating seating = {.sitting = &sitting,
                             .camera = &camera,
                             .light = &(Starlight){.radius = 0},
                             .most_rows = SWATCH_SIDE};
    const Scaffold scaffold = {.batch = {.beams = DEVICE_NEW(device, Beam, count),
                                         .surfaces = DEVICE_NEW(device, Surface, count),
                                         .width = SWATCH_SIDE,
                                         .rows = SWATCH_SIDE,
                                         .samples = 1},
                               .unit_m = 1};
    Surface surfaces[SWATCH_SIDE * SWATCH_SIDE];
    for (int i = 0; i < count; i++) {
        surfaces[i] = (Surface){.distance_m = SURFACE_NONE};
    }
    device_upload(device, scaffold.batch.surfaces, surfaces, sizeof surfaces);
    film_send(device, &film, &camera, scaffold.batch);
    if (portrait_pose(portrait, &seating, at)) {
        portrait_trace(portrait, &seating, &scaffold);
    }
    device_download(device, surfaces, scaffold.batch.surfaces, sizeof surfaces);
    device_release(device, mark);
    Vec3 sum = vec3_all(0);
    int met = 0;
    for (int i = 0; i < count; i++) {
        sum = vec3_add(sum, surfaces[i].albedo);
        met += surfaces[i].object != OBJECT_SKY;
    }
    return met ? vec3_scale(sum, 1 / (float)met) : vec3_from(portrait->cohort->color);
}

static Vec3 air_depth_of(const AirModel *air) {
    return vec3_step(vec3_scale(air->gas, air->gas_height_m), air->haze, air->haze_height_m);
}

void portrait_begin(Portrait *portrait, Device *device, const PortraitOrder *order) {
    *portrait = (Portrait){.device = device, .cohort = order->cohort};
    Scene *scene = &portrait->scene;
    Error never;
    portrait_scene_read(order->cohort->guise, scene, &never);
    scene->motion = (SceneMotion){0};
    scene->ground.diorama = scene->moon.enabled = false;
    scene->stars = (SceneStars){.seed = 1};
    scene->film.night = 0;
    if (portrait_is_planet(portrait)) {
        planet_open(portrait, order);
    } else {
        volume_open(portrait, order->embodiment);
    }
    /* A camera that kept its place would have the clouds part under it. */
    scene->motion.path = PATH_FLYOVER;
    if (order->has_photos) {
        portrait->kit.photo = photo_new(device, scene);
    }
    const AirModel air = air_of(portrait);
    const Vec3 sky = vec3_scale(air.gas, AIR_ALBEDO * air.gas_height_m);
    portrait->color = vec3_mix(vec3_add(ground_color(portrait), sky), vec3_all(CLOUD_ALBEDO),
                               0.7f * scene->clouds.cover);
}

void portrait_end(Portrait *portrait) {
    orb_free(&portrait->orb);
}

Occulter portrait_occulter(const Portrait *portrait, Vec3d at) {
    const AirModel air = air_of(portrait);
    const bool has_air = portrait_is_planet(portrait) && air.depth_m > 0;
    return (Occulter){.at = at,
                      .radius = portrait->cohort->guise->radius_m,
                      .air_height = has_air ? (double)air.gas_height_m : 0,
                      .air_depth = air_depth_of(&air),
                      .albedo = portrait->color,
                      .body = portrait->cohort->first};
}
