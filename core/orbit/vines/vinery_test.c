/* Vines that hang from the edges of a slab. */
#include "base/test.h"
#include "orbit/story_fixture.h"
#include "orbit/vines/vine.h"

enum { VINES = 6, MOST = VINES * VINE_SPRIGS };

#define STILL "'breeze': { 'velocity_m_s': [0, 0, 0] }"

/* With further keys of the layer, further layers, and further keys of the preset. */
static Vinery *slab_open(TestStory *test, const char *keys, const char *layers, const char *more) {
    test_story_open(
        test,
        "{ 'size': 8, 'extent_m': 100, 'layers': ["
        "{ 'type': 'box', 'size_m': [8, 8, 1], 'center_m': [0, 0, 10] },"
        "{ 'type': 'overgrowth', 'id': 'green', 'scale_m': 28, 'patch_m': 1, 'moss': 0,"
        "  'stems': 0, 'roots': 0, 'dangling': 0, 'ivy': 0, 'flowers': 0, 'vines': %d %s }"
        "%s ], %s }",
        VINES, keys, layers, more);
    story_sway(&test->story);
    assert_int_equal(vinery_count(test->story.vinery), VINES);
    return test->story.vinery;
}

static void slab_close(TestStory *test) {
    vinery_end(test->story.vinery);
    test_story_close(test);
}

static int tendrils_at(TestStory *test, double time_s, Tendril *tendrils) {
    story_seek(&test->story, time_s);
    vinery_seek(test->story.vinery, time_s);
    return vinery_tendrils(test->story.vinery, tendrils);
}

static Vec3d tip_m(TestStory *test, int vine, double time_s) {
    story_seek(&test->story, time_s);
    vinery_seek(test->story.vinery, time_s);
    return vinery_tip(test->story.vinery, vine).at_m;
}

static Vec3d grown_m(const TestStory *test, int vine, bool is_tip) {
    const Growth *vines = &test->place.volume.sculptor.hangings->vines;
    const Strand *strand = &vines->strands[vine];
    return vec3_widened(vines->knots[strand->first + (is_tip ? strand->count - 1 : 0)].at_m);
}

static double apart_m(Vec3d a, Vec3d b) {
    return sqrt(vec3d_chord2(a, b));
}

static void in_still_air_they_are_the_vines_of_the_solid(void **state) {
    (void)state;
    for (int outward = 0; outward < 2; outward++) {
        TestStory test;
        slab_open(&test, outward ? ", 'shed': 0, 'up': 'outward'" : ", 'shed': 0", "", STILL);
        const Sculptor *sculptor = &test.place.volume.sculptor;
        const Sculpture whole = sculptor_on_host(sculptor);
        const Growth *vines = &sculptor->hangings->vines;
        Tendril tendrils[MOST];
        const int count = tendrils_at(&test, 7.3, tendrils);
        assert_int_equal(count, vines->knot_count - VINES + vines->trim_count);
        for (int i = 0; i < count; i++) {
            const Sprig *sprig = &tendrils[i].sprig;
            const Vec3 end_m = vec3_step(sprig->center_m, sprig->along, sprig->half_m);
            assert_between(sculpture_distance_m(&whole, end_m), -1, -0.009);
        }
        slab_close(&test);
    }
}

static void they_sway_downwind_calmly_from_their_anchors(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, "", "", "'breeze': { 'velocity_m_s': [0, 2, 0] }");
    enum { MOMENTS = 480 };
    Vec3d tips_m[VINES][MOMENTS];
    for (int n = 0; n < MOMENTS; n++) {
        for (int i = 0; i < VINES; i++) {
            tips_m[i][n] = tip_m(&test, i, n / 24.0);
        }
    }
    for (int i = 0; i < VINES; i++) {
        const Vec3d *tip = tips_m[i];
        const double length_m = apart_m(grown_m(&test, i, true), grown_m(&test, i, false));
        double downwind_m = 0;
        double way_m = 0;
        for (int n = 2; n < MOMENTS; n++) {
            downwind_m += (tip[n].y - grown_m(&test, i, true).y) / MOMENTS;
            way_m += apart_m(tip[n], tip[n - 1]);
            assert_between(
                apart_m(vec3d_sub(tip[n], tip[n - 1]), vec3d_sub(tip[n - 1], tip[n - 2])), 0, 0.01);
            assert_between(apart_m(tip[n], grown_m(&test, i, false)) / length_m, 0.85, 1.15);
        }
        assert_between(downwind_m / length_m, 0.05, 0.3);
        assert_between(way_m, 2, 20);
    }
    slab_close(&test);
}

