/* Tables fill structs, and explain what they refuse. */
#include "base/param.h"

#include "base/array.h"
#include "base/test.h"

#include <math.h>

typedef struct {
    float height_m, line_m;
    int steps, shape;
    double extent_m[2];
    float tint[3];
    Curve curve;
} Sample;

static const char *const SHAPES[] = {"cone", "dome", NULL};

static const Param TABLE[] = {
    PARAM(Sample, height_m, PARAM_FLOAT, "12.5", 0, 100, "m", ""),
    PARAM(Sample, line_m, PARAM_FLOAT, NULL, 0, 100, "m", ""),
    PARAM(Sample, steps, PARAM_INT, "3", 1, 9, "", ""),
    PARAM(Sample, shape, PARAM_CHOICE, "\"cone\"", 0, 0, "", "", .choices = SHAPES),
    PARAM(Sample, extent_m, PARAM_PAIR, "5", 1, 9, "m", ""),
    PARAM(Sample, tint, PARAM_COLOR, "\"#ff8000\"", 0, 0, "", ""),
    PARAM(Sample, curve, PARAM_CURVE, NULL, 0, 1, "", ""),
    {0},
};

static bool sample_read(const char *text, Sample *sample, Error *error) {
    Json json = {0};
    cJSON *root = json_parse(&json, "a.json", text, strlen(text), error);
    assert_ok(root, *error);
    *sample = (Sample){0};
    const bool read =
        params_read(&json, root, "layers[3]", &(ParamBinding){TABLE, sample}, 1, error);
    if (read) {
        assert_true(cJSON_GetNumberValue(json_member(root, "steps")) == sample->steps);
    }
    cJSON_Delete(root);
    json_free(&json);
    return read;
}

static void what_is_left_out_takes_its_fallback(void **state) {
    (void)state;
    Sample sample;
    Error error;
    assert_ok(sample_read("{}", &sample, &error), error);
    assert_true(sample.height_m == 12.5f && isnan(sample.line_m) && sample.steps == 3);
    assert_true(sample.extent_m[0] == 5 && sample.extent_m[1] == 0 && sample.curve.count == 0);
    assert_between(sample.tint[0], 0.9999, 1.0001);
    assert_between(sample.tint[1], 0.2158, 0.2159);
}

static void what_is_given_is_read(void **state) {
    (void)state;
    Sample sample;
    Error error;
    assert_ok(sample_read("{\"steps\": 9, \"shape\": \"Dome\", \"extent_m\": [2, 3], \"curve\": "
                          "[[0, 1], [1, 0.5]]}",
                          &sample, &error),
              error);
    assert_true(sample.steps == 9 && sample.shape == 1 && sample.extent_m[1] == 3);
    assert_true(sample.curve.count == 2 && sample.curve.y[1] == 0.5f);
}

static void errors_say_where_what_and_how_to_mend(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\n\"hieght_m\": 1}",
         "a.json:2: layers[3]: unknown key \"hieght_m\"; did you mean \"height_m\"?"},
        {"{\"extent\": 1}", "did you mean \"extent_m\"?"},
        {"{\"zzz\": 1}", "use one of: height_m, line_m, steps"},
        {"{\n\n\"height_m\": 101}",
         "a.json:3: layers[3]: \"height_m\" is 101, but must be a number from 0 to 100 m"},
        {"{\"height_m\": \"5\"}", "is \"5\", but must be a number"},
        {"{\"steps\": 1.5}", "must be a whole number from 1 to 9"},
        {"{\"shape\": \"dom\"}", "unknown shape \"dom\"; did you mean \"dome\"?"},
        {"{\"extent_m\": [1, 2, 3]}", "a number or [x, y]"},
        {"{\"tint\": \"#12345\"}", "#rrggbb"},
        {"{\"curve\": [[1, 0], [0, 1]]}", "with x rising"},
        {"{\"a\\nb\": 1}", "unknown key \"a?b\""},
        {"[]", "expected an object"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Sample sample;
        Error error;
        assert_false(sample_read(cases[i][0], &sample, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_out_takes_its_fallback),
        cmocka_unit_test(what_is_given_is_read),
        cmocka_unit_test(errors_say_where_what_and_how_to_mend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
