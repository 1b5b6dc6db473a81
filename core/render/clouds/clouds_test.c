/* Laws of clouds and fog, over a bare planet. */
#include "render/clouds/clouds.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/air/atmosphere.h"
#include "render/scene_fixture.h"

enum { SIDE = 48, BEAMS = SIDE * SIDE };

static const Bounds BOUNDS = {.floor_m = 0, .top_m = 1000, .extent_m = 10000};
static const Vec3 UP = {0, 0, 1};
static const Vec3 DOWN = {0, 0, -1};
static const float LUX = 1e5f;

/* One for all the tests, since its tables take time. */
static struct {
    Device *device;
    Air air;
    Clouds clouds;
    Shot shot;
    Camera camera; /* its width settles how fine the shade is */
    Lighting lighting;
    Setting setting;
    Beam beams[BEAMS];
    Surface surfaces[BEAMS];
    Mist mists[BEAMS];
} rig;

static int rig_open(void **state) {
    (void)state;
    rig.device = test_device_open(64 << 20);
    rig.air = atmosphere_new(rig.device);
    rig.clouds = clouds_new(rig.device);
    return 0;
}

static int rig_close(void **state) {
    (void)state;
    test_device_close(rig.device);
    return 0;
}

static void rig_light(const char *members, float elevation_deg, float time_s) {
    rig.shot = (Shot){.scene = test_scene(members), .camera = rig.camera, .time_s = time_s};
    const AirModel model = atmosphere_model(&rig.shot.scene.air, BOUNDS);
    atmosphere_fill(rig.device, &rig.air, &model);
    rig.lighting = (Lighting){
        .radius_m = atmosphere_planet_m(&rig.shot.scene.air, BOUNDS),
        .air = rig.air,
        .key = {vec3_bearing(1, elevation_deg * RADIANS_PER_DEGREE), 0.005f, vec3_all(LUX)}};
    rig.setting = (Setting){
        .shot = &rig.shot, .bounds = BOUNDS, .camera = &rig.camera, .lighting = &rig.lighting};
    rig.lighting.clouds = clouds_prepare(rig.device, &rig.clouds, &rig.setting);
}

/* Parallel beams from a square at one height, which end after `length_m`. */
static void rig_aim(float side_m, float height_m, Vec3 direction, float length_m) {
    for (int i = 0; i < BEAMS; i++) {
        const int row = i / SIDE;
        const Vec3 map_m = vec3(side_m * ((float)(i % SIDE) / SIDE - 0.5f),
                                side_m * ((float)row / SIDE - 0.5f), height_m);
        rig.beams[i] = (Beam){globe_place(rig.lighting.radius_m, map_m), 5, direction, 1e-4f};
        rig.surfaces[i].distance_m = length_m;
    }
}

/* Spreads them round the zenith or the nadir, with this power of an even share as the cosine. */
static void rig_spread(float up, float power) {
    for (int i = 0; i < BEAMS; i++) {
        const float share = ((float)(i * 977 % BEAMS) + 0.5f) / BEAMS;
        rig.beams[i].direction =
            vec3_bearing(2.4f * (float)i, up * math_asin(math_pow(share, power)));
    }
}

/* As a white surface's light is spread. */
static void rig_scatter(float up) {
    rig_spread(up, 0.5f);
}

static void rig_trace_as(Batch batch) {
    const int mark = device_mark(rig.device);
    batch.width = batch.rows = SIDE;
    batch.beams = test_upload(rig.device, rig.beams, sizeof rig.beams);
    batch.surfaces = test_upload(rig.device, rig.surfaces, sizeof rig.surfaces);
    Mist *mists = test_upload(rig.device, rig.mists, sizeof rig.mists);
    clouds_trace(rig.device, &rig.clouds, &rig.setting, batch, mists);
    device_download(rig.device, rig.mists, mists, sizeof rig.mists);
    device_release(rig.device, mark);
}

typedef struct {
    float clear, luminance;
} Mean;

static Mean rig_mean(void) {
    Mean mean = {0};
    for (int i = 0; i < BEAMS; i++) {
        mean.clear += rig.mists[i].clear / BEAMS;
        mean.luminance += luminance_of(rig.mists[i].light) / BEAMS;
    }
    return mean;
}

static Mean rig_trace(void) {
    rig_trace_as((Batch){.samples = 1});
    return rig_mean();
}

