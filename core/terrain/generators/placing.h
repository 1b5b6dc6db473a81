/* What the layers that place a form share on the host. */
#pragma once
#include "stack/layer.h"
#include "terrain/generators/placement.h"

#define CENTER_PARAM(Struct)                                                                       \
    PARAM(Struct, center_m, PARAM_PAIR, "[0, 0]", -1e8, 1e8, "m",                                  \
          "Where its middle lies, east and north of the map's.")

#define ROTATION_PARAM(Struct)                                                                     \
    PARAM(Struct, rotation_deg, PARAM_FLOAT, "0", -360, 360, "degrees", "Turns it clockwise.")

typedef struct {
    int count;
    Placement each[MOST_COPIES];
} Copies;

/* For a form that lies within `half_x_m` and `half_y_m` of its middle, along its own axes. */
Copies copies_of(Grid grid, const double center_m[2], float rotation_deg, float half_x_m,
                 float half_y_m);

/* Launches a kernel over the map once for each copy. `placement` is that member of `args`. */
void copies_run(Device *device, const Copies *copies, const Kernel *kernel, const void *args,
                Placement *placement);

/* The second of a pair, which is the first if only one number was given. */
static inline float pair_second(const double pair[2]) {
    return (float)(pair[1] > 0 ? pair[1] : pair[0]);
}

/* Sets the pass's heights to 0, and returns them. */
float *heights_cleared(const Pass *pass);
