/* What beams find in a volume whose light goes straight. */
#include "base/test.h"
#include "math/hash.h"
#include "render/lens/lens_fixture.h"

#include <stdlib.h>

#define PLAIN "'material': 'plain', 'color': '#bcbcbc'"
#define BALL "{'type': 'sphere', 'radius_m': 10, " PLAIN "}"
#define FLOOR "{'type': 'box', 'size_m': [40, 40, 4], 'center_m': [0, 0, -2], " PLAIN "}"
#define VOLUME(layers) "{'size': 48, 'layers': [" layers "]}"

enum { BEAMS = 400 };

static float chance(int i, int k) {
    return 2 * hash_unit(hash2(11, i, k)) - 1;
}

static void beams_meet_a_ball_where_it_is_from_near_and_far(void **state) {
    (void)state;
    TestLens *test = test_lens_new(VOLUME(BALL));
    for (int n = 0; n < 3; n++) {
        const float far_m = (float[]){12, 300, 1e5f}[n];
        test->camera.pixel = 0.01f / far_m;
        Beam beams[BEAMS];
        for (int i = 0; i < BEAMS; i++) {
            beams[i] = test_beam(test, vec3(0, -far_m, 0),
                                 vec3(20 * chance(i, 0), far_m, 20 * chance(i, 1)));
        }
        Surface *surfaces = test_lens_trace(test, beams, BEAMS);
        for (int i = 0; i < BEAMS; i++) {
            const float miss_m = far_m * length2(beams[i].direction.x, beams[i].direction.z);
            if (fabsf(miss_m - 10) > 0.1f) {
                assert_int_equal(surfaces[i].object, miss_m < 10 ? OBJECT_GROUND : OBJECT_SKY);
            }
            if (miss_m < 9.9f) {
                const Vec3 at_m = ray_at(beam_ray(&beams[i]), surfaces[i].distance_m);
                assert_between(vec3_length(at_m), 9.97, 10.03);
                assert_between(vec3_dot(surfaces[i].normal, vec3_unit(at_m)), 0.999, 1.001);
                assert_between(at_m.y, -11, 1e-3);
                assert_between(surfaces[i].openness, 0.93, 1);
                if (at_m.z > 2) {
                    assert_between(surfaces[i].unshaded, 0.999, 1);
                }
            }
        }
        free(surfaces);
    }
    test_lens_free(test);
}

/* Each is under a fiftieth of the chart's cell, and the beams skim the floor. */
static void thin_parts_are_not_stepped_over(void **state) {
    (void)state;
    TestLens *test = test_lens_new(
        VOLUME(FLOOR ", {'type': 'box', 'size_m': [10, 0.005, 6], 'center_m': [-8, 3.3, 3]},"
                     "{'type': 'box', 'size_m': [0.01, 0.01, 6], 'center_m': [8.3, 3.3, 3]}"));
    test->is_plain = true;
    Beam beams[BEAMS];
    float wanted_m[BEAMS];
    for (int i = 0; i < BEAMS; i++) {
        const float height_m = 0.03f * math_pow(190, fabsf(chance(i, 0)));
        const Vec3 at_m = vec3(i % 2 ? 8.3f : -8 + 4 * chance(i, 1), 3.3f, height_m);
        const Vec3 from_m =
            vec3(at_m.x + 4 * chance(i, 2), -12 + 5 * chance(i, 3), height_m + 1 + chance(i, 4));
        beams[i] = test_beam(test, from_m, vec3_sub(at_m, from_m));
        wanted_m[i] = vec3_length(vec3_sub(at_m, from_m));
    }
    Surface *surfaces = test_lens_trace(test, beams, BEAMS);
    for (int i = 0; i < BEAMS; i++) {
        assert_between(surfaces[i].distance_m - wanted_m[i], -0.012, 0.003);
        assert_int_equal(surfaces[i].object, OBJECT_FIRST_FREE + 1 + i % 2);
    }
    free(surfaces);
    test_lens_free(test);
}

/* Over a ball the steps are bold, and must still stop at a wall that the chart cannot show. */
static void beams_that_skim_round_ground_stop_at_a_thin_wall(void **state) {
    (void)state;
    TestLens *test =
        test_lens_new("{'size': 48, 'layers': [{'type': 'sphere', 'radius_m': 20},"
                      "{'type': 'box', 'size_m': [10, 0.005, 4], 'center_m': [0, 0.3, 20]}]}");
    test->is_plain = true;
    Beam beams[BEAMS];
    for (int i = 0; i < BEAMS; i++) {
        const float height_m = 0.02f * math_pow(50, fabsf(chance(i, 0)));
        beams[i] =
            test_beam(test, vec3(chance(i, 1), -10 + chance(i, 2), 20 + height_m), vec3(0, 1, 0));
    }
    Surface *surfaces = test_lens_trace(test, beams, BEAMS);
    for (int i = 0; i < BEAMS; i++) {
        assert_between(beams[i].origin_m.y + surfaces[i].distance_m, 0.285, 0.301);
        assert_between(surfaces[i].normal.y, -1, -0.9);
    }
    free(surfaces);
    test_lens_free(test);
}

