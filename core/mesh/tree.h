/* A tree of boxes over triangles, for the nearest one and for the side that a point is on. It is
 * complete and balanced: node n has the children 2n and 2n + 1, so a walk needs no stack. Its
 * coordinates should be of the order of 1. The queries are valid as C and as CUDA. */
#pragma once
#include "math/precise.h"

#include <stddef.h>

enum { TREE_ROOT = 1, TREE_LEAF_FACES = 4 };

#define TREE_FAR 1e30f

/* Counter-clockwise seen from outside. */
typedef struct {
    Vec3 a, b, c;
} Face;

typedef struct {
    Vec3 low, high;
} TreeBox;

typedef struct {
    const TreeBox *boxes; /* by node */
    const Face *faces;
    int count, depth;
} Tree;

/* A tree lies in one block of words: its boxes, and then its faces. There is at least one face. */
int tree_depth(int count);
size_t tree_words(int count);

/* Fills the words. `order`, unless it is NULL, gets the place in `faces` of each of the tree's. */
void tree_build(const Face *faces, int count, float *words, int *order);

INLINE Tree tree_in(const float *words, int count, int depth) {
    const TreeBox *boxes = (const TreeBox *)words;
    const Tree tree = {boxes, (const Face *)(boxes + (2 << depth)), count, depth};
    return tree;
}

/* A leaf's faces end where the next one's begin. */
INLINE int tree_first_face(const Tree *tree, int leaf) {
    return (int)((int64_t)(leaf - (1 << tree->depth)) * tree->count >> tree->depth);
}

INLINE Vec3 vec3_least(Vec3 a, Vec3 b) {
    return vec3(minf(a.x, b.x), minf(a.y, b.y), minf(a.z, b.z));
}

INLINE Vec3 vec3_greatest(Vec3 a, Vec3 b) {
    return vec3(maxf(a.x, b.x), maxf(a.y, b.y), maxf(a.z, b.z));
}

INLINE TreeBox face_box(const Face *face) {
    const TreeBox box = {vec3_least(face->a, vec3_least(face->b, face->c)),
                         vec3_greatest(face->a, vec3_greatest(face->b, face->c))};
    return box;
}

INLINE bool tree_boxes_meet(const TreeBox *a, const TreeBox *b) {
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z);
}

/* The node that follows all those under this one, or 0. */
INLINE int tree_skip(int node) {
    node++;
    while (!(node & 1)) {
        node >>= 1;
    }
    return node == TREE_ROOT ? 0 : node;
}

/* The first leaf from that node on that meets the box, or 0. */
INLINE int tree_find(const Tree *tree, int node, const TreeBox *box) {
    bool is_found = false;
    while (node && !is_found) {
        const bool meets = tree_boxes_meet(&tree->boxes[node], box);
        is_found = meets && node >> tree->depth;
        node = is_found ? node : meets ? 2 * node : tree_skip(node);
    }
    return node;
}

/* Twice the area of (0, a, b) from above. Products of floats are exact, and so is its sign. */
INLINE double plan_area(Vec3 a, Vec3 b) {
    return (double)a.x * (double)b.y - (double)a.y * (double)b.x;
}

/* A tie is broken as if the origin lay at (ε, ε²), alike for both faces of the edge. */
INLINE int plan_side(double area, Vec3 a, Vec3 b) {
    const double lean = area != 0 ? area : (double)(a.y != b.y ? a.y - b.y : b.x - a.x);
    return (lean > 0) - (lean < 0);
}

/* 1 if the ray straight up from the point leaves by the face, -1 if it enters, and otherwise 0. No
 * ray slips between two faces or meets both (Woop, Benthin and Wald 2013). */
