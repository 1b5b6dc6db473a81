/* The mending of meshes, and the distance to them. */
#include "base/list.h"
#include "base/test.h"
#include "math/hash.h"
#include "mesh/shells.h"
#include "volume/shapes/forms.h"
#include "volume/shapes/model_words.h"

#include <stdio.h>

static char said[1024];

static void hear(const char *message) {
    snprintf(said, sizeof said, "%s", message);
}

static void quad_add(List *faces, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    LIST_ADD(faces, Face) = (Face){a, b, c};
    LIST_ADD(faces, Face) = (Face){a, c, d};
}

/* Side s is cut into `cuts + s × more` squares each way. The top comes last. */
static void box_add(List *faces, Vec3 low, Vec3 high, int cuts, int more) {
    for (int side = 0; side < 6; side++, cuts += more) {
        for (int square = 0; square < cuts * cuts; square++) {
            Vec3 at[4];
            for (int k = 0; k < 4; k++) {
                const int column = square % cuts + (k == 1 || k == 2);
                const int row = square / cuts + (k >= 2);
                float shares[3];
                shares[side / 2] = (float)(side % 2);
                shares[(side / 2 + 2 - side % 2) % 3] = (float)column / (float)cuts;
                shares[(side / 2 + 1 + side % 2) % 3] = (float)row / (float)cuts;
                at[k] = vec3_add(low, vec3_mul(vec3_from(shares), vec3_sub(high, low)));
            }
            quad_add(faces, at[0], at[1], at[2], at[3]);
        }
    }
}

static List cubes_of(const float (*ends)[2], int count) {
    List faces = {0};
    for (int i = 0; i < count; i++) {
        box_add(&faces, vec3_all(ends[i][0]), vec3_all(ends[i][1]), 1, 0);
    }
    return faces;
}

/* With a twist it is a Möbius strip, and otherwise a lumpy ring. */
static Vec3 ring_point(int i, int j, int count, bool is_twisted) {
    const float around = 2 * MATH_PI * (float)(i % count) / (float)count;
    const float turn = is_twisted ? around / 2 + MATH_PI * (float)((j + i / count) % 2)
                                  : 2 * MATH_PI * (float)(j % count) / (float)count;
    const float radius = 1 + 0.3f * math_sin(5 * around) * math_sin(3 * turn);
    const float out = 3 + radius * math_cos(turn);
    return vec3(out * math_cos(around), out * math_sin(around), radius * math_sin(turn));
}

static List ring_of(int count, bool is_twisted) {
    List faces = {0};
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < (is_twisted ? 1 : count); j++) {
            quad_add(&faces, ring_point(i, j, count, is_twisted),
                     ring_point(i + 1, j, count, is_twisted),
                     ring_point(i + 1, j + 1, count, is_twisted),
                     ring_point(i, j + 1, count, is_twisted));
        }
    }
    return faces;
}

/* As a soup, in which no two triangles share a vertex. It takes the faces over. */
static bool model_try(List faces, Model *model, Error *error) {
    Mesh mesh = {.vertex_count = 3 * faces.count,
                 .triangle_count = faces.count,
                 .positions = faces.items,
                 .triangles = mesh_array_new(faces.count, sizeof(Triangle), error)};
    for (uint32_t i = 0; i < faces.count; i++) {
        mesh.triangles[i] = (Triangle){{3 * i, 3 * i + 1, 3 * i + 2}};
    }
    *said = 0;
    const bool is_made = model_make(&mesh, "a.obj", 1, model, error);
    mesh_free(&mesh);
    return is_made;
}

static Vec3 spot(int i, float low, float high) {
    return vec3_step(
        vec3_all(low),
        vec3(hash_unit(hash2(1, i, 0)), hash_unit(hash2(1, i, 1)), hash_unit(hash2(1, i, 2))),
        high - low);
}

/* Its volume, its distance at one point, and its last notice or else none. */
static void assert_solid(List faces, double volume, Vec3 at, double distance, const char *notice) {
    Model model;
    Error error;
    assert_ok(model_try(faces, &model, &error), error);
    model_widen_exact(model.words, 100);
    assert_between(model.volume_m3, volume * (1 - 2e-5), volume * (1 + 2e-5));
    assert_between(model_distance_m(model.words, at), distance - 1e-4, distance + 1e-4);
    assert_string_equal(said, notice);
    free(model.words);
}

