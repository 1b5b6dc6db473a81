/* For each batch, the tracers and the rasteriser find the nearest surface. A photograph is then
 * laid from the back, so that each body's air lies over all that is behind it. The other styles
 * shade those surfaces as they do any subject's. */
#include "render/orrery/layering.h"

#include "render/orrery/curtain.h"
#include "render/orrery/vignette.h"

/* The background's stars have this gain in a picture with pixels of that angle, and follow the
 * pixels' size so that about as many show in any picture. */
static const float STARS_GAIN = 2.8e4f;
static const float STARS_PIXEL = 4.6e-4f;
static const float GALAXY_GAIN = 1e5f;
static const float UNSEEN_WHITE = 2e-4f;
static const float USUAL_LUX = 128000;

/* The system's xy plane is taken for the ecliptic. */
static const float OBLIQUITY = 23.4393f * RADIANS_PER_DEGREE;

/* The share of the star's light that props have on every side. */
static const float PROP_FILL = 0.025f;

static const float LAMP_DEG = 45;
static const float LAMP_AZIMUTH_DEG = 315;

typedef struct {
    const Layering *layering;
    Device *device;
    const Style *style;
    Shot shot;
    Camera camera;
    Sitting sitting;
    Curtain curtain;
    Starlight light;
    Seating seating;
    Player distant_sun; /* its vignette is empty if there is a star */
    PropsView view;
    Rasteriser *rasteriser;
    Scaffold scaffold;
    Vec3 *backdrops; /* NULL if the style shows no stars */
    Wash *sums;      /* NULL for a photograph */
    Axes lamp;
    Camera lamp_camera; /* as the style is to take it */
} Take;

static ShadeMap no_shade(Device *device, void *body, float radius_m, Light key) {
    (void)device, (void)body, (void)radius_m, (void)key;
    return (ShadeMap){0};
}

static const Subject NO_SUBJECT = {.bounds = {.extent_m = 1, .is_adrift = true}, .shade = no_shade};

static Camera camera_of(const Viewpoint *viewpoint, const Film *film) {
    Camera camera =
        camera_posed((Pose){.orientation.w = 1}, viewpoint->fov, film->width, film->height);
    camera.right = vec3d_narrowed(viewpoint->axes.x);
    camera.forward = vec3d_narrowed(viewpoint->axes.y);
    camera.up = vec3d_narrowed(viewpoint->axes.z);
    return camera;
}

static void stars_prepare(Take *take) {
    Heavens *heavens = take->layering->heavens;
    Shot shot = take->shot;
    SceneStars *stars = &shot.scene.stars;
    const float lux = shot.scene.sun.lux;
    const float view = take->camera.pixel * (float)maxi(take->camera.width, take->camera.height);
    const float gain = STARS_GAIN * take->camera.pixel / (STARS_PIXEL * minf(sqrtf(view), 1));
    stars->brightness *= gain * lux / USUAL_LUX;
    stars->milky_way *= take->style->is_metered ? GALAXY_GAIN / gain : 0;
    shot.scene.sun =
        (SceneSun){.latitude_deg = NAN, .hour = NAN, .diameter_deg = 1, .distance_au = 1};
    shot.scene.moon.enabled = false;
    shot.scene.air.kind = AIR_NONE;
    heavens_prepare(take->device, heavens, &shot);
    const Axes turn = axes_turned(-stars->turn_deg * RADIANS_PER_DEGREE);
    const float cosine = math_cos(OBLIQUITY);
    const float sine = math_sin(OBLIQUITY);
    heavens->equator = axes_within(&turn, (Axes){{1, 0, 0}, {0, cosine, -sine}, {0, sine, cosine}});
    heavens->unseen_cd_m2 = UNSEEN_WHITE * lux / MATH_PI;
}

