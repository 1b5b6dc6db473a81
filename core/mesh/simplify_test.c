/* Coarser levels keep a model's form and paint, and own up to what they lose. */
#include "mesh/maquette.h"

#include "base/memory.h"
#include "base/test.h"
#include "math/hash.h"
#include "mesh/shells.h"

#include <omp.h>

typedef Vec3 Surface(float u, float v);

static Vec3 sheet(float u, float v) {
    return vec3(u, v, 0);
}

static Vec3 sheet_with_mast(float u, float v) {
    return vec3(u, v, u == 0.5F && v == 0.25F ? 2 : 0.05F * math_sin(9 * u) * math_sin(7 * v));
}

static Vec3 ring(float u, float v) {
    const float round = u < 1 ? 6.2831853F * u : 0;
    const float through = v < 1 ? 6.2831853F * v : 0;
    const float radius = 30 + 10 * math_cos(through);
    return vec3(500 + radius * math_cos(round), radius * math_sin(round), 10 * math_sin(through));
}

static Vec3 dot(float u, float v) {
    return vec3_all(0 * u * v);
}

/* No two triangles share a vertex. The half with the greater v has the second coating, and the half
 * with the greater u lies on another part of the texture, 10 further on. */
static Maquette maquette_of(Surface *surface, int cells) {
    static const int STEPS[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const size_t count = 6 * (size_t)(cells * cells);
    Maquette maquette = {.levels = {{.mesh = {.vertex_count = count,
                                              .triangle_count = count / 3,
                                              .triangles = memory_new(count / 3, sizeof(Triangle)),
                                              .positions = memory_new(count, sizeof(Vec3)),
                                              .normals = memory_new(count, sizeof(Vec3)),
                                              .uvs = memory_new(count, sizeof(Uv))},
                                     .coatings = memory_new(count / 3, sizeof(uint16_t))}},
                         .level_count = 1,
                         .coatings = memory_new(2, sizeof(Coating)),
                         .coating_count = 2};
    maquette.coatings[0] = (Coating){.texels = memory_new(1, 4), .width = 1, .height = 1};
    maquette.coatings[1] = maquette.coatings[0];
    Mesh *mesh = &maquette.levels[0].mesh;
    for (int i = 0; i < (int)count; i++) {
        const int column = i / 6 % cells;
        const int row = i / 6 / cells;
        const float u = (float)(column + STEPS[i % 6][0]) / (float)cells;
        const float v = (float)(row + STEPS[i % 6][1]) / (float)cells;
        mesh->positions[i] = surface(u, v);
        mesh->normals[i] = vec3(0, 0, 1);
        mesh->uvs[i] = (Uv){2 * column < cells ? u : u + 10, v};
        mesh->triangles[i / 3].corners[i % 3] = (uint32_t)i;
        maquette.levels[0].coatings[i / 3] = 2 * row >= cells;
    }
    return maquette;
}

static Maquette simplified(Maquette maquette) {
    maquette_simplify(&maquette);
    return maquette;
}

/* At seeded points of one, by trying every triangle of the other. */
static float farthest_from(const Mesh *from, const Mesh *to) {
    float most = 0;
    for (int i = 0; i < 300; i++) {
        const Face face = triangle_face(from, hash1(1, i) % from->triangle_count);
        const Vec3 at = vec3_mix(face.a, vec3_mix(face.b, face.c, hash_unit(hash1(2, i))),
                                 i % 2 ? hash_unit(hash1(3, i)) : 0);
        float least = TREE_FAR;
        for (size_t k = 0; k < to->triangle_count; k++) {
            const Face other = triangle_face(to, k);
            least = minf(least, face_gap2(&other, at));
        }
        most = maxf(most, least);
    }
    return sqrtf(most);
}

static void levels_shrink_by_quarters_and_state_their_error(void **state) {
    (void)state;
    Maquette maquette = simplified(maquette_of(ring, 48));
    const Mesh *finest = &maquette.levels[0].mesh;
    assert_int_equal(maquette.level_count, 5);
    for (int i = 1; i < maquette.level_count; i++) {
        const MaquetteLevel *level = &maquette.levels[i];
        const double quarter = (double)level[-1].mesh.triangle_count / 4;
        const float seen =
            maxf(farthest_from(finest, &level->mesh), farthest_from(&level->mesh, finest));
        assert_between(level->mesh.triangle_count, quarter - 4, quarter);
        assert_between(level->error, seen, 3 * seen);
    }
    assert_between(maquette.levels[1].error, 0, 0.5);
    assert_between(maquette.levels[2].error, 0, 3);
    maquette_free(&maquette);
}

static void a_sheet_keeps_its_outline_its_seams_and_its_paint(void **state) {
    (void)state;
    Maquette maquette = simplified(maquette_of(sheet, 32));
    assert_int_equal(maquette.level_count, 5);
    const MaquetteLevel *level = &maquette.levels[4];
    double areas[2] = {0, 0};
    for (size_t i = 0; i < level->mesh.triangle_count; i++) {
        const Face face = triangle_face(&level->mesh, i);
        const uint32_t *corners = level->mesh.triangles[i].corners;
        const float shift = level->mesh.uvs[corners[0]].u > 5 ? 10 : 0;
        areas[level->coatings[i]] += fabs(face_normal(&face).z) / 2;
        for (int k = 0; k < 3; k++) {
            const Vec3 at = level->mesh.positions[corners[k]];
            assert_between(level->mesh.uvs[corners[k]].u - shift, at.x, at.x);
            assert_between(level->mesh.uvs[corners[k]].v, at.y, at.y);
        }
    }
    assert_between(areas[0], 0.5, 0.5);
    assert_between(areas[1], 0.5, 0.5);
    assert_between(level->error, 0, 1e-5);
    maquette_free(&maquette);
}

static void a_spot_of_colour_on_a_sheet_outlasts_the_rest(void **state) {
    (void)state;
    Maquette maquette = maquette_of(sheet, 32);
    Mesh *mesh = &maquette.levels[0].mesh;
    mesh->colors = memory_new(mesh->vertex_count, sizeof(Vec3));
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        mesh->colors[i].x = mesh->positions[i].x == 0.25F && mesh->positions[i].y == 0.25F ? 1 : 0;
    }
    maquette = simplified(maquette);
    float reddest = 0;
    for (size_t i = 0; i < maquette.levels[3].mesh.vertex_count; i++) {
        reddest = maxf(reddest, maquette.levels[3].mesh.colors[i].x);
    }
    assert_between(reddest, 1, 1);
    assert_between(maquette.levels[4].error, 0.005, 1);
    maquette_free(&maquette);
}

