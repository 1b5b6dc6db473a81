/* The distance to a solid: exact for simple forms, and honest for all. */
#include "volume/sculpture.h"

#include "base/memory.h"
#include "base/test.h"
#include "volume/catalog.h"
#include "volume/skin.h"
#include "volume/solid_fixture.h"

#include <stdlib.h>

#define BALL "{'type': 'sphere'}"
#define SMALL_PLANET "'preset': {'kind': 'planet', 'layers': [{'type': 'noise'}]}, 'samples': 12"

static float distance_to(const char *layers, Vec3 at_m) {
    TestSolid *solid = test_solid_new("'layers': [%s]", layers);
    const float distance_m = sculpture_distance_m(&solid->sculpture, at_m);
    test_solid_free(solid);
    return distance_m;
}

#define assert_distance(layers, x, y, z, expected)                                                 \
    assert_between(distance_to(layers, vec3(x, y, z)), (expected)-1e-4, (expected) + 1e-4)

static void simple_forms_have_exact_distances(void **state) {
    (void)state;
    const char *box = "{'type': 'box', 'size_m': [2, 4, 6], 'rotation_deg': [90, 0, 90]}";
    assert_distance(box, 6, 0, 0, 3);
    assert_distance(box, 6, 5, 0, 5);
    assert_distance(box, 0, 0.25f, 0, -0.75);
    assert_distance("{'type': 'box', 'size_m': [4, 4, 4], 'round_m': 1}", 3, 3, 2, 2);
    /* Its side leans by the angle of a 3-4-5 triangle. */
    const char *cone = "{'type': 'capsule', 'from_m': [0, 0, 0], 'to_m': [5, 0, 0], 'radius_m': 4, "
                       "'end_radius_m': 1}";
    assert_distance(cone, -7, 0, 0, 3);
    assert_distance(cone, 9, 0, 0, 3);
    assert_distance(cone, 5, 0, 5, 3);
    assert_distance("{'type': 'capsule', 'from_m': [0, 0, 0], 'to_m': [1, 0, 0], 'radius_m': 1, "
                    "'end_radius_m': 3}",
                    -4, 0, 0, 2);
    const char *slab =
        "{'type': 'slab', 'a_m': [0, 0, 0], 'b_m': [0, 4, 0], 'c_m': [0, 0, 3], 'thickness_m': 1}";
    assert_distance(slab, 2, 1, 1, 1.5);
    assert_distance(slab, 0.1f, 1, 1, -0.4);
    assert_distance(slab, 0, 5, 5.5f, 5);
    assert_distance(slab, 2.5f, -1, -2, 3);
}

static void a_smooth_join_adds_a_quarter_of_its_width_and_no_more(void **state) {
    (void)state;
    const char *pair =
        "{'type': 'sphere', 'center_m': [-3, 0, 0], 'radius_m': 4}, "
        "{'type': 'box', 'center_m': [0, 0, 7], 'size_m': [20, 20, 4], 'smooth_m': 2}";
    assert_distance(pair, 0, 0, 4, 0.5);
    assert_distance(pair, -3, 0, -5, 1);
    assert_distance(
        "{'type': 'sphere', 'radius_m': 4}, {'type': 'sphere', 'op': 'dig', 'center_m': [6, 0, 0], "
        "'radius_m': 2, 'smooth_m': 2}",
        4, 0, 0, 0.5);
}

