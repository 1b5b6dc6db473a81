/* Breaks an icy crust: lanes and coronae of grooves, cliffs, stripes, chaos and a ridge. */
#pragma once
#include "device/kernel.h"
#include "planet/sites.h"

typedef enum { RIFT_LANE, RIFT_CORONA, RIFT_CLIFF, RIFT_STRIPE } RiftKind;

enum { CORONA_SIDES = 5 };

/* Lengths are on the unit sphere, and from the middle. */
typedef struct {
    Basis axes; /* along it, across it, and up */
    double length, width;
    double bend, kink; /* the curvature of its course, and its slope on each side of the middle */
    double height_m;   /* of its grooves, its cliff or its trough */
    double renewal;    /* how much of the root of its age the ground in a lane or a corona loses */
    Vec3d sides[CORONA_SIDES]; /* each is 0 on a side of a corona, and grows inwards */
    float dark;                /* the most that its bands add to SITE_MARE */
    RiftKind kind;
    uint32_t luck;
} Rift;

typedef struct {
    Sites sites;
    const Rift *rifts; /* the oldest first */
    double radius_m;
    double groove; /* the spacing of the widest, on the unit sphere */
    int count;
    uint32_t seed;
} band_rifts_args;

typedef struct {
    Sites sites;
    double radius_m, raft_m;
    double level; /* of noise, above which the crust has broken up */
    uint32_t seed;
} band_chaos_args;

typedef struct {
    Sites sites;
    double radius_m, height_m;
    uint32_t seed;
} band_ridge_args;

extern const Kernel band_rifts, band_chaos, band_ridge;
