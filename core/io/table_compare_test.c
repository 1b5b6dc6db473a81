/* Differences between tables. */
#include "io/table_compare.h"

#include "base/test.h"

#include <math.h>

static TableDifference difference;

static bool compare(const char *a, const char *b, Error *error) {
    return tables_compare((const char *[]){"a.csv", "b.csv"}, (const char *[]){a, b}, &difference,
                          error);
}

static Difference total_of(const char *a, const char *b) {
    Error error;
    assert_true(compare(a, b, &error));
    return difference.total;
}

static void spelling_and_line_ends_are_no_difference(void **state) {
    (void)state;
    const Difference total =
        total_of("t,name\n1000,\"a, b\"\n-0,nan\n", "t,\"name\"\r\n1e3,\"a, b\",\r\n\r\n0.0,nan");
    assert_true(total.same_shape);
    assert_int_equal(total.cells, 2);
    assert_int_equal(total.differing_cells, 0);
}

static void each_column_has_its_own_size_and_a_vector_has_one(void **state) {
    (void)state;
    const Difference total = total_of("x,z,vx,mass\n1000,0,2,1e30\n-4000,0,1,1e30\n",
                                      "x,z,vx,mass\n1000,4,2,1e30\n-4000,0,1.5,1e30\n");
    assert_int_equal(total.differing_cells, 2);
    assert_true(total.max_abs == 4 && total.max_share == 0.25);
    assert_true(total.rms == sqrt((16 + 0.25) / 8));
    assert_true(fabs(total.rms_share - sqrt((1e-6 + 0.0625) / 8)) < 1e-15);
    assert_true(difference.columns[1].size == 4000);
    const ColumnDifference *speed = &difference.columns[2];
    assert_string_equal(speed->name, "vx");
    assert_true(speed->line == 3 && speed->a == 1 && speed->b == 1.5);
}

static void other_text_or_rows_are_beyond_any_tolerance(void **state) {
    (void)state;
    static const char *const others[][2] = {
        {"t,name\n1,b\n", "line 2 has other text in column 2"},
        {"t,name\nnan,a\n", "line 2 has other text in column 1"},
        {"t,id\n1,a\n", "line 1 has other text in column 2"},
        {"t,name\n1,a,2\n", "line 2 has 2 columns, against 3"},
        {"t,name\n", "the first has more rows, from line 2"},
        {"t,name\n1,a\n\n2,a", "the second has more rows, from line 4"}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        assert_false(total_of("t,name\n1,a\n", others[i][0]).same_shape);
        assert_string_equal(difference.mismatch, others[i][1]);
    }
}

static void a_table_that_is_cut_off_is_refused_with_its_line(void **state) {
    (void)state;
    Error error;
    assert_false(compare("t\n1\n", "t\n\"1\n", &error));
    assert_non_null(strstr(error.message, "b.csv:2: a quote is not closed"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spelling_and_line_ends_are_no_difference),
        cmocka_unit_test(each_column_has_its_own_size_and_a_vector_has_one),
        cmocka_unit_test(other_text_or_rows_are_beyond_any_tolerance),
        cmocka_unit_test(a_table_that_is_cut_off_is_refused_with_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