/* The shade, where the host can read it until the next call. */
static CloudShade rig_shade(void) {
    static uint8_t cells[CLOUD_SHADE_MOST_CELLS];
    static CloudGlow glow;
    CloudShade shade = rig.lighting.clouds;
    device_download(rig.device, &glow, shade.glow, sizeof glow);
    shade.glow = &glow;
    if (shade.cells) {
        device_download(rig.device, cells, shade.cells, sizeof cells);
        shade.cells = cells;
    }
    return shade;
}

/* Members of a scene with no air, so that all the light is the key's. */
#define AIRLESS(members) "\"air\": {\"kind\": \"none\", \"planet_radius_m\": 6.36e6}, " members
#define CLOUDS(members) AIRLESS("\"clouds\": {" members "}")
#define FOG(members) AIRLESS("\"fog\": {" members "}")

static void a_clear_sky_changes_no_light(void **state) {
    (void)state;
    rig_light(CLOUDS("\"form\": 1"), 40, 0);
    assert_false(rig.clouds.present);
    assert_true(cloud_shade_light(&rig.lighting.clouds, UP, 1) == 1);
    assert_true(cloud_shade_sky(&rig.lighting.clouds, vec3(1, 2, 3), UP, 1).z == 3);
}

static void cover_is_about_the_share_of_the_sky(void **state) {
    (void)state;

    const struct {
        const char *members;
        float low, high;
    } cases[] = {{CLOUDS("\"cover\": 0.3"), 0.2f, 0.4f},
                 {CLOUDS("\"cover\": 0.7, \"form\": 0"), 0.58f, 0.82f},
                 {CLOUDS("\"cover\": 1"), 0.99f, 1},
                 {CLOUDS("\"high_cover\": 0.5"), 0.35f, 0.65f}};
    for (int n = 0; n < (int)COUNT_OF(cases); n++) {
        rig_light(cases[n].members, 40, 0);
        rig_aim(3e4f, 1, UP, SURFACE_NONE);
        rig_spread(1, 1);
        rig_trace();
        const float hidden_under = rig.shot.scene.clouds.cover > 0 ? 0.5f : 0.98f;
        int hidden = 0;
        for (int i = 0; i < BEAMS; i++) {
            hidden += rig.mists[i].clear < hidden_under;
        }
        assert_between((float)hidden / BEAMS, cases[n].low, cases[n].high);
    }
}

static void a_shadow_is_what_a_beam_to_the_light_loses(void **state) {
    (void)state;
    const float elevations_deg[] = {90, 30, 4};
    const float heights_m[] = {0, 1500, 3000}; /* under the deck, within it and over it */
    rig.camera.width = 640;
    for (int e = 0; e < (int)COUNT_OF(elevations_deg); e++) {
        rig_light(e < 2 ? CLOUDS("\"cover\": 0.45") : CLOUDS("\"cover\": 0.2"), elevations_deg[e],
                  0);
        const CloudShade shade = rig_shade();
        for (int h = 0; h < (int)COUNT_OF(heights_m); h++) {
            rig_aim(12000, heights_m[h], rig.lighting.key.toward, SURFACE_NONE);
            const float clear = rig_trace().clear;
            float error = 0;
            for (int i = 0; i < BEAMS; i++) {
                const float lit = cloud_shade_light(&shade, rig.beams[i].origin_m, heights_m[h]);
                error += fabsf(lit - rig.mists[i].clear) / BEAMS;
            }
            /* Shadows in the wrong places would err by 2 clear (1 - clear). */
            assert_between(error, 0, 0.6f * clear * (1 - clear) + 0.002f);
            assert_between(clear, h < 2 ? 0.05 : 0.999, h < 2 ? 0.97 : 1.001);
        }
    }
    rig.camera.width = 0;
}

static void a_thick_sheet_sends_on_the_light_that_it_gets(void **state) {
    (void)state;
    const float elevations_deg[] = {70, 20};
    for (int e = 0; e < (int)COUNT_OF(elevations_deg); e++) {
        rig_light(CLOUDS("\"cover\": 1"), elevations_deg[e], 0);
        const float white = LUX * rig.lighting.key.toward.z / MATH_PI;
        rig_aim(3e4f, 5000, DOWN, SURFACE_NONE);
        rig_scatter(-1);
        const float albedo = rig_trace().luminance / white;
        rig_aim(3e4f, 1, UP, SURFACE_NONE);
        rig_scatter(1);
        const float under = rig_trace().luminance;
        const CloudShade shade = rig_shade();
        const Vec3 sky = cloud_shade_sky(&shade, vec3_all(0), UP, 1);
        assert_between(albedo, 0.68, 0.9);
        assert_between(albedo + under / white, 0.88, 1.12);
        /* The ground is lit by the sky that is seen from it. */
        assert_between(luminance_of(sky) / under, 0.8, 1.25);
    }
}