static void a_thin_roof_casts_a_shadow_that_softens_with_its_height(void **state) {
    (void)state;
    TestLens *test = test_lens_new(
        VOLUME(FLOOR ", {'type': 'box', 'size_m': [10, 10, 0.01], 'center_m': [-5, -10, 2]},"
                     "{'type': 'box', 'size_m': [10, 10, 0.01], 'center_m': [-5, 10, 8]}"));
    test->lighting.key.radius = 0.02f;
    Beam beams[BEAMS];
    for (int i = 0; i < BEAMS; i++) {
        const float x_m = 2 * (float)i / BEAMS - 1;
        beams[i] = test_beam(test, vec3(x_m, i % 2 ? 10 : -10, 1), vec3(0, 0, -1));
    }
    Surface *surfaces = test_lens_trace(test, beams, BEAMS);
    float widths_m[2] = {0, 0};
    for (int i = 0; i < BEAMS; i++) {
        const float x_m = beams[i].origin_m.x;
        assert_between(surfaces[i].unshaded, x_m > 0.35f, x_m > -0.2f ? 1 : 1e-6);
        const bool is_partial = surfaces[i].unshaded > 0.01f && surfaces[i].unshaded < 0.99f;
        widths_m[i % 2] += is_partial ? 4.0f / BEAMS : 0;
    }
    assert_between(widths_m[0], 0.6 * 0.04 * 2, 1.1 * 0.04 * 2);
    assert_between(widths_m[1], 0.6 * 0.04 * 8, 1.1 * 0.04 * 8);
    free(surfaces);
    test_lens_free(test);
}

/* Every point of a hemispherical bowl sees half sky, and all of the bowl alike (Buhl, Welch and Rea
 * 1968). So the bounce is the same all over: albedo × the sine of the sun's elevation / 4, and then
 * half the albedo more for each further bounce. */
static void a_bowl_lights_its_own_shadow(void **state) {
    (void)state;
    TestLens *test =
        test_lens_new("{'size': 64, 'layers': [{'type': 'box', 'size_m': [26, 26, 12], 'center_m': "
                      "[0, 0, -6], " PLAIN "}, {'type': 'sphere', 'op': 'dig', 'radius_m': 10}]}");
    test->lighting.key.toward = vec3_bearing(0, MATH_PI / 6);
    const float albedo = 0.503f;
    const float bounce = albedo * 0.5f / 4 * (1 + 0.5f * albedo);
    for (int i = 0; i < 3; i++) {
        const Surface shaded = test_lens_look(test, vec3(0, 0, 1), vec3(3 * (float)i - 3, 4, -8));
        assert_between(shaded.facing * shaded.unshaded, 0, 0);
        assert_between(shaded.openness, 0.42, 0.58);
        assert_between(shaded.bounce.y, 0.8f * bounce, 1.2f * bounce);
    }
    test_lens_free(test);
}

static void beads_are_seen_and_cast_shadows(void **state) {
    (void)state;
    enum { COUNT = BEAMS / 2 };
    TestLens *test = test_lens_new(VOLUME(FLOOR));
    Bead beads[COUNT];
    Beam beams[BEAMS];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 15;
        const Vec3 at_m =
            vec3(2 * (float)(i % 15) - 14, 2 * (float)row - 14, 14 + 11 * chance(i, 0));
        beads[i] = (Bead){at_m, i % 7 ? 0.4f : 0, vec3((float)i / COUNT, 0, 1)};
        beams[i] = test_beam(test, vec3(at_m.x, at_m.y, 50), vec3(0, 0, -1));
        beams[COUNT + i] = test_beam(test, vec3(at_m.x, at_m.y, 1), vec3(0, 0, -1));
    }
    test_lens_add_beads(test, beads, COUNT);
    Surface *surfaces = test_lens_trace(test, beams, BEAMS);
    for (int i = 0; i < COUNT; i++) {
        const bool is_shown = beads[i].radius_m > 0;
        const float top_m = is_shown ? beads[i].center_m.z + 0.4f : 0;
        assert_between(50 - surfaces[i].distance_m, top_m - 0.01f, top_m + 0.01f);
        assert_true(is_shown == (surfaces[i].albedo.x == beads[i].albedo.x));
        assert_between(surfaces[i].unshaded, 1, 1);
        assert_between(surfaces[COUNT + i].unshaded, !is_shown, !is_shown);
    }
    free(surfaces);
    test_lens_free(test);
}

static int notices;

static void notice_count(const char *message) {
    notices += strstr(message, "inside matter") != NULL;
}

