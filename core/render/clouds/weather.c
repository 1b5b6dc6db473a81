/* Sizes and extinctions are those of real clouds. The shapes' weights are chosen by eye. */
#include "render/clouds/weather.h"

#include "math/hash.h"
#include "render/air/atmosphere.h"

/* A value for stratus, for fair-weather cumulus and for towers. */
typedef struct {
    float flat, fair, towering;
} ByForm;

static const ByForm THICKNESS_M = {500, 1600, 4500};
static const ByForm FEATURE_M = {1200, 2200, 3600};
static const ByForm EXTINCTION = {0.035f, 0.08f, 0.09f};
static const ByForm GROUP_SHARE = {0.8f, 0.62f, 0.62f};
static const ByForm BILLOW = {0.24f, 0.21f, 0.21f};
static const ByForm FIRM_SKIN = {0.2f, 0.008f, 0.004f};
static const ByForm RAGGED_SKIN = {0.6f, 0.4f, 0.3f};
static const ByForm SHEET = {0.9f, 0, 0};

/* Tall clouds hide more of the sky than of the ground, and flat ones are thin at their edges. */
static const ByForm SHORTFALL = {0.11f, -0.04f, -0.12f};

static const float FAINT_COVER = 0.02f; /* under which a layer fades away */
static const float OVERCAST_THINNER = 0.4f;
static const float OVERCAST_LEAST = 0.36f;
static const float BASE_IN_RELIEF = 0.93f;
static const float BASE_LEAST_M = 1100; /* over the lowest ground */
static const float BASE_ON_PLANET_M = 2400;
/* Optical, of a whole deck of heaps that are too small to see. */
static const float VEIL_DEPTH = 4.5f;
static const float CLEARING_FEATURES = 2;
static const float LEAN = 0.15f;

/* The two coarser scales of billows repeat after so many periods. */
static const double WHOLE_PERIODS = 10;

/* Shares of the wind's speed. */
static const float GROUP_DRIFT = 0.7f;
static const float UPDRAUGHT = 0.15f;
static const float FOG_DRIFT = 0.2f;
static const float HIGH_DRIFT = 2;

static const float FOG_LEAST_VISIBILITY_M = 130;
static const float FOG_TOP_IN_RELIEF = 0.3f;
static const float FOG_LEAST_DEPTH_M = 20;
static const float FOG_BILLOW_IN_DEPTH = 0.4f;
static const float FOG_FEATURE_IN_BILLOWS = 5;

static const float CIRRUS_M = 8000;
static const float ALTOCUMULUS_M = 5000;

static float by_form(ByForm values, float form) {
    return form < 0.5f ? mix(values.flat, values.fair, 2 * form)
                       : mix(values.fair, values.towering, 2 * form - 1);
}

/* What to add to noise for it to be positive over that share of the plane: the logistic curve
 * stands in for the normal one, and stops short of its infinite ends. */
static float bias_for(float cover) {
    return TEXTURE_DEVIATION / 1.7f * math_log((cover + 0.002f) / (1.02f - cover));
}

static Vec3 shift_of(uint32_t seed, int which) {
    return vec3(hash_unit(hash2(seed, which, 1)), hash_unit(hash2(seed, which, 2)),
                hash_unit(hash2(seed, which, 3)));
}

/* On a planet the wind carries the map itself. */
static Vec3 downwind_of(const Setting *setting) {
    const float from = setting->shot->scene.clouds.wind_from_deg * RADIANS_PER_DEGREE;
    return setting->circulation ? vec3_all(0) : vec3_scale(vec3_bearing(from, 0), -1);
}

static Deck deck_between(float base_m, float top_m, float feature_m, float radius_m) {
    const float half_curvature = 0.5f / radius_m;
    base_m = maxf(base_m, -0.5f * radius_m);
    top_m = maxf(top_m, base_m + 1);
    return (Deck){.base_m = base_m,
                  .top_m = top_m,
                  .feature_m = feature_m,
                  .per_feature = 1 / feature_m,
                  .half_curvature = half_curvature,
                  .base_level_m = base_m * (1 + base_m * half_curvature),
                  .per_thickness =
                      1 / ((top_m - base_m) * (1 + (top_m + base_m) * half_curvature))};
}

