/* A shape's centre and inertia are those of the points that fill it. */
#include "orbit/collide/convex_fixture.h"

#include "base/array.h"
#include "base/test.h"

static double moment_about(const ConvexMass *mass, Vec3d axis) {
    const Basis rows = {mass->inertia[0], mass->inertia[1], mass->inertia[2]};
    return vec3d_dot(axis, basis_into(&rows, axis));
}

static void each_kind_agrees_with_a_sum_over_a_grid(void **state) {
    (void)state;
    enum { CELLS = 28 };
    const Vec3d points[] = {{-1, -1, -2}, {1, -0.5, -1}, {0, 1, -2}, {0.9, 0.8, 2}, {-1, 0, 1}};
    const Vec3d axes[] = {{1, 0, 0}, {0, 0, 1}, {0.48, 0.6, 0.64}};
    for (ConvexKind kind = CONVEX_BOX; kind <= CONVEX_HULL; kind++) {
        const Convex shape = {
            kind, {1, 1, kind == CONVEX_SPHERE ? 1 : 2}, points, COUNT_OF(points)};
        const PlacedConvex placed = {&shape, {0, 0, 0}, basis_unturned()};
        const ConvexMass mass = convex_mass(&shape);
        double count = 0;
        double moments[COUNT_OF(axes)] = {0};
        Vec3d lean = {0};
        for (int i = 0; i < CELLS * CELLS * CELLS; i++) {
            const int cell[] = {i % CELLS, i / CELLS % CELLS, i / CELLS / CELLS};
            const Vec3d at = {(2 * cell[0] + 1.0) / CELLS - 1, (2 * cell[1] + 1.0) / CELLS - 1,
                              ((2 * cell[2] + 1.0) / CELLS - 1) * shape.half.z};
            if (convex_gap(&placed, at) < 0) {
                const Vec3d arm = vec3d_sub(at, mass.center);
                count++;
                lean = vec3d_add(lean, arm);
                for (int k = 0; k < COUNT_OF(axes); k++) {
                    moments[k] += vec3d_chord2(arm, vec3d_scale(axes[k], vec3d_dot(arm, axes[k])));
                }
            }
        }
        assert_between(vec3d_length(lean) / count, 0, 0.01);
        for (int k = 0; k < COUNT_OF(axes); k++) {
            assert_between(moments[k] / count / moment_about(&mass, axes[k]), 0.985, 1.015);
        }
    }
}

static void a_hull_of_a_turned_box_has_the_inertia_of_the_box(void **state) {
    (void)state;
    uint32_t seed = 1;
    const Convex box = {.kind = CONVEX_BOX, .half = {1, 2, 0.01}};
    const PlacedConvex placed = {&box, {5, 6, 7}, convex_draw_axes(&seed)};
    Vec3d points[60];
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i] = i % 4 ? convex_support(&placed, convex_draw_vector(&seed, 1)) : placed.at;
    }
    const ConvexMass mass = convex_mass(&(Convex){CONVEX_HULL, {0, 0, 0}, points, 60});
    const ConvexMass upright = convex_mass(&box);
    assert_between(vec3d_chord2(mass.center, placed.at), 0, 1e-16);
    for (int i = 0; i < 10; i++) {
        const Vec3d axis = vec3d_unit(convex_draw_vector(&seed, 1));
        assert_between(moment_about(&mass, basis_out_of(&placed.axes, axis)) -
                           moment_about(&upright, axis),
                       -1e-8, 1e-8);
    }
}

static void a_flat_hull_counts_as_its_box(void **state) {
    (void)state;
    const Vec3d points[] = {{-3, -3, 0}, {3, -3, 0}, {0, 3, 0}};
    const ConvexMass mass = convex_mass(&(Convex){CONVEX_HULL, {3, 3, 0}, points, 3});
    assert_between(mass.inertia[2].z, 6, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_agrees_with_a_sum_over_a_grid),
        cmocka_unit_test(a_hull_of_a_turned_box_has_the_inertia_of_the_box),
        cmocka_unit_test(a_flat_hull_counts_as_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
