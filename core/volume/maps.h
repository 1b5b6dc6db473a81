/* What bake can write of a volume. */
#pragma once

/* In the order of VOLUME_MAPS. */
typedef enum {
    VOLUME_DENSITY,
    VOLUME_MASS,
    /* The rest need the field. */
    VOLUME_PSI,
    VOLUME_GRAVITY,
    VOLUME_PSI_SLICES,
    VOLUME_GRAVITY_SLICES,
    VOLUME_SURFACE_POINTS,
    /* The rest come from the relief, and the first four are its planes in their order. */
    VOLUME_RADIUS,
    VOLUME_POTENTIAL,
    VOLUME_SURFACE_GRAVITY,
    VOLUME_SLOPE,
    VOLUME_SURFACE_FIGURE,
    VOLUME_MAP_COUNT
} VolumeMap;