/* Groups lag behind their heaps and billows rise, so clouds grow and fade as they go. */
static void deck_blow(Deck *deck, uint32_t seed, Vec3 downwind, float blown_m) {
    const Vec3 back = vec3_scale(downwind, -blown_m * deck->per_feature);
    const float sunk = -UPDRAUGHT * blown_m * deck->per_feature;
    deck->heap_shift = vec3_add(shift_of(seed, 0), deck_heap_spot(back.x, back.y));
    deck->group_shift = vec3_step(shift_of(seed, 1), deck_group_spot(back.x, back.y), GROUP_DRIFT);
    deck->churning = vec3_add(shift_of(seed, 2), deck_billow_spot(back.x, back.y, sunk));
}

/* The clearing closes as the camera leaves the deck's heights, and as the deck becomes a sheet. A
 * descent to a planet passes those heights in a few frames, so its clearing lasts. */
static void deck_part(Deck *deck, const SceneClouds *clouds, const Setting *setting) {
    const Vec3 camera_m = setting->camera->position_m;
    const float height = (deck_level_m(deck, camera_m) - deck->base_level_m) * deck->per_thickness;
    const float radius = given_or(clouds->clearing_m * deck->per_feature, CLEARING_FEATURES);
    const bool lasts = setting->circulation && scene_keeps_its_place(&setting->shot->scene);
    deck->clearing = (maxf(deck->bias, -0.5f) + 0.9f) * minf(radius, 1) *
                     (lasts ? 1 : smoothstep(-0.15f, 0, height)) *
                     (lasts ? 1 : smoothstep(1.1f, 0.7f, height)) *
                     smoothstep(0.9f, 0.65f, clouds->cover);
    if (deck->clearing > 0) {
        deck->per_clearing2 = 1 / maxf(radius * radius, 1e-6f);
        deck->camera_x = camera_m.x * deck->per_feature;
        deck->camera_y = camera_m.y * deck->per_feature;
    }
}

static Deck clouds_of(const Setting *setting) {
    const Bounds bounds = setting->bounds;
    const SceneClouds *clouds = &setting->shot->scene.clouds;
    const float form = clouds->form;
    const float over_floor_m =
        bounds.planet_m > 0 ? BASE_ON_PLANET_M
                            : maxf(BASE_IN_RELIEF * (bounds.top_m - bounds.floor_m), BASE_LEAST_M);
    const float base_m = given_or(clouds->base_m, bounds.floor_m + over_floor_m);
    const float thickness_m = given_or(clouds->thickness_m, by_form(THICKNESS_M, form));
    Deck deck = deck_between(base_m, base_m + thickness_m,
                             given_or(clouds->feature_m, by_form(FEATURE_M, form)),
                             setting->lighting->radius_m);
    const float closed = smoothstep(0.55f, 1, clouds->cover);
    deck.extinction =
        flush_tiny(clouds->density * by_form(EXTINCTION, form) * mix(1, OVERCAST_THINNER, closed) *
                   minf(clouds->cover / FAINT_COVER, 1));
    deck.bias = bias_for(clouds->cover) + by_form(SHORTFALL, form);
    deck.least = mix(-3, OVERCAST_LEAST, (closed * closed) * (closed * closed));
    deck.groups = by_form(GROUP_SHARE, form);
    deck.heaps = sqrtf(1 - deck.groups * deck.groups);
    deck.fronts = 0.9f;
    deck.per_ceiling = 1.3f;
    deck.taper = 0.6f;
    deck.dome = 0.3f;
    deck.base_lift = -0.07f;
    deck.billow = by_form(BILLOW, form);
    deck.base_rise = 1.3f * deck.per_feature / deck.per_thickness + 1.7f;
    deck.firm_roughness = 0.33f;
    deck.ragged_roughness = 0.48f;
    deck.ragged_skin = by_form(RAGGED_SKIN, form);
    deck.firm_skin = by_form(FIRM_SKIN, form);
    deck.veil = deck.extinction * thickness_m / VEIL_DEPTH;
    deck.sheet = mix(by_form(SHEET, form), 1, closed);
    const float reach = clouds->reach_m * deck.per_feature;
    deck.per_reach2 = given_or(1 / (reach * reach), 0);
    const Vec3 downwind = downwind_of(setting);
    deck.lean_x = LEAN * downwind.x;
    deck.lean_y = LEAN * downwind.y;
    deck_blow(&deck, clouds->seed, downwind, clouds->wind_m_s * setting->shot->time_s);
    deck_part(&deck, clouds, setting);
    return deck;
}