static void a_mast_keeps_its_tip(void **state) {
    (void)state;
    Maquette maquette = simplified(maquette_of(sheet_with_mast, 32));
    assert_between(mesh_bounds(&maquette.levels[3].mesh).high.z, 2, 2);
    maquette_free(&maquette);
}

static void loose_triangles_come_down_too_and_empty_ones_do_no_harm(void **state) {
    (void)state;
    Maquette loose = maquette_of(sheet, 20);
    for (int i = 0; i < (int)loose.levels[0].mesh.vertex_count; i++) {
        loose.levels[0].mesh.positions[i].z = hash_unit(hash1(4, i / 3));
    }
    loose = simplified(loose);
    assert_between(loose.levels[loose.level_count - 1].mesh.triangle_count, 1, 24);
    maquette_free(&loose);
    Maquette empty = simplified(maquette_of(dot, 8));
    assert_int_equal(empty.level_count, 1);
    maquette_free(&empty);
}

static void threads_change_nothing(void **state) {
    (void)state;
    const int threads = omp_get_max_threads();
    Maquette both[2];
    for (int i = 0; i < 2; i++) {
        omp_set_num_threads(1 + 2 * i);
        both[i] = simplified(maquette_of(ring, 72));
    }
    omp_set_num_threads(threads);
    for (int i = 0; i < both[0].level_count; i++) {
        assert_true(mesh_digest(&both[0].levels[i].mesh) == mesh_digest(&both[1].levels[i].mesh));
        assert_true(both[0].levels[i].error == both[1].levels[i].error);
    }
    maquette_free(&both[0]);
    maquette_free(&both[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_shrink_by_quarters_and_state_their_error),
        cmocka_unit_test(a_sheet_keeps_its_outline_its_seams_and_its_paint),
        cmocka_unit_test(a_spot_of_colour_on_a_sheet_outlasts_the_rest),
        cmocka_unit_test(a_mast_keeps_its_tip),
        cmocka_unit_test(loose_triangles_come_down_too_and_empty_ones_do_no_harm),
        cmocka_unit_test(threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
