/* GJK and EPA agree with separating axes on polytopes, and with formulas on round shapes. */
#include "orbit/collide/convex_fixture.h"

#include "base/array.h"
#include "base/test.h"

enum { PAIRS = 10000, MOST_CORNERS = 8, MOST_EDGES = MOST_CORNERS * (MOST_CORNERS - 1) / 2 };

/* Of the shapes' size, which is about 1. */
static const double TIGHT = 3e-11;

typedef struct {
    Convex shape;
    Vec3d points[MOST_CORNERS];
    PlacedConvex placed;
} Specimen;

/* The reference knows a shape only as its corners in the world, and directions among which are all
 * of its edges. It shares no code with what it tests. */
typedef struct {
    Vec3d corners[MOST_CORNERS], edges[MOST_EDGES];
    int corner_count, edge_count;
} Wireframe;

static Wireframe wireframe_of(const Specimen *specimen) {
    const Convex *shape = &specimen->shape;
    const Basis *axes = &specimen->placed.axes;
    const bool is_box = shape->kind == CONVEX_BOX;
    Wireframe frame = {.corner_count = is_box ? 8 : shape->point_count,
                       .edges = {axes->x, axes->y, axes->z},
                       .edge_count = is_box ? 3 : 0};
    for (int i = 0; i < frame.corner_count; i++) {
        const Vec3d half = shape->half;
        const Vec3d corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                              i & 4 ? half.z : -half.z};
        frame.corners[i] =
            vec3d_add(specimen->placed.at, basis_out_of(axes, is_box ? corner : shape->points[i]));
        for (int j = 0; j < i && !is_box; j++) {
            frame.edges[frame.edge_count++] =
                basis_out_of(axes, vec3d_unit(vec3d_sub(shape->points[i], shape->points[j])));
        }
    }
    return frame;
}

static double extent(const Wireframe *frame, Vec3d axis) {
    double most = -(double)INFINITY;
    for (int i = 0; i < frame->corner_count; i++) {
        const Vec3d at = frame->corners[i];
        most = maxd(most, at.x * axis.x + at.y * axis.y + at.z * axis.z);
    }
    return most;
}

static double overlap_along(const Wireframe frames[2], Vec3d axis) {
    return extent(&frames[0], axis) + extent(&frames[1], vec3d_scale(axis, -1));
}

typedef struct {
    double depth, runner_up; /* the least overlap, and the least along any other axis */
    Vec3d normal;
} Verdict;

static void axis_try(const Wireframe frames[2], Vec3d axis, Verdict *verdict) {
    const double depth = overlap_along(frames, axis);
    if (vec3d_chord2(axis, verdict->normal) > 1e-16) {
        verdict->runner_up = mind(verdict->runner_up, maxd(depth, verdict->depth));
    }
    if (depth < verdict->depth) {
        verdict->depth = depth;
        verdict->normal = axis;
    }
}

/* Every face of either, and of their difference, is spanned by two of their edges. */
static Verdict separating_axes(const Wireframe frames[2]) {
    Vec3d edges[2 * MOST_EDGES];
    int count = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < frames[side].edge_count; i++) {
            edges[count++] = frames[side].edges[i];
        }
    }
    Verdict verdict = {.depth = (double)INFINITY, .runner_up = (double)INFINITY};
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            const Vec3d axis = vec3d_cross(edges[i], edges[j]);
            if (vec3d_length(axis) > 1e-12) {
                axis_try(frames, vec3d_unit(axis), &verdict);
                axis_try(frames, vec3d_unit(vec3d_scale(axis, -1)), &verdict);
            }
        }
    }
    return verdict;
}

/* How far the point is outside, by the same axes. They miss nothing of a flat shape's rim, since
 * the point brings three edges of its own. */
static double outside(const Wireframe *frame, Vec3d at) {
    const Wireframe frames[] = {*frame, {{at}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1, 3}};
    return -separating_axes(frames).depth;
}

static void specimen_draw(Specimen *specimen, uint32_t *seed, double thickness) {
    const Vec3d sides = convex_draw_vector(seed, 0.4);
    const bool is_box = convex_draw(seed, 0, 1) < 0.5;
    specimen->shape = (Convex){.kind = is_box ? CONVEX_BOX : CONVEX_HULL,
                               .half = {0.6 + sides.x, 0.6 + sides.y, (0.6 + sides.z) * thickness},
                               .points = specimen->points,
                               .point_count = (int)convex_draw(seed, 4, MOST_CORNERS + 1)};
    for (int i = 0; i < MOST_CORNERS; i++) {
        specimen->points[i] = convex_draw_vector(seed, 1);
        specimen->points[i].z *= thickness;
    }
    specimen->placed.shape = &specimen->shape;
    specimen->placed.at = convex_draw_vector(seed, 0.6);
    specimen->placed.axes = convex_draw_axes(seed);
}

