/* Ropes against the cases that have an answer. */
#include "orbit/ropes/rope.h"

#include "base/test.h"
#include "math/hash.h"

enum { MOST = 101 };
static const double GRAVITY = 9.8;

/* Straight and still, with knots of unit mass. */
static Rope laid(Knot *knots, int count, Vec3d span) {
    for (int i = 0; i < count; i++) {
        const Vec3d at = vec3d_scale(span, i / (count - 1.0));
        knots[i] = (Knot){.at = at, .before = at, .lightness = 1};
    }
    return (Rope){
        .knots = knots, .count = count, .link = vec3d_length(span) / (count - 1), .passes = 8};
}

static void advance(const Rope *rope, double gravity, double tick, int ticks) {
    Vec3d accelerations[MOST];
    for (int i = 0; i < rope->count; i++) {
        accelerations[i] = vec3d(0, 0, -gravity);
    }
    for (int n = 0; n < ticks; n++) {
        rope_fly(rope, accelerations, tick);
        rope_relax(rope, tick);
    }
}

static double worst_stretch(const Rope *rope) {
    double worst = -1;
    for (int i = 1; i < rope->count; i++) {
        const double length = sqrt(vec3d_chord2(rope->knots[i].at, rope->knots[i - 1].at));
        assert_true(isfinite(length));
        worst = maxd(worst, length / rope->link - 1);
    }
    return worst;
}

/* z = a cosh(x / a), whose length from the lowest point is a sinh(x / a). */
static void a_rope_hangs_as_a_catenary(void **state) {
    (void)state;
    const double a = 4;
    const double half_span = 5;
    Knot knots[MOST];
    Rope rope = laid(knots, MOST, vec3d(2 * half_span, 0, 0));
    rope.link = 2 * a * sinh(half_span / a) / (MOST - 1);
    rope.damping = 3;
    knots[0].lightness = knots[MOST - 1].lightness = 0;
    advance(&rope, GRAVITY, 0.005, 3000);
    for (int i = 0; i < MOST; i++) {
        const double arc = (i - 0.5 * (MOST - 1)) * rope.link;
        const double x = a * asinh(arc / a);
        const Vec3d exact = {x + half_span, 0, a * (cosh(x / a) - cosh(half_span / a))};
        assert_between(sqrt(vec3d_chord2(knots[i].at, exact)), 0, 2e-4);
    }
    for (int i = 0; i + 1 < MOST; i++) {
        const double arc = (i + 0.5 - 0.5 * (MOST - 1)) * rope.link;
        const double exact = GRAVITY / rope.link * sqrt(a * a + arc * arc);
        assert_between(knots[i].tension / exact, 0.999, 1.001);
    }
}

/* The time between two swings through the bottom, and how high the bob then still rises. */
static double period_of(const Rope *rope, double tick, int swings, double *farthest) {
    const Knot *bob = &rope->knots[rope->count - 1];
    double first = 0;
    double last = 0;
    for (int n = 1, passed = 0; passed <= swings; n++) {
        advance(rope, GRAVITY, tick, 1);
        *farthest = maxd(*farthest, bob->at.x);
        if (bob->before.x > 0 && bob->at.x <= 0) {
            last = tick * (n - bob->at.x / (bob->at.x - bob->before.x));
            first = passed == 0 ? last : first;
            *farthest = passed++ < swings ? 0 : *farthest;
        }
    }
    return (last - first) / swings;
}

/* On one link, and on twenty that together weigh a fifty-thousandth of the bob. */
static void a_pendulum_keeps_its_period_and_its_swing(void **state) {
    (void)state;
    const double angle = 0.2;
    const double exact = 2 * PRECISE_PI * sqrt(2 / GRAVITY) * (1 + angle * angle / 16);
    for (int count = 2; count <= 21; count += 19) {
        Knot knots[MOST];
        const Rope rope = laid(knots, count, vec3d(2 * sin(angle), 0, -2 * cos(angle)));
        knots[0].lightness = 0;
        knots[count - 1].lightness = 1e-6;
        double farthest = 0;
        assert_between(period_of(&rope, 0.005, 8, &farthest) / exact, 0.9998, 1.0002);
        assert_between(farthest / (2 * sin(angle)), 0.998, 1.002);
        assert_between(worst_stretch(&rope), -1e-6, 1e-6);
    }
}

static Vec3d momentum_of(const Rope *rope, double tick, Vec3d *angular) {
    Vec3d sum = {0};
    *angular = sum;
    for (int i = 0; i < rope->count; i++) {
        const Knot *knot = &rope->knots[i];
        const Vec3d own =
            vec3d_scale(vec3d_sub(knot->at, knot->before), 1 / tick / knot->lightness);
        sum = vec3d_add(sum, own);
        *angular = vec3d_add(*angular, vec3d_cross(knot->at, own));
    }
    return sum;
}

