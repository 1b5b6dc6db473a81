/* OBJ files as people save them. */
#include "base/array.h"
#include "base/test.h"
#include "io/obj_read.h"
#include "mesh/shells.h"

#define POINTS "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\n"
#define FACES "f 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n"

static Bytes bytes_of(const char *text) {
    return (Bytes){.data = (unsigned char *)text, .size = strlen(text)};
}

static Mesh decoded(Bytes bytes) {
    Mesh mesh;
    Error error;
    assert_ok(obj_decode("a.obj", &bytes, &mesh, &error), error);
    return mesh;
}

static uint64_t digest_of(Bytes bytes) {
    Mesh mesh = decoded(bytes);
    const uint64_t digest = mesh_digest(&mesh);
    mesh_free(&mesh);
    return digest;
}

static void every_spelling_gives_the_same_mesh(void **state) {
    (void)state;
    static const char *const SPELLINGS[] = {
        POINTS "vt 0 0\nvn 0 0 1\nf 1/1 3/1 2/1\nf 1//1 2//1 4//1\nf 2/1/1 3/1/1 4/1/1\nf 1 4 3",
        "v 0 0 0\nv 2 0 0\nv 0 3 0\nf -3 -1 -2\nv 0 0 4\nf -4 -3 -1\nf 2 3 -1\nf 1 4 3\n",
        "\xef\xbb\xbf# é\r\nmtllib a.mtl\r\no a\r\n" POINTS "g b\nusemtl c\ns off\nl 1 2\n" FACES,
        "v\t0\t0\t0 # one\r  V +2. 0 0 1\rv 0 .3e1 0\rv 0 0 0.4D+01\r\r" FACES "\x1a",
        "v 0 0 0\nv 2,0 0,0 0,0\nv 0.0, 3.0, 0.0\nv 0 \\\r\n 0 4\nf 1 3\\\n2\nf 1 2 4\nf 2 3 4\nf "
        "1 4 3",
        "PDS_VERSION_ID = PDS3\nFILE_RECORDS = 8\nVOLUME = 4\nEND\n4 4\n" POINTS FACES,
        FACES POINTS,
        "v 0 0 0\nv\u00a02 0\u00a00\nv 0 3 0\nv 0 0 4\n" FACES,
        POINTS "f 0 2 1\nf 0 1 3\nf 1 2 3\nf 0 3 2\n",
        "4 4\n0 0 0\n2 0 0\n0 3 0\n0 0 4\n1 3 2\n1 2 4\n2 3 4\n1 4 3\n",
        " 4\n1 0 0 0\n2 2 0 0\n3 0 3 0\n4 0 0 4\n 4\n1 1 3 2\n2 1 2 4\n3 2 3 4\n4 1 4 3\n"};
    static const char PLAIN[] = POINTS FACES;
    Mesh plain = decoded(bytes_of(PLAIN));
    assert_true(plain.triangle_count == 4 && plain.positions[3].z == 4 && !plain.colors);
    assert_memory_equal(&plain.triangles[3], ((uint32_t[]){0, 3, 2}), sizeof(Triangle));
    for (int i = 0; i < COUNT_OF(SPELLINGS); i++) {
        const Bytes bytes = bytes_of(SPELLINGS[i]);
        assert_true(obj_recognises("-", &bytes));
        assert_true(digest_of(bytes) == mesh_digest(&plain));
    }
    unsigned char wide[2 * sizeof PLAIN + 1] = {0xff, 0xfe};
    for (size_t i = 0; PLAIN[i]; i++) {
        wide[2 * i + 2] = (unsigned char)PLAIN[i];
    }
    assert_true(digest_of((Bytes){.data = wide, .size = sizeof wide - 1}) == mesh_digest(&plain));
    mesh_free(&plain);
}

static void other_text_is_no_model(void **state) {
    (void)state;
    static const char *const OTHERS[] = {"{ \"layers\": [] }", "various\nv is a letter\n",
                                         "1 2 3\n4 5 6\n7 8 9\n1 2 3\n4 5 6\n"};
    for (int i = 0; i < COUNT_OF(OTHERS); i++) {
        const Bytes bytes = bytes_of(OTHERS[i]);
        assert_false(obj_recognises("a.txt", &bytes));
    }
    assert_true(obj_recognises("A.OBJ", NULL));
}

static void a_concave_polygon_is_covered_once(void **state) {
    (void)state;
    Mesh mesh = decoded(bytes_of("v 0 0 0\nv 5 0 0\nv 5 3 0\nv 4 3 0\nv 4 1 0\nv 3 1 0\nv 3 3 0\n"
                                 "v 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n"
                                 "f 3 4 5 6 7 8 9 10 11 12 1 2\n"));
    assert_int_equal(mesh.triangle_count, 10);
    double area = 0;
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        const Face face = triangle_face(&mesh, i);
        assert_between(face_normal(&face).z, 0, 22);
        area += face_normal(&face).z / 2;
    }
    assert_between(area, 11, 11);
    mesh_free(&mesh);
}

static void colours_become_linear(void **state) {
    (void)state;
    Mesh mesh = decoded(bytes_of("v 0 0 0 255 0 188\nv 1 0 0 0 0 0\nv 0 1 0 1 1 1\nf 1 2 3\n"));
    assert_between(mesh.colors->x, 0.999, 1);
    assert_between(mesh.colors->z, 0.5, 0.505);
    mesh_free(&mesh);
}

static void errors_name_their_line(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {POINTS "f 1 2 5\n" FACES, "a.obj:5: a face names vertex 5, but there are only 4"},
        {POINTS "f 1 2 -5\n", "a.obj:5: a face names vertex -5"},
        {POINTS FACES "f 0 1 2\n", "a.obj:9: a face names vertex 0"},
        {POINTS "\r\nf 1 2", "a.obj:6: a face needs three corners"},
        {POINTS "f 1 2 3.5\n", "a.obj:5: \"3.5\" is no corner"},
        {POINTS "f 1 2 99999999999\n", "a.obj:5: \"99999999999\" is no corner"},
        {"v 1 2 \\\n nan\n", "a.obj:2: \"nan\" is no coordinate"},
        {"v 1 2 1e99\n", "a.obj:1: \"1e99\" is no coordinate"},
        {"v,1.5,2.5,3.5\n", "a.obj:1: "},
        {"\nv 1 2\n", "a.obj:2: a vertex needs x, y and z"},
        {"4 4\n0 0 0\n2 0 0\n0 3 0\n0 0 4\n1 3 2\n", "after 1 of its 4 faces"},
        {POINTS, "a.obj: has vertices but no faces"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Bytes bytes = bytes_of(CASES[i][0]);
        Mesh mesh;
        Error error;
        assert_false(obj_decode("a.obj", &bytes, &mesh, &error));
        assert_contains(error.message, CASES[i][1]);
        mesh_free(&mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_spelling_gives_the_same_mesh),
                                       cmocka_unit_test(other_text_is_no_model),
                                       cmocka_unit_test(a_concave_polygon_is_covered_once),
                                       cmocka_unit_test(colours_become_linear),
                                       cmocka_unit_test(errors_name_their_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
