/* What stirs a volume's vines, as its preset states it: a breeze and an attractor. */
#pragma once
#include "orbit/ropes/breeze.h"
#include "volume/design.h"

typedef enum { FOLLOWS_NOTHING, FOLLOWS_WALKER, FOLLOWS_CAMERA } LureLeader;

typedef struct {
    double time_s;
    Vec3d position_m;
} LurePlace;

/* The attractor. */
typedef struct {
    double strength; /* in the vines' gravity; 0 if there is none */
    double reach_m;
    LureLeader follows; /* its places then count from that one's eye */
    bool repeats;
    LurePlace *places; /* in order of time */
    int place_count;
} Lure;

/* Lengths and speeds that the preset leaves open are NaN. */
typedef struct {
    bool is_stated; /* the preset has a breeze or an attractor, and so is about its vines */
    Breeze breeze;
    Lure lure;
} Stir;

extern const Param BREEZE_PARAMS[], LURE_PARAMS[], LURE_PLACE_PARAMS[];

/* Free it even if this fails. */
bool stir_read(Stir *stir, const Preset *preset, const Design *design, Error *error);
void stir_free(Stir *stir);

/* With nothing left open, for plants of that scale. It shares the places. */
Stir stir_settled(Stir stir, double scale_m);

/* It leaves and reaches each place gently. */
Vec3d lure_place_m(const Lure *lure, double time_s);

/* Its pull on what is `apart_m` from it, in gravities. It fades to 0 at its reach and at itself. */
Vec3d lure_pull(const Lure *lure, Vec3d apart_m);
