/* Verlet's steps with constraints, after SHAKE (Ryckaert, Ciccotti and Berendsen 1977).
 *
 * Link j spans e = x[j+1] - x[j]. Its haul P, a force × tick², moves knot j by w[j] P and knot j+1
 * by -w[j+1] P, where w is lightness. A taut link has |e| = length + give × force, and its haul
 * lies along g. SHAKE takes for g the span at the start of the tick, which keeps energy but is
 * unstable once a wave crosses a link in a tick, as on any light rope with a heavy load. Here
 *
 *     g = (span at the start) + β (e - the span that coasting would give),
 *
 * Newmark's rule, which is as exact and stable for any load. Each pass is a step of Newton's
 * method. With t = g / |g|, n = e / |e|, Q = 1 - t tᵀ and s = |P| / |g|, a taut link's equations
 * are
 *
 *     Q (P + dP - s β de) = 0        n · de - give t · (P + dP) / tick² = length - |e|
 *
 * where de = w[j] dP[j-1] - (w[j] + w[j+1]) dP[j] + w[j+1] dP[j+1]. They are tridiagonal in blocks
 * of 3 × 3, so one sweep each way solves them.
 *
 * When a heap of rope snaps taut, those passes may not settle. The tick is then finished with g =
 * e, which is a convex problem: s e = P, with s = |P| / length. It is solved as Chan, Golub and
 * Mulet (1999) solve total variation: by Newton's method in P, with e held to the link's length
 * wherever it is a coefficient. That is sturdy, but it would slowly drain a steady spin. */
#include "orbit/ropes/rope.h"

#include "orbit/ropes/rows.h"

static const double NEWMARK_BETA = 0.5;
/* A span that changes by this share of a link in a tick is not resolved. Its g goes over to e,
 * which always has a solution and calms the rope. */
static const double WILD_FROM = 0.1, WILD_TO = 0.4;
/* A link this near its length is tried as taut, so that a jerk runs the whole rope in one pass. */
static const double NEARLY_TAUT = 0.999;
/* As a share of the knots' lightness. Pins too far apart then stretch a rope. */
static const double LEAST_GIVE = 1e-11;
/* In links: a pass that leaves an error of about its square; one too long to trust; and a haul
 * that counts as none. */
static const double SETTLED = 1e-4, TRUSTED = 0.4, FAINT = 1e-9;
/* As a share of itself. */
static const double SETTLED_LOAD = 0.01;
enum { STURDY_PASSES = 60 };

typedef struct {
    Vec3d anchor; /* g = anchor + follow × e */
    double follow;
    Vec3d haul, along; /* P and t */
    double load;       /* t · P */
    bool is_taut;
    Rows onward; /* dP = change + onward × (the next link's dP) */
    Vec3d change;
} Link;

typedef struct {
    double length, softness; /* give / tick² */
} Twine;

/* own × (P + dP) - spanned × de = known */
typedef struct {
    Rows own, spanned;
    Vec3d known;
} Equations;

