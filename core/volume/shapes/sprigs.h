/* Makes the forms of a thicket. */
#pragma once
#include "volume/shapes/thicket_sprig.h"

typedef struct {
    Vec3 foot_m;
    Vec3 along, face; /* any lengths; the face is squared to the other */
    float length_m;
    float breadth; /* over its length: above 0, and 1 for a disc */
    float fold;    /* radians, of each half */
    Vec3 albedo;
} Blade;

Sprig sprig_lump(Vec3 center_m, float radius_m, Vec3 face, Vec3 albedo);
Sprig sprig_cone(Vec3 from_m, float from_radius_m, Vec3 to_m, float to_radius_m, Vec3 albedo);
Sprig sprig_blade(Blade blade);
