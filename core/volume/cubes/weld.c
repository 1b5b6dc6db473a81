/* Joins patches. Each that has a vertex computed the same bits for it, and the first keeps it. */
#include "volume/cubes/patch.h"

#include "base/memory.h"
#include "math/hash.h"

#include <stdlib.h>
#include <string.h>

/* Where a patch's share of each list begins. */
typedef struct {
    size_t vertex, triangle, rim;
} PatchStart;

typedef struct {
    uint32_t bits[3];
    uint32_t after; /* the vertex's number and 1, or 0 for a free entry */
} Entry;

typedef struct {
    const ChunkPatch *patches;
    VertexTrim trim;
    PatchStart *starts;
    uint32_t *rim_numbers;
    Entry *entries;
    size_t entry_count;
} Welding;

static size_t place_entry(const Welding *welding, Vec3 at_m) {
    const uint32_t hash =
        hash2(float_bits(at_m.x), (int32_t)float_bits(at_m.y), (int32_t)float_bits(at_m.z));
    return hash * welding->entry_count >> 32;
}

/* The number of the vertex that lies there, which is `fresh` if it is the first. */
static uint32_t place_number(const Welding *welding, Vec3 at_m, uint32_t fresh) {
    const Entry wanted = {{float_bits(at_m.x), float_bits(at_m.y), float_bits(at_m.z)}, fresh + 1};
    size_t at = place_entry(welding, at_m);
    while (welding->entries[at].after &&
           memcmp(welding->entries[at].bits, wanted.bits, sizeof wanted.bits) != 0) {
        at = at + 1 < welding->entry_count ? at + 1 : 0;
    }
    if (!welding->entries[at].after) {
        welding->entries[at] = wanted;
    }
    return welding->entries[at].after - 1;
}

/* Returns the next patch's start. */
static PatchStart rim_number(const Welding *welding, const ChunkPatch *patch, PatchStart start) {
    const size_t vectors = (size_t)trim_vectors(welding->trim);
    for (int r = 0; r < patch->rim_count; r++) {
        __builtin_prefetch(welding->entries +
                           place_entry(welding, patch->vertices[vectors * patch->rim[r]]));
    }
    size_t repeats = 0;
    for (int r = 0; r < patch->rim_count; r++) {
        const uint32_t fresh = (uint32_t)(start.vertex + patch->rim[r] - repeats);
        const uint32_t number =
            place_number(welding, patch->vertices[vectors * patch->rim[r]], fresh);
        welding->rim_numbers[start.rim + (size_t)r] = number;
        repeats += number != fresh;
    }
    return (PatchStart){start.vertex + (size_t)patch->vertex_count - repeats,
                        start.triangle + (size_t)patch->triangle_count,
                        start.rim + (size_t)patch->rim_count};
}

static void patch_copy(const Welding *welding, int index, const Mesh *mesh) {
    const ChunkPatch *patch = &welding->patches[index];
    const PatchStart start = welding->starts[index];
    const size_t vectors = (size_t)trim_vectors(welding->trim);
    uint32_t numbers[PATCH_MOST_VERTICES];
    uint32_t fresh = (uint32_t)start.vertex;
    for (int v = 0, r = 0; v < patch->vertex_count; v++) {
        const bool is_rim = r < patch->rim_count && patch->rim[r] == v;
        numbers[v] = is_rim ? welding->rim_numbers[start.rim + (size_t)r++] : fresh;
        if (numbers[v] != fresh) {
            continue;
        }
        const Vec3 *vertex = patch->vertices + vectors * (size_t)v;
        mesh->positions[fresh] = vertex[0];
        if (mesh->normals) {
            mesh->normals[fresh] = vertex[1];
        }
        if (mesh->colors) {
            mesh->colors[fresh] = vertex[vectors - 1];
        }
        fresh++;
    }
    for (size_t t = 0; t < (size_t)patch->triangle_count; t++) {
        const uint16_t *corners = patch->corners + 3 * t;
        mesh->triangles[start.triangle + t] =
            (Triangle){{numbers[corners[0]], numbers[corners[1]], numbers[corners[2]]}};
    }
}

static bool mesh_allocate(Mesh *mesh, PatchStart end, VertexTrim trim, Error *error) {
    *mesh = (Mesh){.vertex_count = end.vertex,
                   .triangle_count = end.triangle,
                   .triangles = mesh_array_new(end.triangle, sizeof(Triangle), error),
                   .positions = mesh_array_new(end.vertex, sizeof(Vec3), error),
                   .normals = trim.normals ? mesh_array_new(end.vertex, sizeof(Vec3), error) : NULL,
                   .colors = trim.colors ? mesh_array_new(end.vertex, sizeof(Vec3), error) : NULL};
    return mesh->triangles && mesh->positions && (mesh->normals || !trim.normals) &&
           (mesh->colors || !trim.colors);
}

bool patches_weld(const ChunkPatch *patches, int count, VertexTrim trim, Mesh *mesh, Error *error) {
    size_t rims = 0;
    for (int i = 0; i < count; i++) {
        rims += (size_t)patches[i].rim_count;
    }
    Welding welding = {.patches = patches,
                       .trim = trim,
                       .starts = memory_new((size_t)count + 1, sizeof(PatchStart)),
                       .rim_numbers = mesh_array_new(rims, sizeof(uint32_t), error),
                       .entry_count = rims + rims / 2 + 1};
    welding.entries = mesh_array_new(welding.entry_count, sizeof(Entry), error);
    *mesh = (Mesh){0};
    bool fine = welding.rim_numbers && welding.entries;
    if (fine) {
        memset(welding.entries, 0, welding.entry_count * sizeof(Entry));
        for (int i = 0; i < count; i++) {
            welding.starts[i + 1] = rim_number(&welding, &patches[i], welding.starts[i]);
        }
    }
    free(welding.entries);
    fine = fine && mesh_allocate(mesh, welding.starts[count], trim, error);
    if (fine) {
#pragma omp parallel for schedule(dynamic, 16) if (count > 16)
        for (int i = 0; i < count; i++) {
            patch_copy(&welding, i, mesh);
        }
    }
    free(welding.rim_numbers);
    free(welding.starts);
    return fine;
}
