/* The habits of each kind of plant, on two square pillars that stand on a plinth. */
#include "base/memory.h"
#include "base/test.h"
#include "volume/shapes/overgrowth/overgrowth.h"
#include "volume/skin.h"
#include "volume/volume_fixture.h"

#include <stdlib.h>

enum { TEST_BYTES = 64 << 20 };

#define RUIN                                                                                       \
    "{ 'type': 'box', 'size_m': [20, 12, 3], 'center_m': [0, 0, -1.5] },"                          \
    "{ 'type': 'box', 'size_m': [1.2, 1.2, 10], 'center_m': [-4, 0, 4.9] },"                       \
    "{ 'type': 'box', 'size_m': [1.2, 1.2, 10], 'center_m': [4, 0, 4.9] },"

static const float PILLAR_X_M = 4;

typedef struct {
    TestVolume test;
    Garden garden; /* of the last layer */
    const Piece *piece;
    const float *words;
} Grown;

static void grown_open(Grown *grown, const char *text) {
    test_volume_open(&grown->test, text, TEST_BYTES);
    const Design *design = &grown->test.design;
    Sculptor before = grown->test.volume.sculptor;
    grown->piece = grown->test.volume.sculptor.pieces + --before.count;
    grown->words = before.pool + grown->piece->data;
    before.bounds = cuboid_none();
    for (int i = 0; i < design->shape_count - 1; i++) {
        before.bounds = shape_bounds(&design->shapes[i], before.bounds);
    }
    grown->garden = garden_grow(&design->shapes[design->shape_count - 1], &before);
}

static void grown_close(Grown *grown) {
    garden_free(&grown->garden);
    test_volume_close(&grown->test);
}

static int ruin_open(void **state) {
    *state = memory_new(1, sizeof(Grown));
    grown_open(*state, "{ 'layers': [" RUIN "{ 'type': 'overgrowth', 'roots': 5, 'ivy': 6 } ] }");
    return 0;
}

static int ruin_close(void **state) {
    grown_close(*state);
    free(*state);
    return 0;
}

/* The next strand of that kind, from the one after `strand`, or from the first if that is NULL. */
static const Strand *strand_next(const Growth *growth, const Strand *strand, StrandKind kind) {
    for (strand = strand ? strand + 1 : growth->strands;
         strand < growth->strands + growth->strand_count; strand++) {
        if (strand->kind == kind) {
            return strand;
        }
    }
    return NULL;
}

static float strand_gap_m(const Growth *growth, int strand, Vec3 at_m) {
    const StrandKnot *knots = growth->knots + growth->strands[strand].first;
    float least_m = INFINITY;
    for (int k = 1; k < growth->strands[strand].count; k++) {
        const Sprig cone = sprig_cone(knots[k - 1].at_m, knots[k - 1].radius_m, knots[k].at_m,
                                      knots[k].radius_m, vec3_all(0));
        least_m = minf(least_m, sprig_distance_m(&cone, at_m));
    }
    return least_m;
}

static void roots_are_anchored_at_both_ends_and_sag_through_air(void **state) {
    const Garden *garden = &((Grown *)*state)->garden;
    int count = 0;
    for (const Strand *root = NULL; (root = strand_next(&garden->growth, root, STRAND_ROOT));
         count++) {
        const StrandKnot *knots = garden->growth.knots + root->first;
        const Vec3 from_m = knots[0].at_m;
        const Vec3 to_m = knots[root->count - 1].at_m;
        assert_between(habitat_distance_m(&garden->habitat, from_m), -knots[0].radius_m, 0);
        assert_between(habitat_distance_m(&garden->habitat, to_m), -knots[0].radius_m, 0);
        const float span_m = vec3_length(vec3_sub(to_m, from_m));
        const float sag_m = 0.5f * (from_m.z + to_m.z) - knots[root->count / 2].at_m.z;
        assert_between(sag_m / span_m, 0.5f * garden->keys.sag, garden->keys.sag);
        for (int k = root->count / 6; k < root->count - root->count / 6; k++) {
            assert_true(habitat_distance_m(&garden->habitat, knots[k].at_m) > knots[k].radius_m);
        }
        /* A cubic has no fourth differences. */
        for (const StrandKnot *k = knots; k + 4 < knots + root->count; k++) {
            const float fourth_m =
                k[0].at_m.z - 4 * k[1].at_m.z + 6 * k[2].at_m.z - 4 * k[3].at_m.z + k[4].at_m.z;
            assert_between(fourth_m, -2e-5, 2e-5);
        }
    }
    assert_int_equal(count, 5);
}