/* The style sees the camera turned as the surfaces in the middle of the picture are. */
static void lamp_prepare(Take *take) {
    const Viewpoint *viewpoint = take->layering->viewpoint;
    take->shot.scene.sun.azimuth_deg = LAMP_AZIMUTH_DEG;
    take->shot.scene.sun.elevation_deg = LAMP_DEG;
    take->sitting.setting.camera = &take->lamp_camera;
    take->lamp_camera = take->camera;
    take->lamp_camera.pixel = 0; /* which leaves seas without painted ripples */
    take->style->light(&take->sitting);
    take->lamp = axes_facing(take->sitting.setting.lighting->key.toward, vec3(0, 0, 1));
    const Sunbeam beam =
        starlight_beam(&take->light, vec3d_scale(viewpoint->axes.y, viewpoint->range));
    const Axes lit = axes_facing(vec3d_narrowed(beam.toward), take->camera.up);
    take->lamp_camera.right = axes_out_of(&take->lamp, axes_into(&lit, take->camera.right));
    take->lamp_camera.forward = axes_out_of(&take->lamp, axes_into(&lit, take->camera.forward));
    take->lamp_camera.up = axes_out_of(&take->lamp, axes_into(&lit, take->camera.up));
}

static void cast_place(Take *take) {
    const Layering *layering = take->layering;
    const SceneSun *sun = &layering->scene->sun;
    take->curtain = (Curtain){.viewpoint = layering->viewpoint,
                              .camera = &take->camera,
                              .style = take->style,
                              .unit_m = layering->unit_m,
                              .white = vec3_all(take->style->is_metered ? sun->lux / MATH_PI : 1),
                              .distant_sun = vec3_bearing(sun->azimuth_deg * RADIANS_PER_DEGREE,
                                                          sun->elevation_deg * RADIANS_PER_DEGREE),
                              .sun_radius = 0.5f * sun->diameter_deg * RADIANS_PER_DEGREE};
    take->light = players_place(layering->billing, layering->system, &take->curtain);
    if (layering->billing->has_sun) {
        take->distant_sun = distant_sun_place(&take->curtain, &take->light);
    }
    take->view = (PropsView){.viewpoint = *layering->viewpoint,
                             .camera = take->camera,
                             .unit_m = layering->unit_m,
                             .light = &take->light,
                             .white = take->curtain.white,
                             .fill = PROP_FILL,
                             .are_taken = layering->billing->are_taken,
                             .first_object = OBJECT_FIRST_BODY,
                             .is_sharp = take->style->is_sharp,
                             .is_metered = take->style->is_metered};
}

static bool has_ships(const Take *take) {
    return system_charter(take->layering->system)->armada.part_count > 0;
}

/* A volume that will cast its true shadow on ships is not to cast a ball's too. */
static Rasteriser *props_open(const Take *take) {
    const Billing *billing = take->layering->billing;
    Starlight light = take->light;
    for (const Player *player = billing->players; player < billing->players + billing->count;
         player++) {
        if (has_ships(take) && player->is_traced && !portrait_is_planet(player->portrait) &&
            portrait_is_close(player->portrait)) {
            starlight_drop(&light, player->cohort->first);
        }
    }
    PropsView view = take->view;
    view.light = &light;
    device_step(take->device, "props");
    return props_rasteriser(take->layering->props, &view);
}

static void take_begin(Take *take, const Layering *layering, const Film *film) {
    Device *device = layering->studio->device;
    const Style *style = layering->studio->frame.style.style;
    *take = (Take){.layering = layering,
                   .device = device,
                   .style = style,
                   .camera = camera_of(layering->viewpoint, film)};
    take->shot = (Shot){.scene = *layering->scene, .camera = take->camera};
    take->sitting = (Sitting){.device = device,
                              .kit = &layering->studio->kit,
                              .subject = &NO_SUBJECT,
                              .setting = {.shot = &take->shot,
                                          .bounds = NO_SUBJECT.bounds,
                                          .camera = &take->camera,
                                          .is_plain = style->is_plain},
                              .film = film};
    device_step(device, "light");
    cast_place(take);
    const Batch batch = film_batch_new(device, film, false);
    const int beams = batch.width * batch.rows;
    take->scaffold = (Scaffold){batch, DEVICE_NEW(device, Wash, beams), layering->unit_m};
    if (style->is_metered || style->is_sharp) {
        stars_prepare(take);
        take->backdrops = DEVICE_NEW(device, Vec3, beams);
    }
    if (!style->is_metered) {
        lamp_prepare(take);
        take->sums = DEVICE_NEW(device, Wash, film->width * film->height);
    }
    take->seating = (Seating){.sitting = &take->sitting,
                              .camera = &take->camera,
                              .light = &take->light,
                              .time = layering->viewpoint->time,
                              .most_rows = batch.rows};
    const Billing *billing = layering->billing;
    for (Player *player = billing->players; player < billing->players + billing->count; player++) {
        player->is_traced = (player->is_traced || (player->portrait && !device_is_live(device))) &&
                            portrait_pose(player->portrait, &take->seating, player->state.at);
    }
    take->rasteriser = props_open(take);
}

