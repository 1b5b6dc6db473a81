/* A ray from one face of each shell tells which other shells hold it. */
#include "mesh/cavities.h"

#include "base/memory.h"

static uint64_t pair_of(int a, int b) {
    return (uint64_t)mini(a, b) << 32 | (uint32_t)maxi(a, b);
}

static int pair_order(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* The pairs of shells that touch, in order. It is never empty. */
static List contacts_list(const Overlap *overlap) {
    List pairs = {0};
    List cuts = {0};
    uint64_t last = LIST_ADD(&pairs, uint64_t) = 0;
    for (int i = 0; i < overlap->tree.count; i++) {
        if (overlap->is_cut[i]) {
            cuts_find(overlap, i, &cuts);
        }
        for (size_t k = 0; overlap->is_cut[i] && k < cuts.count; k++) {
            const uint64_t pair = pair_of(overlap->owners[i], ((const Cut *)cuts.items)[k].shell);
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
static void windings_add(const Overlap *overlap, Vec3 at, int *windings, List *met) {
    const Tree *tree = &overlap->tree;
    const TreeBox ray = tree_ray_up(at);
    for (int leaf = tree_find(tree, TREE_ROOT, &ray); leaf;
         leaf = tree_find(tree, tree_skip(leaf), &ray)) {
        for (int i = tree_first_face(tree, leaf); i < tree_first_face(tree, leaf + 1); i++) {
            windings[overlap->owners[i]] += face_crossing(&tree->faces[i], at);
            LIST_ADD(met, int) = overlap->owners[i];
        }
    }
}

/* Whether an odd number of shells hold both sides of a face without touching its shell. `windings`
 * are 0 before and after. */
static bool is_of_cavity(const Overlap *overlap, const List *contacts, int index, int *windings) {
    const Face *face = &overlap->tree.faces[index];
    const Vec3 middle = vec3_scale(vec3_add(vec3_add(face->a, face->b), face->c), 1.0f / 3);
    const Vec3 reach =
        vec3d_narrowed(vec3d_scale(vec3d_unit(face_normal(face)), PROBE_SLACKS * overlap->slack));
    List met = {0};
    windings_add(overlap, vec3_add(middle, reach), windings, &met);
    windings_add(overlap, vec3_sub(middle, reach), windings, &met);
    bool is_odd = false;
    for (size_t i = 0; i < met.count; i++) {
        const int shell = ((const int *)met.items)[i];
        const uint64_t pair = pair_of(shell, overlap->owners[index]);
        is_odd ^= windings[shell] >= 2 && shell != overlap->owners[index] &&
                  !bsearch(&pair, contacts->items, contacts->count, sizeof pair, pair_order);
        windings[shell] = 0;
    }
    free(met.items);
    return is_odd;
}

int cavities_turn(const Overlap *overlap, int shell_count) {
    const List contacts = contacts_list(overlap);
    int *windings = memory_new((size_t)shell_count, sizeof *windings);
    int *signs = memory_new((size_t)shell_count, sizeof *signs);
    int cavities = 0;
    for (int i = 0; i < overlap->tree.count; i++) {
        int *sign = &signs[overlap->owners[i]];
        if (!*sign) {
            *sign = is_of_cavity(overlap, &contacts, i, windings) ? -1 : 1;
            cavities += *sign < 0;
        }
    }
    Face *faces = (Face *)overlap->tree.faces;
    for (int i = 0; i < overlap->tree.count; i++) {
        faces[i] = signs[overlap->owners[i]] < 0 ? face_reversed(faces[i]) : faces[i];
    }
    free(signs);
    free(windings);
    free(contacts.items);
    return cavities;
}