/* Along the gradient, at seeded points all round and near the surface. */
static float steepest_seen(const TestSolid *solid, int count) {
    const Sculpture *sculpture = &solid->sculpture;
    const float radius_m = cuboid_radius_m(solid->region);
    const float step_m = 1e-3f * radius_m;
    float most = 0;
    for (int i = 0; i < count; i++) {
        Vec3 at_m = test_solid_point(solid, i);
        if (i & 1) {
            at_m = vec3_step(at_m, sculpture_normal(sculpture, at_m, step_m),
                             -sculpture_distance_m(sculpture, at_m));
        }
        const Vec3 next_m = vec3_step(at_m, sculpture_normal(sculpture, at_m, step_m),
                                      i & 2 ? step_m : 30 * step_m);
        const float distance_m = sculpture_distance_m(sculpture, at_m);
        assert_true(distance_m == sculpture_matter(sculpture, at_m).distance_m);
        most = maxf(most, (sculpture_distance_m(sculpture, next_m) - distance_m) /
                              maxf(vec3_length(vec3_sub(next_m, at_m)), step_m));
    }
    return most;
}

static void the_steepness_is_true_and_not_far_above_the_truth(void **state) {
    (void)state;
    const char *const presets[] = {
        "'extends': 'new-earth'",
        "'extends': 'asteroid'",
        "'layers': [{'type': 'sphere', 'radii_m': [900, 200, 300]}, {'type': 'slab', 'smooth_m': "
        "200}, {'type': 'capsule', 'op': 'dig', 'smooth_m': 90}]",
        "'layers': [" BALL
        ", {'type': 'noise'}, {'type': 'noise', 'noise': 'ridged', 'feature_m': 200}]",
        "'layers': [" BALL ", {'type': 'noise', 'octaves': 1, 'height_m': 400}]",
        "'layers': [{'type': 'box'}, {'type': 'noise', 'noise': 'mountains'}]",
        "'layers': [" BALL ", {'type': 'caves', 'chambers': 5, 'radius_m': 100, 'depth_m': 300}]",
        "'layers': [" BALL ", {'type': 'craters', 'wear': 0}]",
        "'layers': [" BALL
        ", {'type': 'trees', 'size_m': 500, 'count': 60}, {'type': 'boulders', 'size_m': 300}]",
        "'layers': [{'type': 'planet', 'exaggeration': 300, " SMALL_PLANET "}]",
        "'bubble': {'radius_m': 1e9}, 'layers': [{'type': 'noise', 'noise': 'mountains'}, {'type': "
        "'biomes'}]"};
    for (size_t p = 0; p < sizeof presets / sizeof *presets; p++) {
        TestSolid *solid = test_solid_new("%s", presets[p]);
        const float seen = steepest_seen(solid, 8000);
        if (!(seen < 1.003f * solid->sculpture.steepness &&
              seen > 0.55f * solid->sculpture.steepness)) {
            fail_msg("%s claims %g and shows %g", presets[p], (double)solid->sculpture.steepness,
                     (double)seen);
        }
        test_solid_free(solid);
    }
}

static void a_piece_changes_matter_only_near_its_bounds(void **state) {
    (void)state;
    const char *const edits[] = {"'type': 'sphere', 'center_m': [900, 0, 0], 'radii_m': [600, 90, "
                                 "300], 'rotation_deg': [10, 40, 30]",
                                 "'type': 'box', 'center_m': [900, 0, 0], 'size_m': [500, 500, "
                                 "900], 'rotation_deg': [10, 40, 30]",
                                 "'type': 'capsule', 'to_m': [900, 900, 0], 'end_radius_m': 400",
                                 "'type': 'slab', 'c_m': [0, 1200, 900]"};
    for (int e = 0; e < 8; e++) {
        TestSolid *solid = test_solid_new(
            "'layers': [" BALL
            ", {'type': 'noise'}, {%s, 'op': '%s', 'smooth_m': 60, 'density_kg_m3': 9}]",
            edits[e / 2], OP_NAMES[e & 1]);
        Sculpture before = solid->sculpture;
        const Piece *edit = &before.pieces[--before.count];
        int changed = 0;
        for (int i = 0; i < 10000; i++) {
            const Vec3 at_m = test_solid_point(solid, i);
            const Matter old = sculpture_matter(&before, at_m);
            const Matter now = sculpture_matter(&solid->sculpture, at_m);
            if ((old.distance_m < 0 ? old.density_kg_m3 : 0) !=
                (now.distance_m < 0 ? now.density_kg_m3 : 0)) {
                assert_between(cuboid_beyond_m(&edit->bounds, at_m), -1e9, 120);
                changed++;
            }
            assert_true(piece_distance_m(edit, before.pool, at_m) > 0 ||
                        cuboid_gap_m(edit->bounds, at_m) == 0);
        }
        assert_true(changed > 5);
        test_solid_free(solid);
    }
}

