/* Each face is cut along the lines where others pass through it, and a part of it is bare if there
 * is matter on just one side of it. The parts need not fit edge to edge, since they
 * only give the distance; the side comes from the uncut faces. */
#include "mesh/union.h"

#include "base/list.h"
#include "base/memory.h"

#include <string.h>

enum { BLOCK_FACES = 1024 };

/* How far before and behind a face the matter is looked for. */
static const double PROBE_SLACKS = 1.5;

typedef struct {
    Vec3d from, to;
    int shell; /* that makes it */
} Cut;

typedef struct {
    Vec3d at, normal; /* of unit length */
} Plane;

typedef struct {
    Tree tree;
    int *owners; /* in the tree's order */
    double slack;
} Scene;

/* What is bare of a run of faces. */
typedef struct {
    List faces;
    double volume;
    bool is_changed;
} Block;

static double plane_height(const Plane *plane, Vec3d at) {
    const Vec3d from = vec3d_sub(at, plane->at);
    return from.x * plane->normal.x + from.y * plane->normal.y + from.z * plane->normal.z;
}

/* Where the heights pass 0. */
static Vec3d crossing(Vec3d from, double from_height, Vec3d to, double to_height) {
    return vec3d_step(from, vec3d_sub(to, from), from_height / (from_height - to_height));
}

/* Upright on a face, through a line in it, and facing to the line's left. */
static Plane plane_along(Vec3d normal, Vec3d from, Vec3d to) {
    return (Plane){from, vec3d_unit(vec3d_cross(normal, vec3d_sub(to, from)))};
}

/* Keeps what lies more than the slack before the plane. False if next to nothing does. */
static bool cut_clip(Cut *cut, const Plane *plane, double slack) {
    const double from = plane_height(plane, cut->from);
    const double to = plane_height(plane, cut->to);
    if (maxd(from, to) <= slack) {
        return false;
    }
    if (mind(from, to) < 0) {
        *(from < 0 ? &cut->from : &cut->to) = crossing(cut->from, from, cut->to, to);
    }
    return vec3d_chord2(cut->from, cut->to) > slack * slack;
}

/* The line in which a face passes through the plane, or rises from it. */
static bool face_section(const Face *face, const Plane *plane, double slack, Cut *cut) {
    const Vec3d at[3] = {vec3_widened(face->a), vec3_widened(face->b), vec3_widened(face->c)};
    double heights[3];
    for (int k = 0; k < 3; k++) {
        const double height = plane_height(plane, at[k]);
        heights[k] = fabs(height) > slack ? height : 0;
    }
    Vec3d ends[3];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        const int next = (k + 1) % 3;
        if (heights[k] == 0) {
            ends[count++] = at[k];
        } else if (heights[k] * heights[next] < 0) {
            ends[count++] = crossing(at[k], heights[k], at[next], heights[next]);
        }
    }
    if (count == 2) {
        *cut = (Cut){.from = ends[0], .to = ends[1]};
    }
    return count == 2;
}

/* Lists the cuts within one face of the tree. */
static void cuts_find(const Scene *scene, int index, List *cuts) {
    const Tree *tree = &scene->tree;
    const Face *face = &tree->faces[index];
    const Vec3d at[3] = {vec3_widened(face->a), vec3_widened(face->b), vec3_widened(face->c)};
    const Plane plane = {at[0], vec3d_unit(face_normal(face))};
    const Plane sides[3] = {plane_along(plane.normal, at[0], at[1]),
                            plane_along(plane.normal, at[1], at[2]),
                            plane_along(plane.normal, at[2], at[0])};
    const Vec3 margin = vec3_all((float)scene->slack);
    TreeBox box = face_box(face);
    box = (TreeBox){vec3_sub(box.low, margin), vec3_add(box.high, margin)};
    cuts->count = 0;
    for (int leaf = tree_find(tree, TREE_ROOT, &box); leaf;
         leaf = tree_find(tree, tree_skip(leaf), &box)) {
        for (int i = tree_first_face(tree, leaf); i < tree_first_face(tree, leaf + 1); i++) {
            const TreeBox other = face_box(&tree->faces[i]);
            Cut cut;
            bool is_within = tree_boxes_meet(&box, &other) &&
                             face_section(&tree->faces[i], &plane, scene->slack, &cut);
            for (int k = 0; k < 3 && is_within; k++) {
                is_within = cut_clip(&cut, &sides[k], scene->slack);
            }
            if (is_within) {
                cut.shell = scene->owners[i];
                LIST_ADD(cuts, Cut) = cut;
            }
        }
    }
}

