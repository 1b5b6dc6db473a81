/* Only a point that is farther than the worst so far need be measured (Taha and Hanbury 2015). For
 * most, the face that served the last point shows that they are not. */
#include "mesh/stray.h"

#include "base/array.h"

#include <stdbool.h>

/* Any face that is so near, looking first round the leaf that had the last. NULL if there is none.
 */
static const Face *face_near(const Tree *tree, int node, Vec3 at, float gap2, int *leaf) {
    if (tree_box_gap2(&tree->boxes[node], at) > gap2) {
        return NULL;
    }
    if (!(node >> tree->depth)) {
        const Face *face = face_near(tree, 2 * node, at, gap2, leaf);
        return face ? face : face_near(tree, 2 * node + 1, at, gap2, leaf);
    }
    for (int i = tree_first_face(tree, node); i < tree_first_face(tree, node + 1); i++) {
        if (face_gap2(&tree->faces[i], at) <= gap2) {
            *leaf = node;
            return &tree->faces[i];
        }
    }
    return NULL;
}

static const Face *face_round(const Tree *tree, Vec3 at, float gap2, int *leaf) {
    int node = *leaf;
    const Face *face = face_near(tree, node, at, gap2, leaf);
    for (; !face && node > TREE_ROOT; node /= 2) {
        face = face_near(tree, node ^ 1, at, gap2, leaf);
    }
    return face;
}

static float one_way2(const Tree *from, const Tree *to, float most2) {
    const Face *last = to->faces;
    int leaf = 1 << to->depth;
    for (const Face *face = from->faces; face < from->faces + from->count; face++) {
        const Vec3 points[] = {vec3_mix(face->a, vec3_mix(face->b, face->c, 0.5F), 2.0F / 3),
                               face->a,
                               vec3_mix(face->a, face->b, 0.5F),
                               face->b,
                               vec3_mix(face->b, face->c, 0.5F),
                               face->c,
                               vec3_mix(face->c, face->a, 0.5F)};
        for (int k = 0; k < COUNT_OF(points); k++) {
            const Face *near = face_gap2(last, points[k]) <= most2
                                   ? last
                                   : face_round(to, points[k], most2, &leaf);
            last = near ? near : last;
            most2 = near ? most2 : maxf(most2, tree_gap2(to, points[k]));
        }
    }
    return most2;
}

float stray_measure2(const Tree *one, const Tree *other, float least2) {
    return one_way2(other, one, one_way2(one, other, least2));
}
