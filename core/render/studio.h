/* The one renderer: it takes shots of any subject. A picture depends on its shot and its bias
 * alone, never on the shots before it. */
#pragma once
#include "render/styles/style.h"

enum { FRAME_DEFAULT_WIDTH = 1920, FRAME_DEFAULT_HEIGHT = 1080, FRAME_DEFAULT_SAMPLES = 6 };
enum { FRAME_MAX_SIDE = 16384, FRAME_MAX_SAMPLES = 4096 };

typedef struct {
    int width, height;
    int samples; /* for each pixel */
    float scale; /* under 1, it is rendered that much smaller and enlarged; 0 is 1 */
    StyleChoice style;
} Frame;

typedef struct {
    Device *device;
    Frame frame; /* its style is settled */
    Kit kit;
} Studio;

/* An exposed film. */
typedef struct {
    Film film;
    int pixel_size; /* of a style that has its own, or 0 */
    Tone tone;
    bool has_legend;
    /* Its normals are to be given in a volume's axes, in which world space has that basis. */
    bool is_turned;
    Basis basis;
} Negative;

/* Allocates what lasts from shot to shot. The scene is any of those shots'. */
Studio studio_new(Device *device, const Scene *scene, Frame frame);

/* Lets the style make its map of a terrain, which it allocates and uses until the next call. Call
 * it before the first shot, and whenever the terrain changes. The first call fixes the legend, so
 * give that one the finished terrain. */
void studio_drape(Studio *studio, const Terrain *terrain, const Colors *colors);

/* The same for a planet, once. The ground round that shot fixes the legend. */
void studio_drape_planet(Studio *studio, const Planet *planet, const Shot *shot);

/* As much of a planet shows as lies within its horizon. */
Bounds bounds_shown(const Subject *subject, const Shot *shot);

/* The stops by which this view wants its exposure biased. It leaves nothing allocated. */
float studio_meter(Studio *studio, const Subject *subject, const Shot *shot);

/* This and the rest allocate their results. Those have the frame's size. */
Negative studio_shoot(Studio *studio, const Subject *subject, const Shot *shot, float bias);

/* One that is yet to be exposed, for a caller with several subjects. */
Negative studio_load(const Studio *studio, const Shot *shot);

/* With its legend, if it has one. The planes never do. */
Print studio_print(const Studio *studio, const Negative *negative);

/* The halves of that. Between them the print is of the film's size. */
Print studio_develop(const Studio *studio, const Negative *negative);
Print studio_mount(const Studio *studio, const Negative *negative, Print developed);

/* The print's 8-bit triples. */
uint8_t *studio_levels(const Studio *studio, Print print);

void studio_planes(const Studio *studio, const Negative *negative, float *planes[FILM_PLANES]);
