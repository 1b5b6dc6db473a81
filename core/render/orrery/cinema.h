/* The camera of a system, and what is written over its pictures: trails, labels and a clock. A
 * frame depends on the scene and its number alone. */
#pragma once
#include "draw/print.h"
#include "render/orrery/outlook.h"
#include "render/orrery/viewpoint.h"

typedef struct Cinema Cinema;

/* Chooses, once, what the scene leaves open, for which it may play a small system through the film.
 * The scene has passed outlook_read, and outlasts it. It allocates nothing on the device. */
Cinema *cinema_begin(Device *device, System *system, const Scene *scene, const Outlook *outlook,
                     int width, int height);
void cinema_end(Cinema *cinema);

/* Brings the system to that frame's time, and places the camera. With `is_annotated` it notes the
 * trails on the way, which a probe for the meter can do without. For frames in rising order it
 * never goes back. */
bool cinema_seek(Cinema *cinema, int frame, bool is_annotated, Viewpoint *viewpoint, Error *error);

typedef struct {
    /* Developed. In a sharp style it is still of the film's size, and is enlarged afterwards. */
    Print print;
    /* The film's, on the device: along each pixel's ray, in a Surface's unit. */
    const float *depths;
    int depth_width, depth_height;
    double unit_m; /* that unit's measure of one of the system's units of length */
    bool is_sharp; /* lines and letters are then whole pixels */
    bool is_pale;  /* the backdrop is light, and wants dark ink */
} Overlay;

/* After a seek that `is_annotated`. It leaves nothing allocated. */
void cinema_annotate(const Cinema *cinema, const Overlay *overlay);
