/* OBJ models and plate tables, with their MTL files and textures. */
#include "base/fuzz.h"
#include "io/decal.h"
#include "io/maquette_read.h"

#include <math.h>

static bool is_finite(Vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static void level_require_sound(const Maquette *maquette, const MaquetteLevel *level) {
    const Mesh *mesh = &level->mesh;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        FUZZ_REQUIRE(level->coatings[i] < maquette->coating_count);
        for (int k = 0; k < 3; k++) {
            FUZZ_REQUIRE(mesh->triangles[i].corners[k] < mesh->vertex_count);
        }
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        FUZZ_REQUIRE(is_finite(mesh->positions[i]) && is_finite(mesh->normals[i]));
        FUZZ_REQUIRE(isfinite(mesh->uvs[i].u) && isfinite(mesh->uvs[i].v));
        FUZZ_REQUIRE(!mesh->colors || is_finite(mesh->colors[i]));
    }
}

static bool model_read(const char *path, Error *error) {
    Maquette maquette;
    const bool read = maquette_read(path, &maquette, error);
    if (read) {
        maquette_simplify(&maquette);
    }
    for (int i = 0; read && i < maquette.level_count; i++) {
        level_require_sound(&maquette, &maquette.levels[i]);
    }
    for (int i = 0; read && i < maquette.coating_count; i++) {
        const Coating *coating = &maquette.coatings[i];
        FUZZ_REQUIRE(is_finite(coating->color) && is_finite(coating->glow));
        FUZZ_REQUIRE(coating->gloss >= 0 && coating->gloss <= 1);
    }
    maquette_free(&maquette);
    return read;
}

static bool texture_read(const char *path, Error *error) {
    Decal decal;
    const bool read = decal_read(path, &decal, error);
    free(decal.texels);
    return read;
}

const Harness OBJ_HARNESS = {"obj", "in.obj", NULL, model_read};
const Harness TEXTURE_HARNESS = {"texture", "in.tga", NULL, texture_read};
