/* What is to be rasterised at one moment. Places are from the camera, along the axes of world
 * space, in the unit of a Surface's distance, and within 1e18. Colours are linear. Valid as C and
 * as CUDA. */
#pragma once
#include "math/axes.h"

enum { TABLEAU_MOST_CANOPIES = 8, TABLEAU_MOST_ECLIPSERS = 16 };

/* An instance of a model. */
typedef struct {
    int model; /* of the stock; below 0 it is not drawn */
    uint32_t object;
    Vec3d at; /* of the model's origin */
    Basis axes;
    double scale;
    Vec3 tint;     /* multiplies the model's colours */
    float metal;   /* from 0 to 1: how far its gloss has its own colour */
    float crinkle; /* the slope of creases, such as foil has; or 0 */
} Figurine;

/* One link of a rope, with round ends. It is drawn at least a pixel wide; with a radius of 0 it is
 * not drawn. */
typedef struct {
    Vec3 from, to;
    Vec3 color;
    float radius;
    uint32_t object;
} Cord;

/* A ball, precise enough to be a planet with a ship standing on it. One with a radius below 0 is
 * not drawn. */
typedef struct {
    Vec3d at;
    double radius;
    Vec3 color;
    float dust; /* the square pixels that it fills while it is too small to draw as a ball */
    uint32_t object;
    uint32_t zero; /* in place of padding */
} Pellet;

/* The glowing gas behind an engine. It is some ten radii long. */
typedef struct {
    Vec3 at, toward; /* the middle of the nozzle, and the way that the gas goes */
    float radius;
} Flame;

/* A ball within which figurines and cords cast shadows. It has one shadow map, so the
 * smaller it is, the sharper they are. With a radius of 0 it casts none. Where two overlap, the
 * first counts. */
typedef struct {
    Vec3d at;
    double radius;
    bool is_detail; /* it only sharpens the shadows of a later one, which gives the openness */
} Canopy;

/* A ball that is drawn elsewhere, but hides the key light and throws some of it back. */
typedef struct {
    Vec3d at;
    double radius;
    Vec3 albedo;
} Eclipser;

/* The key light. For one that is only a direction, give a place 1e15 away. */
typedef struct {
    Vec3d at;
    double radius;
    Vec3 white; /* the luminance of white that faces it: its lux over π. It scales all `bounce`. */
    float fill; /* the share of that which comes from all round, where the style has no sky */
} Limelight;

typedef struct {
    /* In the host's memory. */
    const Figurine *figurines;
    const Cord *cords;
    /* In the device's. */
    const Pellet *pellets;
    int figurine_count, cord_count, pellet_count;
    /* A pellet less than this many pixels across is left out, for dust.h to draw. */
    float least_pixels;

    Limelight light;
    Canopy canopies[TABLEAU_MOST_CANOPIES];
    Eclipser eclipsers[TABLEAU_MOST_ECLIPSERS];
    int canopy_count, eclipser_count;
} Tableau;
