/* Laws of the atmosphere. */
#include "render/air/veil.h"

#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "render/air/atmosphere.h"
#include "render/air/tables_kernel.h"
#include "render/scene_fixture.h"

#include <stdlib.h>

#define SUN_LUX 128000.0f
#define ENDLESS_M 1e30f

/* Bruneton's air at 680, 550 and 440 nm. Its haze is 4.44 a thousand km. */
#define REFERENCE_AIR                                                                              \
    "\"air\": {\"visibility_m\": 217357, \"gas_depth\": [0.046416, 0.108464, 0.2648], "            \
    "\"ozone_depth\": [0.00975, 0.028215, 0.001275]}"

static const Bounds AT_SEA = {.floor_m = 0, .top_m = 2000, .extent_m = 16000};

static AirModel model_of(const char *members) {
    const Scene scene = test_scene(members);
    return atmosphere_model(&scene.air, AT_SEA);
}

/* With its tables on the host. */
static Lighting lighting_of(AirModel model) {
    Device *device = test_device_open(4 << 20);
    Air air = atmosphere_new(device);
    atmosphere_fill(device, &air, &model);
    air.clear = test_download(device, air.clear, sizeof(Vec3) * AIR_CLEAR_COLUMNS * AIR_CLEAR_ROWS);
    air.diffuse = test_download(device, air.diffuse, sizeof(Vec3) * AIR_DIFFUSE_ENTRIES);
    air.skylight = test_download(device, air.skylight, sizeof(Skylight) * AIR_DIFFUSE_ENTRIES);
    test_device_close(device);
    return (Lighting){
        .radius_m = model.radius_m, .air = air, .key = {{0, 0, 1}, 0.00465f, vec3_all(SUN_LUX)}};
}

static void lighting_free(Lighting *lighting) {
    free(lighting->air.clear);
    free(lighting->air.diffuse);
    free(lighting->air.skylight);
}

static Vec3 bearing_deg(float azimuth_deg, float elevation_deg) {
    return vec3_bearing(azimuth_deg * RADIANS_PER_DEGREE, elevation_deg * RADIANS_PER_DEGREE);
}

static __attribute__((noinline)) Veil march(const Lighting *lighting, float height_m,
                                            Vec3 direction, float distance_m, int steps) {
    return veil_march(lighting, (Ray){{0, 0, height_m}, direction}, distance_m, steps);
}

static Vec3 sky_at(const Lighting *lighting, float azimuth_deg, float elevation_deg) {
    return march(lighting, 2, bearing_deg(azimuth_deg, elevation_deg), ENDLESS_M, 64).glow;
}

static int earth_open(void **state) {
    static Lighting earth;
    earth = lighting_of(model_of(""));
    *state = &earth;
    return 0;
}

static int earth_close(void **state) {
    lighting_free(*state);
    return 0;
}

static Lighting earth_under(void **state, float sun_deg) {
    Lighting lighting = *(Lighting *)*state;
    lighting.key.toward = bearing_deg(0, sun_deg);
    return lighting;
}

static void zenith_transmittance_is_the_published_one(void **state) {
    (void)state;
    Lighting lighting = lighting_of(model_of(REFERENCE_AIR));
    const Vec3 ways[] = {air_clear(&lighting.air, 0, 1),
                         march(&lighting, 0, vec3(0, 0, 1), ENDLESS_M, 64).clear};
    for (int n = 0; n < 2; n++) {
        assert_between(ways[n].x, 0.9404 - 3e-4, 0.9404 + 3e-4);
        assert_between(ways[n].y, 0.8676 - 3e-4, 0.8676 + 3e-4);
        assert_between(ways[n].z, 0.7623 - 3e-4, 0.7623 + 3e-4);
    }
    lighting_free(&lighting);
}

static void the_table_agrees_with_a_march_from_the_ground_to_space(void **state) {
    const Lighting lighting = earth_under(state, 30);
    const float rays[][2] = {{2, 0.5f},   {2, 10},     {3000, -1},
                             {30e3f, -4}, {30e3f, 45}, {400e3f, -19.3f}};
    for (int n = 0; n < (int)COUNT_OF(rays); n++) {
        const Vec3 direction = bearing_deg(0, rays[n][1]);
        const float marched = march(&lighting, rays[n][0], direction, ENDLESS_M, 400).clear.y;
        assert_between(marched, 1e-4, 0.999);
        assert_between(logf(air_clear(&lighting.air, rays[n][0], direction.z).y) / logf(marched),
                       0.97, 1.03);
    }
}

