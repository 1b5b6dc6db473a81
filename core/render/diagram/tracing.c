/* Chooses whom to follow, and carries their states into the picture's frame. */
#include "render/diagram/tracing.h"

#include "math/growth.h"
#include "render/orrery/credits.h"

/* Shares of the picture: how far a sample may be from a parabola, and what looks like one spot. */
static const double TOLERANCE = 1e-4;
static const double SPOT = 0.015;

/* The centre of mass may move by this share of the bodies' first extent before it is followed. */
static const double SMEAR = 0.1;

/* Of the distance from the origin. Less than this is rounding. */
static const double LEAST_SIZE = 1e-9;

static const double MOST_GROWTH = 1.5;
static const double CAUTION = 0.9;

static void members_add(Tracing *tracing, const Charter *charter, CreditKind kind) {
    Credits credits;
    credits_list(&credits, charter, kind);
    for (int i = 0; i < credits.count; i++) {
        Traced *member = tracing->members;
        while (member < tracing->members + tracing->count &&
               !actors_are_one(member->actor, credits.actors[i])) {
            member++;
        }
        if (member < tracing->members + TRACING_MOST) {
            tracing->count += member == tracing->members + tracing->count;
            member->actor = credits.actors[i];
            *(kind == CREDIT_TRAIL ? &member->has_path : &member->has_label) = true;
        }
    }
}

static double roster_size(const Roster *roster) {
    PlaneBox box = plane_box_empty();
    for (int i = 0; i < roster->count; i++) {
        plane_box_add(&box, roster->bodies[i].at);
    }
    return plane_box_size(&box);
}

/* A sun that starts at rest recoils from its planets, and over many orbits would smear them out. */
static Vec3d drift_choose(const Charter *charter, double size) {
    const Roster *roster = &charter->roster;
    const Vec3d velocity = roster_barycenter(roster).velocity;
    const bool smears = roster->count + charter->armada.ship_count > 1 &&
                        vec3d_length(velocity) * charter->laws.duration > SMEAR * size;
    return smears ? velocity : vec3d(0, 0, 0);
}

void tracing_begin(Tracing *tracing, System *system, Rotating rotating) {
    const double size = roster_size(&system_charter(system)->roster);
    *tracing = (Tracing){.rotating = rotating,
                         .drift = drift_choose(system_charter(system), size),
                         .holds_all = true,
                         .box = plane_box_empty()};
    members_add(tracing, system_charter(system), CREDIT_TRAIL);
    members_add(tracing, system_charter(system), CREDIT_LABEL);
    tracing_sample(tracing, system);
    tracing->first_size = maxd(size, plane_box_size(&tracing->box));
}

static bool is_near(const Tracing *whole, const Traced *one, const Traced *other) {
    return vec3d_length(vec3d_sub(one->locus.first.at, other->locus.first.at)) <
           SPOT * whole->first_size;
}

/* The heaviest with a companion that it holds, or a ship with another beside it. */
static const Traced *center_choose(const Tracing *whole, System *system) {
    const Traced *best = NULL;
    double most = -1;
    for (const Traced *one = whole->members; one < whole->members + whole->count; one++) {
        const Orbiter own = actor_state(system, one->actor);
        for (const Traced *other = whole->members; other < whole->members + whole->count; other++) {
            if (other == one || own.mass <= most || !other->has_path ||
                !is_near(whole, one, other)) {
                continue;
            }
            const Orbiter its = actor_state(system, other->actor);
            const double gm = system_charter(system)->laws.G * (own.mass + its.mass);
            if (one->actor.kind == ACTOR_SHIP ? other->actor.kind == ACTOR_SHIP
                                              : vec3d_chord2(own.velocity, its.velocity) *
                                                        sqrt(vec3d_chord2(own.at, its.at)) <
                                                    2 * gm) {
                best = one;
                most = own.mass;
            }
        }
    }
    return best;
}

static bool is_all_near(System *system, Vec3d center, double reach) {
    const Charter *charter = system_charter(system);
    for (int i = 0; i < charter->roster.count; i++) {
        if (vec3d_chord2(charter->roster.bodies[i].at, center) > reach * reach &&
            !roster_cohort(&charter->roster, i)->star) {
            return false;
        }
    }
    for (int i = 0; i < charter->armada.ship_count; i++) {
        if (vec3d_chord2(actor_state(system, (Actor){ACTOR_SHIP, i}).at, center) > reach * reach) {
            return false;
        }
    }
    return true;
}

