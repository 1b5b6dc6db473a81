/* Places on a planet, with the state that its layers build at each. What a site comes to hold
 * depends on its direction and its blur alone. Valid as C and as CUDA. */
#pragma once
#include "math/precise.h"

/* Whatever moves the ground by metres is a double: a float's steps would show as terraces. */
typedef enum {
    SHAPE_HEIGHT, /* of the ground or the sea's bed, in metres */
    SHAPE_WATER,  /* the level of the sea, a lake or a river, also under the ground near them */
    SHAPE_AGE,    /* from 0 for new ground to 1 for the first crust, which has every crater */
    SHAPE_RUGGED, /* from 0 for a plain to 1 for the heart of a range: how high its hills are */
    SHAPE_CRUST,  /* from 0 for an ocean's floor to 1 for a continent */
    SHAPE_COUNT
} Shape;

#define NO_WATER_M (-1e7)

/* Shares run from 0 to 1. */
typedef enum {
    SITE_MARE,    /* the share that is flood basalt, or other dark ground */
    SITE_EJECTA,  /* that is fresh and bright */
    SITE_MINERAL, /* from one kind of crust to the other */
    SITE_ICE,     /* frost, snow and ice caps */
    SITE_SAND,    /* dunes, deserts and beaches */
    SITE_ROCK,    /* bare even where it is level */
    SITE_TUNDRA,
    SITE_GRASS,
    SITE_FOREST,
    SITE_WET,         /* open water that is too narrow to show at this blur */
    SITE_TEMPERATURE, /* the year's mean, in kelvin */
    SITE_RAIN,        /* metres a year */
    SITE_FLOW,        /* the square metres that drain through a river here */
    SITE_CANOPY,      /* the metres that trees stand over the ground, in pictures alone */
    SITE_REPOSE,      /* the rise over run beyond which rock shows through the soil */
    SITE_SOIL,        /* its red, green and blue albedo, and then the rock's */
    SITE_STONE = SITE_SOIL + 3,
    SITE_COVERS = SITE_STONE + 3
} SiteCover;

typedef struct {
    int count; /* a multiple of PACK_MOST */
    int row; /* so many on lies the next row, if they have rows; it only steers the order of work */
    double *x, *y, *z;
    float *blur_m; /* the distance to the next sample; what is too fine for that fades out */
    double *shape[SHAPE_COUNT];
    float *cover[SITE_COVERS];
} Sites;

/* Of unit length. */
INLINE Vec3d site_direction(const Sites *sites, int i) {
    return vec3d(sites->x[i], sites->y[i], sites->z[i]);
}

/* How much is left of a feature of that size: all at two blurs, and nothing at one. */
INLINE double site_keeps(const Sites *sites, int i, double size_m) {
    return eased((double)((float)size_m / sites->blur_m[i]) - 1);
}

/* `which` is SITE_SOIL or SITE_STONE. */
INLINE Vec3 site_color(const Sites *sites, int which, int i) {
    return vec3(sites->cover[which][i], sites->cover[which + 1][i], sites->cover[which + 2][i]);
}

INLINE void site_paint(const Sites *sites, int which, int i, Vec3 color) {
    sites->cover[which][i] = color.x;
    sites->cover[which + 1][i] = color.y;
    sites->cover[which + 2][i] = color.z;
}