static void they_lean_to_an_attractor_while_it_is_within_reach(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, "", "",
              STILL ", 'attractor': { 'reach_m': 30, 'places': ["
                    "{ 'time_s': 1, 'position_m': [0, 0, 6] },"
                    "{ 'time_s': 2, 'position_m': [0, 0, -40] } ] }");
    const Vec3d lure_m = {0, 0, 6};
    for (int i = 0; i < VINES; i++) {
        const Vec3d rest_m = grown_m(&test, i, true);
        assert_between(apart_m(rest_m, lure_m) - apart_m(tip_m(&test, i, 0), lure_m), 0.5, 4);
        assert_between(apart_m(tip_m(&test, i, 14), rest_m), 0, 0.005);
    }
    slab_close(&test);
}

/* The walker comes from far under the slab, which is its down, and stops among them. */
static void an_attractor_follows_the_walker(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, "", "",
              STILL ", 'attractor': { 'follows': 'walker', 'reach_m': 20 }, 'tick_s': 0.05,"
                    "'walker': { 'position_m': [0, 0, -30], 'moves': ["
                    "{ 'duration_s': 2, 'fly_m_s': [0, 0, -18] },"
                    "{ 'duration_s': 2, 'fly_m_s': [0, 0, 0] } ] }");
    story_seek(&test.story, 9);
    const Vec3d eye_m = test.story.eye.position_m;
    assert_between(eye_m.z, 2, 8);
    for (int i = 0; i < VINES; i++) {
        const Vec3d rest_m = grown_m(&test, i, true);
        assert_between(apart_m(rest_m, eye_m) - apart_m(tip_m(&test, i, 9), eye_m), 0.3, 4);
        assert_between(apart_m(tip_m(&test, i, 0.5), rest_m), 0, 1e-3);
    }
    slab_close(&test);
}

static void a_wall_stops_them_and_their_leaves(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, ", 'shed': 0.2",
              ", { 'type': 'box', 'size_m': [10, 90, 90], 'center_m': [10.4, 0, 0] }",
              "'breeze': { 'velocity_m_s': [9, 0, 0], 'gustiness': 0.3 }");
    float farthest_m[2] = {0};
    for (int n = 0; n < 40; n++) {
        Tendril tendrils[MOST];
        const int count = tendrils_at(&test, 0.25 * n, tendrils);
        for (int i = 0; i < count; i++) {
            float *own = &farthest_m[tendrils[i].sprig.kind == SPRIG_BLADE];
            *own = maxf(*own, tendrils[i].sprig.center_m.x);
        }
    }
    assert_between(farthest_m[0], 5.1, 5.4);
    assert_between(farthest_m[1], 5.1, 5.7);
    slab_close(&test);
}

static void the_state_depends_on_the_time_alone(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, ", 'shed': 0.2", "", "'attractor': { 'position_m': [5, 0, 6] }");
    Tendril alone[MOST];
    Tendril after[MOST];
    const int count = tendrils_at(&test, 3.21, alone);
    for (int n = 0; n < 40; n++) {
        tendrils_at(&test, n ? n / 13.0 : 900, after);
    }
    assert_int_equal(tendrils_at(&test, 3.21, after), count);
    assert_memory_equal(alone, after, (size_t)count * sizeof *alone);
    slab_close(&test);
}

static void one_span_of_time_meets_the_next(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, ", 'shed': 0.2", "", "'breeze': {}");
    Tendril before[MOST];
    Tendril after[MOST];
    const int count = tendrils_at(&test, 1280 - 1e-6, before);
    assert_int_equal(tendrils_at(&test, 1280, after), count);
    for (int i = 0; i < count; i++) {
        const Vec3 jump_m = vec3_sub(before[i].sprig.center_m, after[i].sprig.center_m);
        assert_between(vec3_length(jump_m), 0, 0.03);
    }
    slab_close(&test);
}

static void those_that_rub_on_the_solid_do_not_jump_between_spans(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, ", 'shed': 0.2",
              ", { 'type': 'sphere', 'radius_m': 4.5, 'center_m': [0, 0, 4] }",
              "'breeze': { 'velocity_m_s': [4, 1, 0] }");
    Tendril before[MOST];
    Tendril after[MOST];
    const int count = tendrils_at(&test, 128 - 1e-6, before);
    assert_int_equal(tendrils_at(&test, 128, after), count);
    for (int i = 0; i < count; i++) {
        const Vec3 jump_m = vec3_sub(before[i].sprig.center_m, after[i].sprig.center_m);
        assert_between(vec3_length(jump_m), 0, 1e-4);
    }
    slab_close(&test);
}

