/* The few points chosen for a model's hull keep its box and its form. */
#include "orbit/collide/convex_fixture.h"

#include "base/array.h"
#include "base/test.h"

static Vec3 vertices[5000];

static void a_box_full_of_vertices_keeps_its_corners_alone(void **state) {
    (void)state;
    uint32_t seed = 1;
    const int counts[] = {100, COUNT_OF(vertices)};
    for (int k = 0; k < 4; k++) {
        const int count = counts[k % 2];
        const float thickness = k < 2 ? 1e-3F : 0;
        for (int i = 0; i < count; i++) {
            const int corner = i - 40;
            const Vec3 at = corner >= 0 && corner < 8
                                ? vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1)
                                : vec3d_narrowed(convex_draw_vector(&seed, 1));
            vertices[i] = vec3(at.x + 9, 30 * at.y, thickness * at.z);
        }
        Vec3d points[CONVEX_MOST_POINTS];
        const int chosen = convex_choose_points(vertices, (size_t)count, points);
        assert_int_equal(chosen, k < 2 ? 8 : 4);
        for (int i = 0; i < chosen; i++) {
            assert_between(fabs(points[i].y), 30, 30);
        }
    }
}

static void a_ball_loses_little(void **state) {
    (void)state;
    uint32_t seed = 2;
    for (int i = 0; i < COUNT_OF(vertices); i++) {
        vertices[i] = vec3d_narrowed(vec3d_unit(convex_draw_vector(&seed, 1)));
    }
    Vec3d points[CONVEX_MOST_POINTS];
    const Convex hull = {
        CONVEX_HULL, {1, 1, 1}, points, convex_choose_points(vertices, COUNT_OF(vertices), points)};
    assert_int_equal(hull.point_count, CONVEX_MOST_POINTS);
    for (int i = 0; i < COUNT_OF(vertices); i++) {
        assert_between(convex_gap(&(PlacedConvex){&hull, {0, 0, 0}, basis_unturned()},
                                  vec3_widened(vertices[i])),
                       -1e-9, 0.07);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_full_of_vertices_keeps_its_corners_alone),
        cmocka_unit_test(a_ball_loses_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
