/* Exposes the film to a terrain. */
#pragma once
#include "render/film_kernel.h"
#include "render/ground.h"
#include "render/sky.h"

/* One item is one pixel of the pass. */
typedef struct {
    Ground ground;
    Film film;
    FilmPass pass;
    Camera camera;
    Sky sky;
    float detail; /* the angle that shading is filtered over */
    float far_m;  /* where the ground has faded into the horizon */
} view_expose_args;

extern const Kernel view_expose;
