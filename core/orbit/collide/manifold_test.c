/* Shapes rest on each other at true points, which span what they share. */
#include "orbit/collide/convex_fixture.h"

#include "base/array.h"
#include "base/test.h"

static const double SUNK = 1e-3;
static const Convex SLAB = {.kind = CONVEX_BOX, .half = {4, 4, 1}};

/* `upper` lies `height` above the top of `lower`, and a little less, in a world turned anyhow. */
static void assert_rests(const Convex *lower, const Convex *upper, Basis axes, double height,
                         int count, double least_width) {
    for (uint32_t turn = 0; turn < 40; turn++) {
        uint32_t seed = turn;
        const Basis world = turn < 2 ? basis_unturned() : convex_draw_axes(&seed);
        const Vec3d at = convex_draw_vector(&seed, 100);
        const PlacedConvex pair[] = {{lower, at, world},
                                     {upper,
                                      vec3d_step(at, world.z, lower->half.z + height - SUNK),
                                      {basis_out_of(&world, axes.x), basis_out_of(&world, axes.y),
                                       basis_out_of(&world, axes.z)}}};
        const Manifold manifold = convex_manifold(&pair[turn % 2], &pair[1 - turn % 2], 0);
        assert_int_equal(manifold.count, count);
        Vec3d middle = {0};
        for (int i = 0; i < count; i++) {
            const Encounter *point = &manifold.points[i];
            const Vec3d place = vec3d_sub(point->on_first, at);
            assert_between(point->depth, SUNK - 1e-8, SUNK + 1e-8);
            assert_between(vec3d_dot(point->normal, world.z) * (turn % 2 ? -1 : 1), 1 - 1e-12, 2);
            assert_between(vec3d_length(vec3d_cross(place, world.z)), least_width / 2 - 1e-5, 10);
            middle = vec3d_step(middle, place, 1.0 / count);
        }
        assert_between(vec3d_length(vec3d_cross(middle, world.z)), 0, least_width / 8 + 1e-5);
    }
}

static void flat_faces_rest_on_four_corners(void **state) {
    (void)state;
    const Convex box = {.kind = CONVEX_BOX, .half = {0.3, 0.4, 2}};
    const Convex cube = {.kind = CONVEX_BOX, .half = {1, 1, 1}};
    const Convex drum = {.kind = CONVEX_CYLINDER, .half = {1, 1, 2}};
    const Convex cone = {.kind = CONVEX_CONE, .half = {1, 1, 2}};
    const Vec3d points[] = {{0, 0, 0},  {0, 0, 1},  {1, 0, -1},  {-1, 0, -1},
                            {0, 0, -1}, {0, 1, -1}, {0, -1, -1}, {0.5, 0.5, -1}};
    const Convex pyramid = {CONVEX_HULL, {1, 1, 1}, points, COUNT_OF(points)};
    const double c = sqrt(0.5);
    assert_rests(&SLAB, &box, basis_unturned(), 2, 4, 1);
    assert_rests(&cube, &cube, basis_unturned(), 1, 4, 2 / c);
    assert_rests(&cube, &cube, (Basis){{c, c, 0}, {-c, c, 0}, {0, 0, 1}}, 1, 4, 2);
    assert_rests(&SLAB, &drum, basis_unturned(), 2, 4, 2);
    assert_rests(&drum, &drum, basis_unturned(), 2, 4, 1.96);
    assert_rests(&drum, &box, basis_unturned(), 2, 4, 1);
    assert_rests(&SLAB, &cone, basis_unturned(), 2, 4, 2);
    assert_rests(&SLAB, &pyramid, basis_unturned(), 1, 4, 2);
}

static void edges_rest_on_two_ends_and_tips_on_one(void **state) {
    (void)state;
    const Convex cube = {.kind = CONVEX_BOX, .half = {1, 1, 1}};
    const Convex drum = {.kind = CONVEX_CYLINDER, .half = {1, 1, 2}};
    const Convex pill = {.kind = CONVEX_CAPSULE, .half = {1, 1, 3}};
    const Convex ball = {.kind = CONVEX_SPHERE, .half = {1, 1, 1}};
    const Convex cone = {.kind = CONVEX_CONE, .half = {1, 1, 2}};
    const Basis lying = convex_tilted_axes(PRECISE_PI / 2);
    assert_rests(&SLAB, &cube, convex_tilted_axes(PRECISE_PI / 4), sqrt(2), 2, 2);
    assert_rests(&SLAB, &drum, lying, 1, 2, 4);
    assert_rests(&SLAB, &pill, lying, 1, 2, 4);
    assert_rests(&cube, &drum, lying, 1, 2, 2);
    assert_rests(&SLAB, &ball, lying, 1, 1, 0);
    assert_rests(&SLAB, &pill, basis_unturned(), 3, 1, 0);
    assert_rests(&SLAB, &cone, convex_tilted_axes(PRECISE_PI), 2, 1, 0);
}

