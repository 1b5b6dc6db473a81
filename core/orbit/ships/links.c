/* A link has six strains: its stretch, the bend at each end in two ways, and its twist. Each is
 * held at 0, or answered by the force -k × strain - c × its rate. */
#include "orbit/ships/cruise.h"

enum { STRETCH, FIRST_BEND, TWIST = LINK_WAYS - 1 };

/* As a share of its length, or in radians. */
static const double TOLERANCE = 1e-10;

/* A spring that would ring through more than this angle in a step acts with its strain at the end
 * of the step. That is stable however stiff it is, and calms the ringing that cannot be followed.
 */
static const double FOLLOWED_ANGLE = 0.5;
static const double LEAST_LAG = 1e-7;

/* Parts that have swivelled to face opposite ways have no twist between them. So it slips while the
 * cosine between their axes is below this. */
static const double FOLDED = -0.75;

static int rigid_at(const Cruise *cruise, const ShipLink *link, int side) {
    return cruise->rigging->mounts[link->parts[side]].rigid;
}

/* With `rows`, also gives their pushes and turns. The twist is that nearest to the last one. */
static void link_measure(const ShipLink *link, const Emplacement rigids[2], const LinkStrain *state,
                         double strains[LINK_WAYS], Restraint *rows) {
    const Basis ends[2] = {attitude_within(&rigids[0].axes, &link->ends[0].axes),
                           attitude_within(&rigids[1].axes, &link->ends[1].axes)};
    const Vec3d arms[2] = {basis_out_of(&rigids[0].axes, link->ends[0].at),
                           basis_out_of(&rigids[1].axes, link->ends[1].at)};
    const Vec3d span =
        vec3d_add(vec3d_sub(rigids[1].at, rigids[0].at), vec3d_sub(arms[1], arms[0]));
    const double length = maxd(vec3d_length(span), 1e-9 * link->length);
    const Vec3d along = vec3d_scale(span, 1 / length);
    strains[STRETCH] = length - link->length;
    /* A bend is 2 tan(angle / 2), which grows all the way to a half turn. */
    for (int way = FIRST_BEND; way < TWIST; way++) {
        const int side = (way - FIRST_BEND) / 2;
        const Vec3d across = way % 2 ? ends[side].x : ends[side].y;
        const double scale = 1 / maxd(1 + vec3d_dot(along, ends[side].z), 1e-3);
        strains[way] = 2 * scale * vec3d_dot(along, across);
        if (rows) {
            const Vec3d slope =
                vec3d_step(vec3d_scale(across, 2 * scale), ends[side].z, -strains[way] * scale);
            rows[way].push =
                vec3d_scale(vec3d_step(slope, along, -vec3d_dot(slope, along)), 1 / length);
            rows[way].turns[side] = vec3d_cross(slope, along);
        }
    }
    const double angle =
        precise_atan2(vec3d_dot(ends[0].y, ends[1].x) - vec3d_dot(ends[0].x, ends[1].y),
                      vec3d_dot(ends[0].x, ends[1].x) + vec3d_dot(ends[0].y, ends[1].y)) -
        link->twist - state->slip;
    strains[TWIST] =
        angle - 2 * PRECISE_PI * floor((angle - state->twist) / (2 * PRECISE_PI) + 0.5);
    if (!rows) {
        return;
    }
    rows[STRETCH].push = along;
    rows[TWIST].turns[1] = vec3d_scale(vec3d_add(ends[0].z, ends[1].z),
                                       1 / maxd(1 + vec3d_dot(ends[0].z, ends[1].z), 1e-3));
    rows[TWIST].turns[0] = vec3d_scale(rows[TWIST].turns[1], -1);
    for (Restraint *row = rows; row < rows + TWIST; row++) {
        row->turns[0] = vec3d_sub(row->turns[0], vec3d_cross(arms[0], row->push));
        row->turns[1] = vec3d_add(row->turns[1], vec3d_cross(arms[1], row->push));
    }
}

/* False if it has no effect in such a step. */
static bool law_set(Restraint *row, const Springiness *law, double step, double recovery) {
    if (isinf(law->stiffness)) {
        row->bias = recovery * row->strain;
        return true;
    }
    const bool is_followed =
        law->stiffness * row->lightness * step * step < FOLLOWED_ANGLE * FOLLOWED_ANGLE;
    const double damping = law->damping + law->stiffness * step * (is_followed ? LEAST_LAG : 1);
    if (step * damping * row->lightness < 1e-100) {
        return false;
    }
    row->softness = 2 / (step * damping);
    row->bias = law->stiffness * row->strain / damping;
    return true;
}

