/* The rule of pixel art, on made masks. */
#include "render/styles/mask_rule.h"

#include "base/test.h"

enum { WIDTH = 10, HEIGHT = 8 };

typedef const char *const Rows[HEIGHT];

/* '.' is sky, '~' is water and 'T' a tree well in front. A digit is ground, 1000 m away and 200 m
 * more for each step of its value. */
static void assert_roles(Rows mask, Hop sunward, Rows expected) {
    uint32_t objects[HEIGHT * WIDTH];
    float depths_m[HEIGHT * WIDTH];
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        const char kind = mask[i / WIDTH][i % WIDTH];
        objects[i] = kind == '.'   ? OBJECT_SKY
                     : kind == '~' ? OBJECT_WATER
                     : kind == 'T' ? OBJECT_FIRST_FREE
                                   : OBJECT_GROUND;
        depths_m[i] = kind == '.'   ? SURFACE_NONE
                      : kind == '~' ? 1000
                      : kind == 'T' ? 500
                                    : (float)(1000 + 200 * (kind - '0'));
    }
    const Film film = {.depths_m = depths_m, .objects = objects, .width = WIDTH, .height = HEIGHT};
    const char marks[] = {
        [ROLE_FILL] = '-', [ROLE_OUTLINE] = '#', [ROLE_RIM] = 'r', [ROLE_SHADE] = 's'};
    for (int y = 0; y < HEIGHT; y++) {
        char row[WIDTH + 1] = "..........";
        for (int x = 0; x < WIDTH; x++) {
            if (mask[y][x] != '.') {
                row[x] = marks[mask_role(&film, x, y, sunward)];
            }
        }
        assert_string_equal(row, expected[y]);
    }
}

// clang-format off
static void a_block_has_an_outline_a_rim_towards_the_sun_and_a_shade_away_from_it(void **state) {
    (void)state;
    Rows block = {"..........",
                  ".00000000.",
                  ".00000000.",
                  ".00000000.",
                  ".00000000.",
                  ".00000000.",
                  ".00000000.",
                  ".........."};
    assert_roles(block, (Hop){-1, -1}, (Rows){"..........",
                                              ".########.",
                                              ".#rrrrrr#.",
                                              ".#r----s#.",
                                              ".#r----s#.",
                                              ".#rsssss#.",
                                              ".########.",
                                              ".........."});
    assert_roles(block, (Hop){1, 0}, (Rows){"..........",
                                            ".########.",
                                            ".#s----r#.",
                                            ".#s----r#.",
                                            ".#s----r#.",
                                            ".#s----r#.",
                                            ".########.",
                                            ".........."});
}

static void a_ridge_is_outlined_against_what_lies_far_behind_it(void **state) {
    (void)state;
    assert_roles((Rows){"5555555555",
                        "5555555555",
                        "5555005555",
                        "5550000555",
                        "5500000055",
                        "0000000000",
                        "0000000000",
                        "0000000000"}, (Hop){0, -1},
                 (Rows){"----------",
                        "----------",
                        "----##----",
                        "---#rr#---",
                        "--#r--r#--",
                        "##r----r##",
                        "rr------rr",
                        "----------"});
}

static void a_plain_seen_edge_on_has_no_outlines(void **state) {
    (void)state;
    assert_roles((Rows){"7777777777",
                        "6666666666",
                        "5555555555",
                        "4444444444",
                        "3333333333",
                        "2222222222",
                        "1111111111",
                        "0000000000"}, (Hop){0, -1},
                 (Rows){"----------",
                        "----------",
                        "----------",
                        "----------",
                        "----------",
                        "----------",
                        "----------",
                        "----------"});
}

static void water_and_trees_are_objects_and_a_tree_leaves_no_halo(void **state) {
    (void)state;
    assert_roles((Rows){"0000000000",
                        "000TTT0000",
                        "000TTT0000",
                        "000TTT0000",
                        "0000000000",
                        "0000000000",
                        "~~~~~~~~~~",
                        "~~~~~~~~~~"}, (Hop){1, 0},
                 (Rows){"----------",
                        "---###----",
                        "---#r#----",
                        "---###----",
                        "----------",
                        "##########",
                        "##########",
                        "----------"});
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_has_an_outline_a_rim_towards_the_sun_and_a_shade_away_from_it),
        cmocka_unit_test(a_ridge_is_outlined_against_what_lies_far_behind_it),
        cmocka_unit_test(a_plain_seen_edge_on_has_no_outlines),
        cmocka_unit_test(water_and_trees_are_objects_and_a_tree_leaves_no_halo)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
