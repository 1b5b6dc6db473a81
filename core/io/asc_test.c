/* ASCII grids as programs and people write them, with their .prj. */
#include "base/array.h"
#include "io/georeference.h"
#include "io/mosaic.h"
#include "io/raster_fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SIZE "ncols 3\nnrows 2\n"
#define HEADER SIZE "xllcorner 100\nyllcorner 20\ncellsize 2.5\nNODATA_value -1\n"

static void put_text(const char *path, const char *text) {
    scratch_put(path, text, strlen(text));
}

static Raster load_text(const char *text, const ReadOptions *options) {
    put_text("a.asc", text);
    return example_load("a.asc", options);
}

static void assert_is_the_example(const char *path) {
    Raster raster = example_load(path, NULL);
    const float *z = raster.channels[0].samples;
    assert_true(raster.width == 3 && raster.height == 2 && raster.cell_x_m == 2.5);
    assert_true(isnan(z[0]) && z[1] == 0.1F && z[2] == -3 && z[3] == 400 && z[5] == 6);
    assert_true(raster.georeference->x.origin == 100 && raster.georeference->y.origin == 25);
    raster_free(&raster);
}

static void every_spelling_is_the_same_grid(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        HEADER "-1 0.1 -3\n400 5 6\n", "\xef\xbb\xbf" HEADER "-1.000 .1 -3. 4E+02\t+5\n\n6\x1a",
        " CELLSIZE\t2,5\r\nYllCenter 21,25\r\nxllcenter 101,25\r\nNROWS 2\r\nNCOLS 3\r\n"
        "NaN 0,1 -3\r\n400 5 6",
        SIZE "dy 2.5\rdx 25e-1\rxllcorner 100\ryllcentre 21.25\rnodata_value nan\r"
             "-1.#QNAN 0.100000001490116119384765625 -3\r400 5 6\r",
        SIZE "xllcorner 100 yllcorner 20 cellsize 2.5 NODATA_value -3.40282e+38\n"
             "-3.4028234663852886e+38 0.1 -3 400 5 6\n"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        put_text("grid.txt", TEXTS[i]);
        assert_is_the_example("grid.txt");
    }
    char wide[256] = "\xff\xfe";
    for (size_t i = 0; TEXTS[0][i]; i++) {
        wide[2 + 2 * i] = TEXTS[0][i];
    }
    scratch_put("wide.asc", wide, 2 + 2 * strlen(TEXTS[0]));
    assert_is_the_example("wide.asc");
    assert_string_equal(scratch_take_notices(), "");
}

static void faults_are_refused_with_their_line(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {HEADER "1 2 3\n4 5O 6\n", "line 8: \"5O\" is not a number"},
        {HEADER "1,2,3     4,5,6\n", "line 7: \"1,2,3\" is not a number"},
        {HEADER "1.5 2 3\n4 1,234 6\n", "line 8: \"1,234\" has a comma"},
        {HEADER "10 20\n40 50 60\n", "line 7: has 2 samples, but ncols is 3"},
        {HEADER "1 2 3\n4 5 6 7\n", "line 8: has 4 samples"},
        {HEADER "10 20 30\n40 50", "line 8: ends after 5 samples, but 3x2 needs 6; it is cut off"},
        {HEADER "1 2 3\n4 5 6\n7 8 9\n", "line 9: ends after 9 samples"},
        {SIZE "celsize 1\n1 2 3 4 5 6", "line 3: \"celsize\" is neither a number nor a key; did"},
        {SIZE "cellsize 1\ndx 1\n1 2 3 4 5 6", "line 4: \"dx\" is given twice"},
        {SIZE "dx 1\n1 2 3 4 5 6", "line 4: the header ends without \"dy\""},
        {SIZE "cellsize 1\nxllcorner 5\n1 2 3 4 5 6", "without \"yllcorner\""},
        {SIZE "cellsize 0\n1 2 3 4 5 6", "line 3: \"0\" is no size"},
        {"ncols 2.5\n", "line 1: \"2.5\" is no count"},
        {SIZE "cellsize", "header is incomplete"},
        {"ncols 2000000000\nnrows 2000000000\ncellsize 1\n1 2", "too short for 2000000000x"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        put_text("a.asc", CASES[i][0]);
        assert_raster_refused("a.asc", NULL, CASES[i][1]);
    }
}