static void few_crowded_steps_find_the_light_of_the_limb(void **state) {
    const Lighting lighting = earth_under(state, 30);
    for (int n = 0; n < 12; n++) {
        const Vec3 direction = bearing_deg(90, -19.2f - 0.1f * (float)n);
        assert_between(march(&lighting, 400e3f, direction, ENDLESS_M, 24).glow.z /
                           march(&lighting, 400e3f, direction, ENDLESS_M, 1000).glow.z,
                       0.96, 1.04);
    }
    assert_true(march(&lighting, 400e3f, bearing_deg(90, -10), ENDLESS_M, 24).glow.z == 0);
}

static void two_percent_of_a_contrast_is_left_at_the_visibility(void **state) {
    (void)state;
    const AirModel hazy = model_of("\"air\": {\"visibility_m\": 5000}");
    const AirModel pure = model_of("\"air\": {\"visibility_m\": 5e6}");
    assert_between(expf(-air_medium(&hazy, 0).extinction.y * 5000), 0.0199, 0.0201);
    assert_between(expf(-air_medium(&pure, 0).extinction.y * 5e6f), 0.0199, 0.0201);
}

static void two_stretches_of_air_act_as_their_sum(void **state) {
    const Lighting lighting = earth_under(state, 25);
    const Ray first = {{0, 0, 3000}, vec3_bearing(1, -0.3f)};
    const Ray second = {ray_at(first, 4000), first.direction};
    const Veil near = veil_march(&lighting, first, 4000, 64);
    const Veil far = veil_march(&lighting, second, 5000, 64);
    const Veil whole = march(&lighting, 3000, first.direction, 9000, 64);
    assert_between(near.clear.z * far.clear.z / whole.clear.z, 0.9999, 1.0001);
    assert_between(veil_over(near, far.glow).z / whole.glow.z, 0.999, 1.001);
}

static void phase_functions_scatter_all_of_the_light(void **state) {
    (void)state;
    enum { STEPS = 20000 };
    const AirModel mars = model_of("\"air\": {\"kind\": \"mars\"}");
    double gas = 0;
    double dust = 0;
    for (int n = 0; n < STEPS; n++) {
        const float angle = MATH_PI * ((float)n + 0.5f) / STEPS;
        const float ring = 2 * MATH_PI * sinf(angle) * MATH_PI / STEPS;
        gas += (double)(ring * phase_rayleigh(cosf(angle)));
        dust += (double)(ring * phase_haze(&mars, cosf(angle)).z);
    }
    assert_between(gas, 0.999, 1.001);
    assert_between(dust, 0.999, 1.001);
}

/* Over white ground, air that absorbs nothing must send all the sunlight back to space. */
static void air_that_absorbs_nothing_loses_no_light(void **state) {
    (void)state;
    enum { RINGS = 16, SPOKES = 8 };
    AirModel model = model_of("\"air\": {\"ozone_depth\": [0, 0, 0]}");
    model.haze_albedo = model.ground_albedo = vec3_all(1);
    Lighting lighting = lighting_of(model);
    lighting.key.toward = bearing_deg(0, 50);
    const Place ground = lighting_place(&lighting, vec3_all(0));
    const Vec3 white = vec3_step(lighting_sky(&lighting, ground, ground.up),
                                 lighting_key(&lighting, ground), lighting.key.toward.z / MATH_PI);
    Vec3 sum = {0};
    for (int n = 0; n < RINGS * SPOKES; n++) {
        const int ring = n / SPOKES;
        const Vec3 up = vec3_bearing(((float)(n % SPOKES) + 0.5f) * MATH_PI / SPOKES,
                                     asinf(sqrtf(((float)ring + 0.5f) / RINGS)));
        const Ray down = {vec3_scale(up, 1e6f), vec3_scale(up, -1)};
        sum = vec3_add(sum, veil_over(veil_march(&lighting, down, 1e6f, 64), white));
    }
    const Vec3 share =
        vec3_scale(sum, MATH_PI / (RINGS * SPOKES * SUN_LUX * lighting.key.toward.z));
    assert_between(share.x, 0.96, 1.04);
    assert_between(share.z, 0.94, 1.06);
    lighting_free(&lighting);
}

