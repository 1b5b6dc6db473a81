/* Adds hills to the height. */
#pragma once
#include "device/kernel.h"
#include "planet/octaves.h"
#include "planet/sites.h"

#define MEAN_MAGNITUDE 0.245 /* of solid noise */
#define RIDGE_GAIN 1.7
#define CREST_ROUNDING 0.02

/* Folds solid noise into crests, with the same mean and deviation. */
INLINE double solid_ridge(double noise) {
    return RIDGE_GAIN *
           (MEAN_MAGNITUDE - sqrt(fmad(noise, noise, CREST_ROUNDING * CREST_ROUNDING)));
}

enum { RELIEF_MOST_OCTAVES = 26 };

typedef struct {
    Solid solid;
    double size_m;
    double height_m; /* on the most rugged ground */
} ReliefOctave;

typedef struct {
    Sites sites;
    ReliefOctave octaves[RELIEF_MOST_OCTAVES];
    int count;
    double ridges;  /* the share of each octave that is ridged on the most rugged ground */
    double damping; /* for each square of the slope */
} band_relief_args;

extern const Kernel band_relief;
