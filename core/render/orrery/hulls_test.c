#include "render/orrery/hulls.h"

#include "base/array.h"
#include "base/test.h"

static const Convex SHAPES[] = {
    {CONVEX_BOX, .half = {3, 0.05, 7}},   {CONVEX_BOX, .half = {1, 2, 1.5}},
    {CONVEX_SPHERE, .half = {2, 2, 2}},   {CONVEX_CAPSULE, .half = {0.3, 0.3, 2}},
    {CONVEX_CYLINDER, .half = {2, 2, 6}}, {CONVEX_CONE, .half = {1.5, 1.5, 2}}};

static const double PANEL = 0.8;

static Maquette hull_of(Convex shape, PartFinish finish) {
    const ShipPart part = {.shape = shape, .finish = finish};
    return hull_new(&(HullOrder){.part = &part, .panel = PANEL});
}

/* So a ship that rests on something is also seen to. A bevel takes a little off a corner. */
static void every_level_reaches_as_far_as_the_shape_that_collides(void **state) {
    (void)state;
    for (int n = 0; n < COUNT_OF(SHAPES) * FINISH_COUNT; n++) {
        const PlacedConvex placed = {.shape = &SHAPES[n / FINISH_COUNT], .axes = basis_unturned()};
        Maquette hull = hull_of(*placed.shape, (PartFinish)(n % FINISH_COUNT));
        assert_true(hull.level_count >= 2);
        for (int k = 0; k < 20 * hull.level_count; k++) {
            const MaquetteLevel *level = &hull.levels[k / 20];
            const Vec3d toward = vec3_widened(vec3_bearing(2.4f * (float)k, 0.9f * (float)k));
            double reach = 0;
            for (size_t i = 0; i < level->mesh.vertex_count; i++) {
                reach = maxd(reach, vec3d_dot(vec3_widened(level->mesh.positions[i]), toward));
            }
            const double lack = vec3d_dot(convex_support(&placed, toward), toward) / PANEL - reach;
            assert_between(lack, -0.02, (double)level->error + 0.05);
        }
        hull_free(&hull);
    }
}

static void coarser_levels_have_fewer_triangles_and_unit_normals(void **state) {
    (void)state;
    for (int n = 0; n < COUNT_OF(SHAPES); n++) {
        Maquette hull = hull_of(SHAPES[n], FINISH_PAINT);
        for (int k = 0; k < hull.level_count; k++) {
            const Mesh *mesh = &hull.levels[k].mesh;
            assert_true(k == 0 || mesh->triangle_count < hull.levels[k - 1].mesh.triangle_count);
            assert_true(k == 0 || hull.levels[k].error > hull.levels[k - 1].error);
            for (size_t i = 0; i < mesh->vertex_count; i++) {
                assert_between(vec3_length(mesh->normals[i]), 0.9999, 1.0001);
            }
        }
        hull_free(&hull);
    }
}

static void a_larger_box_has_more_panels_and_not_larger_ones(void **state) {
    (void)state;
    for (int panels = 2; panels < 40; panels += 7) {
        const double half = 0.5 * PANEL * (panels + 0.3);
        Maquette hull = hull_of((Convex){CONVEX_BOX, .half = {half, half, half}}, FINISH_PAINT);
        const Mesh *mesh = &hull.levels[hull.level_count - 1].mesh;
        assert_between(fabsf(mesh->uvs[1].u - mesh->uvs[0].u) * FINISH_PANELS, panels, panels);
        hull_free(&hull);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_reaches_as_far_as_the_shape_that_collides),
        cmocka_unit_test(coarser_levels_have_fewer_triangles_and_unit_normals),
        cmocka_unit_test(a_larger_box_has_more_panels_and_not_larger_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