void tracing_begin_close(Tracing *tracing, System *system, const Tracing *whole) {
    *tracing = (Tracing){.rotating = whole->rotating, .box = plane_box_empty()};
    const Traced *center = center_choose(whole, system);
    for (const Traced *other = whole->members; center && other < whole->members + whole->count;
         other++) {
        if (is_near(whole, center, other)) {
            tracing->center = center->actor;
            tracing->members[tracing->count++] = (Traced){
                .actor = other->actor, .has_path = other->has_path, .has_label = other->has_label};
        }
    }
    tracing_sample(tracing, system);
    tracing->first_size = plane_box_size(&tracing->box);
    tracing->holds_all = center && is_all_near(system, actor_state(system, center->actor).at,
                                               SPOT * whole->first_size);
}

void tracing_free(Tracing *tracing) {
    for (int i = 0; i < tracing->count; i++) {
        free(tracing->members[i].locus.points.items);
    }
}

Carousel tracing_frame(const Tracing *tracing, System *system) {
    Carousel frame = {.at = vec3d_scale(tracing->drift, system_time(system)),
                      .velocity = tracing->drift,
                      .axes = basis_unturned()};
    if (tracing->rotating.is_given) {
        const Orbiter first = actor_state(system, actor_of_body(tracing->rotating.first));
        const Orbiter second = actor_state(system, actor_of_body(tracing->rotating.second));
        frame = carousel_of(&first, &second);
    }
    if (tracing->center.kind != ACTOR_NONE) {
        const Orbiter center = actor_state(system, actor_heir(system, tracing->center));
        frame.at = center.at;
        frame.velocity = center.velocity;
    }
    return frame;
}

static Vec3d flattened(Vec3d v) {
    return vec3d(clampd(v.x, -SYSTEM_LARGEST, SYSTEM_LARGEST),
                 clampd(v.y, -SYSTEM_LARGEST, SYSTEM_LARGEST), 0);
}

Vec3d tracing_place(const Carousel *frame, Vec3d at) {
    return flattened(carousel_place(frame, at));
}

double tracing_sample(Tracing *tracing, System *system) {
    if (tracing->count == 0) {
        return MOST_GROWTH;
    }
    const Carousel frame = tracing_frame(tracing, system);
    LocusPoint samples[TRACING_MOST];
    double least = 1 / SYSTEM_LARGEST;
    for (int i = 0; i < tracing->count; i++) {
        Traced *member = &tracing->members[i];
        const Orbiter state = actor_state(system, member->actor);
        member->is_gone = orbiter_is_gone(&state);
        samples[i] = (LocusPoint){
            .time = system_time(system),
            .at = tracing_place(&frame, state.at),
            .velocity = flattened(carousel_velocity(&frame, state.at, state.velocity))};
        if (!member->is_gone) {
            plane_box_add(&tracing->box, samples[i].at);
            least = maxd(least, LEAST_SIZE * vec3d_length(state.at));
        }
    }
    const double tolerance = TOLERANCE * maxd(plane_box_size(&tracing->box), least);
    double worst = 0;
    for (int i = 0; i < tracing->count; i++) {
        Traced *member = &tracing->members[i];
        if (!member->is_gone) {
            const double misfit = locus_add(&member->locus, samples[i], tolerance);
            worst = member->has_path ? maxd(worst, misfit) : worst;
        }
    }
    return mind(CAUTION * precise_cbrt(tolerance / maxd(worst, 1e-3 * tolerance)), MOST_GROWTH);
}

void tracing_visit(Folio *folio, Tracing *tracing) {
    FOLIO_DOUBLES(folio, "box", tracing->box);
    for (int i = 0; i < tracing->count; i++) {
        folio_flag(folio, "is_gone", &tracing->members[i].is_gone);
        locus_visit(folio, &tracing->members[i].locus);
    }
}

void tracing_finish(Tracing *tracing) {
    for (int i = 0; i < tracing->count; i++) {
        locus_finish(&tracing->members[i].locus);
    }
}
