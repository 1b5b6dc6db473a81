/* The geometry of eclipses, and of the pixels that a ball can reach. */
#include "render/orrery/starlight.h"

#include "base/test.h"
#include "math/hash.h"
#include "render/orrery/vignette.h"

static const double SUN_M = 6.957e8, AU_M = 1.496e11, EARTH_M = 6.371e6, MOON_M = 1.7374e6;

static float either_way(uint32_t hash) {
    return 2 * hash_unit(hash) - 1;
}

/* By strips across the first disc. */
static double spared_by_strips(double radius, double other, double apart) {
    const int strips = 4000;
    double hidden = 0;
    for (int n = 0; n < strips; n++) {
        const double x = radius * (2 * (n + 0.5) / strips - 1);
        const double square =
            mind(radius * radius - x * x, other * other - (x - apart) * (x - apart));
        hidden += 2 * sqrt(maxd(square, 0)) * 2 * radius / strips;
    }
    return 1 - hidden / (PRECISE_PI * radius * radius);
}

static void a_disc_is_spared_by_the_area_that_is_not_overlapped(void **state) {
    (void)state;
    for (int n = 0; n < 400; n++) {
        const float radius = 0.005f;
        const float other = radius * math_exp2(11 * hash_unit(hash2(1, n, 0)) - 3);
        const float apart = maxf(other + 1.2f * radius * either_way(hash2(1, n, 1)), 0);
        const double truth = spared_by_strips((double)radius, (double)other, (double)apart);
        assert_between(disc_spared(radius, other, apart), truth - 1e-3, truth + 1e-3);
    }
}

static Starlight sun_behind(Occulter ball) {
    return (Starlight){
        .at = {AU_M, 0, 0}, .radius = SUN_M, .occulter_count = 1, .occulters = {ball}};
}

static void the_umbra_and_the_penumbra_are_the_cones_that_touch_both_balls(void **state) {
    (void)state;
    const Starlight light = sun_behind((Occulter){.radius = MOON_M});
    const double behind_m = 3e8;
    const double umbra_m = MOON_M - behind_m * (SUN_M - MOON_M) / AU_M;
    const double penumbra_m = MOON_M + behind_m * (SUN_M + MOON_M) / AU_M;
    assert_true(starlight_passed(&light, vec3d(-behind_m, 0.98 * umbra_m, 0), 1).y == 0);
    assert_between(starlight_passed(&light, vec3d(-behind_m, 1.05 * umbra_m, 0), 1).y, 1e-5, 0.01);
    assert_between(starlight_passed(&light, vec3d(-behind_m, 0, 0.98 * penumbra_m), 1).y, 0.98,
                   0.9999);
    assert_true(starlight_passed(&light, vec3d(-behind_m, 0, 1.01 * penumbra_m), 1).y == 1);

    /* Past the umbra's tip, a ring of the star shows. */
    const double ratio = MOON_M / 1e9 / (SUN_M / (AU_M + 1e9));
    assert_between(starlight_passed(&light, vec3d(-1e9, 0, 0), 1).y, 0.999 - ratio * ratio,
                   1.001 - ratio * ratio);
}

static void a_ball_shades_neither_itself_nor_what_is_beyond_the_star(void **state) {
    (void)state;
    const Starlight light = sun_behind((Occulter){.radius = 10 * SUN_M, .body = 4});
    assert_true(starlight_passed(&light, vec3d(-2e10, 0, 0), 3).y == 0);
    assert_true(starlight_passed(&light, vec3d(-2e10, 0, 0), 4).y == 1);
    assert_true(starlight_passed(&light, vec3d(2e10, 0, 0), 3).y == 1);
    assert_true(starlight_passed(&light, vec3d(2 * AU_M, 0, 0), 3).y == 1);
}

static void air_reddens_a_sunset_in_orbit_and_an_eclipsed_moon(void **state) {
    (void)state;
    const Starlight light = sun_behind(
        (Occulter){.radius = EARTH_M, .air_height = 8000, .air_depth = {0.06f, 0.11f, 0.23f}});
    const Vec3 setting = starlight_tint(&light, vec3d(-2.3e6, EARTH_M + 15e3, 0));
    const Vec3 umbra = starlight_passed(&light, vec3d(-3.84e8, 0, 0), 1);
    assert_between(setting.x, 2 * setting.z, 0.8);
    assert_between(umbra.x, 3 * umbra.y + 0.01f, 0.2);
    assert_between(starlight_tint(&light, vec3d(0, EARTH_M + 4e5, 0)).z, 0.999, 1);
    assert_true(starlight_passed(&light, vec3d(-EARTH_M - 4e5, 0, 0), 1).x == 0);
}

static void a_vignette_holds_every_pixel_that_sees_its_ball(void **state) {
    (void)state;
    const Camera camera = camera_new(vec3_all(0), 0.4f, 0.3f, 2, 40, 30);
    int spared = 0;
    for (int n = 0; n < 300; n++) {
        const Vec3d at = vec3_widened(vec3(either_way(hash2(2, n, 0)), either_way(hash2(2, n, 1)),
                                           either_way(hash2(2, n, 2))));
        const double radius = (double)math_exp2(-4 * hash_unit(hash2(2, n, 3)));
        const Vignette vignette = vignette_of_ball(&camera, at, radius);
        for (int i = 0; i < camera.width * camera.height; i++) {
            const int x = i % camera.width;
            const int y = i / camera.width;
            const Vec3d way =
                vec3_widened(camera_ray(&camera, (float)x + 0.5f, (float)y + 0.5f).direction);
            const Vec3d nearest = vec3d_scale(way, maxd(vec3d_dot(way, at), 0));
            const bool is_held = x >= vignette.left && x < vignette.right && y >= vignette.top &&
                                 y < vignette.bottom;
            assert_true(is_held || vec3d_chord2(nearest, at) > radius * radius);
            spared += !is_held;
        }
    }
    assert_true(spared > 150 * camera.width * camera.height);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_is_spared_by_the_area_that_is_not_overlapped),
        cmocka_unit_test(the_umbra_and_the_penumbra_are_the_cones_that_touch_both_balls),
        cmocka_unit_test(a_ball_shades_neither_itself_nor_what_is_beyond_the_star),
        cmocka_unit_test(air_reddens_a_sunset_in_orbit_and_an_eclipsed_moon),
        cmocka_unit_test(a_vignette_holds_every_pixel_that_sees_its_ball)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