/* Leaves far under the vines are in the air. Each is told from the last moment's by its place. */
static void leaves_whirl_down_and_shrink_away(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, ", 'shed': 0.25, 'hang_m': 2, 'fall_s': 9", "", STILL);
    Tendril before[MOST];
    Tendril now[MOST];
    int vanished = 0;
    int before_count = tendrils_at(&test, 0, before);
    for (int n = 1; n < 600; n++) {
        const int count = tendrils_at(&test, n / 50.0, now);
        int flying = 0;
        for (const Tendril *old = before; old < before + before_count; old++) {
            if (old->sprig.center_m.z > 7.5f) {
                continue;
            }
            Sprig next = {0};
            for (int i = 0; i < count; i++) {
                const bool is_same =
                    vec3_length(vec3_sub(now[i].sprig.center_m, old->sprig.center_m)) < 0.1f &&
                    fabsf(now[i].sprig.half_m - old->sprig.half_m) < 0.003f;
                next = is_same ? now[i].sprig : next;
            }
            flying++;
            if (next.half_m == 0) {
                assert_between(old->sprig.half_m, 0, 0.01);
                vanished++;
                continue;
            }
            const Vec3 velocity = vec3_scale(vec3_sub(next.center_m, old->sprig.center_m), 50);
            assert_between(velocity.z, -2.5, -0.1);
            assert_between(length2(velocity.x, velocity.y), 0.3, 4);
            assert_between(next.half_m, 0, old->sprig.half_m);
        }
        assert_true(n > 1 || flying > 0);
        memcpy(before, now, sizeof now);
        before_count = count;
    }
    assert_between(vanished, 8, 40);
    slab_close(&test);
}

static void a_dig_cuts_them_short_from_its_time(void **state) {
    (void)state;
    TestStory test;
    const Vinery *vinery =
        slab_open(&test, "", "",
                  STILL ", 'edits': ["
                        "{ 'time_s': 1, 'type': 'box', 'op': 'dig', 'size_m': [40, 40, 17.6] },"
                        "{ 'time_s': 2, 'type': 'sphere', 'op': 'dig', 'radius_m': 30 } ]");
    for (int i = 0; i < VINES; i++) {
        assert_between(tip_m(&test, i, 0.9).z, 0, 8.8);
        assert_between(tip_m(&test, i, 1.1).z, 8.8, 9.4);
        tip_m(&test, i, 2.1);
        assert_true(vinery_tip(vinery, i).is_gone);
    }
    slab_close(&test);
}

static void nothing_takes_root_on_them(void **state) {
    (void)state;
    TestStory test;
    slab_open(&test, "",
              ", { 'type': 'overgrowth', 'scale_m': 28, 'high_m': [9, 9, 8.5], 'vines': 0 }",
              STILL);
    const Sculptor *sculptor = &test.place.volume.sculptor;
    assert_int_equal(PIECE_WORDS(Thicket, &sculptor->pieces[2], sculptor->pool)->sprig_count, 0);
    slab_close(&test);
}

static void the_ends_of_the_ranges_leave_them_whole(void **state) {
    (void)state;
    const char *const keys[] = {", 'gravity_m_s2': 1e-6, 'shed': 0.25, 'fall_s': 0.5",
                                ", 'gravity_m_s2': 1e9, 'sway': 10, 'shed': 0.25"};
    const char *const more[] = {
        "'breeze': { 'velocity_m_s': [1e9, -1e9, 1e9], 'gustiness': 10, 'gust_m': 1e-5 }",
        "'attractor': { 'position_m': [4, 0, 30], 'strength': 10, 'reach_m': 1e3 }"};
    for (int n = 0; n < 4; n++) {
        TestStory test;
        slab_open(&test, keys[n & 1], "", more[n >> 1]);
        Tendril tendrils[MOST];
        const int count = tendrils_at(&test, 1e12, tendrils);
        for (int i = 0; i < count; i++) {
            const Sprig *sprig = &tendrils[i].sprig;
            assert_between(vec3_length(sprig->center_m), 0, sprig->kind == SPRIG_BLADE ? 1e13 : 20);
            assert_between(vec3_length(sprig->along), 0.999, 1.001);
        }
        slab_close(&test);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_still_air_they_are_the_vines_of_the_solid),
        cmocka_unit_test(they_sway_downwind_calmly_from_their_anchors),
        cmocka_unit_test(they_lean_to_an_attractor_while_it_is_within_reach),
        cmocka_unit_test(an_attractor_follows_the_walker),
        cmocka_unit_test(a_wall_stops_them_and_their_leaves),
        cmocka_unit_test(the_state_depends_on_the_time_alone),
        cmocka_unit_test(one_span_of_time_meets_the_next),
        cmocka_unit_test(those_that_rub_on_the_solid_do_not_jump_between_spans),
        cmocka_unit_test(leaves_whirl_down_and_shrink_away),
        cmocka_unit_test(a_dig_cuts_them_short_from_its_time),
        cmocka_unit_test(nothing_takes_root_on_them),
        cmocka_unit_test(the_ends_of_the_ranges_leave_them_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
