/* Lights the moon, and finds how much light it gives and how much it hides. */
#pragma once
#include "render/heavens/moon.h"
#include "render/heavens/sun.h"

/* `body` holds its own axes in world space, and `radius` is a chord. A rough one is far quicker to
 * make, and has only about its true lux. */
Moon moon_new(Vec3 toward, Axes body, float radius, const Sun *sun, bool is_rough);

/* The share of the light of the sun's disc that the moon leaves. */
Vec3 moon_spares(const Moon *moon, const Sun *sun);
