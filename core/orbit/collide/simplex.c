/* Johnson's rule (Gilbert, Johnson and Keerthi 1988, section V): the nearest face is the one within
 * which the origin's foot lies, with no other corner on the origin's side of it. Distances are
 * never compared, since those of two faces can differ by less than a double shows. */
#include "orbit/collide/simplex.h"

#include <stdbool.h>

/* Each gives weights in any proportion, and says whether the foot is within the face. */
static bool corner_foot(const Vec3d *at, SimplexFoot *foot) {
    foot->weights[0] = 1;
    foot->distance = vec3d_length(at[0]);
    foot->toward = vec3d_unit(vec3d_scale(at[0], -1));
    return true;
}

static bool segment_foot(const Vec3d *at, SimplexFoot *foot) {
    const Vec3d along = vec3d_sub(at[1], at[0]);
    foot->weights[0] = vec3d_dot(at[1], along);
    foot->weights[1] = -vec3d_dot(at[0], along);
    if (foot->weights[0] <= 0 || foot->weights[1] <= 0) {
        return false;
    }
    const Vec3d area = lattice_cross(at[0], at[1]);
    foot->distance = sqrt(vec3d_dot(area, area) / vec3d_dot(along, along));
    foot->toward = vec3d_unit(vec3d_cross(area, along));
    return true;
}

static bool triangle_foot(const Vec3d *at, SimplexFoot *foot) {
    const Vec3d normal = lattice_normal(at[0], at[1], at[2]);
    for (int i = 0; i < 3; i++) {
        foot->weights[i] = vec3d_dot(normal, lattice_cross(at[(i + 1) % 3], at[(i + 2) % 3]));
        if (foot->weights[i] <= 0) {
            return false;
        }
    }
    const double volume = lattice_triple(at[0], at[1], at[2]);
    const double area = vec3d_length(normal);
    foot->distance = fabs(volume) / area;
    foot->toward = vec3d_scale(normal, (volume > 0 ? -1 : 1) / area);
    return true;
}

static bool tetrahedron_foot(const Vec3d *at, SimplexFoot *foot) {
    for (int i = 0; i < 4; i++) {
        foot->weights[i] =
            (i % 2 ? -1 : 1) * lattice_triple(at[(i + 1) % 4], at[(i + 2) % 4], at[(i + 3) % 4]);
        if (foot->weights[i] * foot->weights[0] <= 0) {
            return false;
        }
    }
    return true;
}

static bool (*const FEET[])(const Vec3d *, SimplexFoot *) = {corner_foot, segment_foot,
                                                             triangle_foot, tetrahedron_foot};

/* How far the corners that are not in `face` reach past it towards the origin. */
static double overhang(const Vec3d *points, int count, unsigned face, const SimplexFoot *foot) {
    double most = 0;
    for (int i = 0; i < count && foot->distance > 0; i++) {
        if (!(face >> i & 1)) {
            const Vec3d apart = vec3d_sub(points[i], points[foot->corners[0]]);
            most = maxd(most, vec3d_dot(foot->toward, apart));
        }
    }
    return most;
}

SimplexFoot simplex_foot(const Vec3d *points, int count, unsigned needed) {
    SimplexFoot best = {0};
    double least = (double)INFINITY;
    for (unsigned face = (1U << count) - 1; face > 0 && least > 0; face--) {
        if ((face & needed) != needed) {
            continue;
        }
        SimplexFoot foot = {0};
        Vec3d at[4];
        for (int i = 0; i < count; i++) {
            if (face >> i & 1) {
                at[foot.count] = points[i];
                foot.corners[foot.count++] = i;
            }
        }
        if (foot.count > 0 && FEET[foot.count - 1](at, &foot)) {
            const double past = overhang(points, count, face, &foot);
            best = past < least ? foot : best;
            least = mind(past, least);
        }
    }
    const double sum = best.weights[0] + best.weights[1] + best.weights[2] + best.weights[3];
    for (int i = 0; i < best.count; i++) {
        best.weights[i] /= sum;
    }
    return best;
}
