/* What the mesh formats make of a mesh that is no terrain, and of names that users chose. */
#include "io/mesh_format.h"

#include "base/array.h"
#include "io/raster_fixture.h"

#include <stdlib.h>

static Vec3 positions[] = {{0, 0, 7}, {1, 0, 8}, {0, 2, 9.1f}};
static Vec3 colors[] = {{0, 0.5f, 1}, {0, 0, 0}, {0, 0, 0}};
static Triangle triangle = {{0, 1, 2}};
static float values[] = {1, 2, 3};
static MeshAttribute attributes[] = {{"Wet-ground", values},
                                     {"wet_ground", values},
                                     {"x", values},
                                     {"color", values},
                                     {"a \"b\"\n", values}};

static const Mesh BARE = {
    .vertex_count = 3, .triangle_count = 1, .positions = positions, .triangles = &triangle};

static Mesh mesh_painted(void) {
    Mesh mesh = BARE;
    mesh.colors = colors;
    mesh.attributes = attributes;
    mesh.attribute_count = COUNT_OF(attributes);
    return mesh;
}

static Bytes saved(MeshFile file) {
    FileBatch *batch = file_batch_begin();
    char hash[HASH_TEXT_SIZE];
    Error error;
    file.format = mesh_format_find(NULL, file.path);
    file.name = "thing";
    file.summary = "a test";
    assert_ok(mesh_write(batch, &file, hash, &error) && file_batch_commit(batch, &error), error);
    file_batch_end(batch);
    return scratch_get(file.path);
}

static uint32_t word_at(Bytes bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, bytes.data + offset, sizeof word);
    return word;
}

/* Checks the lengths and alignment of the chunks on the way. */
static cJSON *glb_json(Bytes glb) {
    const uint32_t json_bytes = word_at(glb, 12);
    assert_int_equal(word_at(glb, 8), glb.size);
    assert_int_equal(json_bytes % 4, 0);
    assert_int_equal(glb.size % 4, 0);
    assert_int_equal(28 + json_bytes + word_at(glb, 20 + json_bytes), glb.size);
    cJSON *root = cJSON_ParseWithLength((const char *)glb.data + 20, json_bytes);
    assert_non_null(root);
    return root;
}

static cJSON *first_of(const cJSON *object, const char *key) {
    return cJSON_GetArrayItem(json_member(object, key), 0);
}

static const cJSON *glb_attributes(const cJSON *root) {
    return json_member(first_of(first_of(root, "meshes"), "primitives"), "attributes");
}

static void glb_bounds_are_exact_and_have_north_at_minus_z(void **state) {
    (void)state;
    const Bytes glb = saved((MeshFile){.path = "a.GLB", .mesh = &BARE});
    cJSON *root = glb_json(glb);
    const float bounds[2][3] = {{0, 7, -2}, {1, 9.1f, 0}};
    for (int i = 0; i < 6; i++) {
        const cJSON *list = json_member(first_of(root, "accessors"), i < 3 ? "min" : "max");
        assert_true(cJSON_GetArrayItem(list, i % 3)->valuedouble == (double)bounds[i / 3][i % 3]);
    }
    assert_int_equal(cJSON_GetArraySize(glb_attributes(root)), 1);
    cJSON_Delete(root);
    free(glb.data);
}

static void a_glb_has_a_texture_or_color_0_and_never_both(void **state) {
    (void)state;
    const Mesh mesh = mesh_painted();
    for (size_t size = 0; size < 4; size++) {
        const Bytes texture = {.data = (unsigned char *)"PNG", .size = size};
        const Bytes glb = saved((MeshFile){.path = "a.glb", .mesh = &mesh, .texture = texture});
        cJSON *root = glb_json(glb);
        assert_int_equal(json_member(root, "images") != NULL, size > 0);
        assert_int_equal(json_member(glb_attributes(root), "COLOR_0") != NULL, size == 0);
        assert_int_equal(json_member(glb_attributes(root), "_COLOR") != NULL, size > 0);
        assert_non_null(json_member(glb_attributes(root), "_COLOR_2"));
        cJSON_Delete(root);
        free(glb.data);
    }
}

static void a_glb_keeps_utf8_and_nothing_else(void **state) {
    (void)state;
    cJSON *facts = cJSON_CreateObject();
    cJSON_AddStringToObject(facts, "file", "h\xf6he \"山\" é🗻 \xed\xa0\x80 \xe5");
    const Bytes glb = saved((MeshFile){.path = "a.glb", .mesh = &BARE, .facts = facts});
    cJSON *root = glb_json(glb);
    assert_string_equal(json_text(json_member(json_member(root, "asset"), "extras"), "file"),
                        "h?he \"山\" é🗻 ??? ?");
    cJSON_Delete(root);
    cJSON_Delete(facts);
    free(glb.data);
}

static void ply_names_are_plain_and_distinct_and_its_colours_srgb(void **state) {
    (void)state;
    static const char ending[] = "property uchar blue\nproperty float wet_ground\n"
                                 "property float wet_ground_2\nproperty float x_2\n"
                                 "property float color_2\nproperty float a__b__\nelement face 1\n"
                                 "property list uchar uint vertex_indices\nend_header\n";
    const Mesh mesh = mesh_painted();
    const Bytes ply = saved((MeshFile){.path = "a.ply", .mesh = &mesh});
    assert_contains((const char *)ply.data, ending);
    const char *body = strstr((const char *)ply.data, ending) + strlen(ending);
    assert_memory_equal(body + sizeof(Vec3), ((uint8_t[]){0, 188, 255}), 3);
    assert_int_equal((const char *)ply.data + ply.size - body, 3 * (12 + 3 + 5 * 4) + 13);
    free(ply.data);
}

static void an_obj_names_its_neighbours_in_one_word(void **state) {
    (void)state;
    const Bytes obj = saved((MeshFile){.path = "my dir/-Höhe #2.obj",
                                       .mesh = &BARE,
                                       .texture = {.data = (unsigned char *)"PNG", .size = 3}});
    const Bytes mtl = scratch_get("my dir/_Höhe__2.mtl");
    assert_contains((const char *)obj.data, "\nmtllib _Höhe__2.mtl\n");
    assert_contains((const char *)obj.data, "\nv 0 9.10000038 -2\n");
    assert_contains((const char *)obj.data, "\nf 1 2 3\n");
    assert_contains((const char *)mtl.data, "\nmap_Kd _Höhe__2.obj.png\n");
    assert_true(file_exists("my dir/_Höhe__2.obj.png"));
    free(mtl.data);
    free(obj.data);
}

static void an_stl_counts_in_32_bits(void **state) {
    (void)state;
    const MeshFormat *stl = mesh_format_find("STL", NULL);
    Error error;
    assert_ok(stl->check((MeshSize){.triangles = UINT32_MAX}, &error), error);
    assert_false(stl->check((MeshSize){.triangles = (size_t)UINT32_MAX + 1}, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(glb_bounds_are_exact_and_have_north_at_minus_z),
        scratch_test(a_glb_has_a_texture_or_color_0_and_never_both),
        scratch_test(a_glb_keeps_utf8_and_nothing_else),
        scratch_test(ply_names_are_plain_and_distinct_and_its_colours_srgb),
        scratch_test(an_obj_names_its_neighbours_in_one_word),
        cmocka_unit_test(an_stl_counts_in_32_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