static void surfaces_find(const Take *take) {
    const Billing *billing = take->layering->billing;
    const Batch batch = take->scaffold.batch;
    film_send(take->device, take->sitting.film, &take->camera, batch);
    if (take->style->aim) {
        take->style->aim(&take->sitting, batch);
    }
    RUN_GRID(take->device, scaffold_clear, batch.width, batch.rows, .batch = batch);
    for (Player *player = billing->players; player < billing->players + billing->count; player++) {
        if (player->is_traced) {
            portrait_trace(player->portrait, &take->seating, &take->scaffold);
        }
    }
    rasteriser_shade(take->rasteriser, batch);
    rasteriser_merge(take->rasteriser, batch);
    for (Player *player = billing->players; player < billing->players + billing->count; player++) {
        if (player->is_traced && has_ships(take)) {
            portrait_shade(player->portrait);
        }
    }
}

static void player_lay(const Take *take, const Player *player) {
    if (player->is_traced && take->style->is_metered) {
        portrait_expose(player->portrait, &take->seating);
    }
    const Vignette vignette = vignette_in_batch(player->vignette, &take->scaffold.batch);
    if (!vignette_is_empty(vignette)) {
        RUN_GRID(take->device, roundel_lay, vignette.right - vignette.left,
                 vignette.bottom - vignette.top, .scaffold = take->scaffold, .vignette = vignette,
                 .roundel = player->roundel, .pixel = take->camera.pixel,
                 .is_photo = take->style->is_metered, .is_sharp = take->style->is_sharp);
    }
}

static void washes_lay(const Take *take) {
    const Billing *billing = take->layering->billing;
    const Batch batch = take->scaffold.batch;
    if (take->backdrops) {
        heavens_trace(take->device, take->layering->heavens, batch, take->backdrops);
    }
    RUN_GRID(take->device, scaffold_wash, batch.width, batch.rows, .scaffold = take->scaffold,
             .backdrops = take->backdrops, .is_photo = take->style->is_metered,
             .white = vec3_all(take->layering->scene->sun.lux / MATH_PI), .light = take->light);
    player_lay(take, &take->distant_sun);
    for (int n = 0; n < billing->count; n++) {
        player_lay(take, billing->layers[n]);
    }
}

static void batch_expose(const Take *take) {
    const Batch batch = take->scaffold.batch;
    const Film *film = take->sitting.film;
    surfaces_find(take);
    washes_lay(take);
    film_note(take->device, film, batch);
    RUN_GRID(take->device, scaffold_gather, batch.width, batch.rows, .scaffold = take->scaffold,
             .film = *film, .sums = take->sums);
    if (!take->style->is_metered) {
        RUN_GRID(take->device, scaffold_restyle, batch.width, batch.rows,
                 .scaffold = take->scaffold, .lamp = take->lamp, .up = take->camera.up,
                 .star = take->light.at, .is_draped = take->style->drape);
        take->style->expose(&take->sitting, batch);
    }
}

void layering_expose(const Layering *layering, const Film *film) {
    Device *device = layering->studio->device;
    const int mark = device_mark(device);
    Take take;
    take_begin(&take, layering, film);
    device_step(device, "frame");
    while (film_next_batch(film, &take.scaffold.batch)) {
        batch_expose(&take);
    }
    rasteriser_end(take.rasteriser);
    if (!take.style->is_metered) {
        if (take.style->finish) {
            take.style->finish(&take.sitting);
        }
        RUN_GRID(device, scaffold_overlay, film->width, film->height, .film = *film,
                 .sums = take.sums);
    }
    device_release(device, mark);
    props_veil(layering->props, &take.view, film);
}