/* A link has no direction once its ends meet. So a spring that is nearly shut gains the force
 * k L (s⁸ - 1), where s is its bottom over its length. */
static bool stretch_law_set(Restraint *row, const ShipLink *link, double step, double recovery) {
    const double length = maxd(link->length + row->strain, SPRING_SHORTEST * link->length);
    const double squeeze = SPRING_BOTTOM * link->length / length;
    if (squeeze <= 1 || isinf(link->stretch.stiffness)) {
        return law_set(row, &link->stretch, step, recovery);
    }
    const double fourth = squeeze * squeeze * squeeze * squeeze;
    const double steeper = 1 + 8 * fourth * fourth * link->length / length;
    const Springiness tangent = {steeper * link->stretch.stiffness, link->stretch.damping};
    const bool acts = law_set(row, &tangent, step, recovery);
    row->bias *= (1 - link->length * (fourth * fourth - 1) / row->strain) / steeper;
    return acts;
}

/* With no laws yet. */
static void link_rows(const Cruise *cruise, int index, Restraint rows[LINK_WAYS]) {
    const ShipLink *link = &cruise->rigging->links[index];
    const int rigids[2] = {rigid_at(cruise, link, 0), rigid_at(cruise, link, 1)};
    const Emplacement emplacements[2] = {mote_emplacement(&cruise->motes[rigids[0]]),
                                         mote_emplacement(&cruise->motes[rigids[1]])};
    for (int way = 0; way < LINK_WAYS; way++) {
        rows[way] = (Restraint){.rigids = {rigids[0], rigids[1]}, .owner = index, .way = way};
    }
    double strains[LINK_WAYS];
    link_measure(link, emplacements, &cruise->links[index], strains, rows);
    for (int way = 0; way < LINK_WAYS; way++) {
        rows[way].strain = strains[way];
        restraint_weigh(&rows[way], cruise->rigging->rigids, cruise->motes);
    }
}

static const Springiness *law_of(const ShipLink *link, int way) {
    return way == STRETCH ? &link->stretch : way == TWIST ? &link->turn : &link->bend;
}

bool link_is_working(const Cruise *cruise, int index) {
    return !cruise->links[index].is_broken &&
           !mote_is_moored(cruise, rigid_at(cruise, &cruise->rigging->links[index], 0));
}

static bool link_is_folded(const Cruise *cruise, int index) {
    const ShipLink *link = &cruise->rigging->links[index];
    const Basis *first = &cruise->motes[rigid_at(cruise, link, 0)].axes;
    const Basis *second = &cruise->motes[rigid_at(cruise, link, 1)].axes;
    return vec3d_dot(basis_out_of(first, link->ends[0].axes.z),
                     basis_out_of(second, link->ends[1].axes.z)) < FOLDED;
}

void links_restrain(Cruise *cruise, double step, double recovery) {
    for (int i = 0; i < cruise->rigging->link_count; i++) {
        if (!link_is_working(cruise, i)) {
            continue;
        }
        Restraint rows[LINK_WAYS];
        link_rows(cruise, i, rows);
        LinkStrain *state = &cruise->links[i];
        const bool was_folded = state->is_folded;
        state->is_folded = link_is_folded(cruise, i);
        if (was_folded || state->is_folded) {
            state->slip += rows[TWIST].strain - state->twist;
            rows[TWIST].strain = state->twist;
        }
        state->twist = rows[TWIST].strain;
        for (int way = 0; way < LINK_WAYS - state->is_folded; way++) {
            const ShipLink *link = &cruise->rigging->links[i];
            if (way == STRETCH ? stretch_law_set(&rows[way], link, step, recovery)
                               : law_set(&rows[way], law_of(link, way), step, recovery)) {
                LIST_ADD(&cruise->restraints.rows, Restraint) = rows[way];
            }
        }
    }
}

static bool is_springy(const Springiness *law) {
    return !isinf(law->stiffness) && law->stiffness + law->damping > 0;
}

/* A strain could ring as quickly as its two Rigids alone would let it. Mostly it is slower, being
 * at rest or moving all that they are linked to, and that shows in how it has just changed. */
