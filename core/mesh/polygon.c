/* Clips ears (Meisters 1975), as seen along the polygon's mean normal. */
#include "mesh/polygon.h"

#include "base/memory.h"
#include "math/precise.h"

#include <stdlib.h>

typedef struct Corner Corner;

struct Corner {
    uint32_t vertex;
    Vec3d at;
    Corner *before, *after;
    bool is_clipped;
};

typedef struct {
    Vec3d normal;
    Corner **dents; /* the corners that were not convex at first; only they can lie in an ear */
    size_t dent_count;
} EarOutline;

static Vec3d twice_area(Vec3d a, Vec3d b, Vec3d c) {
    return vec3d_cross(vec3d_sub(b, a), vec3d_sub(c, a));
}

static Vec3d triangle_normal(const Vec3 *positions, Triangle triangle) {
    return twice_area(vec3_widened(positions[triangle.corners[0]]),
                      vec3_widened(positions[triangle.corners[1]]),
                      vec3_widened(positions[triangle.corners[2]]));
}

static double turn(const EarOutline *outline, const Corner *a, const Corner *b, const Corner *c) {
    return vec3d_dot(outline->normal, twice_area(a->at, b->at, c->at));
}

/* A polygon that goes round a hole passes some places twice, which does not spoil an ear. */
static bool is_ear(const EarOutline *outline, const Corner *tip) {
    const Corner *a = tip->before;
    const Corner *c = tip->after;
    bool is_clear = turn(outline, a, tip, c) > 0;
    for (size_t i = 0; i < outline->dent_count && is_clear; i++) {
        const Corner *dent = outline->dents[i];
        is_clear = dent->is_clipped || turn(outline, c, a, dent) < 0 ||
                   turn(outline, a, tip, dent) < 0 || turn(outline, tip, c, dent) < 0 ||
                   vec3d_chord2(dent->at, a->at) == 0 || vec3d_chord2(dent->at, tip->at) == 0 ||
                   vec3d_chord2(dent->at, c->at) == 0;
    }
    return is_clear;
}

/* One that crosses itself may have no ear. It loses a corner all the same, so its rim is kept. */
static void ears_clip(const EarOutline *outline, Corner *tip, Triangle *triangles, size_t count) {
    bool is_stuck = false;
    for (size_t made = 0; made < count; made++) {
        size_t tried = 0;
        for (; !is_stuck && !is_ear(outline, tip); tip = tip->after) {
            is_stuck = ++tried > count + 2 - made;
        }
        triangles[made] = (Triangle){{tip->before->vertex, tip->vertex, tip->after->vertex}};
        tip->is_clipped = true;
        tip->before->after = tip->after;
        tip->after->before = tip->before;
        tip = tip->after->after;
    }
}

void polygon_untangle(const Vec3 *positions, Triangle *fan, size_t count) {
    EarOutline outline = {0};
    for (size_t i = 0; i < count; i++) {
        outline.normal = vec3d_add(outline.normal, triangle_normal(positions, fan[i]));
    }
    bool folds = false;
    for (size_t i = 0; i < count; i++) {
        folds |= vec3d_dot(outline.normal, triangle_normal(positions, fan[i])) < 0;
    }
    if (!folds) {
        return;
    }
    const size_t sides = count + 2;
    Corner *corners = memory_new(sides, sizeof *corners);
    outline.dents = memory_new(sides, sizeof(Corner *));
    for (size_t i = 0; i < sides; i++) {
        const uint32_t vertex = i < 2 ? fan[0].corners[i] : fan[i - 2].corners[2];
        corners[i] = (Corner){.vertex = vertex,
                              .at = vec3_widened(positions[vertex]),
                              .before = &corners[(i + sides - 1) % sides],
                              .after = &corners[(i + 1) % sides]};
    }
    for (Corner *corner = corners; corner < corners + sides; corner++) {
        if (turn(&outline, corner->before, corner, corner->after) <= 0) {
            outline.dents[outline.dent_count++] = corner;
        }
    }
    ears_clip(&outline, corners, fan, count);
    free(outline.dents);
    free(corners);
}