static void stems_taper_rise_branch_and_carry_leaves(void **state) {
    const Garden *garden = &((Grown *)*state)->garden;
    const Growth *growth = &garden->growth;
    int stems = 0;
    int branches = 0;
    for (const Strand *stem = NULL; (stem = strand_next(growth, stem, STRAND_STEM));) {
        const StrandKnot *knots = growth->knots + stem->first;
        for (int k = 1; k < stem->count; k++) {
            assert_between(knots[k].radius_m, 0.1f * knots[0].radius_m,
                           0.95f * knots[k - 1].radius_m);
            assert_true(habitat_distance_m(&garden->habitat, knots[k].at_m) > 0);
        }
        if (stem->parent == NO_STRAND) {
            stems++;
            assert_true(habitat_distance_m(&garden->habitat, knots[0].at_m) < knots[0].radius_m);
            assert_true(knots[stem->count - 1].at_m.z > knots[0].at_m.z);
        } else {
            branches++;
            assert_true(strand_gap_m(growth, stem->parent, knots[0].at_m) < 0);
        }
        int leaves = 0;
        const int own = (int)(stem - growth->strands);
        for (const Trim *trim = growth->trims; trim < growth->trims + growth->trim_count; trim++) {
            const Vec3 foot_m =
                vec3_step(trim->sprig.center_m, trim->sprig.along, -trim->sprig.half_m);
            leaves += trim->strand == own && strand_gap_m(growth, own, foot_m) < 0;
        }
        assert_between(leaves, 3, 12);
    }
    assert_int_equal(stems, garden->keys.stems);
    assert_between(branches, 2 * stems, 4 * stems);
}

static void dangling_roots_and_vines_hang(void **state) {
    const Garden *garden = &((Grown *)*state)->garden;
    const StrandKind kinds[2] = {STRAND_DANGLER, STRAND_VINE};
    for (int k = 0; k < 2; k++) {
        int count = 0;
        for (const Strand *strand = NULL;
             (strand = strand_next(&garden->growth, strand, kinds[k]));) {
            const StrandKnot *knots = garden->growth.knots + strand->first;
            if (strand->parent == NO_STRAND) {
                count++;
                assert_true(habitat_distance_m(&garden->habitat, knots[0].at_m) <
                            knots[0].radius_m);
                assert_between(vec3_unit(vec3_sub(knots[strand->count - 1].at_m, knots[0].at_m)).z,
                               -1, -0.7);
            }
        }
        assert_int_equal(count, 30);
    }
}

/* The angle from one knot to the next about an axis. */
static float turn_about(Vec3 axis_m, Vec3 along, const StrandKnot *knot) {
    const Vec3 from = square_to(vec3_sub(knot[0].at_m, axis_m), along);
    const Vec3 to = square_to(vec3_sub(knot[1].at_m, axis_m), along);
    return atan2f(vec3_dot(vec3_cross(from, to), along), vec3_dot(from, to));
}

static void ivy_winds_up_pillars_and_along_roots(void **state) {
    const Garden *garden = &((Grown *)*state)->garden;
    const Growth *growth = &garden->growth;
    int counts[2] = {0};
    for (const Strand *ivy = NULL; (ivy = strand_next(growth, ivy, STRAND_IVY));) {
        const StrandKnot *knots = growth->knots + ivy->first;
        const bool is_on_root = ivy->parent != NO_STRAND;
        float turned = 0;
        for (const StrandKnot *knot = knots; knot + 1 < knots + ivy->count; knot++) {
            Vec3 axis_m = {copysignf(PILLAR_X_M, knot->at_m.x), 0, 0};
            Vec3 along = {0, 0, 1};
            float gap_m = habitat_distance_m(&garden->habitat, knot->at_m);
            if (is_on_root) {
                gap_m = strand_gap_m(growth, ivy->parent, knot->at_m);
                axis_m = vec3_all(1e9f);
                for (int k = 0; k <= 8 * (growth->strands[ivy->parent].count - 1); k++) {
                    Vec3 way;
                    const Vec3 at_m = strand_at(growth, ivy->parent, (float)k / 8, &way).at_m;
                    if (vec3_length(vec3_sub(at_m, knot->at_m)) <
                        vec3_length(vec3_sub(axis_m, knot->at_m))) {
                        axis_m = at_m;
                        along = way;
                    }
                }
            }
            assert_between(gap_m, -knot->radius_m, 1.2f * knot->radius_m);
            assert_true(vec3_dot(vec3_sub(knot[1].at_m, knot->at_m), along) > 0);
            assert_between(turn_about(axis_m, along, knot), -0.01, 1); /* 0 on a sharp edge */
            turned += turn_about(axis_m, along, knot);
        }
        assert_between(turned / (2 * MATH_PI), 1.5, 20);
        counts[is_on_root]++;
    }
    assert_int_equal(counts[0], 4);
    assert_int_equal(counts[1], 2);
}