static const Equations SLACK = {.own = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

void rope_fly(const Rope *rope, const Vec3d *accelerations, double tick) {
    /* Drag acts on the mean of the velocities before and after, until that would reverse them. */
    const double half_loss = 0.5 * rope->damping * tick;
    const double kept = maxd(1 - half_loss, 0) / (1 + half_loss);
    const Vec3d carried = vec3d_scale(rope->drift, tick * (1 - kept));
    for (int i = 0; i < rope->count; i++) {
        Knot *knot = &rope->knots[i];
        const Vec3d coasted = vec3d_step(carried, vec3d_sub(knot->at, knot->before), kept);
        knot->before = knot->at;
        knot->shove = vec3d(0, 0, 0);
        if (knot->lightness > 0) {
            knot->shove = vec3d_scale(accelerations[i], tick * tick);
            knot->at = vec3d_add(knot->at, vec3d_add(coasted, knot->shove));
        }
    }
}

static void link_begin(Link *link, const Knot *ends, double length, double tick) {
    const Vec3d start = vec3d_sub(ends[1].before, ends[0].before);
    const Vec3d flown = vec3d_sub(ends[1].at, ends[0].at);
    const Vec3d coasted = vec3d_sub(flown, vec3d_sub(ends[1].shove, ends[0].shove));
    const double wild =
        smoothstepd(WILD_FROM, WILD_TO, vec3d_length(vec3d_sub(coasted, start)) / length);
    const double longest = sqrt(maxd(vec3d_dot(start, start), vec3d_dot(flown, flown)));
    link->anchor = vec3d_scale(vec3d_step(start, coasted, -NEWMARK_BETA), 1 - wild);
    link->follow = mixd(NEWMARK_BETA, 1, wild);
    link->haul = link->change = link->along = vec3d(0, 0, 0);
    link->load = ends[0].tension * tick * tick;
    link->is_taut = ends[0].lightness + ends[1].lightness > 0 && longest > NEARLY_TAUT * length;
}

static Equations exact_equations(Link *link, Vec3d span, double w, const Twine *twine) {
    if (!link->is_taut) {
        return SLACK;
    }
    const double reach = maxd(vec3d_length(span), 1e-9 * twine->length);
    const Vec3d n = vec3d_scale(span, 1 / reach);
    const Vec3d g = vec3d_step(link->anchor, span, link->follow);
    const double g_length = maxd(vec3d_length(g), 1e-9 * twine->length);
    const Vec3d t = link->along = vec3d_scale(g, 1 / g_length);
    const double stiffness = link->follow * link->load / g_length;
    return (Equations){
        .own = rows_outer(1, t, vec3d_scale(t, twine->softness / w + LEAST_GIVE - 1)),
        .spanned = rows_outer(stiffness, t, vec3d_step(vec3d_scale(n, 1 / w), t, -stiffness)),
        .known = vec3d_scale(t, (reach - twine->length) / w)};
}

static Equations sturdy_equations(Link *link, Vec3d span, double w, const Twine *twine) {
    const double softness = twine->softness + LEAST_GIVE * w;
    const Vec3d bare = vec3d_step(span, link->haul, -softness);
    const double reach = vec3d_length(bare);
    const Vec3d within = vec3d_scale(bare, 1 / maxd(reach, twine->length));
    if (w == 0) {
        return SLACK;
    }
    if (link->load * w < FAINT * twine->length) {
        if (reach < twine->length) {
            return SLACK;
        }
        link->along = within;
        link->load = maxd(FAINT * twine->length, reach - twine->length) / w;
    }
    const double s = link->load / twine->length;
    return (Equations){.own = rows_outer(1 + s * softness, within, vec3d_scale(link->along, -1)),
                       .spanned = rows_outer(s, within, vec3d(0, 0, 0)),
                       .known = vec3d_scale(vec3d_step(span, within, -twine->length), s)};
}

typedef Equations Method(Link *link, Vec3d span, double w, const Twine *twine);

/* Finds each link's change of haul. */
static void solve_links(const Rope *rope, Link *links, Method *method, const Twine *twine) {
    const int count = rope->count - 1;
    for (int j = 0; j < count; j++) {
        const Knot *ends = &rope->knots[j];
        const double w = ends[0].lightness + ends[1].lightness;
        const Twine own = {twine->length + ends[0].spare, twine->softness};
        const Equations q = method(&links[j], vec3d_sub(ends[1].at, ends[0].at), w, &own);
        Rows diagonal = rows_step(&q.own, &q.spanned, w);
        Vec3d known = vec3d_sub(q.known, rows_times(&q.own, links[j].haul));
        if (j > 0) {
            const Rows through = rows_product(&q.spanned, &links[j - 1].onward, ends[0].lightness);
            diagonal = rows_step(&diagonal, &through, -1);
            known =
                vec3d_step(known, rows_times(&q.spanned, links[j - 1].change), ends[0].lightness);
        }
        const Rows inverse = rows_inverse(&diagonal);
        links[j].change = rows_times(&inverse, known);
        links[j].onward = rows_product(&inverse, &q.spanned, ends[1].lightness);
    }
    for (int j = count - 2; j >= 0; j--) {
        links[j].change =
            vec3d_add(links[j].change, rows_times(&links[j].onward, links[j + 1].change));
    }
}

static Vec3d knot_move(const Rope *rope, const Link *links, int i) {
    const Vec3d none = {0};
    const Vec3d after = i < rope->count - 1 ? links[i].change : none;
    return vec3d_scale(vec3d_sub(after, i > 0 ? links[i - 1].change : none),
                       rope->knots[i].lightness);
}

/* The most that the changes would alter a span, in links. */
static double stride_of(const Rope *rope, const Link *links) {
    double most = 0;
    for (int j = 0; j < rope->count - 1; j++) {
        most = maxd(most, vec3d_chord2(knot_move(rope, links, j), knot_move(rope, links, j + 1)));
    }
    return sqrt(most) / rope->link;
}

static void haul_knots(const Rope *rope, Link *links) {
    for (int i = 0; i < rope->count; i++) {
        rope->knots[i].at = vec3d_add(rope->knots[i].at, knot_move(rope, links, i));
        if (i > 0) {
            links[i - 1].haul = vec3d_add(links[i - 1].haul, links[i - 1].change);
        }
    }
}

/* Lets go of links that push, and takes up those that have grown too long. True if there were none
 * of either. */
static bool sort_links(const Rope *rope, Link *links) {
    bool is_sorted = true;
    for (int j = 0; j < rope->count - 1; j++) {
        Link *link = &links[j];
        const Knot *ends = &rope->knots[j];
        const double w = ends[0].lightness + ends[1].lightness;
        const double length = rope->link + ends[0].spare;
        const double longest = length * (1 + SETTLED * SETTLED);
        const double load = vec3d_dot(link->haul, link->along);
        const bool is_taut =
            link->is_taut ? load * w > length - longest
                          : w > 0 && vec3d_chord2(ends[0].at, ends[1].at) > longest * longest;
        is_sorted = is_sorted && is_taut == link->is_taut;
        link->is_taut = is_taut;
        link->load = maxd(load, 0);
    }
    return is_sorted;
}

/* False if it does not settle. */
static bool relax_exactly(const Rope *rope, Link *links, const Twine *twine) {
    for (int pass = 0; pass < rope->passes; pass++) {
        solve_links(rope, links, exact_equations, twine);
        const double stride = stride_of(rope, links);
        if (!(stride < TRUSTED)) {
            return false;
        }
        haul_knots(rope, links);
        if (sort_links(rope, links) && stride < SETTLED) {
            return true;
        }
    }
    return false;
}

/* Starts from the greatest load yet seen on every link, which holds the first strides short. */
static void relax_sturdily(const Rope *rope, Link *links, const Twine *twine) {
    double greatest = 0;
    for (int j = 0; j < rope->count - 1; j++) {
        greatest = maxd(greatest, vec3d_length(vec3d_add(links[j].haul, links[j].change)));
    }
    for (int j = 0; j < rope->count - 1; j++) {
        links[j].load = greatest;
        links[j].along = vec3d_unit(vec3d_sub(rope->knots[j + 1].at, rope->knots[j].at));
    }
    bool is_settled = false;
    for (int pass = 0; pass < STURDY_PASSES && !is_settled; pass++) {
        solve_links(rope, links, sturdy_equations, twine);
        is_settled = stride_of(rope, links) < SETTLED;
        haul_knots(rope, links);
        for (int j = 0; j < rope->count - 1; j++) {
            const double w = rope->knots[j].lightness + rope->knots[j + 1].lightness;
            const double load = vec3d_length(links[j].haul);
            const double unrest = fabs(load - links[j].load) - SETTLED_LOAD * load;
            is_settled = is_settled && unrest * w < SETTLED * rope->link;
            links[j].load = load;
            links[j].along = vec3d_unit(links[j].haul);
        }
    }
}

void rope_relax(const Rope *rope, double tick) {
    const Twine twine = {.length = rope->link, .softness = rope->give / (tick * tick)};
    Link links[ROPE_MOST_KNOTS - 1];
    for (int j = 0; j < rope->count - 1; j++) {
        link_begin(&links[j], &rope->knots[j], rope->link + rope->knots[j].spare, tick);
    }
    if (!relax_exactly(rope, links, &twine)) {
        relax_sturdily(rope, links, &twine);
    }
    for (int j = 0; j < rope->count - 1; j++) {
        rope->knots[j].pull = vec3d_scale(links[j].haul, 1 / (tick * tick));
        rope->knots[j].tension = vec3d_length(rope->knots[j].pull);
    }
}
