/* The promises of a triangulation, checked by drawing it back onto the grid. */
#include "mesh/tin.h"

#include "base/array.h"
#include "base/digest.h"
#include "base/memory.h"
#include "base/test.h"
#include "mesh/heights_fixture.h"

#include <omp.h>
#include <stdlib.h>

typedef struct {
    int x, y; /* east and north, in cells */
    double z_m;
} Corner;

typedef struct {
    double worst_m;
    int64_t half_cells;
    int bare_samples; /* valid, and under no triangle */
} Drawing;

static int64_t turn(Corner a, Corner b, Corner c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

/* From the position alone, as a reader of the file would. */
static Corner corner_at(const Mesh *mesh, Grid grid, size_t triangle, int k) {
    const Vec3 at = mesh->positions[mesh->triangles[triangle].corners[k]];
    return (Corner){(int)lroundf(at.x / grid.cell_x_m + 0.5f * (float)(grid.width - 1)),
                    (int)lroundf(at.y / grid.cell_y_m + 0.5f * (float)(grid.height - 1)),
                    (double)at.z};
}

static void triangle_draw(const Heights *heights, Corner a, Corner b, Corner c, bool *covered,
                          Drawing *drawing) {
    const int64_t area = turn(a, b, c);
    assert_true(area > 0);
    drawing->half_cells += area;
    for (int y = mini(a.y, mini(b.y, c.y)); y <= maxi(a.y, maxi(b.y, c.y)); y++) {
        for (int x = mini(a.x, mini(b.x, c.x)); x <= maxi(a.x, maxi(b.x, c.x)); x++) {
            const Corner at = {x, y, 0};
            const int64_t of_a = turn(b, c, at), of_b = turn(c, a, at), of_c = turn(a, b, at);
            if (of_a < 0 || of_b < 0 || of_c < 0) {
                continue;
            }
            const int sample = (heights->grid.height - 1 - y) * heights->grid.width + x;
            const double z_m =
                ((double)of_a * a.z_m + (double)of_b * b.z_m + (double)of_c * c.z_m) / (double)area;
            drawing->worst_m =
                fmax(drawing->worst_m, fabs(z_m - (double)heights->height_m[sample]));
            assert_false(heights->voids && heights->voids[sample]);
            covered[sample] = true;
        }
    }
}

static Drawing mesh_draw(const Mesh *mesh, const Heights *heights) {
    const Grid grid = heights->grid;
    bool *covered = memory_new((size_t)grid_cells(grid), sizeof(bool));
    Drawing drawing = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        triangle_draw(heights, corner_at(mesh, grid, i, 0), corner_at(mesh, grid, i, 1),
                      corner_at(mesh, grid, i, 2), covered, &drawing);
    }
    for (int i = 0; i < grid_cells(grid); i++) {
        drawing.bare_samples += !covered[i] && !(heights->voids && heights->voids[i]);
    }
    free(covered);
    return drawing;
}

static const struct {
    int width, height;
    float cell_y_m;
} SHAPES[] = {{2, 2, 10},   {2, 300, 10},   {3, 3, 10},    {600, 3, 10},
              {97, 61, 14}, {258, 257, 10}, {300, 70, 90}, {40, 530, 0.01f}};

static const double ERRORS_M[] = {0, 1e-30, 0.5, 3, 25, 1e9};

static void no_sample_strays_past_the_error_and_the_ground_is_covered_once(void **state) {
    (void)state;
    for (int s = 0; s < COUNT_OF(SHAPES); s++) {
        Heights heights =
            heights_rough(SHAPES[s].width, SHAPES[s].height, SHAPES[s].cell_y_m, false);
        for (int e = 0; e < COUNT_OF(ERRORS_M); e++) {
            Tin tin = tin_of_whole(&heights, ERRORS_M[e]);
            const Drawing drawing = mesh_draw(&tin.mesh, &heights);
            assert_between(drawing.worst_m, 0, ERRORS_M[e] + 1e-9);
            assert_int_equal(drawing.bare_samples, 0);
            assert_int_equal(drawing.half_cells,
                             2 * (SHAPES[s].width - 1) * (SHAPES[s].height - 1));
            assert_true(ERRORS_M[e] > 0 || (int)tin.mesh.vertex_count == grid_cells(heights.grid));
            tin_free(&tin);
        }
        heights_free(&heights);
    }
}

static void the_allowed_error_is_spent_on_fewer_triangles(void **state) {
    (void)state;
    Heights heights = heights_rough(200, 200, 10, false);
    Tin tin = tin_of_whole(&heights, 5);
    assert_between(mesh_draw(&tin.mesh, &heights).worst_m, 4.9, 5);
    assert_between(tin.mesh.vertex_count, 4, 0.04 * 200 * 200);
    tin_free(&tin);
    heights_free(&heights);
}

static int64_t half_cells_with_heights(const Heights *heights) {
    const int width = heights->grid.width;
    int64_t count = 0;
    for (int y = 0; y + 1 < heights->grid.height; y++) {
        for (int x = 0; x + 1 < width; x++) {
            const bool *at = heights->voids + y * width + x;
            count += maxi(2 - (at[0] + at[1] + at[width] + at[width + 1]), 0);
        }
    }
    return count;
}

