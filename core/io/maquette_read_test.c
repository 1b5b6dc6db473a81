/* Models, with their materials and textures, as people save them. */
#include "io/maquette_read.h"

#include "base/array.h"
#include "base/memory.h"
#include "io/raster_fixture.h"
#include "mesh/shells.h"

#include <sys/stat.h>

#define POINTS "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 0.25\n"
#define FACE "f 1/1 2/2 3/3\n"

static void put(const char *path, const char *text) {
    scratch_put(path, text, strlen(text));
}

/* Two grey texels side by side. */
static void picture_put(const char *path, uint8_t left, uint8_t right) {
    const uint8_t tga[20] = {[2] = 3, [12] = 2, [14] = 1, [16] = 8, [18] = left, [19] = right};
    scratch_put(path, tga, sizeof tga);
}

/* It is freed by the next call. */
static const Maquette *model_of(const char *obj) {
    static Maquette maquette;
    maquette_free(&maquette);
    put("a.obj", obj);
    Error error;
    assert_ok(maquette_read("a.obj", &maquette, &error), error);
    return &maquette;
}

static const Coating *coating_of(const Maquette *maquette, size_t triangle) {
    return &maquette->coatings[maquette->levels[0].coatings[triangle]];
}

static const Maquette *model_in(const char *statements) {
    char *library = text_new("newmtl a\n%s\n", statements);
    put("b.mtl", library);
    free(library);
    return model_of("mtllib b.mtl\nusemtl a\n" POINTS FACE);
}

static void assert_refused(const char *path, const char *reason) {
    Maquette maquette;
    Error error;
    assert_false(maquette_read(path, &maquette, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, reason);
    maquette_free(&maquette);
}

static void corners_keep_their_uvs_and_normals_through_a_concave_polygon(void **state) {
    (void)state;
    picture_put("t.tga", 1, 2);
    put("b.mtl", "newmtl a\nmap_Kd t.tga");
    const Mesh *mesh = &model_of("mtllib b.mtl\nusemtl a\nv 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\n"
                                 "vt 2 3\nvt 4 0 0\nvt 2 1\nvt 0\nvn 0 0 5\nvn 0 3 4\n"
                                 "f 1/4/1 -3/-2/-1 3/2/1 4/1/-2\nvt 9 9\nvn 1 0 0\n")
                            ->levels[0]
                            .mesh;
    assert_int_equal(mesh->vertex_count, 4);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const Vec3 at = mesh->positions[i];
        const Face face = triangle_face(mesh, i % 2);
        assert_true(mesh->uvs[i].u == at.x && mesh->uvs[i].v == 1 - at.y);
        assert_true(mesh->normals[i].z == (at.y == 1 ? 0.8F : 1));
        assert_between(face_normal(&face).z, 4, 4);
    }
    assert_string_equal(scratch_take_notices(), "");
}

static void missing_normals_follow_the_groups_or_else_the_angle(void **state) {
    (void)state;
    /* Two slopes that meet at a ridge, where smoothing leaves four vertices and a crease six. */
    static const struct {
        const char *first, *second;
        double drop;
        size_t vertices;
    } CASES[] = {{"", "", 0.2, 4},      {"", "", 0.6, 6},      {"s 1", "", 0.6, 4},
                 {"s on", "", 0.6, 4},  {"s 1", "", 3, 6},     {"s 1", "s 2", 0.2, 6},
                 {"s off", "", 0.2, 6}, {"s 0", "s 0", 0.2, 6}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char *obj =
            text_new("v 0 0 0\nv 0 1 0\nv -1 0 -%g\nv 1 0 -%g\nvn -nan -1.#IND 0\nvn 0 0 0\n"
                     "%s\nf 1//1 2//2 3\n%s\nf 2 1 4\n",
                     CASES[i].drop, CASES[i].drop, CASES[i].first, CASES[i].second);
        const Mesh *mesh = &model_of(obj)->levels[0].mesh;
        assert_int_equal(mesh->vertex_count, CASES[i].vertices);
        assert_between(vec3_length(mesh->normals[0]), 0.9999, 1.0001);
        assert_between(mesh->normals[0].z, CASES[i].vertices == 4 ? 0.9999 : 0.3,
                       CASES[i].vertices == 4 ? 1 : 0.99);
        free(obj);
    }
}

static void a_material_gives_colour_glow_gloss_and_opacity(void **state) {
    (void)state;
    const Coating *coating = coating_of(model_in("Kd 0.1 0.2 0.3\r\n\tKE 4\rNs 250\nillum 2"), 0);
    assert_true(coating->color.z == 0.3F && coating->glow.y == 4 && !coating->texels);
    assert_between(coating->gloss, 0.5, 0.5);
    assert_between(coating_of(model_in("Ns 250\nKs 0 0 0"), 0)->gloss, 0, 0);
    assert_between(coating_of(model_in("Ns 250\nPr 0.75"), 0)->gloss, 0.25, 0.25);
    assert_between(coating_of(model_in("Pr 0.5\nPm 1"), 0)->gloss, 0.75, 0.75);
    assert_between(coating_of(model_in("Kd 255 51 0"), 0)->color.y, 0.1999, 0.2001);
    assert_between(coating_of(model_in("Kd 0,5 0,25 1"), 0)->color.y, 0.25, 0.25);
    assert_between(coating_of(model_in("Ke 1 1 1\nmap_Ke e.png"), 0)->glow.x, 0, 0);
    assert_int_equal(coating_of(model_in("d 0.2\nTr 0.2"), 0)->texels[3], 51);
    assert_int_equal(coating_of(model_in("Tr 0.2"), 0)->texels[3], 204);
    assert_null(coating_of(model_in("Tr 1"), 0)->texels);
    assert_string_equal(scratch_take_notices(), "");
}