INLINE int face_crossing(const Face *face, Vec3 at) {
    const Vec3 a = vec3_sub(face->a, at);
    const Vec3 b = vec3_sub(face->b, at);
    const Vec3 c = vec3_sub(face->c, at);
    const double u = plan_area(b, c);
    const double v = plan_area(c, a);
    const double w = plan_area(a, b);
    const int side = plan_side(u, b, c);
    const bool is_met = side == plan_side(v, c, a) && side == plan_side(w, a, b);
    return is_met && side * (u * (double)a.z + v * (double)b.z + w * (double)c.z) > 0 ? side : 0;
}

INLINE TreeBox tree_ray_up(Vec3 at) {
    const TreeBox ray = {at, {at.x, at.y, TREE_FAR}};
    return ray;
}

/* How many times the faces, which must be closed, enclose the point. */
INLINE int tree_winding(const Tree *tree, Vec3 at) {
    const TreeBox ray = tree_ray_up(at);
    int winding = 0;
    for (int leaf = tree_find(tree, TREE_ROOT, &ray); leaf;
         leaf = tree_find(tree, tree_skip(leaf), &ray)) {
        for (int i = tree_first_face(tree, leaf); i < tree_first_face(tree, leaf + 1); i++) {
            winding += face_crossing(&tree->faces[i], at);
        }
    }
    return winding;
}

/* These give squares of distances. This one is to the edge from 0 to `along`. */
INLINE float segment_gap2(Vec3 along, Vec3 at) {
    const float share = saturate(vec3_dot(at, along) / maxf(vec3_dot(along, along), 1e-30f));
    const Vec3 gap = vec3_step(at, along, -share);
    return vec3_dot(gap, gap);
}

/* It measures to a point of the face, and not to its plane, which for a sliver is ill defined. */
INLINE float face_gap2(const Face *face, Vec3 at) {
    const Vec3 ab = vec3_sub(face->b, face->a);
    const Vec3 ac = vec3_sub(face->c, face->a);
    const Vec3 from_a = vec3_sub(at, face->a);
    const Vec3 normal = vec3_cross(ab, ac);
    const Vec3 across = vec3_cross(normal, from_a);
    const float whole = vec3_dot(normal, normal);
    const float u = vec3_dot(across, ac);
    const float v = -vec3_dot(across, ab);
    if (u > 0 && v > 0 && u + v < whole) {
        const Vec3 gap = vec3_step(vec3_step(from_a, ab, -u / whole), ac, -v / whole);
        return vec3_dot(gap, gap);
    }
    return minf(minf(segment_gap2(ab, from_a), segment_gap2(ac, from_a)),
                segment_gap2(vec3_sub(ac, ab), vec3_sub(from_a, ab)));
}

INLINE float tree_box_gap2(const TreeBox *box, Vec3 at) {
    const Vec3 gap = vec3_sub(vec3_least(vec3_greatest(at, box->low), box->high), at);
    return vec3_dot(gap, gap);
}

/* To the nearest face. It goes to the nearer child first, and `owed` has a bit for each level at
 * which the other one is still to be seen (Laine 2010). */
INLINE float tree_gap2(const Tree *tree, Vec3 at) {
    float least = TREE_FAR;
    uint32_t owed = 0;
    int node = TREE_ROOT;
    while (node) {
        bool is_near = tree_box_gap2(&tree->boxes[node], at) < least;
        while (is_near && !(node >> tree->depth)) {
            const float left = tree_box_gap2(&tree->boxes[2 * node], at);
            const float right = tree_box_gap2(&tree->boxes[2 * node + 1], at);
            is_near = minf(left, right) < least;
            owed = owed << 1 | (maxf(left, right) < least);
            node = 2 * node + (right < left);
        }
        const int end = is_near ? tree_first_face(tree, node + 1) : 0;
        for (int i = is_near ? tree_first_face(tree, node) : 0; i < end; i++) {
            least = minf(least, face_gap2(&tree->faces[i], at));
        }
        for (; owed && !(owed & 1); owed >>= 1) {
            node >>= 1;
        }
        node = owed ? node ^ 1 : 0;
        owed &= ~1u;
    }
    return least;
}