static void logs_meet_along_a_line_or_where_they_cross(void **state) {
    (void)state;
    for (ConvexKind kind = CONVEX_CAPSULE; kind <= CONVEX_CYLINDER; kind++) {
        const Convex log = {.kind = kind, .half = {0.5, 0.5, 3}};
        const PlacedConvex first = {&log, {0, 0, 0}, basis_unturned()};
        const PlacedConvex beside = {&log, {0.6, 0.79, 1}, basis_unturned()};
        const PlacedConvex across = {&log, {0, 0.99, 1}, convex_tilted_axes(1)};
        const Manifold line = convex_manifold(&first, &beside, 0);
        assert_int_equal(line.count, 2);
        assert_between(fabs(line.points[0].on_first.z - line.points[1].on_first.z), 3.99, 5.01);
        assert_int_equal(convex_manifold(&first, &across, 0).count, 1);
    }
}

static void the_margin_decides_which_corners_count(void **state) {
    (void)state;
    const Convex cube = {.kind = CONVEX_BOX, .half = {1, 1, 1}};
    const PlacedConvex floor = {&SLAB, {0, 0, -1}, basis_unturned()};
    const PlacedConvex tipped = {&cube, {0, 0, 1.1}, convex_tilted_axes(0.05)};
    assert_int_equal(convex_manifold(&floor, &tipped, 0.05).count, 0);
    assert_int_equal(convex_manifold(&floor, &tipped, 0.1).count, 2);
    assert_int_equal(convex_manifold(&floor, &tipped, 0.2).count, 4);
}

static void every_point_lies_on_both_and_the_deepest_is_first(void **state) {
    (void)state;
    uint32_t seed = 3;
    int several = 0;
    for (int i = 0; i < 3600; i++) {
        Vec3d points[2][20];
        Convex shapes[2];
        PlacedConvex pair[2];
        for (int side = 0; side < 2; side++) {
            const ConvexKind kind = (ConvexKind)((side ? i / 6 : i) % 6);
            const double radius = convex_draw(&seed, 0.2, 1);
            const double thickness = i % 7 ? 1 : 0;
            for (int k = 0; k < COUNT_OF(points[side]); k++) {
                points[side][k] = convex_draw_vector(&seed, 1);
                points[side][k].z *= thickness;
            }
            const double height = kind == CONVEX_SPHERE || kind == CONVEX_CAPSULE
                                      ? radius + (kind == CONVEX_CAPSULE)
                                      : thickness;
            shapes[side] =
                (Convex){kind, {radius, radius, height}, points[side], COUNT_OF(points[side])};
            pair[side].shape = &shapes[side];
            pair[side].at = convex_draw_vector(&seed, 1);
            pair[side].axes = i % 5 || !side ? convex_draw_axes(&seed) : pair[0].axes;
        }
        const Encounter met = convex_encounter(&pair[0], &pair[1]);
        const Manifold manifold = convex_manifold(&pair[0], &pair[1], 0.2);
        assert_int_equal(manifold.count > 0, met.depth >= -0.2);
        for (int k = 0; k < manifold.count; k++) {
            const Encounter *point = &manifold.points[k];
            const Vec3d moved = vec3d_step(point->on_second, met.normal, point->depth);
            assert_between(point->depth, k ? -0.2 - 1e-8 : met.depth - 1e-8, met.depth);
            assert_between(vec3d_chord2(moved, point->on_first), 0, 1e-24);
            assert_between(convex_gap(&pair[0], point->on_first), -1e-3, 1e-3);
            assert_between(convex_gap(&pair[1], point->on_second), -1e-3, 1e-3);
        }
        several += manifold.count > 1;
    }
    assert_between(several, 500, 3600);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_faces_rest_on_four_corners),
        cmocka_unit_test(edges_rest_on_two_ends_and_tips_on_one),
        cmocka_unit_test(logs_meet_along_a_line_or_where_they_cross),
        cmocka_unit_test(the_margin_decides_which_corners_count),
        cmocka_unit_test(every_point_lies_on_both_and_the_deepest_is_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
