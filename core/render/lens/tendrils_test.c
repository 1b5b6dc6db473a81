/* Vines that sway are seen, lit and shadowed as the same vines are in the solid. */
#include "base/memory.h"
#include "base/test.h"
#include "render/lens/lens_fixture.h"

#include <stdlib.h>

enum { SIDE = 72, BEAMS = SIDE * SIDE };

typedef struct {
    Beam beams[BEAMS];
    Surface *surfaces;
} View;

/* Vines under a slab, before a wall on which the lamp throws their shadows. With no stir they stay
 * in the solid. */
static View *view_new(double c, const Stir *stir) {
    char *text = text_new(
        "{ 'size': 16, 'extent_m': 30, 'c': %g, 'layers': ["
        "{ 'type': 'box', 'size_m': [6, 2, 1], 'center_m': [0, 0, 4], 'density_kg_m3': 1e9 },"
        "{ 'type': 'overgrowth', 'scale_m': 28, 'patch_m': 1, 'moss': 0, 'stems': 0, 'roots': 0,"
        "  'dangling': 0, 'ivy': 0, 'flowers': 0, 'vines': 9, 'shed': 0 },"
        "{ 'type': 'box', 'size_m': [8, 1, 10], 'center_m': [0, 3, 0] } ] }",
        c);
    TestLens *test = test_lens_solved(text);
    free(text);
    test->story.vinery = stir ? vinery_begin(&test->world.volume, stir) : NULL;
    test->lighting.key.toward = vec3_unit(vec3(0.3f, -1, 0.1f));
    test->camera.pixel = 1e-3f;
    View *view = memory_new(1, sizeof *view);
    for (int i = 0; i < BEAMS; i++) {
        const int row = i / SIDE;
        const Vec3 aim = {(float)(i % SIDE) / SIDE * 8 - 4, 20, (float)row / SIDE * 4 - 0.7f};
        view->beams[i] = test_beam(test, vec3(0, -20, 0), aim);
    }
    view->surfaces = test_lens_trace(test, view->beams, BEAMS);
    vinery_end(test->story.vinery);
    test_lens_free(test);
    return view;
}

static void view_free(View *view) {
    free(view->surfaces);
    free(view);
}

static bool is_vine(const Surface *surface) {
    return surface->distance_m < 22.2f;
}

static Stir wind_of(double speed_m_s) {
    return (Stir){.breeze = {.velocity = {speed_m_s, 0, 0}, .gust_size = 1}, .lure.reach_m = 1};
}

/* They differ only at the rims of leaves. The second speed of light bends the beams by some leaves'
 * lengths. */
static void at_rest_they_look_as_the_solid_does(void **state) {
    (void)state;
    for (int is_bent = 0; is_bent < 2; is_bent++) {
        const double c = is_bent ? 2 : 3e8;
        const Stir still = wind_of(0);
        View *solid = view_new(c, NULL);
        View *living = view_new(c, &still);
        int vines = 0;
        int shadows = 0;
        int unlike = 0;
        for (int i = 0; i < BEAMS; i++) {
            const Surface *a = &solid->surfaces[i];
            const Surface *b = &living->surfaces[i];
            const bool is_met = a->object != OBJECT_SKY;
            const Vec3 veer = vec3_sub(solid->beams[i].direction, living->beams[i].direction);
            vines += is_vine(a);
            shadows += is_met && !is_vine(a) && a->unshaded < 0.5f;
            const bool looks_unlike = vec3_length(veer) > 2e-3f ||
                                      fabsf(a->albedo.y - b->albedo.y) > 0.02f ||
                                      vec3_dot(a->normal, b->normal) < 0.8f;
            unlike += fabsf(a->distance_m - b->distance_m) > 0.05f ||
                      (is_met && fabsf(a->unshaded - b->unshaded) > 0.5f) ||
                      (is_vine(a) && looks_unlike);
        }
        assert_between(vines, 300, 2000);
        assert_between(shadows, 300, 2000);
        assert_between(unlike, 0, 0.2 * vines);
        view_free(solid);
        view_free(living);
    }
}

static void blown_aside_they_leave_no_copy_and_no_shadow_behind(void **state) {
    (void)state;
    const Stir gale = wind_of(-300);
    View *view = view_new(3e8, &gale);
    for (int i = 0; i < BEAMS / 2; i++) {
        const Surface *surface = &view->surfaces[i];
        assert_false(is_vine(surface));
        assert_true(surface->object == OBJECT_SKY || surface->unshaded > 0.99f);
    }
    view_free(view);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_rest_they_look_as_the_solid_does),
        cmocka_unit_test(blown_aside_they_leave_no_copy_and_no_shadow_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
