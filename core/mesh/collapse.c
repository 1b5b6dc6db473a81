/* A collapse costs the mean square distance from the new place to the planes that the old one stood
 * for (Garland and Heckbert 1997). That is blind to the tip of a mast and to paint, so it also
 * costs how far the old place, with its uv and colour, lies from the triangles that are left. None
 * is forbidden, so any heap of triangles can be brought down to a few. */
#include "mesh/whittling.h"

#include "mesh/tree.h"

enum { MOST_TRIED = 4, MOST_TRACTS = 8, MOST_HANDED = 4 };

/* An open edge's plane weighs as a triangle of this × its length squared. */
static const double EDGE_WEIGHT = 2;

/* Of the edge's length squared: where all else is equal, short edges go first. */
static const float LENGTH_COST = 1e-6F;

/* The cosine past which a triangle counts as turned over, and the share of its area that it keeps.
 */
static const float LEAST_UPRIGHT = 0.2F, LEAST_AREA = 1e-3F;

static void quadric_add(Quadric *sum, const Quadric *more) {
    sum->squares = vec3d_add(sum->squares, more->squares);
    sum->products = vec3d_add(sum->products, more->products);
    sum->b = vec3d_add(sum->b, more->b);
    sum->c += more->c;
    sum->weight += more->weight;
}

static Quadric quadric_of_plane(Vec3d through, Vec3d n, double weight) {
    const double offset = -vec3d_dot(n, through);
    return (Quadric){vec3d_scale(vec3d(n.x * n.x, n.y * n.y, n.z * n.z), weight),
                     vec3d_scale(vec3d(n.y * n.z, n.z * n.x, n.x * n.y), weight),
                     vec3d_scale(n, weight * offset), weight * offset * offset, weight};
}

static float quadric_mean(const Quadric *q, Vec3 at) {
    const Vec3d p = vec3_widened(at);
    const double sum = p.x * (q->squares.x * p.x + 2 * (q->products.z * p.y + q->b.x)) +
                       p.y * (q->squares.y * p.y + 2 * (q->products.x * p.z + q->b.y)) +
                       p.z * (q->squares.z * p.z + 2 * (q->products.y * p.x + q->b.z)) + q->c;
    return (float)clampd(sum / maxd(q->weight, 1e-100), 0, 16);
}

void whittling_weigh(Whittling *whittling) {
    const Mesh joined = {.triangle_count = whittling->triangle_count,
                         .triangles = (Triangle *)whittling->places};
    MeshEdges edges = mesh_edges_find(&joined, NULL);
    for (uint32_t first = 0; first < 3 * whittling->triangle_count; first += 3) {
        const uint32_t *places = whittling->places + first;
        Vec3d at[3];
        for (int k = 0; k < 3; k++) {
            at[k] = vec3_widened(whittling->at[places[k]]);
        }
        const Vec3d area = vec3d_cross(vec3d_sub(at[1], at[0]), vec3d_sub(at[2], at[0]));
        const Quadric plane = quadric_of_plane(at[0], vec3d_unit(area), vec3d_length(area) / 2);
        for (uint32_t k = 0; k < 3; k++) {
            quadric_add(&whittling->quadrics[places[k]], &plane);
            if (edges.uses[edges.first[first + k]] == 1) {
                const Vec3d edge = vec3d_sub(at[(k + 1) % 3], at[k]);
                const Quadric wall = quadric_of_plane(at[k], vec3d_unit(vec3d_cross(edge, area)),
                                                      EDGE_WEIGHT * vec3d_dot(edge, edge));
                quadric_add(&whittling->quadrics[places[k]], &wall);
                quadric_add(&whittling->quadrics[places[(k + 1) % 3]], &wall);
            }
        }
    }
    mesh_edges_free(&edges);
}

/* The triangles that vanish say which skin and normal at the new place follow each at the old. */
typedef struct {
    const uint32_t *ring;
    uint32_t ring_count, handed_count;
    uint32_t from[MOST_HANDED], to[MOST_HANDED]; /* corners */
} Handover;

/* The corner of that one's triangle that is at the place, or else the corner itself. */
static uint32_t corner_at(const Whittling *whittling, uint32_t corner, uint32_t place) {
    const uint32_t next = corner_after(corner, 1);
    const uint32_t last = corner_after(corner, 2);
    return whittling->places[next] == place   ? next
           : whittling->places[last] == place ? last
                                              : corner;
}