static void holes_are_the_voids_and_no_more(void **state) {
    (void)state;
    for (int s = 0; s < COUNT_OF(SHAPES); s++) {
        Heights heights =
            heights_rough(SHAPES[s].width, SHAPES[s].height, SHAPES[s].cell_y_m, true);
        for (int e = 0; e < COUNT_OF(ERRORS_M); e++) {
            Tin tin = tin_of_whole(&heights, ERRORS_M[e]);
            const Drawing drawing = mesh_draw(&tin.mesh, &heights);
            assert_between(drawing.worst_m, 0, ERRORS_M[e] + 1e-9);
            assert_int_equal(drawing.half_cells, half_cells_with_heights(&heights));
            tin_free(&tin);
        }
        heights_free(&heights);
    }
}

static void threads_change_nothing(void **state) {
    (void)state;
    Heights heights = heights_rough(600, 300, 10, true);
    uint64_t digests[2];
    for (int i = 0; i < 2; i++) {
        omp_set_num_threads(i ? 1 : 5);
        Tin tin = tin_of_whole(&heights, 3);
        digests[i] = mesh_digest(&tin.mesh);
        tin_free(&tin);
    }
    assert_int_equal(digests[0], digests[1]);
    heights_free(&heights);
}

/* Of the vertices in a column, or with a negative number in a row. */
static uint64_t line_digest(const Tin *tin, int width, int line) {
    uint64_t digest = 0;
    for (size_t i = 0; i < tin->mesh.vertex_count; i++) {
        const int sample = (int)tin->samples[i];
        if (line < 0 ? sample / width == -line : sample % width == line) {
            digest = digest_bytes(digest, &tin->mesh.positions[i], sizeof(Vec3));
            digest = digest_bytes(digest, &tin->mesh.normals[i], sizeof(Vec3));
        }
    }
    assert_true(digest != 0);
    return digest;
}

static void neighbours_share_their_seam_whatever_their_own_errors(void **state) {
    (void)state;
    const Tiling tiling = {.columns = 2, .rows = 2};
    Heights heights = heights_rough(601, 121, 10, false);
    for (int seam_m = 0; seam_m <= 2; seam_m += 2) {
        Tin tins[3];
        for (int i = 0; i < 3; i++) {
            const Window window = tiling_window(tiling, 601, 121, i);
            Error error;
            tins[i] = tin_of(&heights, (TinRequest){window, seam_m + 10 * i, seam_m});
            assert_ok(tin_add_shading(&tins[i], &heights, window, &error), error);
        }
        assert_int_equal(line_digest(&tins[0], 601, 300), line_digest(&tins[1], 601, 300));
        assert_int_equal(line_digest(&tins[0], 601, -60), line_digest(&tins[2], 601, -60));
        for (int i = 0; i < 3; i++) {
            tin_free(&tins[i]);
        }
    }
    heights_free(&heights);
}

static void a_plane_needs_its_corners_and_has_one_normal(void **state) {
    (void)state;
    float height_m[5][9];
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 9; x++) {
            height_m[y][x] = (float)(4 * x + 6 * y); /* rises 2 in 1 eastwards and southwards */
        }
    }
    const Heights heights = {.grid = {.width = 9, .height = 5, .cell_x_m = 2, .cell_y_m = 3},
                             .height_m = height_m[0]};
    Tin tin = tin_of_whole(&heights, 0.001);
    Error error;
    assert_ok(tin_add_shading(&tin, &heights, (Window){0, 0, 9, 5}, &error), error);
    assert_int_equal(tin.mesh.triangle_count, 2);
    assert_memory_equal(&tin.mesh.positions[0], (&(Vec3){-8, 6, 0}), sizeof(Vec3));
    assert_memory_equal(&tin.mesh.uvs[0], (&(Uv){0.5f / 9, 0.5f / 5}), sizeof(Uv));
    assert_memory_equal(&tin.mesh.uvs[3], (&(Uv){8.5f / 9, 4.5f / 5}), sizeof(Uv));
    for (int i = 0; i < 4; i++) {
        assert_between(3 * tin.mesh.normals[i].x, -2.00001, -1.99999);
        assert_between(3 * tin.mesh.normals[i].y, 1.99999, 2.00001);
        assert_between(3 * tin.mesh.normals[i].z, 0.99999, 1.00001);
    }
    tin_free(&tin);
}

static void too_many_triangles_are_refused(void **state) {
    (void)state;
    Heights heights = heights_rough(11, 11, 10, false);
    const TinRequest request = {.window = {0, 0, 11, 11}};
    Tin tin = {0};
    Error error;
    assert_false(tins_build(&heights, &request, 1, 199, &tin, &error));
    assert_contains(error.message, "over 199 triangles");
    assert_ok(tins_build(&heights, &request, 1, 200, &tin, &error), error);
    tin_free(&tin);
    heights_free(&heights);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sample_strays_past_the_error_and_the_ground_is_covered_once),
        cmocka_unit_test(the_allowed_error_is_spent_on_fewer_triangles),
        cmocka_unit_test(holes_are_the_voids_and_no_more),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(neighbours_share_their_seam_whatever_their_own_errors),
        cmocka_unit_test(a_plane_needs_its_corners_and_has_one_normal),
        cmocka_unit_test(too_many_triangles_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