static void a_camera_inside_rock_sees_out_and_is_told_once(void **state) {
    (void)state;
    TestLens *test =
        test_lens_new(VOLUME(BALL ", {'type': 'sphere', 'radius_m': 2, 'center_m': [20, 0, 0]}"));
    notice_listen(notice_count);
    test_lens_look(test, vec3(0, 0, 30), vec3(0, 0, 0));
    assert_int_equal(notices, 0);
    const Vec3 from_m = test->camera.position_m = vec3(3, 0, 0);
    assert_between(test_lens_look(test, from_m, vec3(20, 0, 0)).distance_m, 14.99, 15.01);
    assert_int_equal(test_lens_look(test, from_m, vec3(-20, 1, 2)).object, OBJECT_SKY);
    assert_int_equal(notices, 1);
    notice_listen(NULL);
    test_lens_free(test);
}

static void empty_space_shows_the_sky_as_it_is(void **state) {
    (void)state;
    TestLens *test = test_lens_solved("{'size': 16, 'c': 1, 'layers': []}");
    Beam beam = test_beam(test, vec3(1, 2, 3), vec3(-1, -2, -3));
    const Vec3 before = beam.direction;
    Surface *surfaces = test_lens_trace(test, &beam, 1);
    assert_int_equal(surfaces->object, OBJECT_SKY);
    assert_true(surfaces->distance_m == SURFACE_NONE);
    assert_memory_equal(&beam.direction, &before, sizeof before);
    free(surfaces);
    test_lens_free(test);
}

static void matter_beyond_the_grid_is_seen(void **state) {
    (void)state;
    TestLens *test = test_lens_new("{'size': 16, 'extent_m': 8, 'layers': [" BALL "]}");
    assert_between(test_lens_look(test, vec3(0, 0, 30), vec3(0, 0, 0)).distance_m, 19.99, 20.01);
    test_lens_free(test);

    test = test_lens_new("{'size': 16, 'extent_m': 40, 'bubble': {'radius_m': 1e6}, 'layers': ["
                         "{'type': 'box', 'size_m': [1, 0.02, 30], 'center_m': [0, 500, 0]}]}");
    const Vec3 eye_m = vec3(0, 0, 2);
    const float horizon = 2e-3f;
    assert_between(test_lens_look(test, eye_m, vec3(0, 500, 1)).distance_m, 499.8, 500.2);
    assert_between(test_lens_look(test, eye_m, vec3(300, 0, -0.045f)).distance_m, 298, 302);
    assert_int_equal(test_lens_look(test, eye_m, vec3(1, 0, 2 - 1.1f * horizon)).object,
                     OBJECT_GROUND);
    assert_int_equal(test_lens_look(test, eye_m, vec3(1, 0, 2 - 0.9f * horizon)).object,
                     OBJECT_SKY);
    test_lens_free(test);
}

static void an_edit_shows_at_once_and_leaves_no_trace_when_undone(void **state) {
    (void)state;
    TestLens *test = test_lens_new(VOLUME(FLOOR));
    const Vec3 from_m = vec3(0, 0, 60);
    const Surface before = test_lens_look(test, from_m, vec3_all(0));
    volume_edit(&test->world.volume, (Piece){.form = FORM_SPHERE,
                                             .bounds = cuboid_around(vec3(0, 0, 30), vec3_all(3)),
                                             .center_m = {0, 0, 30},
                                             .axes = axes_turned(0),
                                             .size_m = vec3_all(3)});
    assert_between(test_lens_look(test, from_m, vec3_all(0)).distance_m, 26.99, 27.01);
    volume_restart(&test->world.volume);
    const Surface after = test_lens_look(test, from_m, vec3_all(0));
    assert_memory_equal(&before, &after, sizeof before);
    test_lens_free(test);
}

static void world_space_may_lie_anywhere(void **state) {
    (void)state;
    TestLens *test = test_lens_new(VOLUME(BALL));
    test->lens.origin_m = vec3d(10, 0, 0);
    test->lens.basis = (Basis){{0, 1, 0}, {0, 0, 1}, {1, 0, 0}};
    const Surface top = test_lens_look(test, vec3(0, 0, 5), vec3_all(0));
    assert_between(top.distance_m, 4.99, 5.01);
    assert_between(top.normal.z, 0.999, 1.001);
    assert_between(top.facing * top.unshaded, 0.9, 2.5);
    test_lens_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beams_meet_a_ball_where_it_is_from_near_and_far),
        cmocka_unit_test(thin_parts_are_not_stepped_over),
        cmocka_unit_test(beams_that_skim_round_ground_stop_at_a_thin_wall),
        cmocka_unit_test(a_thin_roof_casts_a_shadow_that_softens_with_its_height),
        cmocka_unit_test(a_bowl_lights_its_own_shadow),
        cmocka_unit_test(beads_are_seen_and_cast_shadows),
        cmocka_unit_test(a_camera_inside_rock_sees_out_and_is_told_once),
        cmocka_unit_test(empty_space_shows_the_sky_as_it_is),
        cmocka_unit_test(matter_beyond_the_grid_is_seen),
        cmocka_unit_test(an_edit_shows_at_once_and_leaves_no_trace_when_undone),
        cmocka_unit_test(world_space_may_lie_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