static void a_low_sun_is_redder_and_the_zenith_bluer_than_the_horizon(void **state) {
    const Lighting noon = earth_under(state, 70);
    const Vec3 high = air_sunlight(&noon.air, 0, 0.9f, 0);
    const Vec3 low = air_sunlight(&noon.air, 0, 0.05f, 0);
    assert_true(low.x / low.z > 4 * high.x / high.z);
    const Vec3 zenith = sky_at(&noon, 180, 70);
    const Vec3 horizon = sky_at(&noon, 180, 1);
    assert_true(zenith.z / zenith.x > 2 * horizon.z / horizon.x && horizon.y > zenith.y);
}

/* Measured zeniths are 161, 21.5, 0.65, 0.016 and 0.0013 cd/m² at each 3° from sunset. The last is
 * a sixth airglow. */
static void twilight_is_as_bright_as_measured_and_blue(void **state) {
    const float measured[] = {161, 21.5f, 0.65f, 0.016f, 0.0011f};
    for (int n = 0; n < (int)COUNT_OF(measured); n++) {
        const Lighting lighting = earth_under(state, -3 * (float)n);
        const Vec3 zenith = sky_at(&lighting, 0, 90);
        assert_between(luminance_of(zenith) / measured[n], 0.5, 2);
        assert_true(zenith.z > zenith.y && zenith.y > zenith.x);
    }
}

/* No step of a quarter degree is a brightening, or a much greater fall than the one before. */
static void twilight_fades_smoothly_to_eighteen_degrees(void **state) {
    const float airglow = 2e-4f;
    float last[2] = {0};
    float last_fall[2] = {0};
    for (int n = 0; n <= 4 * 22; n++) {
        const Lighting lighting = earth_under(state, 4 - 0.25f * (float)n);
        const Place ground = lighting_place(&lighting, vec3_all(0));
        const float stops[] = {
            log2f(airglow + luminance_of(sky_at(&lighting, 0, 30))),
            log2f(airglow + luminance_of(lighting_sky(&lighting, ground, ground.up)))};
        for (int k = 0; k < 2; k++) {
            const float fall = last[k] - stops[k];
            if (n > 1) {
                assert_between(fall, 0, 0.8);
                assert_between(fall - last_fall[k], -0.12, 0.12);
            }
            last[k] = stops[k];
            last_fall[k] = fall;
        }
    }
    assert_between(exp2f(last[0]) / airglow, 1, 1.3);
}

static void mars_has_a_tawny_day_and_a_blue_sunset(void **state) {
    (void)state;
    Lighting mars = lighting_of(model_of("\"air\": {\"kind\": \"mars\"}"));
    mars.key.toward = bearing_deg(0, 50);
    const Vec3 day = sky_at(&mars, 180, 30);
    mars.key.toward = bearing_deg(0, 6);
    const Vec3 halo = sky_at(&mars, 2, 6);
    assert_true(day.x > 1.2f * day.y && day.y > 1.2f * day.z);
    assert_true(halo.z > 1.3f * halo.x);
    lighting_free(&mars);
}

static void with_no_air_the_sky_is_black_and_the_sun_whole_until_it_sets(void **state) {
    (void)state;
    Lighting lighting = lighting_of(model_of("\"air\": {\"kind\": \"none\"}"));
    assert_true(sky_at(&lighting, 0, 5).z == 0);
    assert_true(air_sunlight(&lighting.air, 0, 0.006f, 0.005f).z == 1);
    assert_true(air_sunlight(&lighting.air, 0, -0.006f, 0.005f).x == 0);
    lighting_free(&lighting);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zenith_transmittance_is_the_published_one),
        cmocka_unit_test(the_table_agrees_with_a_march_from_the_ground_to_space),
        cmocka_unit_test(few_crowded_steps_find_the_light_of_the_limb),
        cmocka_unit_test(two_percent_of_a_contrast_is_left_at_the_visibility),
        cmocka_unit_test(two_stretches_of_air_act_as_their_sum),
        cmocka_unit_test(phase_functions_scatter_all_of_the_light),
        cmocka_unit_test(air_that_absorbs_nothing_loses_no_light),
        cmocka_unit_test(a_low_sun_is_redder_and_the_zenith_bluer_than_the_horizon),
        cmocka_unit_test(twilight_is_as_bright_as_measured_and_blue),
        cmocka_unit_test(twilight_fades_smoothly_to_eighteen_degrees),
        cmocka_unit_test(mars_has_a_tawny_day_and_a_blue_sunset),
        cmocka_unit_test(with_no_air_the_sky_is_black_and_the_sun_whole_until_it_sets)};
    return cmocka_run_group_tests(tests, earth_open, earth_close);
}