typedef enum {
    PAIR_ANY,
    PAIR_TOUCHING,
    PAIR_GRAZING,
    PAIR_COPLANAR,
    PAIR_ON_A_GRID,
    PAIR_IDENTICAL,
    PAIR_THIN,
    PAIR_FLAT,
    PAIR_THIN_IN_ONE_PLANE,
    PAIR_NESTED,
    PAIR_KINDS
} PairKind;

static Vec3d in_halves(Vec3d v) {
    return vec3d(ceil(2 * v.x) / 2, ceil(2 * v.y) / 2, ceil(2 * v.z) / 2);
}

static void specimen_snap(Specimen *specimen) {
    specimen->shape.half = in_halves(specimen->shape.half);
    specimen->placed.at = in_halves(vec3d_scale(specimen->placed.at, 2));
    specimen->placed.axes = basis_unturned();
    /* These keep it from being a line, which has no axes. */
    specimen->points[0] = vec3d(-1, 0, 0);
    specimen->points[1] = vec3d(0, -1, 0);
    specimen->points[2] = vec3d(0, 0, -1);
    for (int i = 3; i < MOST_CORNERS; i++) {
        specimen->points[i] = in_halves(specimen->points[i]);
    }
}

static void pair_draw(Specimen pair[2], PairKind kind, uint32_t seed) {
    const bool is_flat = kind == PAIR_FLAT || (kind == PAIR_THIN_IN_ONE_PLANE && seed / 10 % 2);
    const bool is_thin = kind == PAIR_THIN || kind == PAIR_THIN_IN_ONE_PLANE;
    specimen_draw(&pair[0], &seed, is_flat ? 0 : is_thin ? 1e-6 : 1);
    specimen_draw(&pair[1], &seed, is_flat ? 0 : is_thin ? 1e-6 : 1);
    PlacedConvex *second = &pair[1].placed;
    Vec3d shift = convex_draw_vector(&seed, 1);
    if (kind == PAIR_TOUCHING || kind == PAIR_GRAZING) {
        const Verdict verdict =
            separating_axes((Wireframe[]){wireframe_of(&pair[0]), wireframe_of(&pair[1])});
        const double gap = kind == PAIR_GRAZING ? ldexp(shift.x, (int)(10 * shift.y) - 30) : 0;
        second->at = vec3d_step(second->at, verdict.normal, verdict.depth + gap);
    } else if (kind == PAIR_COPLANAR || kind == PAIR_THIN_IN_ONE_PLANE) {
        const Basis *axes = &pair[0].placed.axes;
        const Basis turn = convex_tilted_axes(shift.z < 0 ? 0 : 3 * shift.z);
        second->axes.x = basis_out_of(axes, vec3d(turn.x.x, turn.x.z, 0));
        second->axes.y = basis_out_of(axes, vec3d(turn.z.x, turn.z.z, 0));
        second->axes.z = axes->z;
        shift.z = 0;
        if (kind == PAIR_COPLANAR) {
            pair[0].shape.kind = pair[1].shape.kind = CONVEX_BOX;
            shift.z = pair[0].shape.half.z + (seed % 2 ? 1 : -1) * pair[1].shape.half.z;
        }
        second->at = vec3d_add(pair[0].placed.at, basis_out_of(axes, shift));
    } else if (kind == PAIR_ON_A_GRID) {
        specimen_snap(&pair[0]);
        specimen_snap(&pair[1]);
    } else if (kind == PAIR_IDENTICAL) {
        pair[1] = pair[0];
    } else if (kind == PAIR_NESTED) {
        pair[0].shape = (Convex){.kind = CONVEX_BOX, .half = {2, 2.5, 2}};
        second->at = vec3d_step(pair[0].placed.at, shift, seed % 2 ? 0.1 : 0);
    }
}