/* The flower that a strand is: the ball that its petals fill. */
static StrandKnot head_of(const Growth *growth, const Strand *stalk) {
    StrandKnot head = {growth->knots[stalk->first + stalk->count - 1].at_m, 0};
    for (const Trim *trim = growth->trims; trim < growth->trims + growth->trim_count; trim++) {
        const float out_m = vec3_length(vec3_sub(trim->sprig.center_m, head.at_m));
        if (trim->strand == stalk - growth->strands && out_m < trim->sprig.reach_m) {
            head.radius_m = maxf(head.radius_m, out_m + trim->sprig.half_m);
        }
    }
    return head;
}

static void flowers_have_their_room(void **state) {
    const Garden *garden = &((Grown *)*state)->garden;
    const Growth *growth = &garden->growth;
    StrandKnot heads[120];
    int count = 0;
    for (const Strand *stalk = NULL; (stalk = strand_next(growth, stalk, STRAND_STALK)); count++) {
        assert_between(count, 0, 119);
        const StrandKnot head = heads[count] = head_of(growth, stalk);
        assert_between(head.radius_m / garden->keys.flower_m, 0.35, 0.55);
        assert_true(habitat_distance_m(&garden->habitat, head.at_m) > head.radius_m);
        for (int i = 0; i < count; i++) {
            assert_true(vec3_length(vec3_sub(heads[i].at_m, head.at_m)) >
                        heads[i].radius_m + head.radius_m);
        }
        for (int i = 0; growth->strands[i].kind != STRAND_STALK; i++) {
            assert_true(strand_gap_m(growth, i, head.at_m) > head.radius_m);
        }
        for (const Trim *trim = growth->trims;
             trim->strand == NO_STRAND || growth->strands[trim->strand].kind != STRAND_STALK;
             trim++) {
            assert_true(sprig_distance_m(&trim->sprig, head.at_m) > head.radius_m);
        }
    }
    assert_int_equal(count, 120);
}

static void moss_touches_the_surface_and_shuns_ceilings(void **state) {
    const Garden *garden = &((Grown *)*state)->garden;
    int lumps = 0;
    int upward = 0;
    for (int i = 0; i < garden->growth.trim_count; i++) {
        const Sprig *sprig = &garden->growth.trims[i].sprig;
        if (sprig->kind == SPRIG_LUMP) {
            lumps++;
            upward += sprig->face.z > 0.5f;
            assert_between(habitat_distance_m(&garden->habitat, sprig->center_m) / sprig->radius_m,
                           -0.8, 0.2);
            assert_true(sprig->face.z > -0.9f);
        }
    }
    assert_between(lumps, 8 * garden->keys.moss, MOSS_PARTS * garden->keys.moss);
    assert_between(upward, 0.8 * lumps, lumps);
}

static void assert_within_bounds(const Grown *grown) {
    int count;
    Sprig *sprigs = growth_sprigs(&grown->garden.growth, &count);
    assert_int_equal(count, ((const Thicket *)grown->words)->sprig_count);
    for (const Sprig *sprig = sprigs; sprig < sprigs + count; sprig++) {
        const Cuboid inner = cuboid_grown(grown->piece->bounds, sprig->half_m - sprig->reach_m);
        for (int end = -1; end <= 1; end += 2) {
            const Vec3 end_m = vec3_step(sprig->center_m, sprig->along, (float)end * sprig->half_m);
            assert_true(cuboid_gap_m(inner, end_m) == 0);
            assert_true(cuboid_gap_m(grown->test.volume.sculptor.bounds, end_m) == 0);
        }
    }
    free(sprigs);
}

static void growth_is_light_matter_of_its_own_colour_within_its_bounds(void **state) {
    const Grown *grown = *state;
    assert_within_bounds(grown);
    const Growth *growth = &grown->garden.growth;
    const Sculpture sculpture = sculptor_on_host(&grown->test.volume.sculptor);
    const Strand *stalk = strand_next(growth, NULL, STRAND_STALK);
    const StrandKnot head = head_of(growth, stalk);
    assert_true(sculpture_matter(&sculpture, head.at_m).density_kg_m3 == 400);
    assert_true(sculpture_distance_m(&sculpture, head.at_m) < 0);
    assert_true(sculpture_matter(&sculpture, vec3(0, 0, -1.5f)).density_kg_m3 == 2500);
    Vec3 normal = {0, 0, 1};
    assert_true(sculpture_skin(&sculpture, head.at_m, &normal, 1).albedo.x ==
                grown->garden.keys.heart_color[0]);
}