static void link_listen(Cruise *cruise, int index) {
    const ShipLink *link = &cruise->rigging->links[index];
    LinkStrain *state = &cruise->links[index];
    Restraint rows[LINK_WAYS];
    link_rows(cruise, index, rows);
    for (int way = 0; way < LINK_WAYS - state->is_folded; way++) {
        const Springiness *law = law_of(link, way);
        if (!is_springy(law)) {
            continue;
        }
        const double quiet = SPRING_QUIET * (way == STRETCH ? link->length : 1);
        const double dying = law->damping * rows[way].lightness;
        const double quickest = maxd(sqrt(law->stiffness * rows[way].lightness), dying);
        const double size = maxd(fabs(rows[way].strain), quiet);
        const double rate = restraint_rate(&rows[way], cruise->motes);
        const double change =
            cruise->last_step > 0 ? fabs(rate - state->rates[way]) / cruise->last_step : 0;
        const double seen = maxd(maxd(fabs(rate) / size, sqrt(change / size)),
                                 mind(dying, change / maxd(fabs(rate), quiet * quickest)));
        state->rates[way] = rate;
        state->quickest = maxd(state->quickest, quickest);
        state->ringing = maxd(state->ringing, mind(quickest, 2 * seen));
    }
}

void links_listen(Cruise *cruise) {
    for (int i = 0; i < cruise->rigging->link_count; i++) {
        const ShipLink *link = &cruise->rigging->links[i];
        cruise->links[i].quickest = cruise->links[i].ringing = 0;
        if (link_is_working(cruise, i) &&
            (is_springy(&link->stretch) || is_springy(&link->bend) || is_springy(&link->turn))) {
            link_listen(cruise, i);
        }
    }
}

bool links_judge(Cruise *cruise, double step) {
    Restraint *rows = cruise->restraints.rows.items;
    double strains[LINK_WAYS];
    bool are_whole = true;
    for (int i = 0; i < cruise->restraints.holding; i++) {
        Restraint *row = &rows[i];
        const ShipLink *link = &cruise->rigging->links[row->owner];
        if (i == 0 || row->owner != rows[i - 1].owner) {
            const Emplacement emplacements[2] = {cruise->trials[row->rigids[0]],
                                                 cruise->trials[row->rigids[1]]};
            link_measure(link, emplacements, &cruise->links[row->owner], strains, NULL);
        }
        row->miss =
            (strains[row->way] - row->strain) / step + row->bias + row->softness * row->impulse;
        const double off = row->miss * step * row->lightness / (row->lightness + row->softness);
        /* A spring's first impulse is its whole force, however little that moves it. */
        are_whole &= fabs(off) <= TOLERANCE * (row->way == STRETCH ? link->length : 1) &&
                     (row->softness == 0 || row->impulse != 0 || row->miss == 0);
    }
    return are_whole;
}

static void link_break(Cruise *cruise, int index) {
    const ShipLink *link = &cruise->rigging->links[index];
    const Mote *mote = &cruise->motes[rigid_at(cruise, link, 0)];
    const Emplacement emplacement = mote_emplacement(mote);
    const Emplacement end = emplacement_within(&emplacement, &link->ends[0]);
    cruise->links[index].is_broken = true;
    impacts_add(cruise->impacts,
                (Impact){.time = cruise->time,
                         .kind = IMPACT_BREAK,
                         .one = cruise->armada->parts[link->parts[0]].name,
                         .other = cruise->armada->parts[link->parts[1]].name,
                         .at = vec3d_add(cruise->convoys[mote->convoy].at,
                                         vec3d_step(end.at, end.axes.z, 0.5 * link->length)),
                         .load = cruise->links[index].load});
}

bool links_break(Cruise *cruise, double time) {
    const Restraint *rows = cruise->restraints.rows.items;
    int worst = -1;
    double most = 1;
    for (int i = 0; i < cruise->restraints.holding;) {
        const int index = rows[i].owner;
        Vec3d impulse = {0};
        for (; i < cruise->restraints.holding && rows[i].owner == index; i++) {
            impulse = vec3d_step(impulse, rows[i].push, rows[i].impulse);
        }
        const double load = vec3d_length(impulse) / time;
        const double limit = cruise->rigging->links[index].breaking_load;
        cruise->links[index].load = load;
        if (load > most * limit) {
            most = load / maxd(limit, 1e-200);
            worst = index;
        }
    }
    if (worst >= 0) {
        link_break(cruise, worst);
    }
    return worst >= 0;
}

bool rigids_are_linked(const Cruise *cruise, int one, int other) {
    for (int i = 0; i < cruise->rigging->link_count; i++) {
        const int from = rigid_at(cruise, &cruise->rigging->links[i], 0);
        const int to = rigid_at(cruise, &cruise->rigging->links[i], 1);
        if (!cruise->links[i].is_broken && mini(from, to) == one && maxi(from, to) == other) {
            return true;
        }
    }
    return false;
}
