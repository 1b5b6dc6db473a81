/* Each face is cut along the lines where others pass through it, and a part of it is bare if there
 * is matter on just one side of it. The parts need not fit edge to edge, since they only give the
 * distance; the side comes from the uncut faces. */
#include "mesh/union.h"

#include "base/memory.h"
#include "mesh/cavities.h"

#include <string.h>

enum { BLOCK_FACES = 1024 };

/* What is bare of a run of faces. */
typedef struct {
    List faces;
    double volume;
    bool is_changed;
} BareBlock;

/* The polygon is convex. Faces that coincide share the volume, by the step in winding number. */
static bool part_keep(const Overlap *overlap, Vec3d normal, const Vec3d *corners, int count,
                      BareBlock *block) {
    Vec3d middle = {0};
    for (int k = 0; k < count; k++) {
        middle = vec3d_step(middle, corners[k], 1.0 / count);
    }
    const double reach = PROBE_SLACKS * overlap->slack;
    const int before =
        tree_winding(&overlap->tree, vec3d_narrowed(vec3d_step(middle, normal, reach)));
    const int behind =
        tree_winding(&overlap->tree, vec3d_narrowed(vec3d_step(middle, normal, -reach)));
    const bool is_bare = (before > 0) != (behind > 0);
    for (int k = 2; k < count && is_bare; k++) {
        const Face face = {vec3d_narrowed(corners[0]), vec3d_narrowed(corners[k - 1]),
                           vec3d_narrowed(corners[k])};
        LIST_ADD(&block->faces, Face) = face;
        block->volume += face_volume(&face) / abs(behind - before);
    }
    return is_bare;
}

/* Halves the polygon along its middle cut, and goes on with the cuts in each half. */
static void part_split(const Overlap *overlap, Vec3d normal, const Vec3d *corners, int count,
                       const Cut *cuts, size_t cut_count, BareBlock *block) {
    if (cut_count == 0) {
        block->is_changed |= !part_keep(overlap, normal, corners, count, block);
        return;
    }
    CutPlane plane = plane_along(normal, cuts[cut_count / 2].from, cuts[cut_count / 2].to);
    Vec3d *half = memory_new(2 * (size_t)count, sizeof *half);
    Cut *rest = memory_new(cut_count, sizeof *rest);
    for (int side = 0; side < 2; side++, plane.normal = vec3d_scale(plane.normal, -1)) {
        const int half_count = polygon_clip(corners, count, &plane, half);
        size_t rest_count = 0;
        for (size_t i = 0; i < cut_count; i++) {
            rest[rest_count] = cuts[i];
            rest_count += i != cut_count / 2 && cut_clip(&rest[rest_count], &plane, overlap->slack);
        }
        if (half_count >= 3) {
            part_split(overlap, normal, half, half_count, rest, rest_count, block);
        }
    }
    free(rest);
    free(half);
}

static void block_bare(const Overlap *overlap, int first, BareBlock *block) {
    List cuts = {0};
    for (int i = first; i < mini(first + BLOCK_FACES, overlap->tree.count); i++) {
        const Face *face = &overlap->tree.faces[i];
        const Vec3d at[3] = {vec3_widened(face->a), vec3_widened(face->b), vec3_widened(face->c)};
        const Vec3d normal = vec3d_unit(face_normal(face));
        if (overlap->is_cut[i]) {
            cuts_find(overlap, i, &cuts);
        }
        part_split(overlap, normal, at, 3, cuts.items, overlap->is_cut[i] ? cuts.count : 0, block);
    }
    free(cuts.items);
}

static void buried_faces_drop(const Overlap *overlap, Union *solid) {
    const int count = (overlap->tree.count + BLOCK_FACES - 1) / BLOCK_FACES;
    BareBlock *blocks = memory_new((size_t)count, sizeof *blocks);
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (int i = 0; i < count; i++) {
        block_bare(overlap, i * BLOCK_FACES, &blocks[i]);
    }
    BareBlock all = {0};
    for (const BareBlock *block = blocks; block < blocks + count; block++) {
        for (size_t i = 0; i < block->faces.count; i++) {
            LIST_ADD(&all.faces, Face) = ((const Face *)block->faces.items)[i];
        }
        all.volume += block->volume;
        all.is_changed |= block->is_changed;
        free(block->faces.items);
    }
    solid->everted_volume = maxd(all.volume - solid->volume, 0);
    solid->volume = all.volume;
    if (all.is_changed && all.faces.count) {
        solid->bare_count = (int)all.faces.count;
        solid->bare = memory_new(tree_words(solid->bare_count), sizeof(float));
        tree_build(all.faces.items, solid->bare_count, solid->bare, NULL);
    }
    free(all.faces.items);
    free(blocks);
}

Union union_make(const Shells *shells, float slack) {
    const int count = shells->face_count;
    Union solid = {.closed = memory_new(tree_words(count), sizeof(float)), .closed_count = count};
    const Overlap overlap = {.tree = tree_in(solid.closed, count, tree_depth(count)),
                             .owners = memory_new((size_t)count, sizeof(int)),
                             .is_cut = memory_new((size_t)count, sizeof(bool)),
                             .slack = (double)slack};
    tree_build(shells->faces, count, solid.closed, overlap.owners);
    for (int i = 0; i < count; i++) {
        overlap.owners[i] = shells->owners[overlap.owners[i]];
    }

#pragma omp parallel if (count > BLOCK_FACES)
    {
        List cuts = {0};
#pragma omp for schedule(dynamic, BLOCK_FACES)
        for (int i = 0; i < count; i++) {
            cuts_find(&overlap, i, &cuts);
            overlap.is_cut[i] = cuts.count > 0;
        }
        free(cuts.items);
    }
    solid.cavities = shells->count > 1 ? cavities_turn(&overlap, shells->count) : 0;
    for (int i = 0; i < count; i++) {
        solid.volume += face_volume(&overlap.tree.faces[i]);
    }
    if (shells->count > 1 || shells->is_branched || shells->holes ||
        memchr(overlap.is_cut, 1, (size_t)count)) {
        buried_faces_drop(&overlap, &solid);
    }
    free(overlap.is_cut);
    free(overlap.owners);
    return solid;
}

void union_free(Union *solid) {
    free(solid->closed);
    free(solid->bare);
    *solid = (Union){0};
}
