#include "base/array.h"
#include "base/test.h"
#include "device/device_fixture.h"
#include "io/raster_fixture.h"
#include "orbit/bodies/guise_fixture.h"

#include <stdlib.h>

static const char PAIR[] =
    "{ 'size': 32, 'layers': ["
    "{ 'type': 'sphere', 'center_m': [1000, 0, 0], 'radius_m': 100, 'density_kg_m3': 3000 },"
    "{ 'type': 'sphere', 'center_m': [1400, 0, 0], 'radius_m': 100, 'density_kg_m3': 1000 } ] }";

static void file_put(const char *path, const char *text) {
    scratch_put(path, text, strlen(text));
}

static void a_volume_is_weighed_about_its_centre(void **state) {
    (void)state;
    TestGuise test = test_guise_load(GUISE_VOLUME, PAIR);
    assert_ok(test.guise, test.error);
    assert_between(test.guise->mass_kg / (4 * PRECISE_PI / 3 * 1e6 * 4000), 0.99, 1.01);
    assert_between(test.guise->center_m.x, 1099, 1101);
    assert_between(test.guise->radius_m, 125, 127);
    assert_between(test.guise->reach_m, 400, 425);
    test_guise_free(&test);
}

static void the_host_has_the_field_of_that_mass(void **state) {
    (void)state;
    TestGuise test = test_guise_load(GUISE_VOLUME, PAIR);
    Device *device = test_device_open(64 << 20);
    Embodiment embodiment;
    embodiment_begin(&embodiment, device, test.guise);
    test_device_close(device);
    const double gm = 6.6743e-11 * test.guise->mass_kg;
    const double near = psi_potential(embodiment.host_field, vec3d(1200, 0, 0));
    const double far = psi_potential(embodiment.host_field, vec3d(1100, 3000, 0));
    assert_between(near * 200 / gm, 0.98, 1.02);
    assert_between(far * 3000 / gm, 0.98, 1.02);
    embodiment_end(&embodiment);
    test_guise_free(&test);
}

static void a_planets_reach_holds_its_peaks(void **state) {
    (void)state;
    enum { SIDE = 96, SAMPLES = CUBE_FACES * SIDE * SIDE };
    TestGuise test = test_guise_load(
        GUISE_PLANET, "{ 'radius_m': 1e6, 'relief_m': 10, 'layers': "
                      "[{ 'type': 'noise', 'feature_m': 3000, 'height_m': 5000 }] }");
    assert_ok(test.guise, test.error);
    Device *device = test_device_open(64 << 20);
    Embodiment embodiment;
    embodiment_begin(&embodiment, device, test.guise);
    Layout layout = layout_of_cube(device, SIDE, 0);
    layout.blur_m = 1;
    float *on_device = DEVICE_NEW(device, float, SAMPLES);
    planet_sample(&embodiment.planet, layout, &(Harvest){.shape[SHAPE_HEIGHT] = on_device});
    float *heights_m = test_download(device, on_device, SAMPLES * sizeof(float));
    float highest_m = 0;
    for (int i = 0; i < SAMPLES; i++) {
        highest_m = maxf(highest_m, heights_m[i]);
    }
    assert_between(test.guise->reach_m - 1e6, highest_m, 3 * highest_m);
    free(heights_m);
    embodiment_end(&embodiment);
    test_device_close(device);
    test_guise_free(&test);
}

static void an_object_extends_a_file_beside_its_owner(void **state) {
    (void)state;
    file_put("in/moon.json", "{ \"kind\": \"planet\", \"radius_m\": 2e5, \"seed\": 9, \"layers\": "
                             "[], \"scene\": { \"exposure\": 1 } }");
    TestGuise test = test_guise_load(GUISE_PLANET, "{ 'extends': 'moon.json', 'seed': 3 }");
    assert_ok(test.guise, test.error);
    assert_int_equal(test.guise->preset.settings.seed, 3);
    assert_true(test.guise->radius_m == 2e5);
    assert_non_null(json_member(json_member(test.guise->preset.draft.root, "scene"), "exposure"));
    assert_true(preset_is_from(&test.owner, "in/moon.json"));
    test_guise_free(&test);
}

static void a_model_is_its_owners_file(void **state) {
    (void)state;
    file_put("in/corner.obj",
             "v 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    TestGuise test = test_guise_load(GUISE_VOLUME, "{ 'extends': 'corner.obj', 'size': 32 }");
    assert_ok(test.guise, test.error);
    assert_between(test.guise->center_m.z, 1.45, 1.55);
    assert_true(preset_names_file(&test.owner, "in/corner.obj"));
    char *recipe = preset_recipe(&test.owner, "saved.json");
    assert_contains(recipe, "\"in/corner.obj\"");
    free(recipe);
    test_guise_free(&test);
}

static void what_cannot_be_a_body_is_refused(void **state) {
    (void)state;
    static const struct {
        GuiseKind kind;
        const char *value, *message;
    } CASES[] = {{GUISE_PLANET, "'asteroid'", "put it under the key \"volume\""},
                 {GUISE_VOLUME, "'alpine'", "names a terrain"},
                 {GUISE_PLANET, "'lunna'", "luna"},
                 {GUISE_PLANET, "'lost.json'", "in/lost.json: no such file"},
                 {GUISE_PLANET, "[1]", "must be a preset's name"},
                 {GUISE_PLANET, "{ 'extends': 1 }", "must be a preset's name"},
                 {GUISE_VOLUME, "{ 'bubble': {}, 'layers': [] }", "bubble"},
                 {GUISE_VOLUME, "{ 'size': 8, 'layers': [] }", "no matter"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        TestGuise test = test_guise_load(CASES[i].kind, CASES[i].value);
        assert_null(test.guise);
        assert_contains(test.error.message, "in/system.json:2: bodies[0]: ");
        assert_contains(test.error.message, CASES[i].message);
        test_guise_free(&test);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_volume_is_weighed_about_its_centre),
        cmocka_unit_test(the_host_has_the_field_of_that_mass),
        cmocka_unit_test(a_planets_reach_holds_its_peaks),
        scratch_test(an_object_extends_a_file_beside_its_owner),
        scratch_test(a_model_is_its_owners_file),
        cmocka_unit_test(what_cannot_be_a_body_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