static Deck fog_of(const Setting *setting) {
    const Bounds bounds = setting->bounds;
    const SceneFog *fog = &setting->shot->scene.fog;
    const SceneClouds *clouds = &setting->shot->scene.clouds;
    const float top_m = given_or(
        fog->top_m, bounds.floor_m + maxf(FOG_TOP_IN_RELIEF * (bounds.top_m - bounds.floor_m),
                                          FOG_LEAST_DEPTH_M));
    const float depth_m = maxf(top_m - bounds.floor_m, FOG_LEAST_DEPTH_M);
    const float billow_m = given_or(fog->billow_m, FOG_BILLOW_IN_DEPTH * depth_m);
    Deck deck = deck_between(top_m - 1.1f * depth_m, top_m + billow_m,
                             FOG_FEATURE_IN_BILLOWS * billow_m, setting->lighting->radius_m);
    deck.extinction = DEPTH_AT_VISIBILITY *
                      given_or(1 / fog->visibility_m,
                               flush_tiny(fog->density * fog->density) / FOG_LEAST_VISIBILITY_M);
    deck.taper = (deck.top_m - deck.base_m) * deck.per_feature;
    deck.bias = deck.taper - 1 / FOG_FEATURE_IN_BILLOWS;
    deck.heaps = 0.07f;
    deck.groups = 0.1f;
    deck.least = -1e4f;
    deck.base_lift = 1e4f;
    deck.billow = 0.085f;
    deck.firm_roughness = deck.ragged_roughness = 0.4f;
    /* Thin mist has no surface. */
    const float free_path_m = 1 / maxf(deck.extinction, 1e-9f);
    deck.firm_skin = minf(0.25f * billow_m + 0.3f * free_path_m, 0.6f * depth_m) * deck.per_feature;
    deck.ragged_skin = deck.firm_skin;
    deck.sheet = 1;
    deck_blow(&deck, hash1(clouds->seed, 1), downwind_of(setting),
              FOG_DRIFT * clouds->wind_m_s * setting->shot->time_s);
    return deck;
}

static Cirrus cirrus_of(const Setting *setting, const Deck *under) {
    const Bounds bounds = setting->bounds;
    const SceneClouds *clouds = &setting->shot->scene.clouds;
    const Vec3 downwind = downwind_of(setting);
    const float blown = HIGH_DRIFT * clouds->wind_m_s * setting->shot->time_s / CIRRUS_PATCH_M;
    const float usual_m = bounds.floor_m + mix(CIRRUS_M, ALTOCUMULUS_M, clouds->high_form);
    return (Cirrus){.depth = mix(0.4f, 1.2f, clouds->high_form) *
                             minf(flush_tiny(clouds->high_cover) / FAINT_COVER, 1),
                    .height_m = given_or(clouds->high_m, maxf(usual_m, under->top_m + 500)),
                    .bias = bias_for(clouds->high_cover),
                    .form = clouds->high_form,
                    .wind_x = setting->circulation ? 1 : downwind.x,
                    .wind_y = downwind.y,
                    .blown = (setting->circulation ? 0 : blown) + hash_unit(hash1(clouds->seed, 2)),
                    .seed = hash1(clouds->seed, 3)};
}