/* The polygon is convex. Faces that coincide share the volume, by the step in winding number. */
static bool part_keep(const Scene *scene, Vec3d normal, const Vec3d *corners, int count,
                      Block *block) {
    Vec3d middle = {0};
    for (int k = 0; k < count; k++) {
        middle = vec3d_step(middle, corners[k], 1.0 / count);
    }
    const double reach = PROBE_SLACKS * scene->slack;
    const int before =
        tree_winding(&scene->tree, vec3d_narrowed(vec3d_step(middle, normal, reach)));
    const int behind =
        tree_winding(&scene->tree, vec3d_narrowed(vec3d_step(middle, normal, -reach)));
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
static void part_split(const Scene *scene, Vec3d normal, const Vec3d *corners, int count,
                       const Cut *cuts, size_t cut_count, Block *block) {
    if (cut_count == 0) {
        block->is_changed |= !part_keep(scene, normal, corners, count, block);
        return;
    }
    Plane plane = plane_along(normal, cuts[cut_count / 2].from, cuts[cut_count / 2].to);
    Vec3d *half = memory_new(2 * (size_t)count, sizeof *half);
    Cut *rest = memory_new(cut_count, sizeof *rest);
    for (int side = 0; side < 2; side++, plane.normal = vec3d_scale(plane.normal, -1)) {
        int half_count = 0;
        for (int k = 0; k < count; k++) {
            const Vec3d next = corners[(k + 1) % count];
            const double from = plane_height(&plane, corners[k]);
            const double to = plane_height(&plane, next);
            if (from >= 0) {
                half[half_count++] = corners[k];
            }
            if (from * to < 0) {
                half[half_count++] = crossing(corners[k], from, next, to);
            }
        }
        size_t rest_count = 0;
        for (size_t i = 0; i < cut_count; i++) {
            rest[rest_count] = cuts[i];
            rest_count += i != cut_count / 2 && cut_clip(&rest[rest_count], &plane, scene->slack);
        }
        if (half_count >= 3) {
            part_split(scene, normal, half, half_count, rest, rest_count, block);
        }
    }
    free(rest);
    free(half);
}

static void block_bare(const Scene *scene, const bool *is_cut, int first, Block *block) {
    List cuts = {0};
    for (int i = first; i < mini(first + BLOCK_FACES, scene->tree.count); i++) {
        const Face *face = &scene->tree.faces[i];
        const Vec3d at[3] = {vec3_widened(face->a), vec3_widened(face->b), vec3_widened(face->c)};
        const Vec3d normal = vec3d_unit(face_normal(face));
        if (is_cut[i]) {
            cuts_find(scene, i, &cuts);
        }
        part_split(scene, normal, at, 3, cuts.items, is_cut[i] ? cuts.count : 0, block);
    }
    free(cuts.items);
}

static void buried_faces_drop(const Scene *scene, const bool *is_cut, Union *solid) {
    const int count = (scene->tree.count + BLOCK_FACES - 1) / BLOCK_FACES;
    Block *blocks = memory_new((size_t)count, sizeof *blocks);
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (int i = 0; i < count; i++) {
        block_bare(scene, is_cut, i * BLOCK_FACES, &blocks[i]);
    }
    Block all = {0};
    for (const Block *block = blocks; block < blocks + count; block++) {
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

static uint64_t pair_of(int a, int b) {
    return (uint64_t)mini(a, b) << 32 | (uint32_t)maxi(a, b);
}

static int pair_order(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* The pairs of shells that touch, in order. It is never empty. */
static List contacts_list(const Scene *scene, const bool *is_cut) {
    List pairs = {0};
    List cuts = {0};
    uint64_t last = LIST_ADD(&pairs, uint64_t) = 0;
    for (int i = 0; i < scene->tree.count; i++) {
        if (is_cut[i]) {
            cuts_find(scene, i, &cuts);
        }
        for (size_t k = 0; is_cut[i] && k < cuts.count; k++) {
            const uint64_t pair = pair_of(scene->owners[i], ((const Cut *)cuts.items)[k].shell);
            if (pair != last) {
                last = LIST_ADD(&pairs, uint64_t) = pair;
            }
        }
    }
    free(cuts.items);
    qsort(pairs.items, pairs.count, sizeof last, pair_order);
    return pairs;
}

/* Adds each shell's winding number at the point to `windings`, and lists those that it may change.
 */
static void windings_add(const Scene *scene, Vec3 at, int *windings, List *met) {
    const Tree *tree = &scene->tree;
    const TreeBox ray = tree_ray_up(at);
    for (int leaf = tree_find(tree, TREE_ROOT, &ray); leaf;
         leaf = tree_find(tree, tree_skip(leaf), &ray)) {
        for (int i = tree_first_face(tree, leaf); i < tree_first_face(tree, leaf + 1); i++) {
            windings[scene->owners[i]] += face_crossing(&tree->faces[i], at);
            LIST_ADD(met, int) = scene->owners[i];
        }
    }
}

/* Whether an odd number of shells hold both sides of a face without touching its shell. `windings`
 * are 0 before and after. */
static bool is_of_cavity(const Scene *scene, const List *contacts, int index, int *windings) {
    const Face *face = &scene->tree.faces[index];
    const Vec3 middle = vec3_scale(vec3_add(vec3_add(face->a, face->b), face->c), 1.0f / 3);
    const Vec3 reach =
        vec3d_narrowed(vec3d_scale(vec3d_unit(face_normal(face)), PROBE_SLACKS * scene->slack));
    List met = {0};
    windings_add(scene, vec3_add(middle, reach), windings, &met);
    windings_add(scene, vec3_sub(middle, reach), windings, &met);
    bool is_odd = false;
    for (size_t i = 0; i < met.count; i++) {
        const int shell = ((const int *)met.items)[i];
        const uint64_t pair = pair_of(shell, scene->owners[index]);
        is_odd ^= windings[shell] >= 2 && shell != scene->owners[index] &&
                  !bsearch(&pair, contacts->items, contacts->count, sizeof pair, pair_order);
        windings[shell] = 0;
    }
    free(met.items);
    return is_odd;
}

/* Turns the cavities' faces to look into them, and counts the cavities. */
static int cavities_turn(const Scene *scene, const bool *is_cut, int shell_count) {
    const List contacts = contacts_list(scene, is_cut);
    int *windings = memory_new((size_t)shell_count, sizeof *windings);
    int *signs = memory_new((size_t)shell_count, sizeof *signs);
    int cavities = 0;
    for (int i = 0; i < scene->tree.count; i++) {
        int *sign = &signs[scene->owners[i]];
        if (!*sign) {
            *sign = is_of_cavity(scene, &contacts, i, windings) ? -1 : 1;
            cavities += *sign < 0;
        }
    }
    Face *faces = (Face *)scene->tree.faces;
    for (int i = 0; i < scene->tree.count; i++) {
        faces[i] = signs[scene->owners[i]] < 0 ? face_reversed(faces[i]) : faces[i];
    }
    free(signs);
    free(windings);
    free(contacts.items);
    return cavities;
}

Union union_make(const Shells *shells, float slack) {
    const int count = shells->face_count;
    Union solid = {.closed = memory_new(tree_words(count), sizeof(float)), .closed_count = count};
    const Scene scene = {.tree = tree_in(solid.closed, count, tree_depth(count)),
                         .owners = memory_new((size_t)count, sizeof(int)),
                         .slack = (double)slack};
    tree_build(shells->faces, count, solid.closed, scene.owners);
    for (int i = 0; i < count; i++) {
        scene.owners[i] = shells->owners[scene.owners[i]];
    }
    bool *is_cut = memory_new((size_t)count, sizeof *is_cut);
#pragma omp parallel if (count > BLOCK_FACES)
    {
        List cuts = {0};
#pragma omp for schedule(dynamic, BLOCK_FACES)
        for (int i = 0; i < count; i++) {
            cuts_find(&scene, i, &cuts);
            is_cut[i] = cuts.count > 0;
        }
        free(cuts.items);
    }
    solid.cavities = shells->count > 1 ? cavities_turn(&scene, is_cut, shells->count) : 0;
    for (int i = 0; i < count; i++) {
        solid.volume += face_volume(&scene.tree.faces[i]);
    }
    if (shells->count > 1 || shells->is_branched || shells->holes ||
        memchr(is_cut, 1, (size_t)count)) {
        buried_faces_drop(&scene, is_cut, &solid);
    }
    free(is_cut);
    free(scene.owners);
    return solid;
}

void union_free(Union *solid) {
    free(solid->closed);
    free(solid->bare);
    *solid = (Union){0};
}
