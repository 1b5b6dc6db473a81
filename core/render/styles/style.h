/* The ways of turning surfaces into a picture. */
#pragma once
#include "render/scene.h"
#include "stack/terrain.h"

struct Style {
    const char *name;
};

/* Makes those choices in a scene that the style prefers, before its camera and sun are settled. */
void style_stage(StyleChoice choice, Scene *scene);

/* False if the style shows a map that this terrain lacks. Ask it of the finished terrain. */
bool style_suits(StyleChoice choice, const Scene *scene, const Terrain *terrain, Error *error);
