/* An OBJ's corners each name a place, a uv and a normal. Those that agree become one vertex. */
#include "io/maquette_read.h"

#include "base/memory.h"
#include "base/path.h"
#include "io/obj_read.h"
#include "io/wardrobe.h"
#include "math/precise.h"
#include "mesh/corners.h"
#include "mesh/crease.h"

#include <sys/stat.h>

/* The cosines of the sharpest bends that are smoothed: 40°, and within a stated group 80°. */
static const float UNSTATED_CREASE = 0.766F, GROUP_CREASE = 0.174F;

/* Past this, a float has no fraction left to pick a texel by. */
static const double FARTHEST_UV = 1 << 20;

static void trims_check(ObjAttire *attire, const char *path) {
    ObjFace *faces = attire->faces.items;
    size_t lost = 0;
    for (size_t i = 0; i < 3 * attire->faces.count; i++) {
        ObjTrim *trim = &faces[i / 3].trims[i % 3];
        lost += trim->uv > attire->uvs.count || trim->normal > attire->normals.count;
        trim->uv = trim->uv > attire->uvs.count ? 0 : trim->uv;
        trim->normal = trim->normal > attire->normals.count ? 0 : trim->normal;
    }
    if (lost) {
        notice("%s: %zu corners name a vt or a vn that it does not have, and go without", path,
               lost);
    }
}

/* Of each corner. */
static Vec3 *normals_settle(const Mesh *mesh, const ObjAttire *attire) {
    const ObjFace *faces = attire->faces.items;
    const Vec3 *stated = attire->normals.items;
    Vec3 *normals = memory_new(3 * mesh->triangle_count, sizeof *normals);
    Crease *creases = memory_new(mesh->triangle_count, sizeof *creases);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t smoothing = faces[i].smoothing;
        creases[i] = (Crease){smoothing, smoothing == OBJ_SMOOTHING_UNSTATED ? UNSTATED_CREASE
                                         : smoothing == OBJ_SMOOTHING_OFF    ? CREASE_EVERYWHERE
                                                                             : GROUP_CREASE};
        for (size_t k = 0; k < 3; k++) {
            const uint32_t number = faces[i].trims[k].normal;
            if (number) {
                normals[3 * i + k] = vec3d_narrowed(vec3d_unit(vec3_widened(stated[number - 1])));
            }
        }
    }
    crease_fill_normals(mesh, creases, normals);
    free(creases);
    return normals;
}

static float uv_laid(float value, float scale, float offset) {
    return (float)clampd((double)value * (double)scale + (double)offset, -FARTHEST_UV, FARTHEST_UV);
}

/* Of each corner. Where there is no texture they are zero, so that they part no vertices. */
static Uv *uvs_settle(const Maquette *maquette, const ObjAttire *attire, const MtlMap *maps) {
    const ObjFace *faces = attire->faces.items;
    const Uv *stated = attire->uvs.items;
    Uv *uvs = memory_new(3 * attire->faces.count, sizeof *uvs);
    for (size_t i = 0; i < 3 * attire->faces.count; i++) {
        const Coating *coating = &maquette->coatings[faces[i / 3].material];
        const MtlMap *map = &maps[faces[i / 3].material];
        const uint32_t number = faces[i / 3].trims[i % 3].uv;
        if (number && coating->width * coating->height > 1) {
            const Uv uv = stated[number - 1];
            uvs[i] = (Uv){uv_laid(uv.u, map->scale.u, map->offset.u),
                          1 - uv_laid(uv.v, map->scale.v, map->offset.v)};
        }
    }
    return uvs;
}

/* Replaces a mesh of places by one whose vertices have the corners' normals and uvs too. */
static void corners_join(Mesh *mesh, const Vec3 *normals, const Uv *uvs) {
    const size_t count = 3 * mesh->triangle_count;
    uint32_t *same_normal = vectors_match(normals, count);
    MeshKey *keys = memory_new(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (MeshKey){{side_from(mesh, i), float_bits(uvs[i].u), float_bits(uvs[i].v)}};
    }
    uint32_t *same_uv = keys_match(keys, count);
    keys = memory_new(count, sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        keys[i] = (MeshKey){{same_uv[i], same_normal[i], 0}};
    }
    free(same_uv);
    free(same_normal);
    Mesh joined;
    uint32_t *sources = mesh_of_corners(keys, mesh->triangle_count, mesh->colors, &joined);
    for (size_t i = 0; i < joined.vertex_count; i++) {
        const uint32_t place = side_from(mesh, sources[i]);
        joined.positions[i] = mesh->positions[place];
        joined.normals[i] = normals[sources[i]];
        joined.uvs[i] = uvs[sources[i]];
        if (mesh->colors) {
            joined.colors[i] = mesh->colors[place];
        }
    }
    free(sources);
    mesh_free(mesh);
    *mesh = joined;
}

static bool level_dress(const char *path, ObjAttire *attire, Maquette *maquette, Error *error) {
    MaquetteLevel *level = &maquette->levels[0];
    MtlMap *maps = memory_new(attire->materials.count + 1, sizeof *maps);
    const bool is_read = wardrobe_read(path, attire, maquette, maps, error);
    if (is_read) {
        trims_check(attire, path);
        level->coatings = memory_new(attire->faces.count, sizeof *level->coatings);
        for (size_t i = 0; i < attire->faces.count; i++) {
            level->coatings[i] = (uint16_t)((ObjFace *)attire->faces.items)[i].material;
        }
        Vec3 *normals = normals_settle(&level->mesh, attire);
        Uv *uvs = uvs_settle(maquette, attire, maps);
        corners_join(&level->mesh, normals, uvs);
        free(normals);
        free(uvs);
    }
    free(maps);
    return is_read;
}

bool maquette_read(const char *path, Maquette *maquette, Error *error) {
    *maquette = (Maquette){.level_count = 1};
    LIST_ADD(&maquette->paths, char *) = text_new("%s", path);
    struct stat status;
    if (path_is_standard(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        return FAIL_INPUT(error, "%s: is no regular file; a model is an OBJ file", path);
    }
    Bytes bytes;
    ObjAttire attire = {0};
    const bool is_decoded =
        file_map(path, OBJ_MOST_BYTES, &bytes, error) &&
        obj_decode_attired(path, &bytes, &maquette->levels[0].mesh, &attire, error);
    bytes_free(&bytes);
    const bool is_read = is_decoded && level_dress(path, &attire, maquette, error);
    obj_attire_free(&attire);
    return is_read;
}
