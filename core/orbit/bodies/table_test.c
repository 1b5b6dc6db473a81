/* Reads tables of bodies as people save them, and refuses a doubtful one by its line. */
#include "base/array.h"
#include "base/memory.h"
#include "io/csv_write.h"
#include "io/raster_fixture.h"
#include "orbit/bodies/roster_fixture.h"

#include <stdlib.h>

#define TABLE "{'bodies':[{'file':'a.csv'}]}"

static void table_read(TestRoster *test, const char *preset, const char *text) {
    scratch_put("in/a.csv", text, strlen(text));
    test_roster_read(test, preset);
}

/* In each, b has a mass of 1 and goes round a of 3, a quarter of the way along a polar circle. */
static const char *const LAYOUTS[] = {
    "name,mass,x,y,z,vx,vy,vz\na,3,0,0,0,0,0,0\nb,1,0,0,0.25,-4,0,0",
    "\xef\xbb\xbfVZ,VY,VX,Z,Y,X,M,Name\r\n0,0,0,0,0,0,3,a\r\n\r\n0,0,\u22124,.25,0,0,1, b "
    "\r\n,,,\r\n",
    "My sky, as in a "
    "book\n\nbody;GM;x;y;z;v_x;v_y;v_z\na;3;0;0;0;0;0;0\n\"b\";1,0;0;0;0,25;-4;0;0\n",
    "# name m x y z vx vy vz\na 3 0 0 0 0 0 0\n# between\nb 1D0  0 0 2.5D-01 -4 0 0\n",
    "t,name,x,y,z,vx,vy,vz,mass,radius\n0,a,1,1,1,1,1,1,1,1\n0,c,1,1,1,1,1,1,1,1\n"
    "2,a,0,0,0,0,0,0,3,0\n2,b,0,0,0.25,-4,0,0,1,0\n",
    "t,name,x,y,z,vx,vy,vz,mass,qw\n0,a,0,0,0,0,0,0,3,1\n0,b,0,0,0.25,-4,0,0,1,1\n"
    "0,b/hull,0,0,0.25,-4,0,0,1,1\n0,rope/0,1,1,1,1,1,1,0,1\n",
    "name,m,a,e,i,om,w,ma\na,3,,,,,,\nname,m,a,e,i,om,w,ma\nb,1,0.25,0,90,0,30,60\n",
    "name,m,M,a,inc,Omega,omega\na,3,0,0,0,0,0\nb,1,30,0.25,90,0,60\n",
    "NAME\tM\tQ\tE\tI\tMA\na\t3\nb\t1\t0.25\t0\t90\t90\n",
    "name,mass,q,Q,i (rad),varpi,L\na,3\nb,1,0.25,9,1.5707963267948966,20,90\n",
    "name,mass,x,y,z,period,inclination_deg,periapsis_deg,true_anomaly_deg\na,3,0,0,0\n"
    "b,1,,,,0.39269908169872414,90,45,45\n"};

static void every_layout_gives_the_same_bodies(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
        TestRoster test;
        table_read(&test, TABLE, LAYOUTS[i]);
        assert_int_equal(test.roster.count, 2);
        assert_true(test_roster_body(&test, "a")->mass == 3);
        const Orbiter *b = test_roster_body(&test, "b");
        assert_true(b->mass == 1);
        assert_vector_near(b->at, vec3d(0, 0, 0.25), 1e-15);
        assert_vector_near(b->velocity, vec3d(-4, 0, 0), 1e-14);
        assert_true(preset_names_file(&test.preset, "in/a.csv"));
        test_roster_free(&test);
    }
}

static void stated_units_become_the_systems(void **state) {
    (void)state;
    const char *text = "Mass [kg],diameter_km,x (AU),y/au,vx (km/s),vy (au d⁻¹),x_err\n"
                       "1.98841e30,2,1,0,1,1,7\n";
    const double au_m = 1.495978707e11;
    static const char *const PRESETS[] = {"{'G':6.674e-11,'bodies':[{'file':'a.csv'}]}",
                                          "{'G':2.959122e-4,'bodies':[{'file':'a.csv'}]}", TABLE};
    const double lengths_m[] = {1, au_m, au_m};
    const double times_s[] = {1, 86400, 1};
    const double masses_kg[] = {1, 1.98841e30, 1};
    for (int i = 0; i < COUNT_OF(PRESETS); i++) {
        TestRoster test;
        table_read(&test, PRESETS[i], text);
        const Orbiter *body = test_roster_body(&test, "table-1");
        assert_between(body->mass * masses_kg[i], 1.9884e30, 1.9885e30);
        assert_between(body->radius * lengths_m[i], 999.999, 1000.001);
        assert_vector_near(vec3d_scale(body->at, lengths_m[i]), vec3d(au_m, 0, 0), 1e-3);
        assert_vector_near(vec3d_scale(body->velocity, lengths_m[i] / times_s[i]),
                           vec3d(1000, au_m / 86400, 0), 1e-8);
        assert_contains(scratch_take_notices(), "not read: \"x_err\"");
        test_roster_free(&test);
    }
}