Weather weather_of(const Setting *setting) {
    Weather weather = {.clouds = clouds_of(setting), .fog = fog_of(setting)};
    weather.cirrus = cirrus_of(setting, &weather.clouds);
    weather.cover = setting->shot->scene.clouds.cover;
    weather.high_cover = setting->shot->scene.clouds.high_cover;
    return weather;
}

/* Whole periods are dropped at the first frame's place, so that the shift never jumps. */
static Vec3 shift_moved(Vec3 shift, const Deck *deck, const Bearings *bearings, Vec3 east,
                        Vec3 north) {
    const Basis paces = {vec3d_scale(vec3_widened(east), (double)deck->per_feature),
                         vec3d_scale(vec3_widened(north), (double)deck->per_feature),
                         {0, 0, 0}};
    const Vec3d home = vec3d_scale(basis_out_of(&paces, bearings->home_m), 1 / WHOLE_PERIODS);
    return vec3_add(shift,
                    vec3d_narrowed(vec3d_step(basis_out_of(&paces, bearings->origin_m),
                                              vec3d(floor(home.x), floor(home.y), floor(home.z)),
                                              -WHOLE_PERIODS)));
}

static void deck_move(Deck *deck, const Bearings *bearings) {
    deck->heap_shift =
        shift_moved(deck->heap_shift, deck, bearings, deck_heap_spot(1, 0), deck_heap_spot(0, 1));
    deck->group_shift = shift_moved(deck->group_shift, deck, bearings, deck_group_spot(1, 0),
                                    deck_group_spot(0, 1));
    deck->front_shift = shift_moved(deck->front_shift, deck, bearings, deck_front_spot(1, 0),
                                    deck_front_spot(0, 1));
    deck->churning = shift_moved(deck->churning, deck, bearings, deck_billow_spot(1, 0, 0),
                                 deck_billow_spot(0, 1, 0));
}

void weather_move(Weather *weather, const Bearings *bearings) {
    deck_move(&weather->clouds, bearings);
    deck_move(&weather->fog, bearings);
    weather->cirrus.origin_m = vec3d_narrowed(bearings->origin_m);
}

CloudShade weather_shade(const Weather *weather, Light key, Bounds bounds) {
    const Deck *clouds = &weather->clouds;
    const Deck *fog = &weather->fog;
    const Vec3 level = vec3(key.toward.y, -key.toward.x, 0);
    const Vec3 across = vec3_length(level) > 1e-6f ? vec3_unit(level) : vec3(1, 0, 0);
    const float across_m = maxf(0.8f * bounds.extent_m, 4 * clouds->feature_m);
    /* A low light sees the subject edge on. */
    const float along_m =
        across_m * fabsf(key.toward.z) + 0.5f * (bounds.top_m - bounds.floor_m) + 0.05f * across_m;
    const Vec3 along = vec3_scale(vec3_cross(across, key.toward), 1 / along_m);
    return (CloudShade){.across = vec3_scale(across, 1 / across_m),
                        .along = along,
                        .middle = along.z * 0.5f * (bounds.floor_m + bounds.top_m),
                        .base_m = clouds->base_m,
                        .levels_a_metre =
                            (CLOUD_SHADE_LEVELS - 1) / (clouds->top_m - clouds->base_m),
                        .high_m = maxf(clouds->top_m, weather->cirrus.height_m),
                        .cover = weather->cover *
                                 (1 - math_exp(-0.5f * clouds->extinction / clouds->per_thickness)),
                        .bias = clouds->bias,
                        .fog_extinction = fog->extinction,
                        .fog_top_m = fog->base_m + fog->bias * fog->feature_m,
                        .fog_skin_m = fog->firm_skin * fog->feature_m,
                        .fog_slant = 1 / length2(maxf(key.toward.z, 0), 0.02f)};
}