static void an_overcast_sky_is_grey(void **state) {
    (void)state;
    rig_light("\"clouds\": {\"cover\": 1}", 40, 0);
    const CloudShade shade = rig_shade();
    const Vec3 sky = cloud_shade_sky(&shade, vec3(1000, 2000, 4000), UP, 1);
    assert_between(sky.z / sky.x, 0.8, 1.25);
    assert_between(sky.y * MATH_PI / LUX, 0.08, 0.3);
    assert_true(cloud_shade_light(&shade, UP, 1) == 0);
}

static void fog_lies_under_its_top_and_obeys_its_visibility(void **state) {
    (void)state;
    rig_light(FOG("\"visibility_m\": 600, \"top_m\": 500, \"billow_m\": 80"), 30, 0);
    rig_aim(5000, 581, vec3(1, 0, 0), 500);
    assert_true(rig_trace().clear > 0.9999f);
    rig_aim(5000, 500, vec3(1, 0, 0), 500);
    assert_between(rig_trace().clear, 0.5, 0.98);
    /* A contrast falls to 2% over the visibility. */
    rig_aim(5000, 100, vec3(1, 0, 0), 150);
    assert_between(rig_trace().clear / math_pow(0.02f, 0.25f), 0.96, 1.02);
    rig_aim(5000, 100, vec3(1, 0, 0), 600);
    assert_between(rig_trace().clear, 0, 0.021);

    rig_aim(5000, 300, rig.lighting.key.toward, SURFACE_NONE);
    const float clear = rig_trace().clear;
    const CloudShade shade = rig_shade();
    assert_between(cloud_shade_light(&shade, UP, 300) / clear, 0.85, 1.2);
    assert_true(cloud_shade_light(&shade, UP, 501) == 1);
}

#define EVERY_LAYER(more)                                                                          \
    AIRLESS("\"fog\": {\"density\": 0.1}, \"clouds\": {\"high_cover\": 0.4, " more "}")

/* The mean change in luminance from what the rig holds, over that luminance. */
static float change_to(const char *members, float time_s) {
    static Mist before[BEAMS];
    memcpy(before, rig.mists, sizeof before);
    rig_light(members, 40, time_s);
    const float luminance = rig_trace().luminance;
    float change = 0;
    for (int i = 0; i < BEAMS; i++) {
        change += fabsf(luminance_of(vec3_sub(before[i].light, rig.mists[i].light))) / BEAMS;
    }
    return change / luminance;
}

static void clouds_change_little_with_a_little_time_or_key(void **state) {
    (void)state;
    rig_light(EVERY_LAYER("\"cover\": 0.4, \"form\": 0.499"), 40, 100);
    rig_aim(2e4f, 1, UP, SURFACE_NONE);
    rig_scatter(1);
    rig_trace();
    assert_between(change_to(EVERY_LAYER("\"cover\": 0.4, \"form\": 0.499"), 100.04f), 1e-5, 0.01);
    assert_between(change_to(EVERY_LAYER("\"cover\": 0.401, \"form\": 0.4992"), 100.04f), 1e-5,
                   0.03);
    assert_between(change_to(EVERY_LAYER("\"cover\": 0.401, \"form\": 0.4992"), 400), 0.2, 2);
}

static void clouds_drift_downwind(void **state) {
    (void)state;
    const char *members = CLOUDS("\"cover\": 0.5, \"wind_m_s\": 20, \"wind_from_deg\": 270");
    rig_light(members, 40, 0);
    rig_aim(2e4f, 1, UP, SURFACE_NONE);
    rig_trace();
    const float in_place = change_to(members, 10);
    change_to(members, 0);
    for (int i = 0; i < BEAMS; i++) {
        rig.beams[i].origin_m.x += 200;
    }
    assert_between(change_to(members, 10), 0, 0.4f * in_place);
}

