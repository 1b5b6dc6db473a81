/* Seeded shapes and places, for the tests of collisions. */
#include "orbit/collide/convex_fixture.h"

#include "math/hash.h"

double convex_draw(uint32_t *seed, double low, double high) {
    *seed = hash1(*seed, 1);
    return mixd(low, high, *seed * 0x1p-32);
}

Vec3d convex_draw_vector(uint32_t *seed, double reach) {
    const double x = convex_draw(seed, -reach, reach);
    const double y = convex_draw(seed, -reach, reach);
    return vec3d(x, y, convex_draw(seed, -reach, reach));
}

Basis convex_draw_axes(uint32_t *seed) {
    const Vec3d x = vec3d_unit(convex_draw_vector(seed, 1));
    const Vec3d y = vec3d_unit(vec3d_cross(x, convex_draw_vector(seed, 1)));
    return (Basis){x, y, vec3d_cross(x, y)};
}

Basis convex_tilted_axes(double angle) {
    const double sine = precise_sin(angle);
    const double cosine = precise_cos(angle);
    return (Basis){{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}};
}

double convex_gap(const PlacedConvex *convex, Vec3d at) {
    const Convex dot = {.kind = CONVEX_SPHERE};
    return -convex_encounter(convex, &(PlacedConvex){&dot, at, basis_unturned()}).depth;
}
