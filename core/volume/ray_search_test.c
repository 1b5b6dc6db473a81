/* A ray's short cuts find what plain safe steps find. */
#include "volume/ray.h"

#include "base/test.h"
#include "volume/solid_fixture.h"

#define WOODS                                                                                      \
    "'layers': [{'type': 'sphere', 'radius_m': 20},"                                               \
    "{'type': 'noise', 'noise': 'mountains', 'feature_m': 14, 'height_m': 1.5}, {'type': "         \
    "'biomes'},"                                                                                   \
    "{'type': 'trees', 'count': 150, 'size_m': 4},"                                                \
    "{'type': 'sphere', 'op': 'dig', 'center_m': [20, 0, 0], 'radius_m': 9, 'smooth_m': 0.2},"     \
    "{'type': 'box', 'center_m': [0, 0, 20], 'size_m': [9, 9, 9]}]"

static void the_likely_distance_has_the_safe_ones_surface_outside_smooth_joins(void **state) {
    (void)state;
    TestSolid *solid = test_solid_new(WOODS);
    const Sculpture *sculpture = &solid->sculpture;
    int bolder = 0;
    for (int i = 0; i < 4000; i++) {
        const Vec3 at_m =
            vec3_step(test_solid_surface(solid, i), test_bearing(i), i & 1 ? 0.02f : 0.4f);
        const float safe_m = sculpture_distance_m(sculpture, at_m);
        const float likely_m = sculpture_gaps(sculpture, at_m, 0, 0.5f).distance_m;
        const bool is_in_join = fabsf(vec3_length(vec3_sub(at_m, vec3(20, 0, 0))) - 9) < 0.3f;
        assert_true((safe_m < 0) == (likely_m < 0) || is_in_join);
        bolder += likely_m > 2 * fabsf(safe_m);
    }
    assert_between(bolder, 200, 2000);
    test_solid_free(solid);
}

static void trees_that_later_layers_reshape_keep_their_safe_distance(void **state) {
    (void)state;
    const char *const laters[] = {"'type': 'noise'", "'type': 'caves'",
                                  "'type': 'box', 'op': 'dig', 'smooth_m': 100"};
    for (int k = 0; k < 3; k++) {
        TestSolid *solid = test_solid_new(
            "'layers': [{'type': 'sphere'}, {'type': 'trees', 'count': 400}, {%s}]", laters[k]);
        for (int i = 0; i < 300; i++) {
            const Vec3 at_m = vec3_scale(test_bearing(i), 1060);
            assert_true(sculpture_gaps(&solid->sculpture, at_m, 0, 0).distance_m ==
                        sculpture_distance_m(&solid->sculpture, at_m));
        }
        test_solid_free(solid);
    }
}

static void only_what_is_built_dug_or_grown_counts_as_thin(void **state) {
    (void)state;
    TestSolid *solid =
        test_solid_new("'layers': [{'type': 'sphere', 'radius_m': 100},"
                       "{'type': 'box', 'center_m': [0, 0, 100], 'size_m': [0.02, 9, 9]},"
                       "{'type': 'sphere', 'op': 'dig', 'center_m': [100, 0, 0], 'radius_m': 3}]");
    const struct {
        Vec3 at_m;
        float thin_m;
    } cases[] = {{{0, 100.1f, 0}, 1}, {{0.61f, 0, 100.1f}, 0.6f}, {{100.1f, 3.7f, 0}, 0.7f}};
    for (int i = 0; i < 3; i++) {
        const Gaps gaps = sculpture_gaps(&solid->sculpture, cases[i].at_m, 0, 1);
        assert_between(gaps.distance_m, 0.09, 0.18);
        assert_between(minf(gaps.thin_m, 1) - cases[i].thin_m, -0.01, 0.01);
    }
    test_solid_free(solid);
}

static void the_pieces_that_shape_a_point_give_its_normal(void **state) {
    (void)state;
    enum { POINTS = 2000 };
    TestSolid *solid = test_solid_new(WOODS);
    const Sculpture *sculpture = &solid->sculpture;
    int creased = 0;
    int pieces = 0;
    for (int i = 0; i < POINTS; i++) {
        const Vec3 at_m = test_solid_surface(solid, i);
        const Matter matter = sculpture_matter(sculpture, at_m);
        creased += vec3_dot(matter_normal(sculpture, &matter, at_m, 1e-3f, 0),
                            sculpture_normal(sculpture, at_m, 1e-3f)) < 0.9999f;
        pieces += matter.end - matter.first;
    }
    assert_between(creased, 0, 0.01 * POINTS);
    assert_between(pieces, POINTS, 2 * POINTS);
    test_solid_free(solid);
}

static void a_tree_under_a_pixel_still_faces_up(void **state) {
    (void)state;
    TestSolid *solid = test_solid_new(WOODS);
    const Sculpture *s = &solid->sculpture;
    int trees = 0;
    float rise = 0;
    for (int i = 0; i < 1500; i++) {
        const Vec3 at_m = test_solid_surface(solid, i);
        const Matter matter = pieces_matter(s->pieces, s->count, s->pool, at_m, 4, 0);
        if (s->pieces[matter.piece].form == FORM_TREES) {
            rise += vec3_dot(matter_normal(s, &matter, at_m, 5.6f, 4), vec3_unit(at_m));
            trees++;
        }
    }
    assert_between(trees, 50, 400);
    assert_between(rise / (float)trees, 0.6, 1);
    test_solid_free(solid);
}

/* Or a negative length, if it meets nothing. */
static float creep_m(const Sculpture *sculpture, Vec3 from_m, Vec3 along) {
    float gone_m = 0;
    while (gone_m < 60) {
        const float gap_m = sculpture_distance_m(sculpture, vec3_step(from_m, along, gone_m));
        if (gap_m < 1e-4f) {
            return gone_m;
        }
        gone_m += gap_m / sculpture->steepness;
    }
    return -1;
}

static void rays_through_woods_end_where_safe_steps_do(void **state) {
    (void)state;
    enum { RAYS = 2000 };
    TestSolid *solid = test_solid_new(WOODS);
    const RaySolid bare = {
        .bounds = solid->region, .forms = solid->region, .sculpture = solid->sculpture};
    const PsiView view = {0};
    const Optics straight = {0};
    int hits = 0;
    int unlike = 0;
    for (int i = 0; i < RAYS; i++) {
        const Vec3 from_m = vec3_scale(test_bearing(i), 30);
        const Vec3 along = vec3_unit(vec3_step(test_bearing(RAYS + i), from_m, -0.04f));
        Path path = path_from(from_m, along);
        Search search = search_new(4e-4f, 0);
        const RayEnd end = ray_follow(&path, &search, &bare, &view, &straight);
        const float wanted_m = creep_m(&solid->sculpture, from_m, along);
        hits += end.hit;
        unlike += fabsf((end.hit ? end.length_m : -1) - wanted_m) > 0.02f;
    }
    assert_between(hits, 0.5 * RAYS, 0.95 * RAYS);
    assert_between(unlike, 0, 0.005 * RAYS); /* those that clip the tip of a leaf */
    test_solid_free(solid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_likely_distance_has_the_safe_ones_surface_outside_smooth_joins),
        cmocka_unit_test(trees_that_later_layers_reshape_keep_their_safe_distance),
        cmocka_unit_test(only_what_is_built_dug_or_grown_counts_as_thin),
        cmocka_unit_test(the_pieces_that_shape_a_point_give_its_normal),
        cmocka_unit_test(a_tree_under_a_pixel_still_faces_up),
        cmocka_unit_test(rays_through_woods_end_where_safe_steps_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