static void a_row_may_be_around_an_earlier_one(void **state) {
    (void)state;
    TestRoster test;
    table_read(&test, "{'bodies':[{'name':'sun','mass':8,'position':[1,0,0]},{'file':'a.csv'}]}",
               "name,mass,a,parent\nearth,1,4,\nmoon,0,1,earth\nmars,0,2,sun\n");
    assert_vector_near(test_roster_body(&test, "moon")->at, vec3d(6, 0, 0), 0);
    assert_vector_near(test_roster_body(&test, "moon")->velocity, vec3d(0, 2.5, 0), 1e-15);
    assert_vector_near(test_roster_body(&test, "mars")->at, vec3d(3, 0, 0), 0);
    assert_int_equal(test.roster.cohort_count, 4);
    assert_true(test.roster.cohorts[3].trail);
    test_roster_free(&test);
}

static void any_name_survives_being_written_and_read(void **state) {
    (void)state;
    static const char *const NAMES[] = {"a, b", "\"so\"",   "=1+1",         "'=2",
                                        "'tis", " padded ", "-1",           "x;y",
                                        "#1",   "é\nΩ",     "@SUM(\"a\",1)"};
    /* The rows that follow them make the table one cohort. */
    for (int others = 0; others <= 100; others += 100) {
        Error error;
        FileBatch *batch = file_batch_begin();
        CsvWriter writer = {.output = file_batch_open(batch, "in/a.csv", &error)};
        csv_write_header(&writer, "x,name,y\n");
        for (int i = 0; i < COUNT_OF(NAMES) + others; i++) {
            csv_write_number(&writer, i / 3.0);
            csv_write_text(&writer, i < COUNT_OF(NAMES) ? NAMES[i] : "");
            csv_write_number(&writer, 0);
            csv_end_row(&writer);
        }
        assert_ok(file_output_close(writer.output, &error) && file_batch_commit(batch, &error),
                  error);
        file_batch_end(batch);
        TestRoster test;
        test_roster_read(&test, TABLE);
        for (int i = 0; i < test.roster.count; i++) {
            char room[ROSTER_NAME_SIZE];
            char *wanted =
                i < COUNT_OF(NAMES) ? text_new("%s", NAMES[i]) : text_new("table-%d", i + 1);
            assert_string_equal(roster_name(&test.roster, i, room), wanted);
            assert_true(test_roster_body(&test, wanted)->at.x == i / 3.0);
            free(wanted);
        }
        assert_int_equal(test.roster.count, COUNT_OF(NAMES) + others);
        test_roster_free(&test);
    }
}

static void a_doubtful_table_is_refused_by_its_line(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"1,2,3\n", "system.json:1: bodies[0]: in/a.csv:1: has no column x"},
        {"x,y\n", "has no rows"},
        {"M,a,e\n1,,\n", "call it mass or ma"},
        {"name,x,y\na,1,2\nTotal,1,2\n", "a.csv:3: a row of totals"},
        {"name,m,a\n(text),-,-\n", "a.csv:2: has no numbers"},
        {"x,y,z,vx,vy\n1,2,3,4,5\n", "has no column vz"},
        {"x,y,m,mass\n1,2,3,4\n", "\"m\" and \"mass\" mean the same"},
        {"x,y,mass (10^24 kg)\n1,2,3\n", "unit of \"mass (10^24 kg)\" is not known"},
        {"x,y,z\n1,2,3\n1,2", "a.csv:3: has no z"},
        {"x,y\n1,NaN\n", "a.csv:2: y is \"NaN\""},
        {"x,y\n1,1e400\n", "must be a number"},
        {"x,y,mass\n1,2,-3\n", "from 0 to"},
        {"name,x,y\na, b,1,2\n", "put quotes round"},
        {"name,x,y\n\"a,1,2\n", "not closed"},
        {"name,x,y\na,1,2\na,3,4\n", "two are named \"a\""},
        {"x;y\n1.5;2,5\n", "both points and commas"},
        {"x\ty\n1,500\t2\n", "decimals or thousands"},
        {"a,e\n1,0\n", "a.csv:2: no body comes before it"},
        {"m,a,e\n1,,\n0,1,1\n", "a.csv:3: with e = 1"},
        {"m,a,e\n1,,\n0,,0\n", "a.csv:3: has no a"},
        {"m,a,around\n1,,\n0,1,sol\n", "no earlier row"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        scratch_put("in/a.csv", CASES[i][0], strlen(CASES[i][0]));
        assert_roster_refused(TABLE, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_layout_gives_the_same_bodies),
                                       scratch_test(stated_units_become_the_systems),
                                       scratch_test(a_row_may_be_around_an_earlier_one),
                                       scratch_test(any_name_survives_being_written_and_read),
                                       scratch_test(a_doubtful_table_is_refused_by_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
