/* Reads points as people save them, and refuses a doubtful table by its line. */
#include "io/points.h"

#include "base/array.h"
#include "io/raster_fixture.h"

#include <stdlib.h>

/* Each holds (1.5, -2, 3000) and (0, 0.25, -6). */
static const char *const LAYOUTS[] = {
    "1.5,-2,3e3\n0,.25,-6",
    "\xef\xbb\xbfx,y,z\r\n1.5,-2,3000\r\n0,0.25,-6\r\n,,\r\n",
    "x,y,z\r1.5, -2, +3000\r0, 0.25, \u22126\r",
    "name,Z,note,X,y\n\"a, \"\"b\"\"\n\",3000,,1.5,-2\nc,-6,far,0,0.25\n",
    "sep=;\n1,5;-2;3000\n0;0,25;-6\n",
    "My points\n\nX (m);Y (m);Z (m)\n1,500;-2;3000\n0;0,25;-6\n",
    "\"x_m\",\"y_m\",\"z_m\"\n\"1,5\",\"-2\",\"3000\"\n\"0\",\"0,25\",\"-6\"\n",
    "z\ty\tx\t\n3000\t-2\t1.5\t\n-6\t0.25\t0\t\n",
    "  1.5D+00   -2.0 \t 3.0D+03  \n\n# \"between\n  0 0.25 -6\n",
    "1,5 -2,0 3000\n0 0,25 -6\n",
    "# id z y x\n7 3000 -2 1.5\n8 -6 0.25 0\n",
    "# z,y,x\n3000,-2,1.5\n-6,0.25,0\n",
    "# these are z y x no more\n1.5 -2 3000\n0 0.25 -6\n",
    "Points as x y z\nid  z [m]  y [m]  x [m]\na 3000 -2 1.5\nb -6 0.25 0\n",
    ",x,y,z\n0,1.5,-2,3000\n,x,y,z\n0,0,0.25,-6\n",
    "x,y,z,psi,ax,ay,az\n1.5,-2,3000,1,1,1,1\n0,0.25,-6,1,1,1,1\n"};

static void assert_both_read(const void *bytes, size_t size) {
    const Vec3d wanted[] = {{1.5, -2, 3000}, {0, 0.25, -6}};
    Points points;
    Error error;
    assert_ok(points_decode("a", bytes, size, &points, &error), error);
    assert_int_equal(points.count, 2);
    assert_memory_equal(points.at_m, wanted, sizeof wanted);
    free(points.at_m);
}

static void every_layout_gives_the_same_points(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
        assert_both_read(LAYOUTS[i], strlen(LAYOUTS[i]));
    }
    const uint16_t wide[] = u"\ufeffx\ty\tz\r\n1.5\t-2\t3000\r\n0\t0.25\t-6\r\n";
    assert_both_read(wide, sizeof wide - sizeof *wide);
    assert_string_equal(scratch_take_notices(), "");
}

static void unnamed_further_columns_earn_a_notice(void **state) {
    (void)state;
    const char *text = "1.5,-2,3000,7\n0,0.25,-6,8\n";
    assert_both_read(text, strlen(text));
    assert_contains(scratch_take_notices(), "the first three");
}

static void a_doubtful_table_is_refused_by_its_line(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"x,y,z\n", "a: has no rows"},
        {"# nothing\n\n", "a: has no rows"},
        {"x,y\n1,2\n", "a:1: has no column z"},
        {"\nx_km,y_km,z_km\n1,2,3\n", "a:2: is neither three numbers nor a header"},
        {"1,2\n3,4\n", "a:1: is neither"},
        {"x,y,z,X\n1,2,3,4\n", "a:1: two columns"},
        {"x,y,z\n1,2,3\n\n# c\n1,2\n", "a:5: ends before its z"},
        {"1,2,3\n1,,3\n", "a:2: y is \"\""},
        {"1,2,3\n1,2,nan\n", "a:2: z is \"nan\""},
        {"1,2,3\n#DIV/0!,2,3\n", "a:2: x is \"#DIV/0!\""},
        {"1,2,3\n#N/A,2,3\n", "a:2: x is \"#N/A\""},
        {"1,2,3\n1e999,2,3\n", "a:2: x is \"1e999\""},
        {"x,y,z\n1,5,2,5,3,5\n", "a:2: has 6 fields"},
        {"id x y z w\n1 2 3 4 5\n2 3 4 5\n", "a:3: has 4 fields"},
        {"x;y;z\n1.234;2,5;3\n", "a:2: the numbers have both"},
        {"x\ty\tz\n1\t2\t3\n1,234\t2\t3\n", "a:3: a comma before three digits"},
        {"x,y,z\n\"1,2,3\n", "a:2: a quote is not closed"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Points points;
        Error error;
        assert_false(points_decode("a", CASES[i][0], strlen(CASES[i][0]), &points, &error));
        assert_contains(error.message, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(every_layout_gives_the_same_points),
                                       scratch_test(unnamed_further_columns_earn_a_notice),
                                       scratch_test(a_doubtful_table_is_refused_by_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