static void assert_cube(List faces, const char *notice) {
    assert_solid(faces, 8, vec3(1, 1.2f, 1.75f), -0.25, notice);
}

static void a_cube_is_as_far_as_a_box_even_in_line_with_its_edges(void **state) {
    (void)state;
    Model model;
    Error error;
    assert_ok(model_try(cubes_of((const float[][2]){{-1, 1}}, 1), &model, &error), error);
    for (int i = 0; i < 25 * 25 * 25; i++) {
        const int place[3] = {i % 25 - 12, i / 25 % 25 - 12, i / 625 - 12};
        const Vec3 at = vec3_scale(vec3((float)place[0], (float)place[1], (float)place[2]), 0.125f);
        assert_between(model_distance_m(model.words, at) - box_distance_m(at, vec3_all(2), 0),
                       -1e-6, 1e-6);
    }
    const Tree tree = model_tree(model.words, ((const ModelHead *)model.words)->closed);
    assert_int_equal(tree_winding(&tree, vec3(0, 0, 0)), 1);
    assert_int_equal(tree_winding(&tree, vec3(0.5f, 0.5f, -0.9f)), 0);
    free(model.words);
}

static void winding_repeats_and_cracks_are_mended_in_silence(void **state) {
    (void)state;
    for (int flaw = 0; flaw < 6; flaw++) {
        List list = {0};
        box_add(&list, vec3_all(0), vec3_all(2), 2, flaw == 5);
        for (int i = (int)list.count - 1; i >= 0; i--) {
            Face *face = (Face *)list.items + i;
            const Face own = *face;
            const bool is_picked = hash1(3, i) & 1;
            *face = flaw == 0 || (flaw == 1 && is_picked) ? face_reversed(own) : own;
            face->a = vec3_add(face->a, flaw == 2 ? spot(i, -5e-7f, 5e-7f) : vec3_all(0));
            if (flaw == 3) {
                LIST_ADD(&list, Face) = face_reversed(own);
            } else if (flaw == 4) {
                LIST_ADD(&list, Face) = is_picked ? own : (Face){own.a, own.b, own.a};
            }
        }
        assert_cube(list, "");
    }
}

static void holes_are_closed_and_counted(void **state) {
    (void)state;
    List faces = cubes_of((const float[][2]){{0, 2}}, 1);
    faces.count -= 2;
    assert_cube(faces, "a.obj: is open; closed 1 hole");
    faces = cubes_of((const float[][2]){{0, 2}}, 1);
    faces.count -= 4;
    assert_cube(faces, "a.obj: is open; closed 2 holes");
    faces = (List){0};
    box_add(&faces, vec3_all(0), vec3_all(2), 3, 0);
    /* All of the top but the middle of one side, which leaves a hole like a U. */
    Face *top = (Face *)faces.items + faces.count - 18;
    top[0] = top[2], top[1] = top[3], top[2] = top[8], top[3] = top[9];
    faces.count -= 14;
    assert_cube(faces, "a.obj: is open; closed 1 hole");
}

static void a_fin_is_left_out(void **state) {
    (void)state;
    List faces = cubes_of((const float[][2]){{0, 2}}, 1);
    LIST_ADD(&faces, Face) = (Face){{0, 0, 2}, {2, 0, 2}, {1, 1.2f, 1.7f}};
    assert_cube(faces, "a.obj: left out 1 sheet without volume, of 1 triangle");
}

static void shells_within_shells_are_hollow_and_solid_by_turns(void **state) {
    (void)state;
    const float ends[][2] = {{0, 10}, {1, 9}, {4, 6}};
    const char *notice = "a.obj: has 1 shell within another, taken as hollow";
    assert_solid(cubes_of(ends, 2), 1000 - 512, vec3_all(5), 4, notice);
    assert_solid(cubes_of(ends, 3), 1000 - 512 + 8, vec3_all(5), -1, notice);
}

