/* The ways of turning surfaces into a picture. Each is a descriptor, which the studio calls. */
#pragma once
#include "render/film/develop.h"
#include "render/photo/photo.h"
#include "render/styles/drape.h"

/* What the styles keep from shot to shot. */
typedef struct {
    Photo photo;
    Lighting lamps; /* the light of all styles but photo */
    int lamps_version;
    Drape drape;
} Kit;

/* One exposure of one film. */
struct Sitting {
    Device *device;
    Kit *kit;
    const Subject *subject;
    Setting setting;
    const Film *film;
    float incident; /* a grey card's luminance, if the style is metered */
};

/* Only `light` and `expose` are never NULL. */
struct Style {
    const char *name;
    bool takes_map;   /* its name is followed by a colon and a map's */
    bool is_metered;  /* its light is physical, and goes through the meter and AgX */
    bool is_plain;    /* as in a Setting */
    bool is_sharp;    /* it has one sample, and is enlarged by repeating pixels */
    bool is_dithered; /* in 8 bits */

    /* Allocates what lasts from shot to shot. */
    void (*open)(Device *device, Kit *kit, const Scene *scene);
    void (*drape)(const DrapeRequest *request, Drape *drape);
    /* How many of the picture's pixels span one of the film's, unless the frame has a scale. */
    int (*pixel_size)(const SceneStyle *keys, int width, int height);

    /* In this order, for each exposure. What they allocate lasts until its end. */
    void (*light)(Sitting *sitting); /* gives the setting its lighting */
    void (*begin)(Sitting *sitting, int most_beams);
    void (*aim)(const Sitting *sitting, Batch batch);    /* before it is traced */
    void (*expose)(const Sitting *sitting, Batch batch); /* and after */
    void (*finish)(const Sitting *sitting);
};

extern const Style PHOTO_STYLE, CLAY_STYLE, RELIEF_STYLE, MAP_STYLE, RETRO_STYLE, PIXEL_STYLE;

/* From 0; NULL after the last. */
const Style *style_at(int index);

/* The choice itself, or failing that the scene's. It always has a style. */
StyleChoice style_chosen(StyleChoice choice, const Scene *scene);

/* Writes that into the scene. */
void style_stage(StyleChoice choice, Scene *scene);

/* False if the style shows a map that this terrain lacks, or in a range that does not suit it. Ask
 * it of the finished terrain, or with NULL of a planet. */
bool style_suits(StyleChoice choice, const Scene *scene, const Terrain *terrain, Error *error);
