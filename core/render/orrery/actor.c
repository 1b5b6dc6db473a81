/* Finds actors by name, and reads their states. */
#include "render/orrery/actor.h"

#include "base/suggest.h"
#include "orbit/bodies/conic.h"

#include <string.h>

/* A larger cohort is a swarm, in which no one body is another's primary. */
enum { MOST_PRIMARIES_OF_A_COHORT = 64 };

Actor actor_find(const Charter *charter, const char *name, Error *error) {
    if (!name) {
        return (Actor){0};
    }
    const Armada *armada = &charter->armada;
    Suggestion suggestion = {.wrong = name};
    for (int i = 0; i < charter->roster.cohort_count; i++) {
        if (charter->roster.cohorts[i].is_single) {
            suggestion_offer(&suggestion, charter->roster.cohorts[i].name);
        }
    }
    for (int i = 0; i < armada->ship_count; i++) {
        if (strcmp(armada->ships[i].name, name) == 0) {
            return (Actor){ACTOR_SHIP, i};
        }
        suggestion_offer(&suggestion, armada->ships[i].name);
    }
    for (int i = 0; i < armada->part_count; i++) {
        if (strcmp(armada->parts[i].name, name) == 0) {
            return (Actor){ACTOR_PART, i};
        }
        suggestion_offer(&suggestion, armada->parts[i].name);
    }
    const int body = roster_find(&charter->roster, name, error);
    if (body < 0 && armada->ship_count) {
        error_set(error, ERROR_INPUT, "there is no body, ship or part \"%.80s\"; %s", name,
                  suggestion_advice(&suggestion));
    }
    return (Actor){body < 0 ? ACTOR_NONE : ACTOR_BODY, maxi(body, 0)};
}

const char *actor_name(const Charter *charter, Actor actor, char room[ROSTER_NAME_SIZE]) {
    return actor.kind == ACTOR_BODY   ? roster_name(&charter->roster, actor.index, room)
           : actor.kind == ACTOR_SHIP ? charter->armada.ships[actor.index].name
                                      : charter->armada.parts[actor.index].name;
}

static const PartState *part_state(System *system, Actor actor) {
    const FleetState fleet = system_fleet(system);
    return (actor.kind == ACTOR_SHIP ? fleet.ships : fleet.parts) + actor.index;
}

Orbiter actor_state(System *system, Actor actor) {
    const Charter *charter = system_charter(system);
    if (actor.kind == ACTOR_BODY) {
        Orbiter body;
        system_read(system, actor.index, 1, &body);
        const Guise *guise = roster_cohort(&charter->roster, actor.index)->guise;
        if (guise && guise->kind == GUISE_VOLUME && !orbiter_is_gone(&body)) {
            body.radius = guise->reach_m;
        }
        return body;
    }
    const PartState *state = part_state(system, actor);
    return (Orbiter){.at = state->at,
                     .velocity = state->velocity,
                     .radius = actor.kind == ACTOR_SHIP
                                   ? charter->armada.ships[actor.index].reach
                                   : convex_reach(&charter->armada.parts[actor.index].shape)};
}

Basis actor_axes(System *system, Actor actor) {
    return actor.kind == ACTOR_BODY
               ? cohort_axes(roster_cohort(&system_charter(system)->roster, actor.index),
                             system_time(system))
               : part_state(system, actor)->axes;
}

static bool actor_is_gone(System *system, Actor actor) {
    const Orbiter state = actor_state(system, actor);
    return orbiter_is_gone(&state);
}

/* Impacts are in order of time, so one pass follows a chain of merges. */
Actor actor_heir(System *system, Actor actor) {
    if (!actor_is_gone(system, actor)) {
        return actor;
    }
    const Roster *roster = &system_charter(system)->roster;
    Impacts impacts = system_impacts_new(system);
    const Impact *kept = impacts.kept.items;
    char room[ROSTER_NAME_SIZE];
    const char *name = roster_name(roster, actor.index, room);
    for (size_t i = 0; i < impacts.kept.count; i++) {
        if (kept[i].kind == IMPACT_MERGE && strcmp(kept[i].one, name) == 0) {
            name = kept[i].other;
        }
    }
    const int heir = roster_find(roster, name, &(Error){0});
    impacts_free(&impacts);
    return heir < 0 ? actor : actor_of_body(heir);
}

static int primary_find(const Roster *roster, Actor actor, const Orbiter *first) {
    int best = -1;
    bool best_is_heavier = false;
    double best_tide = 0;
    for (const Cohort *cohort = roster->cohorts; cohort < roster->cohorts + roster->cohort_count;
         cohort++) {
        const int count = cohort->count <= MOST_PRIMARIES_OF_A_COHORT ? cohort->count : 0;
        for (int i = cohort->first; i < cohort->first + count; i++) {
            const Orbiter *other = &roster->bodies[i];
            const double distance = vec3d_length(vec3d_sub(other->at, first->at));
            if (other->mass <= 0 || distance <= 0 || actors_are_one(actor, actor_of_body(i))) {
                continue;
            }
            const bool is_heavier = other->mass >= first->mass;
            const double tide = other->mass / distance / distance / distance;
            if (is_heavier == best_is_heavier ? tide > best_tide : is_heavier) {
                best = i;
                best_is_heavier = is_heavier;
                best_tide = tide;
            }
        }
    }
    return best;
}

ActorOrbit actor_orbit(const Charter *charter, Actor actor, Orbiter first) {
    ActorOrbit orbit = {.period = INFINITY, .farthest = INFINITY, .passage = INFINITY};
    const int primary = primary_find(&charter->roster, actor, &first);
    if (primary < 0) {
        return orbit;
    }
    orbit.primary = actor_of_body(primary);
    const Orbiter *other = &charter->roster.bodies[primary];
    const Orbiter apart = {.at = vec3d_sub(first.at, other->at),
                           .velocity = vec3d_sub(first.velocity, other->velocity)};
    Conic conic;
    double anomaly_deg;
    if (conic_through(&apart, charter->laws.G * (first.mass + other->mass), &conic, &anomaly_deg)) {
        const double nearest = maxd(conic.periapsis, other->radius);
        orbit.passage = nearest * sqrt(nearest / (conic.gm * (1 + conic.e)));
        if (conic.e < 1) {
            const double axis = conic.periapsis / (1 - conic.e);
            orbit.period = 2 * PRECISE_PI * axis * sqrt(axis / conic.gm);
            orbit.farthest = axis * (1 + conic.e);
        }
    }
    return orbit;
}

bool roster_has_swarm(const Roster *roster) {
    bool has = false;
    for (int n = 0; n < roster->cohort_count; n++) {
        has = has || !roster->cohorts[n].is_single;
    }
    return has;
}
