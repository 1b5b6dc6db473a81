/* Laws of a contact sheet's grid. */
#include "job/sheet_layout.h"

#include "base/array.h"
#include "base/test.h"

static void cells_and_labels_keep_apart_and_on_the_page(void **state) {
    (void)state;
    const int sizes[][2] = {{1920, 1080}, {320, 180}, {600, 4000}, {16384, 300}, {99, 77}};
    for (int s = 0; s < COUNT_OF(sizes); s++) {
        for (int count = 1; count < 150; count++) {
            SheetLayout layout;
            if (!sheet_lay_out(sizes[s][0], sizes[s][1], count, &layout)) {
                assert_true(sizes[s][0] * sizes[s][1] < 2500 * count);
                continue;
            }
            const float label = 2.2f * (float)layout.size;
            for (int i = 0; i < count; i++) {
                const Rect cell = sheet_cell(&layout, i);
                assert_true(minf(cell.width, cell.height) >= SHEET_LEAST_CELL);
                assert_between(cell.left, 1, (float)sizes[s][0] - cell.width - 1);
                assert_between(cell.top, 3 * layout.size, (float)sizes[s][1] - cell.height - label);
                const Rect next = sheet_cell(&layout, i + 1);
                assert_true(next.left > cell.left + cell.width ||
                            next.top > cell.top + cell.height + label);
            }
        }
    }
}

static void a_dozen_fill_four_by_three(void **state) {
    (void)state;
    SheetLayout layout;
    assert_true(sheet_lay_out(1920, 1080, 12, &layout));
    assert_true(layout.columns == 4 && layout.rows == 3);
    assert_true(12 * layout.cell_width * layout.cell_height > 1920 * 1080 * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_and_labels_keep_apart_and_on_the_page),
        cmocka_unit_test(a_dozen_fill_four_by_three)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