static void polytopes_agree_with_separating_axes(void **state) {
    (void)state;
    int overlapping = 0;
    int touching = 0;
    int unique = 0;
    for (uint32_t seed = 0; seed < PAIRS; seed++) {
        Specimen pair[2];
        pair_draw(pair, (PairKind)(seed % PAIR_KINDS), seed);
        const Wireframe frames[] = {wireframe_of(&pair[0]), wireframe_of(&pair[1])};
        const Verdict verdict = separating_axes(frames);
        const Encounter met = convex_encounter(&pair[0].placed, &pair[1].placed);

        /* Apart, the axes give only a bound. But a gap along the normal that is also the distance
         * between a point of each is the true one. */
        assert_between(met.depth - verdict.depth, verdict.depth > TIGHT ? -TIGHT : -10, TIGHT);
        assert_between(vec3d_length(met.normal), 1 - 1e-14, 1 + 1e-14);
        assert_between(overlap_along(frames, met.normal) - met.depth, -1e-14, 1e-14);
        assert_between(vec3d_chord2(vec3d_step(met.on_second, met.normal, met.depth), met.on_first),
                       0, 1e-28);
        assert_between(outside(&frames[0], met.on_first), -TIGHT, TIGHT);
        assert_between(outside(&frames[1], met.on_second), -TIGHT, TIGHT);
        if (verdict.depth > TIGHT && verdict.runner_up > verdict.depth + 1e-8) {
            assert_between(sqrt(vec3d_chord2(met.normal, verdict.normal)), 0, 1e-8);
            unique++;
        }
        overlapping += verdict.depth > TIGHT;
        touching += fabs(met.depth) < TIGHT;
    }
    assert_between(overlapping, PAIRS / 3.0, 2 * PAIRS / 3.0);
    assert_between(touching, PAIRS / 10.0, PAIRS / 3.0);
    assert_between(unique, PAIRS / 4.0, PAIRS);
}

static void size_and_place_do_not_matter(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 600; seed++) {
        Specimen pair[2];
        pair_draw(pair, seed % 2 ? PAIR_ANY : PAIR_THIN, seed);
        pair[0].placed.at = vec3d(0, 0, 0);
        pair[1].placed.at = in_halves(pair[1].placed.at);
        const double depth = convex_encounter(&pair[0].placed, &pair[1].placed).depth;
        const double scale = ldexp(1, 40 * (int)(seed % 5) - 80);
        for (int side = 0; side < 2; side++) {
            Specimen *specimen = &pair[side];
            specimen->shape.half = vec3d_scale(specimen->shape.half, scale);
            for (int i = 0; i < MOST_CORNERS; i++) {
                specimen->points[i] = vec3d_scale(specimen->points[i], scale);
            }
            specimen->placed.at =
                vec3d_scale(vec3d_add(specimen->placed.at, vec3d(1e15, -3e14, 7)), scale);
        }
        assert_between(convex_encounter(&pair[0].placed, &pair[1].placed).depth / scale, depth,
                       depth);
    }
}

/* From a point of the plane to a convex polygon, and below 0 within. */
static double polygon_distance(const Vec3d *corners, int count, Vec3d at) {
    double least = (double)INFINITY;
    bool is_within = count > 2;
    for (int i = 0; i < count; i++) {
        const Vec3d side = vec3d_sub(corners[(i + 1) % count], corners[i]);
        const Vec3d arm = vec3d_sub(at, corners[i]);
        const double t = saturated(vec3d_dot(arm, side) / maxd(vec3d_dot(side, side), 1e-300));
        least = mind(least, vec3d_length(vec3d_step(arm, side, -t)));
        is_within &= vec3d_cross(side, arm).z > 0;
    }
    return is_within ? -least : least;
}

/* A round shape's distance is that of its section through the axis and the point. */
static double round_distance(const Convex *shape, Vec3d at) {
    const double r = shape->half.x;
    const double h = shape->half.z;
    const Vec3d flat = {sqrt(at.x * at.x + at.y * at.y), at.z, 0};
    if (shape->kind == CONVEX_CYLINDER) {
        return polygon_distance((Vec3d[]){{r, h, 0}, {-r, h, 0}, {-r, -h, 0}, {r, -h, 0}}, 4, flat);
    }
    if (shape->kind == CONVEX_CONE) {
        return polygon_distance((Vec3d[]){{0, h, 0}, {-r, -h, 0}, {r, -h, 0}}, 3, flat);
    }
    const double line = shape->kind == CONVEX_CAPSULE ? h - r : 0;
    return polygon_distance((Vec3d[]){{0, line, 0}, {0, -line, 0}}, 2, flat) - r;
}

