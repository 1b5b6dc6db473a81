/* Chooses for each frame which bodies are traced and which are only discs. The sizes and lights are
 * chosen by eye. */
#include "render/orrery/curtain.h"

#include "render/orrery/vignette.h"

#include <stdlib.h>

/* The least radii, as shares of the picture's longer side and in pixels. */
static const float DOT_SHARE = 1.0f / 340;
static const float PORTRAIT_SHARE = 1.0f / 900;
static const float GLOWING_SHARE = 1.0f / 240;
static const float LEAST_PIXELS = 1.2f;

/* A dot has faded when the body itself is this many times as large. */
static const float DOT_FADED = 1.5f;
static const float DOT_LIGHT = 1;
static const float DOT_ECLIPSED = 0.25f;

/* A star's disc gives this much light, in pictures full of white, between these luminances. */
static const float STAR_FLUX = 0.12f;
static const float STAR_DIMMEST = 2.5f;
static const float STAR_BRIGHTEST = 4000;
static const float STAR_HALO = 1.2f;
static const float GLOW_LIGHT = 4;
static const float GLOW_HALO = 1.3f;
static const float FLAT_HALO = 0.5f;
static const float HALO_RADII = 14;

static const double DISTANT_RANGES = 1e12;

/* Several stars light the system as one, from their mean place as the camera's target feels them.
 */
static void star_place(const Billing *billing, const Curtain *curtain, Starlight *light) {
    const Viewpoint *viewpoint = curtain->viewpoint;
    const Vec3d target = vec3d_scale(viewpoint->axes.y, viewpoint->range);
    const double distance = DISTANT_RANGES * viewpoint->range;
    light->at = vec3d_scale(vec3_widened(curtain->distant_sun), distance);
    light->radius = distance * (double)math_sin(curtain->sun_radius);
    double total = 0;
    for (const Player *star = billing->players; star < billing->players + billing->count; star++) {
        if (star->is_star && !orbiter_is_gone(&star->state)) {
            const double near = 1e-3 * viewpoint->range;
            const double weight = maxd(star->state.mass, 1e-100) /
                                  (vec3d_chord2(star->state.at, target) + near * near);
            const bool is_first = total <= 0;
            total += weight;
            light->at = is_first ? star->state.at
                                 : vec3d_step(light->at, vec3d_sub(star->state.at, light->at),
                                              weight / total);
            light->radius = is_first ? star->state.radius
                                     : mixd(light->radius, star->state.radius, weight / total);
        }
    }
}

static double occulter_size(const Occulter *ball) {
    return ball->radius / maxd(vec3d_length(ball->at), 1e-150);
}

/* Those that look largest are kept. */
static void occulter_offer(Starlight *light, Occulter ball) {
    if (light->occulter_count < STARLIGHT_MOST_OCCULTERS) {
        light->occulters[light->occulter_count++] = ball;
        return;
    }
    Occulter *least = light->occulters;
    for (Occulter *kept = least; kept < light->occulters + STARLIGHT_MOST_OCCULTERS; kept++) {
        least = occulter_size(kept) < occulter_size(least) ? kept : least;
    }
    *least = occulter_size(&ball) > occulter_size(least) ? ball : *least;
}

static float picture_angle(const Camera *camera) {
    return camera->pixel * (float)maxi(camera->width, camera->height);
}

static float brightest_of(Vec3 color) {
    return maxf(maxf(color.x, color.y), maxf(color.z, 1e-6f));
}

static void roundel_kindle(Roundel *roundel, Vec3 color, bool is_star, const Curtain *curtain) {
    const Vec3 hue = vec3_scale(color, 1 / brightest_of(color));
    const float widths = roundel->radius / picture_angle(curtain->camera);
    const float blaze =
        clampf(STAR_FLUX / (MATH_PI * widths * widths), STAR_DIMMEST, STAR_BRIGHTEST);
    roundel->reach = HALO_RADII * roundel->radius;
    if (curtain->style->is_metered) {
        const Vec3 light = vec3_mul(hue, curtain->white);
        roundel->color = vec3_scale(light, is_star ? blaze : GLOW_LIGHT);
        roundel->halo =
            vec3_scale(vec3_mul(light, hue), is_star ? minf(STAR_HALO, 0.1f * blaze) : GLOW_HALO);
    } else {
        roundel->color = vec3_mix(hue, vec3_all(1), 0.2f);
        roundel->halo = vec3_scale(vec3_mul(hue, hue), FLAT_HALO);
    }
}

/* A mean albedo is drawn as light as a colour that was chosen for a dot would be. */
static Vec3 dot_color(const Player *player) {
    if (!player->portrait) {
        return vec3_from(player->cohort->color);
    }
    const Vec3 color = player->portrait->color;
    return vec3_scale(color, 0.75f / sqrtf(brightest_of(color)));
}

