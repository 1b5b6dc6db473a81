/* The kernel of figure.c. One item is one point of the lattice, and one row is one of its layers.
 */
#pragma once
#include "device/kernel.h"
#include "volume/sculpture.h"

typedef struct {
    float *distances_m;
    Voxels lattice;
    Sculpture sculpture;
} figure_sound_args;

extern const Kernel figure_sound;