static Convex round_draw(uint32_t *seed, ConvexKind kind) {
    const double radius = convex_draw(seed, 0.2, 1);
    const double more = kind == CONVEX_SPHERE ? 0 : convex_draw(seed, 0, 1);
    return (Convex){.kind = kind, .half = {radius, radius, radius + more}};
}

static const ConvexKind ROUND[] = {CONVEX_SPHERE, CONVEX_CAPSULE, CONVEX_CYLINDER, CONVEX_CONE};

static void a_ball_meets_round_shapes_at_their_distance(void **state) {
    (void)state;
    uint32_t seed = 5;
    for (int i = 0; i < 4000; i++) {
        const Convex shape = round_draw(&seed, ROUND[i % COUNT_OF(ROUND)]);
        const Convex ball = round_draw(&seed, CONVEX_SPHERE);
        const PlacedConvex first = {&shape, {3, 2, 1}, convex_draw_axes(&seed)};
        const Vec3d at = convex_draw_vector(&seed, 1.5);
        const PlacedConvex second = {&ball, vec3d_add(first.at, basis_out_of(&first.axes, at)),
                                     basis_unturned()};
        const Encounter met = convex_encounter(&first, &second);
        assert_between(met.depth + round_distance(&shape, at) - ball.half.x, -TIGHT, TIGHT);
        const Vec3d witness = basis_into(&first.axes, vec3d_sub(met.on_first, first.at));
        assert_between(round_distance(&shape, witness), -1e-9, 1e-9);
    }
}

static void round_shapes_sink_into_a_floor_by_their_lowest_point(void **state) {
    (void)state;
    uint32_t seed = 6;
    const Convex slab = {.kind = CONVEX_BOX, .half = {5, 5, 1}};
    for (int i = 0; i < 2000; i++) {
        const Convex shape = round_draw(&seed, ROUND[i % COUNT_OF(ROUND)]);
        const double tilt = i % 3 ? convex_draw(&seed, 0, PRECISE_PI) : i % 9 * PRECISE_PI / 6;
        const double r = shape.half.x;
        const double along = shape.half.z * precise_cos(tilt);
        const double rim = r * precise_sin(tilt);
        const double drops[] = {r, (shape.half.z - r) * fabs(precise_cos(tilt)) + r,
                                fabs(along) + rim, maxd(along + rim, -along)};
        const double depth = i % 5 ? convex_draw(&seed, -0.3, 0.3) : 0;
        const Encounter met = convex_encounter(
            &(PlacedConvex){&slab, {0, 0, -1}, basis_unturned()},
            &(PlacedConvex){
                &shape, {1, 0.5, drops[i % COUNT_OF(ROUND)] - depth}, convex_tilted_axes(tilt)});
        assert_between(met.depth - depth, -2 * TIGHT, 2 * TIGHT);
        assert_between(sqrt(vec3d_chord2(met.normal, vec3d(0, 0, 1))), 0, 1e-9);
    }
}

/* No direction is better than its neighbours, so EPA must stop of itself. */
static void round_shapes_at_one_place_part_by_their_width(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        const Convex shape = {.kind = ROUND[i], .half = {0.5, 0.5, i ? 2 : 0.5}};
        const PlacedConvex placed = {&shape, {1, 2, 3}, convex_tilted_axes(0.4)};
        const Encounter met = convex_encounter(&placed, &placed);
        assert_between(met.depth, 1 - TIGHT, 1 + TIGHT);
        assert_between(convex_gap(&placed, met.on_first), -1e-3, 1e-3);
        assert_between(convex_gap(&placed, met.on_second), -1e-3, 1e-3);
    }
}

static void a_place_that_is_not_finite_meets_nothing(void **state) {
    (void)state;
    const Convex box = {.kind = CONVEX_BOX, .half = {1, 1, 1}};
    const double places[] = {(double)NAN, (double)INFINITY, 1e300};
    for (int i = 0; i < COUNT_OF(places); i++) {
        const PlacedConvex first = {&box, {0, 0, 0}, basis_unturned()};
        const PlacedConvex second = {&box, {places[i], 0, 0}, basis_unturned()};
        assert_int_equal(convex_manifold(&first, &second, 1).count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polytopes_agree_with_separating_axes),
        cmocka_unit_test(size_and_place_do_not_matter),
        cmocka_unit_test(a_ball_meets_round_shapes_at_their_distance),
        cmocka_unit_test(round_shapes_sink_into_a_floor_by_their_lowest_point),
        cmocka_unit_test(round_shapes_at_one_place_part_by_their_width),
        cmocka_unit_test(a_place_that_is_not_finite_meets_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
