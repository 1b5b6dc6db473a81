/* Tracks pass through their knots smoothly, and never stray. */
#include "render/motion/track.h"

#include "base/test.h"
#include "math/hash.h"

enum { KNOTS = 7, TRIALS = 200, STEPS = 40 };

static float chance(int trial, int n) {
    return hash_unit(hash2(5, trial, n));
}

/* Unevenly spaced in both time and place. */
static Track some_track(int trial, Knot knots[KNOTS], bool of_turns) {
    float frame = 0;
    for (int k = 0; k < KNOTS; k++) {
        const float size = 0.1f + chance(trial, 8 * k + 3);
        const Vec3 v = vec3_scale(vec3(chance(trial, 8 * k) - 0.5f, chance(trial, 8 * k + 1) - 0.5f,
                                       chance(trial, 8 * k + 2) - 0.5f),
                                  size);
        knots[k] = (Knot){.frame = frame, .numbers = {v.x, v.y, v.z}};
        if (of_turns) {
            knots[k].orientation = quat_unit(quat(chance(trial, 8 * k + 5) - 0.5f, v));
        }
        frame += 1 + 3 * chance(trial, 8 * k + 4);
    }
    return (Track){knots, KNOTS};
}

static void numbers_stay_between_their_knots_and_never_turn_back(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        Knot knots[KNOTS];
        const Track track = some_track(trial, knots, false);
        for (const Knot *knot = knots; knot < knots + KNOTS - 1; knot++) {
            const float sense = knot[1].numbers[0] > knot->numbers[0] ? 1.0f : -1.0f;
            float before = track_number(&track, knot->frame, 0, false);
            assert_true(before == knot->numbers[0]);
            for (int s = 1; s <= STEPS; s++) {
                const float frame = mix(knot->frame, knot[1].frame, (float)s / STEPS);
                const float value = track_number(&track, frame, 0, false);
                assert_between(sense * (value - before), -1e-7, 0.1);
                before = value;
            }
        }
        assert_true(track_number(&track, -5, 1, false) == knots[0].numbers[1]);
        assert_true(track_number(&track, 99, 1, false) == knots[KNOTS - 1].numbers[1]);
    }
}

static void a_path_always_gains_on_its_next_knot_and_never_dips(void **state) {
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        Knot knots[KNOTS];
        const Track track = some_track(trial, knots, false);
        for (const Knot *knot = knots; knot < knots + KNOTS - 1; knot++) {
            const Vec3 from = vec3_from(knot->numbers);
            const Vec3 to = vec3_from(knot[1].numbers);
            Vec3 before = from;
            for (int s = 1; s <= STEPS; s++) {
                const Vec3 at =
                    track_place(&track, mix(knot->frame, knot[1].frame, (float)s / STEPS));
                assert_between(vec3_dot(vec3_sub(at, before), vec3_sub(to, from)), -1e-6, 1);
                assert_between(at.z, minf(from.z, to.z) - 1e-6f, maxf(from.z, to.z) + 1e-6f);
                before = at;
            }
            assert_between(vec3_length(vec3_sub(before, to)), 0, 1e-5);
        }
    }
}

static void no_velocity_jumps_at_a_knot(void **state) {
    (void)state;
    const float dt = 1e-3f;
    float fastest = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Knot knots[KNOTS];
        Knot turn_knots[KNOTS];
        const Track track = some_track(trial, knots, false);
        const Track turns = some_track(trial, turn_knots, true);
        for (int k = 0; k < KNOTS; k++) {
            const float frame = knots[k].frame;
            const Vec3 at = track_place(&track, frame);
            const Vec3 in = vec3_sub(at, track_place(&track, frame - dt));
            const Vec3 out = vec3_sub(track_place(&track, frame + dt), at);
            assert_between(vec3_length(vec3_sub(out, in)) / dt, 0, 0.01);
            fastest = maxf(fastest, vec3_length(out) / dt);

            const float bend = track_number(&track, frame - dt, 0, false) +
                               track_number(&track, frame + dt, 0, false) - 2 * at.x;
            assert_between(bend / dt, -0.01, 0.01);

            const Quat there = turn_knots[k].orientation;
            const Vec3 spin_in = quat_turn_between(track_orientation(&turns, frame - dt), there);
            const Vec3 spin_out = quat_turn_between(there, track_orientation(&turns, frame + dt));
            assert_between(vec3_length(vec3_sub(spin_out, spin_in)) / dt, 0, 0.03);
        }
    }
    assert_between(fastest, 0.2, 10);
}

static void a_path_round_a_square_keeps_its_pace_at_the_corners(void **state) {
    (void)state;
    Knot knots[] = {{.frame = 0, .numbers = {0, 0, 5}},
                    {.frame = 10, .numbers = {100, 0, 5}},
                    {.frame = 20, .numbers = {100, 100, 5}},
                    {.frame = 30, .numbers = {0, 100, 5}}};
    const Track track = {knots, 4};
    for (int frame = 10; frame < 20; frame++) {
        const Vec3 step =
            vec3_sub(track_place(&track, (float)frame + 1), track_place(&track, (float)frame));
        assert_between(vec3_length(step), 9, 12);
    }
}

static void each_ease_does_as_it_says(void **state) {
    (void)state;
    Knot knots[] = {{.frame = 0, .numbers = {1}},
                    {.frame = 10, .numbers = {100}},
                    {.frame = 20, .numbers = {200}}};
    const Track track = {knots, 3};
    assert_between(track_number(&track, 10.1f, 0, false), 100.9, 101.1);
    knots[1].ease = EASE_REST;
    assert_between(track_number(&track, 10.1f, 0, false), 100, 100.05);
    knots[1].ease = EASE_HOLD;
    assert_true(track_number(&track, 19.9f, 0, false) == 100);
    assert_true(track_number(&track, 20, 0, false) == 200);
    knots[0].ease = EASE_LINEAR;
    assert_between(track_number(&track, 1, 0, false), 10.899, 10.901);
    assert_between(track_number(&track, 5, 0, true), 9.999, 10.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_stay_between_their_knots_and_never_turn_back),
        cmocka_unit_test(a_path_always_gains_on_its_next_knot_and_never_dips),
        cmocka_unit_test(no_velocity_jumps_at_a_knot),
        cmocka_unit_test(a_path_round_a_square_keeps_its_pace_at_the_corners),
        cmocka_unit_test(each_ease_does_as_it_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