static void a_grid_past_the_limit_is_read_by_window(void **state) {
    (void)state;
    enum { WIDTH = RASTER_MAX_SIDE + 15 };
    FILE *file = fopen("a.asc", "w");
    fprintf(file, "ncols %d nrows 3 xllcorner 0 yllcorner 0 cellsize 10\n", WIDTH);
    for (int i = 0; i < 3 * WIDTH; i++) {
        fprintf(file, "%d\n", i);
    }
    fclose(file);
    assert_raster_refused("a.asc", NULL, "--crop");
    Raster raster = example_load("a.asc", &(ReadOptions){.crop = {WIDTH - 3, 1, 2, 1}});
    assert_true(raster.channels[0].samples[1] == 2 * WIDTH - 2);
    assert_true(raster.georeference->x.origin == 10 * (WIDTH - 3));
    assert_true(raster.georeference->y.origin == 20);
    raster_free(&raster);
}

static void no_sample_is_lost_to_the_value_for_voids(void **state) {
    (void)state;
    static const float HOSTILE[] = {NAN, -9999, -999999};
    Raster raster = example_raster(RASTER_VALUES, RASTER_MAX_SIDE, 1);
    for (int i = 0; i < COUNT_OF(HOSTILE); i++) {
        raster.channels[0].samples[i] = HOSTILE[i];
        const char *hash = example_save("a.asc", &raster, (Range){0});
        assert_int_equal(remove("a.asc.json"), 0);
        Raster back = example_load("a.asc", &(ReadOptions){.nodata_rule = NODATA_NONE});
        assert_raster_hash(&back, hash);
        raster_free(&back);
    }
    raster_free(&raster);
}

static void place_and_system_need_no_sidecar(void **state) {
    (void)state;
    Raster raster = example_raster(RASTER_VALUES, 4, 3);
    example_place(&raster, true);
    example_save("a.asc", &raster, (Range){0});
    assert_int_equal(remove("a.asc.json"), 0);
    Raster back = example_load("a.asc", NULL);
    assert_true(back.georeference->x.origin == 600000 && back.georeference->y.origin == 4900000);
    assert_true(back.cell_x_m == 30 && back.cell_y_m == 20);
    assert_int_equal(georeference_system(back.georeference).code, 32618);
    assert_string_equal(scratch_take_notices(), "");

    georeference_set_system(raster.georeference, (CoordinateSystem){.code = 3035}, false);
    example_save("a.asc", &raster, (Range){0});
    const char *notices = scratch_take_notices();
    assert_contains(notices, "cannot spell EPSG:3035");
    assert_contains(notices, "a.prj: is there from before");
    raster.georeference->x.per_row = 1;
    example_save("b.asc", &raster, (Range){0});
    assert_contains(scratch_take_notices(), "rotated");
    raster_free(&back);
    raster_free(&raster);
}

#define NAD83 "GEOGCS[\"any\",DATUM[\"D_North_American_1983\"],UNIT[\"Degree\",0.0174532925199433]]"
#define MERIDIAN(degrees, unit)                                                                    \
    "PROJCS[\"a, [b]\"," NAD83 ",PROJECTION[\"Transverse_Mercator\"],\r\n  "                       \
    "PARAMETER[\"false_easting\",500000],PARAMETER[\"Scale_Factor\",0.9996],"                      \
    "PARAMETER[\"Central_Meridian\"," #degrees "],UNIT[\"any\"," #unit "]]"

static void a_prj_gives_the_code_and_the_units(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int code;
        double cell_m, last_m;
    } CASES[] = {{MERIDIAN(-75.0, 1), 26918, 2.5, 6},
                 {MERIDIAN(-74.0, 1), 0, 2.5, 6},
                 {MERIDIAN(-75.0, 0.3048) ",VERTCS[\"v\",UNIT[\"Foot\",0.3048]]", 0, 0.762, 1.8288},
                 {"COMPD_CS[\"c\",PROJCS[\"p\",UNIT[\"yard\",0.9144],AUTHORITY[\"EPSG\",\"2222\"]],"
                  "VERT_CS[\"v\",UNIT[\"cm\",0.01]]]",
                  2222, 2.286, 0.06},
                 {"\xef\xbb\xbf" NAD83, 4269, 276843, 6},
                 {"GEOGCS[\"Moon\",DATUM[\"D_Moon\",SPHEROID[\"Moon\",1737400,0]]]", 0, 75808.4, 6},
                 {"Projection UTM\r\nZone 17\r\nDatum WGS84\r\nYshift 10000000\r\nZunits NO\r\n",
                  32717, 2.5, 6},
                 {"Projection STATEPLANE\nUnits FEET\nZunits 100\nParameters\n", 0, 0.762002, 0.06},
                 {"projection geographic\nspheroid wgs84\nunits dd\n", 4326, 276843, 6}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        put_text("a.PRJ", CASES[i].text);
        Raster raster = load_text(HEADER "1 2 3 4 5 6", NULL);
        assert_int_equal(georeference_system(raster.georeference).code, CASES[i].code);
        assert_between(raster.cell_y_m / CASES[i].cell_m, 0.99999, 1.00001);
        assert_between((double)raster.channels[0].samples[5] / CASES[i].last_m, 0.99999, 1.00001);
        raster_free(&raster);
    }
    assert_string_equal(scratch_take_notices(), "");
}

