/* A locus follows its samples closely, with few points, and with no more however long it grows. */
#include "render/diagram/locus.h"

#include "base/test.h"

static LocusPoint on_circle(double time) {
    return (LocusPoint){
        .time = time, .at = {cos(time), sin(time), 0}, .velocity = {-sin(time), cos(time), 0}};
}

static Locus circling(double step, int count) {
    Locus locus = {0};
    for (int i = 0; i <= count; i++) {
        locus_add(&locus, on_circle(i * step), 2e-4);
    }
    locus_finish(&locus);
    return locus;
}

/* Returns the time that its joined points span. */
static double assert_on_circle(const Locus *locus) {
    const LocusPoint *points = locus->points.items;
    double spanned = 0;
    for (size_t i = 1; i < locus->points.count; i++) {
        if (points[i - 1].number + 1 == points[i].number) {
            const Vec3d seen = locus_between(&points[i - 1], &points[i], 0.4);
            const Vec3d wanted = on_circle(mixd(points[i - 1].time, points[i].time, 0.4)).at;
            assert_between(vec3d_length(vec3d_sub(seen, wanted)), 0, 1e-5);
            spanned += points[i].time - points[i - 1].time;
        }
    }
    return spanned;
}

static void a_smooth_path_needs_few_points(void **state) {
    (void)state;
    const Locus locus = circling(0.001, 6000);
    assert_between(locus.points.count, 40, 50);
    assert_between(assert_on_circle(&locus), 6 - 1e-9, 6 + 1e-9);
    free(locus.points.items);
}

static void very_many_orbits_are_thinned_evenly(void **state) {
    (void)state;
    const Locus locus = circling(0.1, 1000000);
    assert_between(locus.points.count, 16384, 32768);
    assert_between(ldexp(assert_on_circle(&locus), locus.halvings), 0.98e5, 1.01e5);
    assert_between(((const LocusPoint *)locus.points.items)[locus.points.count - 1].time, 0.99e5,
                   1e5);
    free(locus.points.items);
}

static void samples_too_far_apart_are_not_joined(void **state) {
    (void)state;
    const Locus locus = circling(4, 100);
    assert_int_equal(locus.points.count, 101);
    assert_true(assert_on_circle(&locus) == 0);
    free(locus.points.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_smooth_path_needs_few_points),
                                       cmocka_unit_test(very_many_orbits_are_thinned_evenly),
                                       cmocka_unit_test(samples_too_far_apart_are_not_joined)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
