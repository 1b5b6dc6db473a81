/* An octree as one array, depth first. A leaf is one source, and a cell with one child is left out.
 * So a node's first child follows it, and the root's `skip` is the count of all. */
#pragma once
#include "device/kernel.h"
#include "orbit/gravity/morton.h"
#include "orbit/gravity/pull.h"

/* A GPU reads it in three loads. */
typedef struct __attribute__((aligned(16))) {
    PointMass mass;
    double reach2; /* from this square of a distance on, it pulls as that point */
    int skip;      /* the next node that is not within it */
    int first;     /* its first source, in the keys' order */
} OctreeNode;

typedef struct {
    WideKey *keys;
    const Orbiter *bodies;
    const int *order;
} morton_keys_args;

/* How many nodes have each source as their first. One more item writes a 0. */
typedef struct {
    int *counts;
    const WideKey *keys;
    int count;
} octree_count_args;

/* Writes the leaves, and the links of the cells. One more item ends the array with a node whose
 * `first` is the count. */
typedef struct {
    OctreeNode *nodes;
    const int *starts; /* those counts, scanned */
    const WideKey *keys;
    const Orbiter *bodies;
    int count;
    double G;
} octree_link_args;

/* A tree that is linked, while its cells are weighed. */
typedef struct {
    OctreeNode *nodes;
    PointMass *tiers; /* see tiers.h */
    const int *starts;
    const WideKey *keys;
    int count;
} OctreeFrame;

typedef struct {
    OctreeFrame frame;
    int tier;
} octree_tier_args;

/* An item for each node that there may be. */
typedef struct {
    OctreeFrame frame;
    double reach; /* 1 / θ */
} octree_weigh_args;

typedef struct {
    Pull *pulls;
    const Orbiter *bodies;
    const WideKey *keys; /* of all bodies */
    const OctreeNode *nodes;
    int count;
    double G, softening;
} octree_walk_args;

extern const Kernel morton_keys, octree_count, octree_link, octree_tier, octree_weigh, octree_walk;
