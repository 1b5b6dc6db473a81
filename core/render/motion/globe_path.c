/* Follows parallels and great circles. */
#include "render/motion/globe_path.h"

#include "planet/cube.h"

static double degrees_or_zero(double degrees) {
    return isnan(degrees) ? 0 : degrees;
}

Basis camera_place(const SceneCamera *camera, double turned_deg) {
    return basis_at(degrees_or_zero(camera->latitude_deg),
                    degrees_or_zero(camera->longitude_deg) + turned_deg);
}

Basis basis_flown(Basis basis, float heading, double angle) {
    const Vec3d way = basis_out_of(&basis, vec3_widened(vec3_bearing(heading, 0)));
    const Vec3d ahead = vec3d_unit(way);
    const double sine = precise_sin(angle);
    const double fallen = precise_cos(angle) - 1;
    const Vec3d turn = vec3d_step(vec3d_scale(ahead, fallen), basis.z, -sine);
    return (Basis){vec3d_step(basis.x, turn, vec3d_dot(basis.x, ahead)),
                   vec3d_step(basis.y, turn, vec3d_dot(basis.y, ahead)),
                   vec3d_step(vec3d_scale(basis.z, 1 + fallen), ahead, sine)};
}

float descent_left(float share) {
    return 1 - mix(share, smoothstep(0, 1, share), smoothstep(0.5f, 1, share));
}