static void a_mist_ends_at_its_surface_in_every_sample(void **state) {
    (void)state;
    rig_light(CLOUDS("\"cover\": 1, \"base_m\": 1000"), 40, 0);
    for (int sample = 0; sample < 4; sample++) {
        rig_aim(2e4f, 1, UP, sample % 2 ? 990 : SURFACE_NONE);
        rig_trace_as((Batch){.sample = sample, .samples = 4});
        assert_between(rig_mean().clear, sample % 2 - 0.001, sample % 2 + 0.001);
    }
}

static void water_mirrors_the_same_clouds(void **state) {
    (void)state;
    rig_light(CLOUDS("\"cover\": 0.4"), 40, 0);
    rig_aim(2e4f, 1, UP, SURFACE_NONE);
    rig_scatter(1);
    const Mean seen = rig_trace();
    rig_trace_as((Batch){.samples = 1, .mirrored = true});
    assert_between(rig_mean().clear - seen.clear, -0.05, 0.05);
    assert_between(rig_mean().luminance / seen.luminance, 0.8, 1.2);
}

static void the_ends_of_every_key_give_finite_light(void **state) {
    (void)state;
    const char *const extremes[] = {
        CLOUDS("\"cover\": 1e-30, \"high_cover\": 1e-30, \"density\": 1e-10, \"clearing_m\": 0"),
        CLOUDS("\"cover\": 0.5, \"form\": 0, \"base_m\": -2e4, \"thickness_m\": 2e4, "
               "\"feature_m\": 50,"
               "\"density\": 10, \"wind_m_s\": 1e4, \"clearing_m\": 1e6, \"reach_m\": 1e8"),
        CLOUDS(
            "\"cover\": 1, \"form\": 1, \"base_m\": 1e5, \"thickness_m\": 10, \"feature_m\": 1e5,"
            "\"reach_m\": 100, \"high_cover\": 1, \"high_form\": 1, \"high_m\": -2e4"),
        "\"air\": {\"kind\": \"none\", \"planet_radius_m\": 1e3}, \"clouds\": {\"density\": 0,"
        "\"high_cover\": 1, \"high_m\": 2e5}, \"fog\": {\"density\": 1, \"top_m\": -2e4, "
        "\"billow_m\": 5000}",
        FOG("\"visibility_m\": 1, \"top_m\": 1e5, \"billow_m\": 1"),
        FOG("\"visibility_m\": 1e7"),
        FOG("\"density\": 1e-20")};
    const float heights_m[] = {-100, 500, 1e8f};
    for (int n = 0; n < (int)COUNT_OF(extremes); n++) {
        rig_light(extremes[n], n % 2 ? -90 : 0, 1e6f);
        const CloudShade shade = rig.clouds.present ? rig_shade() : rig.lighting.clouds;
        for (int h = 0; rig.clouds.present && h < (int)COUNT_OF(heights_m); h++) {
            rig_aim(1e4f, heights_m[h], DOWN, SURFACE_NONE);
            if (h < 2) {
                rig_scatter(1);
            }
            const Mean mean = rig_trace();
            assert_between(mean.clear, 0, 1.001);
            assert_between(mean.luminance, 0, LUX);
            assert_between(rig.mists[BEAMS / 2].distance_m, 0, 1e10);
            assert_between(cloud_shade_light(&shade, rig.beams[0].origin_m, heights_m[h]), 0, 1);
            assert_between(cloud_shade_sky(&shade, UP, UP, heights_m[h]).z, 0, LUX);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clear_sky_changes_no_light),
        cmocka_unit_test(cover_is_about_the_share_of_the_sky),
        cmocka_unit_test(a_shadow_is_what_a_beam_to_the_light_loses),
        cmocka_unit_test(a_thick_sheet_sends_on_the_light_that_it_gets),
        cmocka_unit_test(an_overcast_sky_is_grey),
        cmocka_unit_test(fog_lies_under_its_top_and_obeys_its_visibility),
        cmocka_unit_test(clouds_change_little_with_a_little_time_or_key),
        cmocka_unit_test(clouds_drift_downwind),
        cmocka_unit_test(a_mist_ends_at_its_surface_in_every_sample),
        cmocka_unit_test(water_mirrors_the_same_clouds),
        cmocka_unit_test(the_ends_of_every_key_give_finite_light)};
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
