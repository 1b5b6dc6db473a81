/* The almanac against the seasons and against events that were seen. */
#include "render/heavens/almanac.h"

#include "base/array.h"
#include "base/test.h"

static int day_of(const char *date) {
    Error error;
    int day = 0;
    assert_ok(almanac_day(date, &day, &error), error);
    return day;
}

static Almanac at(float latitude_deg, const char *date, float hour) {
    return almanac_at((Occasion){.latitude_deg = latitude_deg, .day = day_of(date), .hour = hour});
}

static float elevation_deg(Vec3 toward) {
    return math_asin(toward.z) / RADIANS_PER_DEGREE;
}

static float degrees_between(Vec3 a, Vec3 b) {
    return math_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)) / RADIANS_PER_DEGREE;
}

static void the_noon_sun_follows_the_seasons(void **state) {
    (void)state;
    const Almanac june = at(50, "2026-06-21", 12);
    assert_between(elevation_deg(june.sun), 63.42, 63.46);
    assert_between(june.sun.x, -1e-5, 1e-5);
    assert_true(june.sun.y < 0);
    assert_between(june.sun_au, 1.015, 1.017);
    assert_between(elevation_deg(at(50, "2026-12-21", 12).sun), 16.54, 16.58);
    assert_between(elevation_deg(at(50, "2026-03-20", 12).sun), 39.9, 40.0);
    assert_true(at(-35, "2026-12-21", 12).sun.y > 0);
    assert_between(elevation_deg(at(80, "2026-06-21", 0).sun), 13.4, 13.5);
}

static void at_an_equinox_it_rises_east_at_six_and_sets_west(void **state) {
    (void)state;
    assert_between(degrees_between(at(45, "2026-03-20", 6).sun, vec3(1, 0, 0)), 0, 0.2);
    assert_between(degrees_between(at(45, "2026-03-20", 18).sun, vec3(-1, 0, 0)), 0, 0.2);
}

static void hours_run_on_into_other_days(void **state) {
    (void)state;
    const Almanac late = at(30, "2023-12-31", 27.5f);
    const Almanac early = at(30, "2024-01-01", 3.5f);
    assert_between(degrees_between(late.sun, early.sun), 0, 1e-3);
    assert_between(degrees_between(late.moon, early.moon), 0, 1e-3);
    assert_between(degrees_between(late.stars.x, early.stars.x), 0, 1e-3);
}

/* In the eclipse of 21 January 2019 it was full at 05:12 UT, and overhead in Cuba. */
static void a_known_full_moon_is_opposite_the_sun(void **state) {
    (void)state;
    const Almanac full = almanac_at((Occasion){20.3f, -75.3f, day_of("2019-01-21"), 0});
    assert_between(degrees_between(full.sun, full.moon), 179.5, 179.75);
    assert_between(elevation_deg(full.moon), 89, 90);
    assert_between(2 * full.moon_radius / RADIANS_PER_DEGREE, 0.56, 0.57);
}

/* Dallas had totality at 18:42.6 UT on 8 April 2024, when its sundials showed 12:13.7. */
static void a_known_eclipse_is_seen_from_its_track(void **state) {
    (void)state;
    const Almanac dallas = almanac_at((Occasion){32.78f, -96.8f, day_of("2024-04-08"), 12.228f});
    assert_between(degrees_between(dallas.sun, dallas.moon), 0, 0.02);
    assert_between(elevation_deg(dallas.sun), 64.4, 64.8);
}

static void the_moon_keeps_its_face_to_the_earth_and_rocks(void **state) {
    (void)state;
    float most_deg = 0;
    for (int day = 0; day < 60; day++) {
        const Almanac sky = at(0, "2026-01-01", 24 * (float)day);
        most_deg = maxf(most_deg, degrees_between(sky.moon_face, vec3_scale(sky.moon, -1)));
    }
    assert_between(most_deg, 5, 11);
}

static void polaris_stands_at_the_latitude_all_night(void **state) {
    (void)state;
    const Vec3 polaris = vec3_bearing(52.05f * RADIANS_PER_DEGREE, 89.264f * RADIANS_PER_DEGREE);
    for (int step = 0; step < 12; step++) {
        const float latitude_deg = 7 * (float)step;
        const Axes stars = at(latitude_deg, "2026-10-01", 2 * (float)step).stars;
        const Vec3 pole = vec3_bearing(0, latitude_deg * RADIANS_PER_DEGREE);
        /* Precession has brought it nearer than the 0.736° of the catalogues. */
        assert_between(degrees_between(axes_out_of(&stars, polaris), pole), 0.61, 0.64);
    }
}

static void the_stars_come_round_four_minutes_early(void **state) {
    (void)state;
    const float sidereal_day_h = 23.9345f;
    const Axes first = at(45, "2026-05-14", 0).stars;
    assert_between(degrees_between(first.x, at(45, "2026-05-14", sidereal_day_h).stars.x), 0, 0.01);
    assert_between(degrees_between(first.x, at(45, "2026-05-15", 0).stars.x), 0.97, 1);
}

static void impossible_dates_are_refused_by_name(void **state) {
    (void)state;
    static const char *const bad[] = {
        "2026-02-29", "1900-02-29", "2026-04-31", "2026-13-01",    "2026-00-10",
        "2026-06-00", "21.06.2026", "2026-6-21",  "2026-06-21T12", ""};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        Error error;
        int day;
        assert_false(almanac_day(bad[i], &day, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, bad[i]);
    }
    assert_int_equal(day_of("2000-01-01"), 2451545);
    assert_int_equal(day_of("2000-02-29") + 1, day_of("2000-03-01"));
    assert_int_equal(day_of("2026-12-31") + 1, day_of("2027-01-01"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_noon_sun_follows_the_seasons),
        cmocka_unit_test(at_an_equinox_it_rises_east_at_six_and_sets_west),
        cmocka_unit_test(hours_run_on_into_other_days),
        cmocka_unit_test(a_known_full_moon_is_opposite_the_sun),
        cmocka_unit_test(a_known_eclipse_is_seen_from_its_track),
        cmocka_unit_test(the_moon_keeps_its_face_to_the_earth_and_rocks),
        cmocka_unit_test(polaris_stands_at_the_latitude_all_night),
        cmocka_unit_test(the_stars_come_round_four_minutes_early),
        cmocka_unit_test(impossible_dates_are_refused_by_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
