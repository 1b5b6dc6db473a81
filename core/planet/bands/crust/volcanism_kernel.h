/* Volcanoes from a list. Lengths on the ground are chords of the unit sphere. */
#pragma once
#include "device/kernel.h"
#include "planet/sites.h"

typedef struct {
    Basis axes; /* z is at its summit */
    double reach, height_m;
    double caldera; /* its radius, as a share of the reach */
    double steep;   /* from 0 for a shield to 1 for a cone */
    double scarp;   /* the share of its height that is a cliff round its foot */
    double on_land; /* the share of its height that it has on a continent */
    float lava;     /* the share of its flows that is still bare */
    uint32_t seed;
} Volcano;

/* A run of the list, and a circle round it. */
typedef struct {
    Vec3d middle;
    double reach;
    int32_t first, end;
} Volcanoes;

typedef struct {
    Sites sites;
    const Volcano *list;
    const Volcanoes *groups;
    int group_count;
    uint32_t seed;
    double radius_m;
    Vec3d province; /* the middle of the broad rise that giants stand on */
    double rise_m;
} band_volcanism_args;

#define PROVINCE_REACH 0.8

extern const Kernel band_volcanism;
