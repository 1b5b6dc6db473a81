/* How much light reaches a point: past the canopies' maps, and past the balls that eclipse it.
 * Valid as C and as CUDA. */
#pragma once
#include "render/raster/tableau.h"
#include "render/raster/viewport.h"

/* The small maps from all round, which give a canopy's figurines their openness. */
enum { DOME_MAPS = 24, DOME_SIDE = 192 };

/* The maps of one canopy. */
typedef struct {
    Canopy canopy;
    Basis axes;        /* of the key light's viewport */
    double key_radius; /* in radians */
} Awning;

typedef struct {
    const uint64_t *key_maps, *dome_maps; /* of each awning in turn; the latter may be NULL */
    const Basis *dome_axes;
    int key_side;
    int awning_count, eclipser_count;
    Limelight light;
    Awning awnings[TABLEAU_MOST_CANOPIES];
    Eclipser eclipsers[TABLEAU_MOST_ECLIPSERS];
} Lamplight;

/* A point of a surface, and the side of it that is asked about. */
typedef struct {
    Vec3d at, normal;
    double slack; /* how far from there it may really be */
} Receiver;

INLINE Viewport canopy_viewport(const Canopy *canopy, const Basis *axes, int side) {
    const Viewport viewport = {canopy->at, *axes, 0.5 * side / canopy->radius, side, side, 1, 1, 1};
    return viewport;
}

/* The share of a tent of 2 × `reach` texels that lies no nearer to the light than the receiver's
 * plane (Reeves, Salesin and Cook 1987). The receiver is lifted, for what curves within the tent.
 */
INLINE float shadow_map_light(const uint64_t *map, const Viewport *viewport,
                              const Receiver *receiver, int reach) {
    const double texel = 1 / viewport->scale;
    const Vec3d normal = basis_into(&viewport->axes, receiver->normal);
    const Vec3d seen = vec3d_step(viewport_into(viewport, receiver->at), normal,
                                  0.6 * reach * texel + receiver->slack);
    const double x = seen.x * viewport->scale + 0.5 * (viewport->width - 1);
    const double y = seen.y * viewport->scale + 0.5 * (viewport->height - 1);
    if (mind(x, y) < -reach || maxd(x, y) > viewport->width + reach) {
        return 1;
    }
    const double slope = texel / maxd(-normal.z, 0.2);
    float shaded = 0;
    for (int n = 0; n < 4 * reach * reach; n++) {
        const int column = (int)floor(x) + 1 - reach + n % (2 * reach);
        const int row = (int)floor(y) + 1 - reach + n / (2 * reach);
        const bool is_mapped = mini(column, row) >= 0 && maxi(column, row) < viewport->width;
        const uint64_t glimpse = is_mapped ? map[row * viewport->width + column] : GLIMPSE_NONE;
        const double rise = slope * (normal.x * (column - x) + normal.y * (row - y));
        if (glimpse != GLIMPSE_NONE &&
            (double)glimpse_nearness(glimpse) > 0.5 * texel - seen.z - mind(rise, 0)) {
            shaded += (float)((reach - fabs(column - x)) * (reach - fabs(row - y)));
        }
    }
    return saturate(1 - 1.0001f * shaded / (float)(reach * reach * reach * reach));
}

/* The first that holds the point, or their count. */
INLINE int lamplight_awning(const Lamplight *lamps, Vec3d at, bool takes_detail) {
    int first = lamps->awning_count;
    for (int k = first - 1; k >= 0; k--) {
        const Canopy *canopy = &lamps->awnings[k].canopy;
        const bool holds = vec3d_chord2(at, canopy->at) < canopy->radius * canopy->radius;
        first = holds && (takes_detail || !canopy->is_detail) ? k : first;
    }
    return first;
}

/* The share of the key light that no prop hides. Within a canopy its own map tells all. Beyond it,
 * a shadow fades as the key's disc grows to the canopy's size. */