static void roundel_light(Roundel *roundel, const Player *player, const Curtain *curtain,
                          const Starlight *light) {
    const Vec3 passed = starlight_passed(light, player->state.at, player->cohort->first);
    roundel->to_light = vec3d_narrowed(starlight_beam(light, player->state.at).toward);
    roundel->color = vec3_mul(vec3_scale(vec3_mul(dot_color(player), curtain->white), DOT_LIGHT),
                              vec3_mix(passed, vec3_all(1), DOT_ECLIPSED));
    roundel->reach = roundel->radius;
}

static Roundel roundel_of(const Orbiter *state, const Curtain *curtain, float least) {
    const double distance = vec3d_length(state->at);
    return (Roundel){.toward = vec3d_narrowed(vec3d_unit(state->at)),
                     .distance_m = scaffold_distance_m(distance - state->radius, curtain->unit_m),
                     .radius =
                         maxf(2 * math_sin(0.5f * ball_angle(state->radius, distance)), least),
                     .opacity = 1};
}

static Vignette roundel_vignette(const Roundel *roundel, const Camera *camera) {
    return vignette_of_ball(camera, vec3_widened(roundel->toward), (double)roundel->reach);
}

static float least_radius(const Camera *camera, float share) {
    return maxf(share * picture_angle(camera), LEAST_PIXELS * camera->pixel);
}

/* Returns whether the props are to leave it out. */
static bool player_place(Player *player, const Curtain *curtain, const Starlight *light) {
    const Orbiter *state = &player->state;
    const double distance = vec3d_length(state->at);
    const float share = player->portrait
                            ? PORTRAIT_SHARE
                            : player->size * (player->glows ? GLOWING_SHARE : DOT_SHARE);
    const float least = least_radius(curtain->camera, share);
    const float own = ball_angle(state->radius, distance);
    /* Of two balls that do not meet, that with the longer tangent lies behind. */
    player->rank = (distance - state->radius) * (distance + state->radius);
    player->is_traced = player->portrait && !orbiter_is_gone(state) && own > least;
    player->vignette = (Vignette){0};
    if (orbiter_is_gone(state) || distance <= (player->portrait ? 0 : state->radius)) {
        return true;
    }
    Roundel *roundel = &player->roundel;
    *roundel = roundel_of(state, curtain, least);
    roundel->object = (uint32_t)(OBJECT_FIRST_BODY + player->cohort->first);
    if (player->glows) {
        roundel_kindle(roundel, vec3_from(player->cohort->color), player->is_star, curtain);
    } else {
        roundel_light(roundel, player, curtain, light);
        roundel->opacity = smoothstep(DOT_FADED * least, least, own);
    }
    if (roundel->opacity > 0) {
        player->vignette = roundel_vignette(roundel, curtain->camera);
    }
    return player->glows || player->portrait || own <= least;
}

static int from_the_back(const void *left, const void *right) {
    const Player *a = *(Player *const *)left;
    const Player *b = *(Player *const *)right;
    return a->rank != b->rank ? (a->rank < b->rank ? 1 : -1) : a->cohort->first - b->cohort->first;
}

Starlight players_place(Billing *billing, System *system, const Curtain *curtain) {
    const Roster *roster = &system_charter(system)->roster;
    Player *const end = billing->players + billing->count;
    Starlight light = {0};
    for (Player *player = billing->players; player < end; player++) {
        Orbiter *state = &player->state;
        system_read(system, player->cohort->first, 1, state);
        state->at = vec3d_sub(state->at, curtain->viewpoint->at);
        if (!player->glows && state->radius > 0) {
            occulter_offer(&light, player->portrait
                                       ? portrait_occulter(player->portrait, state->at)
                                       : (Occulter){.at = state->at,
                                                    .radius = state->radius,
                                                    .albedo = vec3_from(player->cohort->color),
                                                    .body = player->cohort->first});
        }
    }
    star_place(billing, curtain, &light);
    for (Player *player = billing->players; player < end; player++) {
        billing->are_taken[player->cohort - roster->cohorts] =
            player_place(player, curtain, &light);
        billing->layers[player - billing->players] = player;
    }
    qsort((void *)billing->layers, (size_t)billing->count, sizeof(Player *), from_the_back);
    return light;
}

Player distant_sun_place(const Curtain *curtain, const Starlight *light) {
    Player sun = {.state = {.at = light->at, .radius = light->radius}};
    sun.roundel = roundel_of(&sun.state, curtain, least_radius(curtain->camera, GLOWING_SHARE));
    roundel_kindle(&sun.roundel, vec3(1, 0.88f, 0.67f), true, curtain);
    sun.roundel.distance_m = SURFACE_NONE;
    sun.vignette = roundel_vignette(&sun.roundel, curtain->camera);
    return sun;
}