static void the_seed_alone_settles_the_growth(void **state) {
    const Grown *first = *state;
    const size_t bytes = (size_t)first->test.volume.sculptor.words * sizeof(float);
    for (int k = 0; k < 2; k++) {
        char *text =
            text_new("{ %s 'layers': [" RUIN "{ 'type': 'overgrowth', 'roots': 5, 'ivy': 6 } ] }",
                     k ? "'seed': 99," : "'size': 16,");
        TestVolume other;
        test_volume_open(&other, text, TEST_BYTES);
        assert_int_equal(other.volume.sculptor.words, first->test.volume.sculptor.words);
        assert_int_equal(
            !!memcmp(other.volume.sculptor.pool, first->test.volume.sculptor.pool, bytes), k);
        test_volume_close(&other);
        free(text);
    }
}

static void on_a_planet_of_any_size_stems_grow_outward_all_round(void **state) {
    (void)state;
    for (int k = 0; k < 2; k++) {
        char *text = text_new("{ 'layers': [ { 'type': 'sphere', 'radius_m': %s },"
                              "{ 'type': 'overgrowth', 'up': 'outward', 'moss': 50 } ] }",
                              k ? "6e6" : "0.01");
        Grown grown;
        grown_open(&grown, text);
        assert_within_bounds(&grown);
        const Growth *growth = &grown.garden.growth;
        int southern = 0;
        for (const Strand *stem = NULL; (stem = strand_next(growth, stem, STRAND_STEM));) {
            const StrandKnot *knots = growth->knots + stem->first;
            if (stem->parent == NO_STRAND) {
                const Vec3 way = vec3_unit(vec3_sub(knots[stem->count - 1].at_m, knots[0].at_m));
                assert_between(vec3_dot(way, vec3_unit(knots[0].at_m)), 0.7, 1.001);
                southern += knots[0].at_m.z < 0;
            }
        }
        assert_between(southern, 8, 32);
        assert_null(strand_next(growth, NULL, STRAND_ROOT));
        assert_null(strand_next(growth, NULL, STRAND_IVY));
        grown_close(&grown);
        free(text);
    }
}

static void on_a_bubble_plants_take_root_in_the_body_and_within_their_box(void **state) {
    (void)state;
    Grown grown;
    grown_open(&grown, "{ 'bubble': {}, 'extent_m': 40, 'layers': [ { 'type': 'overgrowth', "
                       "'low_m': [5, -100, -100], 'moss': 50 } ] }");
    assert_within_bounds(&grown);
    const Growth *growth = &grown.garden.growth;
    assert_non_null(strand_next(growth, NULL, STRAND_STALK));
    for (const Strand *strand = growth->strands; strand < growth->strands + growth->strand_count;
         strand++) {
        if (strand->parent == NO_STRAND) {
            assert_between(growth->knots[strand->first].at_m.x, 4.9, 20.1);
            assert_between(growth->knots[strand->first].at_m.z, -0.1, 0.1);
        }
    }
    grown_close(&grown);
}

static char heard[256];

static void hear(const char *message) {
    text_append(heard, sizeof heard, "%s", message);
}

static void nothing_grows_on_empty_space_and_a_notice_says_so(void **state) {
    (void)state;
    Grown grown;
    notice_listen(hear);
    grown_open(&grown, "{ 'layers': [ { 'type': 'overgrowth' } ] }");
    notice_listen(NULL);
    assert_contains(heard, "nowhere to grow");
    assert_true(cuboid_is_empty(grown.test.design.bounds));
    assert_true(thicket_distance_m(grown.words, vec3_all(0)) > 1e15f);
    grown_close(&grown);
}

static void a_box_inside_out_is_refused(void **state) {
    (void)state;
    TestVolume test;
    Error error;
    assert_false(test_design_read(
        &test,
        "{ 'layers': [ { 'type': 'overgrowth', 'low_m': [0, 2, 0], 'high_m': [1, 1, 1] } ] }",
        &error));
    assert_contains(error.message, "low_m lies beyond high_m in y");
    test_volume_close(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_are_anchored_at_both_ends_and_sag_through_air),
        cmocka_unit_test(stems_taper_rise_branch_and_carry_leaves),
        cmocka_unit_test(dangling_roots_and_vines_hang),
        cmocka_unit_test(ivy_winds_up_pillars_and_along_roots),
        cmocka_unit_test(flowers_have_their_room),
        cmocka_unit_test(moss_touches_the_surface_and_shuns_ceilings),
        cmocka_unit_test(growth_is_light_matter_of_its_own_colour_within_its_bounds),
        cmocka_unit_test(the_seed_alone_settles_the_growth),
        cmocka_unit_test(on_a_planet_of_any_size_stems_grow_outward_all_round),
        cmocka_unit_test(on_a_bubble_plants_take_root_in_the_body_and_within_their_box),
        cmocka_unit_test(nothing_grows_on_empty_space_and_a_notice_says_so),
        cmocka_unit_test(a_box_inside_out_is_refused),
    };
    return cmocka_run_group_tests(tests, ruin_open, ruin_close);
}
