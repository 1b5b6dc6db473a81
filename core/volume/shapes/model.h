/* The distance to a closed triangle mesh. Valid as C and as CUDA.
 *
 * Near the surface it is exact, from a tree of the faces. Further off, where a tree is slow, it is
 * read from a lattice. As d² - |p|² is the least of linear functions of p, it is concave, so its
 * interpolation never overstates d. The two are blended, so the whole is continuous. */
#pragma once
#include "mesh/tree.h"
#include "volume/piece.h"

typedef struct {
    int start; /* among the words */
    int count, depth;
} ModelTree;

/* The first of a model's words. All but the first two members are in the model's own unit. */
typedef struct {
    Vec3 middle_m;
    float unit_m;
    float exact; /* the distance is exact up to this, and is the lattice's from twice this */
    float step;
    Vec3 reach; /* of the lattice, either way from the middle, */
    Vec3 room;  /* and how far that is past the faces */
    int cells[3];
    int lattice; /* where its nodes start; each is d² in steps, with the sign of d */
    ModelTree bare, closed;
} ModelHead;

/* What the lattice knows of a place, in steps. */
typedef struct {
    float least2;  /* no more than d² */
    float nearest; /* the value of the nearest node, */
    float gap2;    /* and the square of the way to it */
} ModelGuess;

INLINE Tree model_tree(const float *words, ModelTree tree) {
    return tree_in(words + tree.start, tree.count, tree.depth);
}

/* `place` counts steps from the first node. Only every `stride`th node is read. */
INLINE ModelGuess model_guess(const float *words, Vec3 place, int stride) {
    const ModelHead *head = (const ModelHead *)words;
    const int row = head->cells[0] + 1;
    const int slab = row * (head->cells[1] + 1);
    const int x = mini((int)place.x, head->cells[0] - 1) & -stride;
    const int y = mini((int)place.y, head->cells[1] - 1) & -stride;
    const int z = mini((int)place.z, head->cells[2] - 1) & -stride;
    const float *node = words + head->lattice + z * slab + y * row + x;
    const float side = (float)stride;
    const Vec3 t = vec3_scale(vec3_sub(place, vec3((float)x, (float)y, (float)z)), 1 / side);
    const Vec3 s = vec3_sub(vec3_all(1), t);
    float sum = 0;
    UNROLL
    for (int k = 0; k < 4; k++) {
        const float *pair = node + stride * ((k & 1) * row + (k >> 1) * slab);
        sum += (k & 1 ? t.y : s.y) * (k >> 1 ? t.z : s.z) *
               (s.x * fabsf(pair[0]) + t.x * fabsf(pair[stride]));
    }
    const Vec3 gap = vec3_least(s, t);
    const ModelGuess guess = {maxf(sum - side * side * vec3_dot(s, t), 0),
                              node[stride * ((t.x > s.x) + (t.y > s.y) * row + (t.z > s.z) * slab)],
                              side * side * vec3_dot(gap, gap)};
    return guess;
}

/* `words` are the piece's own, and the point is in its own axes. */
OUTLINE float model_distance_m(const float *words, Vec3 at_m) {
    const ModelHead *head = (const ModelHead *)words;
    const Vec3 at = vec3_scale(vec3_sub(at_m, head->middle_m), 1 / head->unit_m);
    const Vec3 within = vec3_least(vec3_greatest(at, vec3_scale(head->reach, -1)), head->reach);
    const Vec3 past = vec3(fabsf(at.x - within.x), fabsf(at.y - within.y), fabsf(at.z - within.z));
    const float step = head->step;
    const ModelGuess guess =
        model_guess(words, vec3_scale(vec3_add(within, head->reach), 1 / step), 1);
    const float least = sqrtf(minf(
        guess.least2 * step * step + vec3_dot(past, vec3_step(past, head->room, 2)), TREE_FAR));
    float distance = least;
    bool is_inside = guess.nearest < 0;
    if (least < 2 * head->exact) {
        const Tree bare = model_tree(words, head->bare);
        const float exact = sqrtf(tree_gap2(&bare, at));
        distance = exact + (least - exact) * saturate(least / head->exact - 1);
        /* Two places are on one side if their empty balls overlap well. */
        if (exact / step + sqrtf(fabsf(guess.nearest)) < sqrtf(guess.gap2) + 0.0625f) {
            const Tree closed = model_tree(words, head->closed);
            is_inside = tree_winding(&closed, at) > 0;
        }
    }
    return (is_inside ? -distance : distance) * head->unit_m;
}
