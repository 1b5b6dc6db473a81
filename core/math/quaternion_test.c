/* Quaternions are rotations. */
#include "math/quaternion.h"

#include "base/test.h"
#include "math/hash.h"

enum { TRIALS = 500 };

static Vec3 some_vector(int n, uint32_t seed) {
    return vec3(2 * hash_unit(hash2(seed, n, 0)) - 1, 2 * hash_unit(hash2(seed, n, 1)) - 1,
                2 * hash_unit(hash2(seed, n, 2)) - 1);
}

static Quat some_turn(int n, uint32_t seed) {
    return quat_unit(quat(2 * hash_unit(hash2(seed, n, 3)) - 1, some_vector(n, seed)));
}

static float apart(Vec3 a, Vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

static float angle_between(Quat a, Quat b) {
    return vec3_length(quat_turn_between(a, b));
}

static void a_quarter_turn_about_z_takes_x_to_y(void **state) {
    (void)state;
    const Quat q = quat_about(vec3(0, 0, 1), MATH_PI / 2);
    assert_between(apart(quat_rotate(q, vec3(1, 0, 0)), vec3(0, 1, 0)), 0, 1e-6);
    assert_between(apart(quat_rotate(q, vec3(0, 0, 1)), vec3(0, 0, 1)), 0, 1e-6);
}

static void rotation_keeps_lengths_angles_and_hands(void **state) {
    (void)state;
    for (int n = 0; n < TRIALS; n++) {
        const Quat q = some_turn(n, 1);
        const Vec3 a = some_vector(n, 2);
        const Vec3 b = some_vector(n, 3);
        const Vec3 turned_a = quat_rotate(q, a);
        const Vec3 turned_b = quat_rotate(q, b);
        assert_between(vec3_dot(turned_a, turned_b) - vec3_dot(a, b), -4e-6, 4e-6);
        assert_between(apart(vec3_cross(turned_a, turned_b), quat_rotate(q, vec3_cross(a, b))), 0,
                       4e-6);
    }
}

static void a_product_is_one_turn_after_the_other_and_an_inverse_undoes(void **state) {
    (void)state;
    for (int n = 0; n < TRIALS; n++) {
        const Quat p = some_turn(n, 1);
        const Quat q = some_turn(n, 2);
        const Vec3 v = some_vector(n, 3);
        assert_between(apart(quat_rotate(quat_mul(p, q), v), quat_rotate(p, quat_rotate(q, v))), 0,
                       4e-6);
        assert_between(apart(quat_rotate(quat_inverse(q), quat_rotate(q, v)), v), 0, 4e-6);
    }
}

static void slerp_takes_the_short_way_at_a_steady_rate(void **state) {
    (void)state;
    for (int n = 0; n < TRIALS; n++) {
        const Quat from = some_turn(n, 1);
        const Quat to = some_turn(n, 2);
        const float whole = 2 * acosf(fabsf(quat_dot(from, to)));
        for (int k = 0; k <= 4; k++) {
            const float t = (float)k / 4;
            const Quat between = quat_slerp(from, to, t);
            assert_between(quat_dot(between, between), 1 - 1e-5, 1 + 1e-5);
            assert_between(angle_between(from, between) - t * whole, -1e-4, 1e-4);
            assert_between(angle_between(between, to) - (1 - t) * whole, -1e-4, 1e-4);
        }
    }
}

static void a_turn_and_its_negative_are_no_way_apart(void **state) {
    (void)state;
    const Quat q = some_turn(0, 1);
    const Quat negative = quat(-q.w, vec3_scale(q.v, -1));
    assert_between(angle_between(q, negative), 0, 1e-6);
    assert_between(angle_between(q, quat_slerp(q, negative, 0.5f)), 0, 1e-6);
    assert_between(angle_between(q, quat_slerp(q, q, 0.5f)), 0, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quarter_turn_about_z_takes_x_to_y),
        cmocka_unit_test(rotation_keeps_lengths_angles_and_hands),
        cmocka_unit_test(a_product_is_one_turn_after_the_other_and_an_inverse_undoes),
        cmocka_unit_test(slerp_takes_the_short_way_at_a_steady_rate),
        cmocka_unit_test(a_turn_and_its_negative_are_no_way_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