/* All its matter is within its bounds, and all that it answers is a number. */
static void solid_check(TestSolid *solid) {
    const Sculpture *sculpture = &solid->sculpture;
    assert_between(sculpture->steepness, 1, 1e30);
    for (int i = 0; i < 100; i++) {
        const Vec3 at_m = test_solid_point(solid, i);
        const float radius_m = cuboid_radius_m(solid->region);
        const float distance_m = sculpture_distance_m(sculpture, at_m);
        const bool is_outside =
            !solid->test.design.is_bubble && cuboid_gap_m(solid->region, at_m) > 1e-3f * radius_m;
        assert_between(distance_m, is_outside ? 0 : -1e20, 1e20);
        Vec3 normal = test_bearing(i);
        const Skin skin = sculpture_skin(sculpture, at_m, &normal, i & 1 ? 0 : 1e-3f * radius_m);
        assert_between(skin.albedo.x + skin.albedo.y + skin.albedo.z + skin.water, 0, 4);
        assert_between(vec3_length(normal), 0.999, 1.001);
    }
    test_solid_free(solid);
}

/* The others have tests of their own. */
static bool is_plain(const LayerType *type) {
    return strcmp(type->name, "mesh") != 0 && strcmp(type->name, "grid") != 0 &&
           strcmp(type->name, "overgrowth") != 0;
}

static const char *economy(const LayerType *type) {
    return strcmp(type->name, "planet") == 0 ? ", " SMALL_PLANET : "";
}

static void every_layer_works_with_only_its_type_on_a_ball_a_bubble_or_nothing(void **state) {
    (void)state;
    for (const LayerType *const *type = VOLUME_CATALOG.layers; *type; type++) {
        if (is_plain(*type)) {
            solid_check(test_solid_new("'layers': [" BALL ", {'type': '%s'%s}]", (*type)->name,
                                       economy(*type)));
            solid_check(
                test_solid_new("'layers': [{'type': '%s'%s}]", (*type)->name, economy(*type)));
            solid_check(test_solid_new("'bubble': {}, 'layers': [{'type': '%s'%s}]", (*type)->name,
                                       economy(*type)));
        }
    }
}

static void every_example_changes_a_ball(void **state) {
    (void)state;
    for (const LayerType *const *type = VOLUME_CATALOG.layers; *type; type++) {
        if (!is_plain(*type)) {
            continue;
        }
        const bool is_planet = *economy(*type);
        TestSolid *solid =
            test_solid_new("'layers': [" BALL ", %.*s%s}]", (int)strlen((*type)->example) - 1,
                           (*type)->example, is_planet ? ", 'samples': 8" : "");
        int changed = 0;
        for (int i = 0; i < 3000; i++) {
            const float out_m = i & 1 ? 800 : 1020;
            const Matter matter =
                sculpture_matter(&solid->sculpture, vec3_scale(test_bearing(i), out_m));
            changed += (matter.distance_m < 0) != (out_m < 1000) || matter.piece != 0;
        }
        assert_true(changed > 0);
        solid_check(solid);
    }
}