static void heights_in_metres_never_get_a_prj_in_feet(void **state) {
    (void)state;
    static const char TEXT[] = "LOCAL_CS[\"a\"],VERTCS[\"v\",UNIT[\"Foot\",0.3048]]";
    Raster raster = example_raster(RASTER_VALUES, 4, 3);
    example_place(&raster, false);
    georeference_set_system(raster.georeference,
                            (CoordinateSystem){.wkt = TEXT, .wkt_length = strlen(TEXT)}, false);
    example_save("a.asc", &raster, (Range){0});
    Bytes prj = scratch_get("a.prj");
    assert_string_equal((char *)prj.data, "LOCAL_CS[\"a\"]");
    free(prj.data);
    raster_free(&raster);
}

static void a_prj_cut_at_any_length_is_ignored_with_a_notice(void **state) {
    (void)state;
    static const char WHOLE[] = MERIDIAN(-75.0, 1);
    put_text("a.asc", HEADER "1 2 3 4 5 6");
    for (size_t size = 0; size < strlen(WHOLE); size++) {
        FILE *file = fopen("a.prj", "w");
        fwrite(WHOLE, 1, size, file);
        fclose(file);
        Raster raster = example_load("a.asc", NULL);
        assert_false(georeference_has_system(raster.georeference));
        assert_contains(scratch_take_notices(), "so it is ignored");
        raster_free(&raster);
    }
}

static void degrees_are_told_from_millimetres(void **state) {
    (void)state;
    static const struct {
        const char *place, *samples;
        bool is_degrees;
    } CASES[] = {
        {"xllcorner -105 yllcorner 40 cellsize 0.001", "900 910 915 905 911 930", true},
        {"xllcorner 250 yllcorner -40 cellsize 0.001", "0 0 0 0 0 1", true},
        {"xllcorner 0 yllcorner 0 cellsize 0.001", "90 91 91.5 90.5 91.1 93", false},
        {"xllcorner 12 yllcorner 5 cellsize 0.001", "0.1 0.101 0.102 0.1005 0.103 7", false},
        {"xllcorner 500 yllcorner 40 cellsize 0.001", "900 910 915 905 911 930", false},
        {"xllcorner 10 yllcorner 40 cellsize 1", "900 10 915 5 911 30", false}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char text[256];
        snprintf(text, sizeof text, SIZE "%s\n%s", CASES[i].place, CASES[i].samples);
        Raster raster = load_text(text, NULL);
        assert_int_equal(georeference_system(raster.georeference).code == EPSG_WGS84,
                         CASES[i].is_degrees);
        assert_int_equal(fabs(raster.cell_y_m - 111.03) < 0.01, CASES[i].is_degrees);
        assert_int_equal(strstr(scratch_take_notices(), "degrees") != NULL, CASES[i].is_degrees);
        raster_free(&raster);
        raster = load_text(text, &(ReadOptions){.cell_m = 0.002});
        assert_true(raster.cell_y_m == 0.002 && !georeference_has_system(raster.georeference));
        raster_free(&raster);
    }
}

static void a_mosaic_in_degrees_is_recognised_once(void **state) {
    (void)state;
    put_text("w.asc", SIZE "xllcorner -105 yllcorner 40 cellsize 0.001 90 91 95 80 81 85");
    put_text("e.asc", SIZE "xllcorner -104.997 yllcorner 40 cellsize 0.001 97 99 93 87 89 83");
    Raster raster;
    Error error;
    assert_ok(raster_read_mosaic((const char *[]){"w.asc", "e.asc"}, 2, NULL, &raster, &error),
              error);
    assert_int_equal(raster.width, 6);
    assert_between(raster.cell_y_m, 111.02, 111.04);
    const char *notices = scratch_take_notices();
    assert_contains(notices, "look like degrees");
    assert_string_equal(strchr(notices, '\n'), "\n");
    raster_free(&raster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_spelling_is_the_same_grid),
        scratch_test(faults_are_refused_with_their_line),
        scratch_test(a_grid_past_the_limit_is_read_by_window),
        scratch_test(no_sample_is_lost_to_the_value_for_voids),
        scratch_test(place_and_system_need_no_sidecar),
        scratch_test(a_prj_gives_the_code_and_the_units),
        scratch_test(heights_in_metres_never_get_a_prj_in_feet),
        scratch_test(a_prj_cut_at_any_length_is_ignored_with_a_notice),
        scratch_test(degrees_are_told_from_millimetres),
        scratch_test(a_mosaic_in_degrees_is_recognised_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