static Handover handover_of(const Whittling *whittling, uint32_t place, uint32_t onto) {
    const uint32_t *starts = whittling->rings.starts;
    Handover handover = {.ring = whittling->rings.corners + starts[place],
                         .ring_count = starts[place + 1] - starts[place]};
    for (uint32_t i = 0; i < handover.ring_count && handover.handed_count < MOST_HANDED; i++) {
        handover.from[handover.handed_count] = handover.ring[i];
        handover.to[handover.handed_count] = corner_at(whittling, handover.ring[i], onto);
        handover.handed_count += handover.to[handover.handed_count] != handover.ring[i];
    }
    return handover;
}

/* A corner beyond a seam keeps its own, so no triangle ever spans two parts of a texture. */
static uint32_t handed(const Whittling *whittling, const Handover *handover, const uint32_t *values,
                       uint32_t corner) {
    for (uint32_t i = 0; i < handover->handed_count; i++) {
        const uint32_t from = handover->from[i];
        if (values[from] == values[corner] &&
            whittling->coatings[from / 3] == whittling->coatings[corner / 3]) {
            return values[handover->to[i]];
        }
    }
    return values[corner];
}

/* The triangles round a place that have one skin there, and one coating. */
typedef struct {
    uint32_t skin, coating;
    float gap2;     /* from the old place to the nearest that is left, or else TREE_FAR */
    float breadth2; /* of those that vanish */
    uint32_t nearest;
} Tract;

static Tract *tract_of(const Whittling *whittling, uint32_t corner, Tract *tracts, int *count) {
    const Tract fresh = {whittling->skins[corner], whittling->coatings[corner / 3], TREE_FAR, 0, 0};
    for (int i = 0; i < *count; i++) {
        if (i == MOST_TRACTS - 1 ||
            (tracts[i].skin == fresh.skin && tracts[i].coating == fresh.coating)) {
            return &tracts[i];
        }
    }
    tracts[*count] = fresh;
    return &tracts[(*count)++];
}

static Face face_from(const Whittling *whittling, uint32_t corner, uint32_t place) {
    return (Face){whittling->at[place], whittling->at[whittling->places[corner_after(corner, 1)]],
                  whittling->at[whittling->places[corner_after(corner, 2)]]};
}

static Vec3 face_area(const Face *face) {
    return vec3_cross(vec3_sub(face->b, face->a), vec3_sub(face->c, face->a));
}

/* Or flattened to a line, which would hide the border between what lies on its two sides. */
static bool is_overturned(const Face *before, const Face *after) {
    const Vec3 was = face_area(before);
    const Vec3 is = face_area(after);
    const float area = vec3_length(was);
    return vec3_dot(was, is) < LEAST_UPRIGHT * area * maxf(vec3_length(is), LEAST_AREA * area);
}

static float distance2(Vec3 a, Vec3 b) {
    return vec3_dot(vec3_sub(a, b), vec3_sub(a, b));
}

static Vec3 uv_of(const Mesh *mesh, uint32_t skin) {
    return vec3(mesh->uvs[skin].u, mesh->uvs[skin].v, 0);
}

static Vec3 face_point(const Face *face, float b, float c) {
    return vec3_step(vec3_step(face->a, vec3_sub(face->b, face->a), b), vec3_sub(face->c, face->a),
                     c);
}

/* How far the corner's uv and colour are from those that its triangle will have at the old place.
 * A colour that changes wholly counts as the edge's length, which is also the most. */
static float skin_slide2(const Whittling *whittling, const Handover *handover, uint32_t corner,
                         uint32_t onto) {
    const Mesh *mesh = &whittling->maquette->levels[0].mesh;
    const uint32_t own = whittling->skins[corner];
    const uint32_t skins[] = {handed(whittling, handover, whittling->skins, corner),
                              whittling->skins[corner_after(corner, 1)],
                              whittling->skins[corner_after(corner, 2)]};
    if (skins[0] == own && skins[1] == own && skins[2] == own) {
        return 0;
    }
    const Vec3 old = whittling->at[whittling->places[corner]];
    const Face face = face_from(whittling, corner, onto);
    const Vec3 area = face_area(&face);
    const Vec3 across = vec3_cross(area, vec3_sub(old, face.a));
    const float whole = maxf(vec3_dot(area, area), 1e-30F);
    const float b = clampf(vec3_dot(across, vec3_sub(face.c, face.a)) / whole, -4, 4);
    const float c = clampf(vec3_dot(across, vec3_sub(face.a, face.b)) / whole, -4, 4);
    const float length2 = distance2(old, face.a);
    float slide2 = 0;
    if (mesh->colors) {
        const Face colors = {mesh->colors[skins[0]], mesh->colors[skins[1]],
                             mesh->colors[skins[2]]};
        slide2 = length2 * distance2(face_point(&colors, b, c), mesh->colors[own]) / 3;
    }
    if (mesh->uvs && whittling->maquette->coatings[whittling->coatings[corner / 3]].texels) {
        const Face uvs = {uv_of(mesh, skins[0]), uv_of(mesh, skins[1]), uv_of(mesh, skins[2])};
        const float stretch2 = sqrtf(whole) / maxf(fabsf(face_area(&uvs).z), 1e-20F);
        slide2 = maxf(slide2, stretch2 * distance2(face_point(&uvs, b, c), uv_of(mesh, own)));
    }
    return minf(slide2, length2);
}