static void heavy_ends_that_whirl_keep_their_momenta(void **state) {
    (void)state;
    const double tick = 0.02;
    Knot knots[MOST];
    const Rope rope = laid(knots, 21, vec3d(20, 0, 0));
    knots[0].lightness = 1e-5;
    knots[20].lightness = 3e-5;
    for (int i = 0; i < rope.count; i++) {
        knots[i].before = vec3d_step(knots[i].at, vec3d(0.3, i - 5.0, 0.1), -tick);
    }
    Vec3d angular;
    Vec3d angular_after;
    const Vec3d momentum = momentum_of(&rope, tick, &angular);
    advance(&rope, 0, tick, 3000);
    const Vec3d momentum_after = momentum_of(&rope, tick, &angular_after);
    assert_between(sqrt(vec3d_chord2(momentum, momentum_after)) / vec3d_length(momentum), 0, 1e-8);
    assert_between(sqrt(vec3d_chord2(angular, angular_after)) / vec3d_length(angular), 0, 1e-4);
    assert_between(worst_stretch(&rope), -1e-6, 1e-6);
    assert_between(knots[10].tension / 5e5, 0.99, 1.01);
}

static void damping_leaves_the_drift(void **state) {
    (void)state;
    Knot knots[MOST];
    Rope rope = laid(knots, 5, vec3d(4, 0, 0));
    rope.damping = 0.7;
    rope.drift = vec3d(0, 3, 0);
    advance(&rope, 0, 0.01, 200);
    const double speed = (knots[2].at.y - knots[2].before.y) / 0.01;
    assert_between(speed / (3 * (1 - exp(-0.7 * 2))), 0.9999, 1.0001);
}

static void a_load_stretches_links_by_their_give(void **state) {
    (void)state;
    Knot knots[MOST];
    Rope rope = laid(knots, 4, vec3d(0, 0, -3));
    rope.give = 0.002;
    rope.damping = 10;
    knots[0].lightness = 0;
    advance(&rope, GRAVITY, 0.01, 500);
    assert_between(-knots[3].at.z - 3 - (3 + 2 + 1) * GRAVITY * rope.give, -1e-7, 1e-7);
    assert_between(knots[0].pull.z / (-3 * GRAVITY), 0.99999, 1.00001);
}

static void a_slack_rope_does_not_push(void **state) {
    (void)state;
    Knot knots[MOST];
    const Rope rope = laid(knots, 11, vec3d(10, 0, 0));
    knots[10].before.x += 0.01;
    advance(&rope, 0, 0.01, 50);
    assert_between(knots[10].at.x, 9.5 - 1e-6, 9.5 + 1e-6);
    assert_between(knots[9].at.x, 9 - 1e-6, 9 + 1e-6);
}

/* A weight falls from beside the pin, and the heap of rope between them snaps taut. */
static void a_jerk_neither_stretches_a_rope_nor_adds_energy(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        Knot knots[MOST];
        Rope rope = laid(knots, 31, vec3d(3, 0, 0));
        rope.link = 0.3;
        for (int i = 1; i < rope.count; i++) {
            knots[i].at.y = knots[i].before.y = 0.2 * (double)hash_unit(hash1(seed, i));
        }
        knots[0].lightness = 0;
        knots[30].lightness = seed % 3 == 0 ? 1 : seed % 3 == 1 ? 1e-2 : 1e-5;
        const double tick = seed % 2 ? 0.004 : 0.02;
        for (int n = 0; n < 600; n++) {
            advance(&rope, GRAVITY, tick, 1);
            double energy = 0;
            for (int i = 1; i < rope.count; i++) {
                const double speed2 = vec3d_chord2(knots[i].at, knots[i].before) / (tick * tick);
                const double height = 0.5 * (knots[i].at.z + knots[i].before.z);
                energy += (0.5 * speed2 + GRAVITY * height) / knots[i].lightness;
            }
            assert_between(energy * knots[30].lightness, -1e4, 0.1);
            assert_between(worst_stretch(&rope), -1, 1e-5);
        }
    }
}

static void pins_too_far_apart_only_stretch_it(void **state) {
    (void)state;
    Knot knots[MOST];
    Rope rope = laid(knots, 21, vec3d(12, 16, 0));
    rope.link = 0.8;
    knots[0].lightness = knots[20].lightness = 0;
    advance(&rope, GRAVITY, 0.01, 500);
    assert_between(worst_stretch(&rope), 0.25, 0.27);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rope_hangs_as_a_catenary),
        cmocka_unit_test(a_pendulum_keeps_its_period_and_its_swing),
        cmocka_unit_test(heavy_ends_that_whirl_keep_their_momenta),
        cmocka_unit_test(damping_leaves_the_drift),
        cmocka_unit_test(a_load_stretches_links_by_their_give),
        cmocka_unit_test(a_slack_rope_does_not_push),
        cmocka_unit_test(a_jerk_neither_stretches_a_rope_nor_adds_energy),
        cmocka_unit_test(pins_too_far_apart_only_stretch_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
