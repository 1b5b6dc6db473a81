/* Works out what sprig_distance_m needs of each kind of form. */
#include "volume/shapes/sprigs.h"

static const float BLADE_THICKNESS = 0.07f; /* of its length */
static const float SLACK = 1.001f;          /* for rounding */

Sprig sprig_lump(Vec3 center_m, float radius_m, Vec3 face, Vec3 albedo) {
    Sprig lump = sprig_cone(center_m, radius_m, center_m, radius_m, albedo);
    lump.kind = SPRIG_LUMP;
    lump.face = face;
    return lump;
}

Sprig sprig_cone(Vec3 from_m, float from_radius_m, Vec3 to_m, float to_radius_m, Vec3 albedo) {
    const float length_m = vec3_length(vec3_sub(to_m, from_m));
    Sprig cone = {.kind = SPRIG_WOOD, .along = {0, 0, 1}, .cosine = 1, .albedo = albedo};
    if (length_m <= SLACK * fabsf(from_radius_m - to_radius_m)) {
        cone.center_m = from_radius_m > to_radius_m ? from_m : to_m;
        cone.radius_m = maxf(from_radius_m, to_radius_m);
    } else {
        cone.center_m = vec3_mix(from_m, to_m, 0.5f);
        cone.along = vec3_unit(vec3_sub(to_m, from_m));
        cone.half_m = 0.5f * length_m;
        cone.radius_m = 0.5f * (from_radius_m + to_radius_m);
        cone.sine = (from_radius_m - to_radius_m) / length_m;
        cone.cosine = sqrtf(1 - cone.sine * cone.sine);
    }
    cone.reach_m = SLACK * (cone.half_m + maxf(from_radius_m, to_radius_m));
    return cone;
}

Sprig sprig_blade(Blade blade) {
    const Axes axes = axes_facing(vec3_unit(blade.along), vec3_unit(blade.face));
    const float half_m = 0.5f * blade.length_m;
    const float radius_m = BLADE_THICKNESS * half_m;
    const float behind_m = 0.5f * half_m * (1 / blade.breadth - blade.breadth);
    return (Sprig){.center_m = vec3_step(blade.foot_m, axes.z, half_m),
                   .reach_m = SLACK * (half_m + radius_m),
                   .kind = SPRIG_BLADE,
                   .along = axes.z,
                   .half_m = half_m,
                   .radius_m = radius_m,
                   .sine = math_sin(blade.fold),
                   .cosine = math_cos(blade.fold),
                   .arc_m = behind_m + blade.breadth * half_m,
                   .behind_m = behind_m,
                   .face = axes.y,
                   .albedo = blade.albedo};
}
