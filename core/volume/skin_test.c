/* What the layers that work on a surface put there, and how it looks. */
#include "volume/skin.h"

#include "base/test.h"
#include "planet/cube.h"
#include "volume/solid_fixture.h"

#define WORLD                                                                                      \
    "{'type': 'sphere', 'radius_m': 40}, {'type': 'noise', 'feature_m': 20, 'height_m': 1}"

enum { POINTS = 600 };

static Skin skin_at(const TestSolid *solid, Vec3 at_m, float blur_m) {
    Vec3 normal = sculpture_normal(&solid->sculpture, at_m, 0.01f);
    return sculpture_skin(&solid->sculpture, at_m, &normal, blur_m);
}

static void the_sea_is_level_and_covers_its_share(void **state) {
    (void)state;
    TestSolid *solid =
        test_solid_new("'layers': [" WORLD ", {'type': 'biomes', 'sea': 0.7, 'ice_deg': 120}]");
    float level_m = 0;
    int wet = 0;
    for (int i = 0; i < POINTS; i++) {
        const Vec3 at_m = test_solid_surface(solid, i);
        if (skin_at(solid, at_m, 0.01f).water > 0) {
            level_m = wet++ ? level_m : vec3_length(at_m);
            assert_between(vec3_length(at_m) - level_m, -0.02, 0.02);
            assert_between(sculpture_matter(&solid->sculpture, at_m).density_kg_m3, 1000, 1000);
        }
    }
    assert_between(wet, 0.62 * POINTS, 0.78 * POINTS);
    test_solid_free(solid);
}

static void ice_begins_raggedly_at_its_true_latitude(void **state) {
    (void)state;
    TestSolid *solid = test_solid_new(
        "'layers': [{'type': 'sphere', 'radius_m': 40}, {'type': 'biomes', 'ice_deg': 60}]");
    const float latitudes_deg[] = {40, 60, 80, -80};
    const int fewest[] = {0, 15, 100, 100};
    const int most[] = {0, 85, 100, 100};
    for (int k = 0; k < 4; k++) {
        int white = 0;
        for (int i = 0; i < 100; i++) {
            const Vec3 up = vec3_bearing(0.0628f * (float)i, latitudes_deg[k] * RADIANS_PER_DEGREE);
            white += skin_at(solid, vec3_scale(up, 40), 0.05f).albedo.z > 0.6f;
        }
        assert_between(white, fewest[k], most[k]);
    }
    test_solid_free(solid);
}

/* The mean over a patch of a plane at that height, with its deviation. */
static Vec3 patch_albedo(const TestSolid *solid, float z_m, float blur_m, float *deviation) {
    Vec3 mean = vec3_all(0);
    float squares = 0;
    for (int i = 0; i < POINTS; i++) {
        const Vec3 at_m = {30 * hash_unit(hash1(5, i)), 30 * hash_unit(hash1(6, i)), z_m};
        const Vec3 albedo = skin_at(solid, at_m, blur_m).albedo;
        mean = vec3_step(mean, albedo, 1.0f / POINTS);
        squares += albedo.y * albedo.y / POINTS;
    }
    *deviation = sqrtf(maxf(squares - mean.y * mean.y, 0));
    return mean;
}

static void a_dig_shows_soil_and_then_rock_under_a_bubbles_grass(void **state) {
    (void)state;
    const float depths_m[] = {0, 0.6f, 5};
    Vec3 seen[3];
    for (int k = 0; k < 3; k++) {
        TestSolid *solid = test_solid_new(
            "'bubble': {'radius_m': 1e9, 'color': '#808080'}, 'layers': [{'type': 'biomes', "
            "'soil_m': 2, 'desert': 0, 'latitude_deg': 5}, "
            "{'type': 'box', 'op': 'dig', 'size_m': [99, 99, 20], 'center_m': [0, 0, %g]}]",
            10 - (double)depths_m[k]);
        float deviation;
        seen[k] = patch_albedo(solid, -depths_m[k], 0.01f, &deviation);
        test_solid_free(solid);
    }
    assert_true(seen[0].y > 1.2f * seen[0].x);
    assert_between(seen[1].x / seen[1].z, 1.9, 4);
    assert_between(seen[2].x / seen[2].z, 0.8, 1.9);
}

static void materials_have_grain_that_blurs_away_and_keep_their_colour(void **state) {
    (void)state;
    for (int k = 0; SUBSTANCE_NAMES[k]; k++) {
        TestSolid *solid = test_solid_new("'layers': [{'type': 'box', 'center_m': [0, 0, -500], "
                                          "'material': '%s', 'color': [0.3, 0.3, 0.3]}]",
                                          SUBSTANCE_NAMES[k]);
        float near;
        float far;
        assert_between(patch_albedo(solid, 0, 0.004f, &near).y, 0.25, 0.35);
        assert_between(patch_albedo(solid, 0, 3000, &far).y, 0.22, 0.38);
        assert_between(far, 0, 0.002);
        assert_true((near > 0.002f) == (k != SUBSTANCE_PLAIN && k != SUBSTANCE_WATER));
        assert_true(skin_at(solid, vec3_all(0), 1).water == (k == SUBSTANCE_WATER ? 1.0f : 0));
        test_solid_free(solid);
    }
}

