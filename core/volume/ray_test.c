/* Lone rays in solved fields. G and c are 1, so that m = GM/c² is the mass. */
#include "volume/ray.h"

#include "base/array.h"
#include "base/test.h"
#include "volume/field/psi_fixture.h"

static const float FAR_M = 1e5f;

typedef struct {
    TestField field;
    Piece ball;
    Sculpture sculpture;
    float m;
} Star;

/* A uniform ball at the origin, eight cells in radius. */
static void star_open(Star *star, double mass, float radius_m) {
    const double cubed = (double)(radius_m * radius_m * radius_m);
    star->field = test_field_open((PsiLaw){0}, 32, radius_m / 8);
    test_field_ball(&star->field, vec3d(0, 0, 0), 8, mass * 0.75 / PRECISE_PI / cubed);
    test_field_solve(&star->field);
    star->ball = (Piece){.form = FORM_SPHERE,
                         .bounds = cuboid_around(vec3_all(0), vec3_all(radius_m)),
                         .size_m = vec3_all(radius_m)};
    star->sculpture = (Sculpture){.pieces = &star->ball, .count = 1, .steepness = 1};
    star->m = (float)star->field.view.gm_m3_s2;
    assert_between(star->m, 0.999 * mass, 1.001 * mass);
}

/* Rays come from afar in a plane that is askew to the grid. */
static const Vec3 ONWARD = {0.8f, 0.36f, 0.48f};
static const Vec3 ASIDE = {0, 0.8f, -0.6f};

static Vec3 start_m(float impact_m) {
    return vec3_step(vec3_scale(ONWARD, -FAR_M), ASIDE, impact_m);
}

static RayEnd star_pass(const Star *star, float impact_m) {
    return ray_cast(&star->sculpture, &star->field.view, start_m(impact_m), ONWARD);
}

static float deflection_of(RayEnd end) {
    assert_false(end.hit || end.is_captured);
    return math_atan2(-vec3_dot(end.direction, ASIDE), vec3_dot(end.direction, ONWARD));
}

/* The next term of the series, 4π (m/b)², adds up to 0.6% here. */
static void a_weak_field_turns_light_by_4m_over_b(void **state) {
    (void)state;
    Star star;
    star_open(&star, 0.04, 20);
    const float impacts_m[] = {23, 28, 39, 45, 90, 300};
    for (int i = 0; i < COUNT_OF(impacts_m); i++) {
        const float wanted = 4 * star.m / impacts_m[i] * (1 + MATH_PI * star.m / impacts_m[i]);
        assert_between(deflection_of(star_pass(&star, impacts_m[i])) / wanted, 0.993, 1.007);
    }
    test_field_close(&star.field);
}

typedef struct {
    float closest_m;
    float least_m, most_m; /* of n |r × t| between legs, as far out as floats can tell it */
} Passage;

static Passage star_watch(const Star *star, float impact_m) {
    enum { LOOKS_A_LEG = 16 };
    const PsiView *view = &star->field.view;
    const RaySolid solid = {.sculpture = star->sculpture};
    const Optics optics = optics_of(view, star->ball.bounds, star->ball.bounds, 1, 1e-6f);
    Passage passage = {FAR_M, FAR_M, 0};
    Path path = path_from(start_m(impact_m), ONWARD);
    Search search = search_new(0, 0);
    for (ray_turn(&path, &search, &solid, view, &optics); ray_goes_on(&path, &search);
         ray_turn(&path, &search, &solid, view, &optics)) {
        for (int k = 0; k < LOOKS_A_LEG; k++) {
            const float s = path.leg.length_m * (float)k / LOOKS_A_LEG;
            const Vec3 at_m = leg_place(&path.leg, s);
            const double psi = psi_potential(view, vec3_widened(at_m)) * view->psi_per_potential;
            const float kept_m =
                math_exp((float)psi) *
                vec3_length(vec3_cross(at_m, vec3_unit(leg_tangent(&path.leg, s))));
            passage.closest_m = minf(passage.closest_m, vec3_length(at_m));
            if (k == 0 && vec3_length(at_m) < 100 * impact_m) {
                passage.least_m = minf(passage.least_m, kept_m);
                passage.most_m = maxf(passage.most_m, kept_m);
            }
        }
    }
    return passage;
}

