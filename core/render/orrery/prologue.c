/* Writes the reversed system's charter, and turns its states round again. */
#include "render/orrery/prologue.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MOST_SOURCES = 64 };

/* Pairs of bodies times hops, which is about a second's work. */
static const double MOST_WORK = 4e6;

static Orbiter reversed(Orbiter state) {
    state.velocity = vec3d_scale(state.velocity, -1);
    return state;
}

static int slot_of(const Prologue *prologue, Actor actor) {
    int slot = 0;
    while (slot < prologue->charter.roster.count &&
           !actors_are_one(prologue->actors[slot], actor)) {
        slot++;
    }
    return slot;
}

static void actor_take(Prologue *prologue, System *system, Actor actor) {
    Roster *roster = &prologue->charter.roster;
    if (actor.kind && slot_of(prologue, actor) == roster->count) {
        prologue->actors[roster->count] = actor;
        roster->bodies[roster->count++] =
            reversed(actor.kind == ACTOR_BODY ? system_charter(system)->roster.bodies[actor.index]
                                              : actor_state(system, actor));
    }
}

bool prologue_begin(Prologue *prologue, System *system, const Actor *actors, int count,
                    double longest) {
    const Charter *onward = system_charter(system);
    *prologue = (Prologue){0};
    if (onward->regime.source_count == 0 || onward->regime.source_count > MOST_SOURCES) {
        return false;
    }
    Charter *charter = &prologue->charter;
    const size_t room = (size_t)count + MOST_SOURCES;
    prologue->actors = memory_new(room, sizeof(Actor));
    charter->roster = (Roster){.bodies = memory_new(room, sizeof(Orbiter)),
                               .cohorts = &prologue->cohort,
                               .cohort_count = 1};
    actor_take(prologue, system, actor_of_body(onward->roster.heaviest));
    for (int i = 0; i < onward->roster.count; i++) {
        if (onward->roster.bodies[i].mass > 0) {
            actor_take(prologue, system, actor_of_body(i));
        }
    }
    for (int i = 0; i < count; i++) {
        actor_take(prologue, system, actors[i]);
    }
    prologue->cohort = (Cohort){.name = "past", .count = charter->roster.count};
    charter->laws = onward->laws;
    charter->laws.duration = longest;
    charter->laws.integrator = INTEGRATOR_RADAU;
    charter->laws.step = NAN;
    charter->laws.gravity = GRAVITY_DIRECT;
    if (!regime_choose(&charter->regime, &charter->roster, charter->laws, false, &(Error){0})) {
        return false;
    }
    prologue->ephemeris = ephemeris_new(charter, &prologue->flesh, NULL);
    return true;
}

void prologue_end(Prologue *prologue) {
    ephemeris_free(&prologue->ephemeris);
    regime_free(&prologue->charter.regime);
    free(prologue->charter.roster.bodies);
    free(prologue->actors);
}

bool prologue_seek(Prologue *prologue, double age) {
    Ephemeris *ephemeris = &prologue->ephemeris;
    const Regime *regime = &prologue->charter.regime;
    while (ephemeris->hop.end < age) {
        if (ephemeris->hops * regime->hosted_count * regime->source_count > MOST_WORK ||
            !ephemeris_hop(ephemeris, &(Error){0})) {
            return false;
        }
    }
    prologue->age = age;
    return true;
}

Orbiter prologue_state(Prologue *prologue, Actor actor) {
    return reversed(ephemeris_body(&prologue->ephemeris, slot_of(prologue, actor), prologue->age));
}

Orbiter prologue_center(Prologue *prologue, const Gathering *gathering) {
    Orbiter center = {0};
    for (int slot = 0; slot < prologue->charter.regime.source_count; slot++) {
        if (gathering_has(gathering, prologue->actors[slot])) {
            const Orbiter state = prologue_state(prologue, prologue->actors[slot]);
            center_add(&center, &state, state.mass);
        }
    }
    return center;
}