static void a_fresh_crater_has_its_depth_and_a_rim(void **state) {
    (void)state;
    TestSolid *solid = test_solid_new("'bubble': {'radius_m': 1e9}, 'layers': [{'type': 'craters', "
                                      "'count': 1, 'largest_m': 20, 'depth': 0.2, 'wear': 0}]");
    const Sculpture *s = &solid->sculpture;
    const Vec3 middle_m = strewn_things(PIECE_WORDS(Strewing, &s->pieces[1], s->pool))->at_m;
    assert_true(sculpture_distance_m(s, vec3_add(middle_m, vec3(0, 0, -3))) > 0);
    assert_true(sculpture_distance_m(s, vec3_add(middle_m, vec3(0, 0, -3.6f))) < 0);
    assert_true(sculpture_distance_m(s, vec3_add(middle_m, vec3(0, 10.5f, 0.6f))) < 0);
    assert_between(sculpture_distance_m(s, vec3_add(middle_m, vec3(21, 0, 0))), -0.05, 0.05);
    test_solid_free(solid);
}

static void what_is_strewn_lies_on_the_ground_and_is_in_its_bins(void **state) {
    (void)state;
    const char *const types[] = {"craters", "boulders", "trees"};
    for (int k = 0; k < 3; k++) {
        TestSolid *solid =
            test_solid_new("'layers': [" WORLD ", {'type': '%s', 'count': 200}]", types[k]);
        Sculpture before = solid->sculpture;
        const Strewing *strewing =
            PIECE_WORDS(Strewing, &before.pieces[--before.count], before.pool);
        assert_true(strewing->count > 10);
        for (int i = 0; i < strewing->count; i++) {
            const Strewn *thing = &strewn_things(strewing)[i];
            const float lifts[] = {0, 0.15f, 0.85f};
            const Vec3 foot_m = vec3_step(thing->at_m, thing->up, -lifts[k] * thing->reach_m);
            assert_between(sculpture_distance_m(&before, foot_m), -0.05, 0.05);
            StrewnList list =
                strewn_near(strewing, vec3_step(thing->at_m, test_bearing(i),
                                                0.99f * (thing->reach_m + strewing->margin_m)));
            while (list.next < list.end && *list.next != i) {
                list.next++;
            }
            assert_true(list.next < list.end);
        }
        test_solid_free(solid);
    }
}

static void caves_hollow_a_part_and_stop_at_their_depth(void **state) {
    (void)state;
    TestSolid *solid =
        test_solid_new("'layers': [{'type': 'sphere'}, {'type': 'caves', 'depth_m': 300}]");
    int hollow[2] = {0};
    for (int i = 0; i < 4000; i++) {
        hollow[i & 1] += sculpture_distance_m(&solid->sculpture,
                                              vec3_scale(test_bearing(i), i & 1 ? 690 : 850)) > 0;
    }
    assert_between(hollow[0], 20, 500);
    assert_int_equal(hollow[1], 0);
    test_solid_free(solid);
}

static void a_planets_heights_are_scaled_and_meet_at_the_cubes_edges(void **state) {
    (void)state;
    const char *keys = "'type': 'planet', 'samples': 9, 'preset': {'kind': 'planet', 'layers': "
                       "[{'type': 'noise'}]}";
    TestSolid *whole = test_solid_new("'layers': [{%s}]", keys);
    TestSolid *small =
        test_solid_new("'layers': [{%s, 'radius_m': 63.71, 'exaggeration': 100}]", keys);
    const Peel *peel = PIECE_WORDS(Peel, whole->sculpture.pieces, whole->sculpture.pool);
    float highest_m = 0;
    for (int i = 0; i < POINTS; i++) {
        const float height_m =
            -sculpture_distance_m(&whole->sculpture, vec3_scale(test_bearing(i), 6371e3f));
        assert_between(
            -1000 * sculpture_distance_m(&small->sculpture, vec3_scale(test_bearing(i), 63.71f)) -
                height_m,
            -3, 3);
        highest_m = maxf(highest_m, height_m);
        const double along = 2 * (double)hash_unit(hash1(7, i)) - 1;
        float sides_m[2];
        for (int k = 0; k < 2; k++) {
            const double across = (i & 8 ? -1 : 1) * (k ? 1.00001 : 0.99999);
            const Vec3d at =
                cube_direction(i % CUBE_FACES, i & 16 ? along : across, i & 16 ? across : along);
            sides_m[k] = peel_value(peel, PEEL_HEIGHT, peel_place(peel, vec3d_narrowed(at)));
        }
        assert_between(sides_m[0] - sides_m[1], -1, 1);
    }
    assert_true(highest_m > 100);
    test_solid_free(whole);
    test_solid_free(small);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sea_is_level_and_covers_its_share),
        cmocka_unit_test(ice_begins_raggedly_at_its_true_latitude),
        cmocka_unit_test(a_dig_shows_soil_and_then_rock_under_a_bubbles_grass),
        cmocka_unit_test(materials_have_grain_that_blurs_away_and_keep_their_colour),
        cmocka_unit_test(a_fresh_crater_has_its_depth_and_a_rim),
        cmocka_unit_test(what_is_strewn_lies_on_the_ground_and_is_in_its_bins),
        cmocka_unit_test(caves_hollow_a_part_and_stop_at_their_depth),
        cmocka_unit_test(a_planets_heights_are_scaled_and_meet_at_the_cubes_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
