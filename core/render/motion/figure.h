/* The rough form of a volume before any edit, by which its camera and its air are placed. */
#pragma once
#include "render/subject.h"
#include "volume/volume.h"

typedef struct {
    const Volume *volume;
    Vec3 middle_m; /* the mean of its points, leaving out a bubble's body */
    float reach_m; /* from there to the farthest */
    float lowest_m, highest_m;
    Vec3 *outline_m; /* at least 8 points, which surround it closely */
    int outline_count;
    /* As a globe: its centre, and the radius of its low ground. */
    Vec3d center_m;
    double radius_m;
} Figure;

/* It leaves nothing allocated on the device. Empty space has the form of its grid. */
Figure figure_survey(const Volume *volume);
void figure_free(Figure *figure);

/* From the middle to the outermost matter in a direction, or 0 if there is none. */
float figure_ground_m(const Figure *figure, Vec3 toward);

/* For a scene whose up is outward. */
Bounds figure_globe_bounds(const Figure *figure);
