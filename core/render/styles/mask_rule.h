/* The rule of pixel art: a pixel's neighbours in its object's mask say what part it plays. Valid as
 * C and as CUDA. */
#pragma once
#include "render/film/film_kernel.h"

typedef enum { ROLE_FILL, ROLE_OUTLINE, ROLE_RIM, ROLE_SHADE } Role;

/* To one of the eight neighbours: right, and down. */
typedef struct {
    int x, y;
} Hop;

/* One object is parted from itself where it steps back by this share of its distance, and by so
 * many times the step before, which a plain seen edge-on never does. */
#define MASK_GAP 0.06f
#define MASK_GAP_IN_STEPS 3

/* The picture's edge cuts nothing: the film goes on as it ends. */
INLINE int mask_index(const Film *film, int x, int y) {
    return clampi(y, 0, film->height - 1) * film->width + clampi(x, 0, film->width - 1);
}

/* Whether the neighbour is missing from the mask of the pixel's object, which a step of that share
 * parts from itself. It is not if it only hides that object, from well in front. */
INLINE bool mask_parts(const Film *film, int x, int y, Hop hop, float gap) {
    const int own = mask_index(film, x, y);
    const int next = mask_index(film, x + hop.x, y + hop.y);
    const float depth_m = film->depths_m[own];
    const float step_m = film->depths_m[next] - depth_m;
    const int back = mask_index(film, x - hop.x, y - hop.y);
    const bool goes_on = film->objects[back] == film->objects[own];
    const float before_m = goes_on ? depth_m - film->depths_m[back] : 0;
    if (film->objects[next] != film->objects[own]) {
        return -step_m <= maxf(gap * depth_m, -MASK_GAP_IN_STEPS * before_m);
    }
    /* At the picture's edge there is no step before to judge by. */
    return back != own && film->objects[own] != OBJECT_WATER &&
           step_m > maxf(gap * depth_m, MASK_GAP_IN_STEPS * before_m);
}

INLINE bool mask_lacks(const Film *film, int x, int y, Hop hop) {
    return mask_parts(film, x, y, hop, MASK_GAP);
}

/* The outline takes the first pixel, so rim and shade look one further. */
INLINE bool mask_ends(const Film *film, int x, int y, Hop hop) {
    return mask_lacks(film, x, y, hop) || mask_lacks(film, x + hop.x, y + hop.y, hop);
}

/* Outline if one of the four is missing, lit rim if one towards the sun is, shade if the one away
 * from it is, else fill. */
INLINE Role mask_role(const Film *film, int x, int y, Hop sunward) {
    const Hop four[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int k = 0; k < 4; k++) {
        if (mask_lacks(film, x, y, four[k])) {
            return ROLE_OUTLINE;
        }
    }
    const Hop across = {sunward.x, 0};
    const Hop down = {0, sunward.y};
    const Hop away = {-sunward.x, -sunward.y};
    if (mask_lacks(film, x, y, sunward) || mask_ends(film, x, y, across) ||
        mask_ends(film, x, y, down)) {
        return ROLE_RIM;
    }
    return mask_ends(film, x, y, away) ? ROLE_SHADE : ROLE_FILL;
}