static void every_key_works_at_the_ends_of_its_range(void **state) {
    (void)state;
    for (const LayerType *const *type = VOLUME_CATALOG.layers; *type; type++) {
        for (const Param *param = (*type)->params; is_plain(*type) && param->name; param++) {
            for (int end = 0; end < 2 && param->low < param->high; end++) {
                const double value =
                    end ? mind(param->high, param->type == PARAM_INT ? 2000 : 1e99) : param->low;
                if (strcmp(param->name, "samples") == 0) {
                    continue;
                }
                char *keys =
                    text_new(param->type == PARAM_TRIPLE
                                 ? "'layers': [" BALL ", {'type': '%s'%s, '%s': [%.9g, 1, 2]}]"
                                 : "'layers': [" BALL ", {'type': '%s'%s, '%s': %.9g}]",
                             (*type)->name, economy(*type), param->name, value);
                char *text = text_new("{%s}", keys);
                TestVolume test;
                Error error;
                if (test_design_read(&test, text, &error)) {
                    solid_check(test_solid_new("%s", keys));
                } else if (!strstr(error.message, "on one line") &&
                           !strstr(error.message, "lighter")) {
                    fail_msg("%s: %s", text, error.message);
                }
                test_volume_close(&test);
                free(keys);
                free(text);
            }
        }
    }
}

static void none_of_a_vast_thing_takes_no_room(void **state) {
    (void)state;
    solid_check(
        test_solid_new("'layers': [" BALL ", {'type': 'trees', 'count': 0, 'size_m': 1e9}]"));
}

static void keys_that_cannot_go_together_are_refused(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"{'layers': [{'type': 'slab', 'c_m': [0, -300, 0]}]}", "on one line"},
        {"{'layers': [{'type': 'sphere', 'radius_m': 1, 'mass_kg': 1e30}]}", "larger or lighter"},
        {"{'layers': [{'type': 'craters', 'smallest_m': 9, 'largest_m': 3}]}", "swap them"},
        {"{'layers': [{'type': 'planet', 'preset': 'alpine'}]}", "\"kind\": \"planet\""}};
    for (int k = 0; k < 4; k++) {
        TestVolume test;
        Error error;
        assert_false(test_design_read(&test, cases[k][0], &error));
        assert_contains(error.message, cases[k][1]);
        assert_contains(error.message, "layers[0]");
        test_volume_close(&test);
    }
}

static void inserting_a_layer_reseeds_no_other(void **state) {
    (void)state;
    const char *rest = "{'type': 'noise'}, {'type': 'craters', 'count': 20}, {'type': 'caves'}, "
                       "{'type': 'boulders'}";
    TestSolid *plain = test_solid_new("'layers': [" BALL ", %s]", rest);
    TestSolid *more = test_solid_new(
        "'layers': [" BALL ", {'id': 'no', 'type': 'noise', 'height_m': 0}, %s]", rest);
    TestSolid *other = test_solid_new("'seed': 99, 'layers': [" BALL ", %s]", rest);
    int differing = 0;
    for (int i = 0; i < 300; i++) {
        const Vec3 at_m = vec3_scale(test_bearing(i), 1000);
        const float distance_m = sculpture_distance_m(&plain->sculpture, at_m);
        assert_true(distance_m == sculpture_distance_m(&more->sculpture, at_m));
        differing += distance_m != sculpture_distance_m(&other->sculpture, at_m);
    }
    assert_true(differing > 250);
    test_solid_free(plain);
    test_solid_free(more);
    test_solid_free(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simple_forms_have_exact_distances),
        cmocka_unit_test(a_smooth_join_adds_a_quarter_of_its_width_and_no_more),
        cmocka_unit_test(the_steepness_is_true_and_not_far_above_the_truth),
        cmocka_unit_test(a_piece_changes_matter_only_near_its_bounds),
        cmocka_unit_test(every_layer_works_with_only_its_type_on_a_ball_a_bubble_or_nothing),
        cmocka_unit_test(every_example_changes_a_ball),
        cmocka_unit_test(every_key_works_at_the_ends_of_its_range),
        cmocka_unit_test(none_of_a_vast_thing_takes_no_room),
        cmocka_unit_test(keys_that_cannot_go_together_are_refused),
        cmocka_unit_test(inserting_a_layer_reseeds_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
