/* One entry of a preset's `materials`: a colour or a ramp, and where it lies. */
#pragma once
#include "stack/mask.h"
#include "terrain/maps/coat.h"

enum { PAINT_NAME_SIZE = 32 };

typedef struct {
    const char *name;
    float color[3];
    cJSON *ramp;
    const char *image, *hash;
    const char *map;
    float from, to; /* NaN for the map's own least and greatest */
    bool repeat;
    float sharpness;
    float jitter, jitter_feature_m;
    float roughness; /* NaN to go by the slope */
    float opacity;
    cJSON *mask;

    const Mask *where;     /* or NULL */
    const MapType *driver; /* of the ramp, or NULL for one colour */
    Vec3 first, last;
    Vec3 *sums; /* as a Coat has them; owned */
} Paint;

extern const Param PAINT_PARAMS[];
extern const char PAINT_EXAMPLE[]; /* as JSON with ' for " */

/* Free the paint even if this fails. */
bool paint_read(Preset *preset, cJSON *node, int index, Paint *paint, Error *error);
void paint_free(Paint *paint);