INLINE float lamplight_unshaded(const Lamplight *lamps, const Receiver *receiver) {
    const int own = lamplight_awning(lamps, receiver->at, true);
    const int end = mini(own + 1, lamps->awning_count);
    float light = 1;
    for (int k = own < end ? own : 0; k < end && light > 0; k++) {
        const Awning *awning = &lamps->awnings[k];
        const Viewport viewport = canopy_viewport(&awning->canopy, &awning->axes, lamps->key_side);
        const double behind = viewport_into(&viewport, receiver->at).z / awning->canopy.radius - 1;
        const float faded = (float)eased(behind * awning->key_radius);
        const uint64_t *map = lamps->key_maps + k * lamps->key_side * lamps->key_side;
        light = minf(light, mix(shadow_map_light(map, &viewport, receiver, 2), 1, faded));
    }
    return light;
}

/* The share of an even sky that arrives, by the first canopy that holds the point. */
INLINE float lamplight_openness(const Lamplight *lamps, const Receiver *receiver) {
    const int k = lamplight_awning(lamps, receiver->at, false);
    if (k == lamps->awning_count || !lamps->dome_maps) {
        return 1;
    }
    float open = 0;
    float whole = 0;
    ROLLED
    for (int n = 0; n < DOME_MAPS; n++) {
        const float cosine = (float)-vec3d_dot(lamps->dome_axes[n].z, receiver->normal);
        if (cosine > 0) {
            const Viewport viewport =
                canopy_viewport(&lamps->awnings[k].canopy, &lamps->dome_axes[n], DOME_SIDE);
            const uint64_t *map = lamps->dome_maps + (k * DOME_MAPS + n) * DOME_SIDE * DOME_SIDE;
            open += cosine * shadow_map_light(map, &viewport, receiver, 1);
            whole += cosine;
        }
    }
    return whole > 0 ? open / whole : 1;
}

/* The share of the light's disc that no ball hides. A ball does not eclipse what lies on it. */
INLINE float eclipsers_light(const Eclipser *eclipsers, int count, const Limelight *light,
                             Vec3d at) {
    const Vec3d to_light = vec3d_sub(light->at, at);
    const double range = maxd(vec3d_length(to_light), 1e-150);
    const Vec3d toward = vec3d_scale(to_light, 1 / range);
    float left = 1;
    for (int k = 0; k < count; k++) {
        const Vec3d to_ball = vec3d_sub(eclipsers[k].at, at);
        const double along = vec3d_dot(to_ball, toward);
        const double radius = eclipsers[k].radius;
        if (along > 0 && along < range && radius > 0) {
            const double aside = vec3d_length(vec3d_cross(to_ball, toward));
            const double disc = maxd(light->radius * along / range, 1e-6 * radius);
            const double most = mind(radius / disc, 1);
            const double overlap = eased((radius + disc - aside) / (2 * mind(radius, disc)));
            left *= (float)(1 - most * most * overlap);
        }
    }
    return left;
}

/* A ball as a lamp. */
typedef struct {
    Vec3 toward;
    float sine;    /* of its angular radius */
    Vec3 radiance; /* its mean, where 1 is white that faces the key */
} Ballshine;

/* From close by, it is as bright as the ground below; from afar, it has Lambert's phases. */
INLINE Ballshine eclipser_shine(const Eclipser *eclipser, const Limelight *light, Vec3d at) {
    const Vec3d to_ball = vec3d_sub(eclipser->at, at);
    const Vec3d toward = vec3d_unit(to_ball);
    const float sine = (float)mind(eclipser->radius / maxd(vec3d_length(to_ball), 1e-150), 1);
    const float noon = (float)-vec3d_dot(toward, vec3d_unit(vec3d_sub(light->at, eclipser->at)));
    const float phase = (1 + noon) * (1 + noon) / 6;
    const Ballshine shine = {vec3d_narrowed(toward), sine,
                             vec3_scale(eclipser->albedo, mix(phase, maxf(noon, 0), sine * sine))};
    return shine;
}