static void parts_that_cross_or_touch_are_one_solid_without_inner_walls(void **state) {
    (void)state;
    assert_solid(cubes_of((const float[][2]){{0, 4}, {1, 5}}, 2), 128 - 27, vec3(3.7f, 1.4f, 2.5f),
                 -0.5, "");
    const float starts[] = {1, 2};
    for (int i = 0; i < 4; i++) {
        List faces = cubes_of((const float[][2]){{0, 2}}, 1);
        box_add(&faces, vec3(starts[i % 2], 0, 0), vec3(4, 2, 2), 1 + i / 2 * 2, 0);
        assert_solid(faces, 16, vec3(2, 1, 1), -1, "");
    }
}

static void what_has_no_inside_is_refused_by_name(void **state) {
    (void)state;
    Model model;
    Error error;
    List flat = {0};
    quad_add(&flat, vec3(0, 0, 0), vec3(1, 0, 0.3f), vec3(1, 1, 0.7f), vec3(0, 1, 0.4f));
    assert_false(model_try(flat, &model, &error));
    assert_contains(error.message, "a.obj: encloses no volume");
    assert_false(model_try(ring_of(12, true), &model, &error));
    assert_contains(error.message, "a.obj: cannot be closed");
    List hills = {0};
    for (int i = 0; i < 36; i++) {
        Vec3 at[4];
        for (int k = 0; k < 4; k++) {
            const int x = i % 6 + k % 2;
            const int y = i / 6 + k / 2;
            at[k] = vec3((float)x, (float)y, 4 * hash_unit(hash2(2, x, y)));
        }
        quad_add(&hills, at[0], at[1], at[3], at[2]);
    }
    assert_false(model_try(hills, &model, &error));
    assert_contains(error.message, "open sheet");
}

/* By every face in turn, and for the sign by their solid angles (Van Oosterom and Strackee 1983).
 */
static double distance_by_all(const List *faces, Vec3 at) {
    float least = TREE_FAR;
    double angle = 0;
    for (const Face *face = faces->items; face < (const Face *)faces->items + faces->count;
         face++) {
        least = minf(least, face_gap2(face, at));
        const Vec3 a = vec3_unit(vec3_sub(face->a, at));
        const Vec3 b = vec3_unit(vec3_sub(face->b, at));
        const Vec3 c = vec3_unit(vec3_sub(face->c, at));
        angle += (double)atan2f(vec3_dot(a, vec3_cross(b, c)),
                                1 + vec3_dot(a, b) + vec3_dot(b, c) + vec3_dot(c, a));
    }
    return (angle > PRECISE_PI ? -1 : 1) * sqrt((double)least);
}

static void the_distance_is_exact_near_never_too_great_and_continuous(void **state) {
    (void)state;
    const List faces = ring_of(30, false);
    Model model;
    Error error;
    assert_ok(model_try(ring_of(30, false), &model, &error), error);
    const ModelHead *head = (const ModelHead *)model.words;
    for (int i = 0; i < 1500; i++) {
        const Vec3 at = vec3_mul(spot(i, -5, 5), i % 5 ? vec3(1, 1, 0.3f) : vec3_all(3));
        const double truth = distance_by_all(&faces, at);
        const bool is_near = fabs(truth) < (double)(head->exact * head->unit_m);
        assert_between((double)model_distance_m(model.words, at) / truth, is_near ? 0.999 : 0.6,
                       1.001);
    }
    for (int i = 0; i < 100000; i++) {
        const Vec3 at = vec3_mul(spot(i, -6, 6), vec3(1, 1, 0.5f));
        const Vec3 next = vec3_step(at, vec3_unit(spot(-i, -1, 1)), 0.01f);
        assert_between(model_distance_m(model.words, at) - model_distance_m(model.words, next),
                       -0.015, 0.015);
    }
    free(model.words);
    free(faces.items);
}

int main(void) {
    notice_listen(hear);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_is_as_far_as_a_box_even_in_line_with_its_edges),
        cmocka_unit_test(winding_repeats_and_cracks_are_mended_in_silence),
        cmocka_unit_test(holes_are_closed_and_counted),
        cmocka_unit_test(a_fin_is_left_out),
        cmocka_unit_test(shells_within_shells_are_hollow_and_solid_by_turns),
        cmocka_unit_test(parts_that_cross_or_touch_are_one_solid_without_inner_walls),
        cmocka_unit_test(what_has_no_inside_is_refused_by_name),
        cmocka_unit_test(the_distance_is_exact_near_never_too_great_and_continuous)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