static void a_texture_takes_its_options_and_its_mask(void **state) {
    (void)state;
    picture_put("2 b.tga", 10, 20);
    picture_put("m.tga", 0, 200);
    const Maquette *model = model_in("Kd 0 0 0\nd 0.5\nmap_d -imfchan l m.tga\n"
                                     "map_Kd -clamp off -mm 0 1 -o 0.5 -s 3 2 1 2 b.tga");
    assert_memory_equal(coating_of(model, 0)->texels, "\x0a\x0a\x0a\0\x14\x14\x14\x64", 8);
    assert_true(coating_of(model, 0)->color.x == 1);
    assert_true(model->levels[0].mesh.uvs[1].u == 3.5F && model->levels[0].mesh.uvs[2].v == 0.5F);
    assert_int_equal(model->paths.count, 4);
    assert_string_equal(((char **)model->paths.items)[3], "m.tga");
}

static void files_are_found_however_they_are_named(void **state) {
    (void)state;
    static const char *const NAMES[] = {"maps/hull #2.tga",
                                        ".\\Maps\\HULL #2.TGA",
                                        "C:\\Users\\Zoë\\ship\\maps\\hull #2.tga",
                                        "/home/nobody/ship/maps//hull #2.tga  ",
                                        "\\\\server\\old\\plain.tga",
                                        "\"plain.tga\"",
                                        "plain.tga # worn",
                                        "\\\n plain.tga",
                                        "caf\xe9.tga"};
    assert_int_equal(mkdir("maps", 0700), 0);
    picture_put("maps/hull #2.tga", 1, 2);
    picture_put("plain.tga", 1, 2);
    picture_put("café.tga", 1, 2);
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        char *statement = text_new("map_Kd %s", NAMES[i]);
        assert_int_equal(coating_of(model_in(statement), 0)->width, 2);
        free(statement);
    }
    put("maps/one two.mtl", "newmtl Material #25\nKd 1 0 0\nmap_Kd hull #2.tga\n"
                            "newmtl Material #26\nKd 0 1 0\nmap_Kd maps/hull #2.tga\n");
    put("three.mtl", "\xef\xbb\xbfnewmtl Blue # the sea\r\nKd 0 0 1\r\n");
    const Maquette *model =
        model_of(POINTS FACE "usemtl Material #25\n" FACE "usemtl Material #26\n" FACE
                             "usemtl blue\n" FACE "mtllib maps\\one two.mtl THREE.MTL # both\n");
    assert_true(coating_of(model, 0)->color.x == coating_of(model, 0)->color.z);
    assert_true(coating_of(model, 1)->color.x == 1 && coating_of(model, 2)->color.y == 1);
    assert_true(coating_of(model, 3)->color.z == 1);
    assert_non_null(coating_of(model, 1)->texels);
    assert_ptr_equal(coating_of(model, 1)->texels, coating_of(model, 2)->texels);
    assert_string_equal(scratch_take_notices(), "");
}

static void what_is_missing_gets_a_notice(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    assert_null(coating_of(model_in("map_Kd pipe.png"), 0)->texels);
    assert_contains(scratch_take_notices(), "b.mtl: cannot find pipe.png, so \"a\" goes without");
    assert_between(coating_of(model_in("Kd 0 0 0\nmap_Kd lost.png"), 0)->color.x, 0.5, 1);
    assert_contains(scratch_take_notices(), "lost.png");
    model_of("mtllib lost.mtl\nusemtl a\n" POINTS FACE);
    assert_string_equal(scratch_take_notices(),
                        "a.obj: cannot find lost.mtl, so its materials are plain grey\n");
    put("a.mtl", "newmtl Material #1\n");
    model_of("mtllib lost.mtl\nusemtl Material #2\n" POINTS "f 1/9 2/-9 3//1\n");
    const char *notices = scratch_take_notices();
    assert_contains(notices, "so it takes a.mtl");
    assert_contains(notices, "has the material \"Material #2\"");
    assert_contains(notices, "3 corners name a vt or a vn");
    assert_refused("pipe.png", "is no regular file");
}

static void what_is_damaged_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"vt 0 x\n", "", "a.obj:1: \"x\" is no coordinate"},
        {"\nvn 0 1\n", "", "a.obj:2: a normal needs x, y and z, and this has 2 numbers"},
        {"", "newmtl a\n\nKd 1 1\n", "b.mtl:3: Kd needs red, green and blue"},
        {"", "newmtl a\nNs nan\n", "b.mtl:2: Ns needs a number"},
        {"", "newmtl a\nmap_Kd t.png\n", "t.png: is cut off or damaged"}};
    put("t.png", "\x89PNG\r\n\x1a\n");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char *obj = text_new("%smtllib b.mtl\nusemtl a\n" POINTS FACE, CASES[i][0]);
        put("a.obj", obj);
        put("b.mtl", CASES[i][1]);
        assert_refused("a.obj", CASES[i][2]);
        free(obj);
    }
    assert_refused("lost.obj", "lost.obj: cannot read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(corners_keep_their_uvs_and_normals_through_a_concave_polygon),
        scratch_test(missing_normals_follow_the_groups_or_else_the_angle),
        scratch_test(a_material_gives_colour_glow_gloss_and_opacity),
        scratch_test(a_texture_takes_its_options_and_its_mask),
        scratch_test(files_are_found_however_they_are_named),
        scratch_test(what_is_missing_gets_a_notice),
        scratch_test(what_is_damaged_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
