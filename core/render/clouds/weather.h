/* Turns a scene's keys into its layers. Every value is continuous in those keys and in time. */
#pragma once
#include "render/clouds/circulation.h"
#include "render/clouds/clouds_kernel.h"
#include "render/subject.h"

Weather weather_of(const Setting *setting);

/* All but its pointers. */
CloudShade weather_shade(const Weather *weather, Light key, Bounds bounds);

/* Shifts its noise to where the shot stands on a planet. */
void weather_move(Weather *weather, const Bearings *bearings);