/* The rows are by quadrature, for n = exp(2m/r). */
static void a_strong_field_turns_light_as_the_quadrature_does(void **state) {
    (void)state;
    const struct {
        float impact, deflection, closest;
    } rows[] = {{1000, 0.0040126f, 997.99799f},
                {100, 0.0413067f, 97.97945f},
                {20, 0.2390336f, 17.88388f},
                {10, 0.6104374f, 7.71691f},
                {6, 1.9997461f, 3.23070f}};
    Star star;
    star_open(&star, 1, 1.5f);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        const float impact_m = rows[i].impact * star.m;
        const Passage passage = star_watch(&star, impact_m);
        assert_between(deflection_of(star_pass(&star, impact_m)) / rows[i].deflection, 0.99, 1.01);
        assert_between(passage.closest_m / star.m / rows[i].closest, 0.99, 1.01);
    }
    test_field_close(&star.field);
}

static void a_ray_keeps_n_times_its_moment(void **state) {
    (void)state;
    Star star;
    star_open(&star, 1, 1.5f);
    const float impacts_m[] = {5.6f, 7, 30};
    for (int i = 0; i < COUNT_OF(impacts_m); i++) {
        const Passage passage = star_watch(&star, impacts_m[i]);
        assert_between(passage.least_m / impacts_m[i], 0.995, 1.005);
        assert_between(passage.most_m / impacts_m[i], 0.995, 1.005);
    }
    test_field_close(&star.field);
}

static void light_is_captured_within_2e_m(void **state) {
    (void)state;
    const float critical = 5.436564f;
    Star star;
    star_open(&star, 1, 1.5f);
    assert_true(star_pass(&star, 0).is_captured);
    assert_true(star_pass(&star, 0.99f * critical * star.m).is_captured);
    const RayEnd outside = star_pass(&star, 1.01f * critical * star.m);
    assert_false(outside.is_captured || outside.hit);
    test_field_close(&star.field);
}

/* The ray that grazes a ball has the impact parameter n R. */
static void a_wider_ball_is_hit_and_looks_larger_by_its_index(void **state) {
    (void)state;
    Star star;
    star_open(&star, 1, 8);
    const float limb_m = 8 * math_exp(2 * star.m / 8);
    const RayEnd end = star_pass(&star, 0.97f * limb_m);
    assert_true(end.hit && !end.is_captured);
    assert_between(vec3_length(end.at_m), 7.97, 8.03);
    assert_false(star_pass(&star, 1.02f * limb_m).hit);
    test_field_close(&star.field);
}

static void a_ray_from_within_matter_hits_where_it_starts(void **state) {
    (void)state;
    Star star;
    star_open(&star, 0.1, 8);
    const RayEnd end = ray_cast(&star.sculpture, &star.field.view, vec3(1, 2, 3), ONWARD);
    assert_true(end.hit);
    assert_between(vec3_length(vec3_sub(end.at_m, vec3(1, 2, 3))), 0, 1e-6);
    test_field_close(&star.field);
}

static void an_aimed_ray_leaves_the_way_that_is_wanted(void **state) {
    (void)state;
    Star star;
    star_open(&star, 0.2, 8);
    const PsiView *view = &star.field.view;
    const Optics optics = optics_of(view, star.ball.bounds, star.ball.bounds, 8, 1e-6f);
    const Vec3 froms_m[] = {vec3_scale(ASIDE, 8.2f), vec3_step(vec3_scale(ASIDE, 9), ONWARD, -30)};
    for (int i = 0; i < COUNT_OF(froms_m); i++) {
        const Vec3 aim = path_aim(&optics, froms_m[i], psi_slope(view, froms_m[i]), ONWARD);
        const float missed = deflection_of(ray_cast(&star.sculpture, view, froms_m[i], aim));
        const float unaimed = deflection_of(ray_cast(&star.sculpture, view, froms_m[i], ONWARD));
        assert_between(missed / unaimed, -0.1, 0.1);
    }
    test_field_close(&star.field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weak_field_turns_light_by_4m_over_b),
        cmocka_unit_test(a_strong_field_turns_light_as_the_quadrature_does),
        cmocka_unit_test(a_ray_keeps_n_times_its_moment),
        cmocka_unit_test(light_is_captured_within_2e_m),
        cmocka_unit_test(a_wider_ball_is_hit_and_looks_larger_by_its_index),
        cmocka_unit_test(a_ray_from_within_matter_hits_where_it_starts),
        cmocka_unit_test(an_aimed_ray_leaves_the_way_that_is_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