static Collapse collapse_judge(const Whittling *whittling, uint32_t place, Collapse collapse) {
    const Handover handover = handover_of(whittling, place, collapse.onto);
    const Vec3 old = whittling->at[place];
    const float length2 = distance2(old, whittling->at[collapse.onto]);
    Tract tracts[MOST_TRACTS];
    int count = 0;
    float gap2 = TREE_FAR;
    float longest2 = 0;
    for (uint32_t i = 0; i < handover.ring_count; i++) {
        const uint32_t corner = handover.ring[i];
        Tract *tract = tract_of(whittling, corner, tracts, &count);
        const Face before = face_from(whittling, corner, place);
        if (corner_at(whittling, corner, collapse.onto) != corner) {
            const float side2 = segment_gap2(vec3_sub(before.c, before.b), vec3_sub(old, before.b));
            tract->breadth2 = maxf(tract->breadth2, side2);
            longest2 = maxf(longest2, maxf(distance2(old, before.b), distance2(old, before.c)));
            continue;
        }
        const Face after = face_from(whittling, corner, collapse.onto);
        if (is_overturned(&before, &after)) {
            collapse.cost = maxf(collapse.cost, length2);
        }
        const float own2 = face_gap2(&after, old);
        tract->nearest = own2 < tract->gap2 ? corner : tract->nearest;
        tract->gap2 = minf(own2, tract->gap2);
        gap2 = minf(own2, gap2);
    }
    for (const Tract *tract = tracts; tract < tracts + count; tract++) {
        const float slide2 = tract->gap2 == TREE_FAR
                                 ? tract->breadth2
                                 : maxf(tract->gap2, skin_slide2(whittling, &handover,
                                                                 tract->nearest, collapse.onto));
        collapse.slide = maxf(collapse.slide, slide2);
    }
    /* With no triangle left, a whole piece may be gone. */
    collapse.cost = maxf(maxf(collapse.cost, collapse.slide), gap2 == TREE_FAR ? longest2 : 0);
    return collapse;
}

static void shortlist_add(Collapse list[MOST_TRIED], int *count, Collapse collapse) {
    for (int i = 0; i < *count; i++) {
        if (list[i].onto == collapse.onto) {
            return;
        }
    }
    for (int i = 0; i < *count; i++) {
        if (collapse.cost < list[i].cost) {
            const Collapse dearer = list[i];
            list[i] = collapse;
            collapse = dearer;
        }
    }
    if (*count < MOST_TRIED) {
        list[(*count)++] = collapse;
    }
}

/* The quadric is quick, and the least that each can cost. So few need be judged in full. */
Collapse collapse_choose(const Whittling *whittling, uint32_t place) {
    Collapse list[MOST_TRIED];
    int count = 0;
    const CornerRings *rings = &whittling->rings;
    for (uint32_t i = 2 * rings->starts[place]; i < 2 * rings->starts[place + 1]; i++) {
        const uint32_t onto = whittling->places[corner_after(rings->corners[i / 2], 1 + i % 2)];
        const float cost = quadric_mean(&whittling->quadrics[place], whittling->at[onto]) +
                           LENGTH_COST * distance2(whittling->at[place], whittling->at[onto]);
        shortlist_add(list, &count, (Collapse){onto, cost, 0});
    }
    Collapse best = {.cost = TREE_FAR};
    for (int i = 0; i < count && 2 * list[i].cost < best.cost; i++) {
        const Collapse judged = collapse_judge(whittling, place, list[i]);
        best = judged.cost < best.cost ? judged : best;
    }
    return best;
}

size_t collapse_apply(Whittling *whittling, uint32_t place, uint32_t onto) {
    const Handover handover = handover_of(whittling, place, onto);
    size_t lost = 0;
    for (uint32_t i = 0; i < handover.ring_count; i++) {
        const uint32_t corner = handover.ring[i];
        if (corner_at(whittling, corner, onto) != corner) {
            lost++;
        } else {
            whittling->skins[corner] = handed(whittling, &handover, whittling->skins, corner);
            whittling->normals[corner] = handed(whittling, &handover, whittling->normals, corner);
        }
        whittling->places[corner] = onto;
    }
    quadric_add(&whittling->quadrics[onto], &whittling->quadrics[place]);
    return lost;
}
