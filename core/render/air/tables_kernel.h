/* Fills the tables of an atmosphere. */
#pragma once
#include "device/kernel.h"
#include "render/air/air.h"

enum { AIR_DIFFUSE_ENTRIES = AIR_DIFFUSE_COLUMNS * AIR_DIFFUSE_ROWS };
enum { SOUNDING_RINGS = 10, SOUNDING_SPOKES = 6, SOUNDINGS = SOUNDING_RINGS * SOUNDING_SPOKES };

/* What one direction gives to one entry. */
typedef struct {
    Vec3 light;
    Vec3 echo; /* the share of an even glow that comes back from there */
} Sounding;

/* One item is one entry. */
typedef struct {
    Air air;
} air_clear_fill_args;

/* To sound, one item is one direction and one row an entry. To sum, one item is one entry. */
typedef struct {
    Air air;
    Sounding *soundings;
} air_diffuse_sound_args;

typedef air_diffuse_sound_args air_diffuse_sum_args, air_skylight_sound_args, air_skylight_sum_args;

extern const Kernel air_clear_fill, air_diffuse_sound, air_diffuse_sum, air_skylight_sound,
    air_skylight_sum;
