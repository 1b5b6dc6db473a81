/* The names beside the bodies of a plot. */
#pragma once
#include "render/diagram/sketch.h"
#include "render/orrery/actor.h"

typedef struct {
    Actor actor;
    Dot at; /* on the sketch */
    Vec3 color;
    bool is_shown;
} PlotName;

/* Puts each where the sketch, which has been pasted, is emptiest. One that would cover an earlier
 * one wherever it went is left out. */
void plot_names_draw(const Plot *plot, const Sketch *sketch, const Charter *charter,
                     const PlotName *names, int count);
