/* An armada in motion, on the host. Ships feel the bodies and do not pull on them. Their state at a
 * time depends on that time alone. */
#pragma once
#include "orbit/collide/impacts.h"
#include "orbit/gravity/attractor.h"
#include "orbit/ships/armada.h"

/* The bodies that have mass or size. */
typedef struct {
    int count;
    /* Fills `count` attractors, always in the same order. No time is earlier than the one before,
     * and it may be later than any that is sought. */
    bool (*at)(void *context, double time, Attractor *attractors, Error *error);
    void *context;
    const Embodiment *const *embodiments; /* one for each attractor; NULL where it is a ball */
    const Roster *roster;
    double softening;
    double step; /* about that which `at` takes to reach a time; 0 if it takes none */
} Surroundings;

typedef struct {
    Vec3d at, velocity, spin; /* of its shape's origin; and its angular velocity */
    Basis axes;
    Vec3d thrust; /* of its burns now. One of the whole ship is given to the hindmost part */
} PartState;

typedef struct {
    Vec3d at, velocity;
    bool is_parted; /* from the next knot */
} KnotState;

typedef struct {
    const PartState *ships; /* each centre of mass, and its axes as its first part carries them */
    const PartState *parts;
    const KnotState *knots;
} FleetState;

typedef struct Fleet Fleet;

/* Allocates it, at time 0. `tick` is NaN to have it chosen. */
Fleet *fleet_begin(Device *device, const Armada *armada, const Surroundings *surroundings,
                   double tick, Impacts *impacts);
void fleet_end(Fleet *fleet);

/* Puts it back at time 0, where its surroundings are again. */
void fleet_restart(Fleet *fleet);

/* Only forwards; while planning it stays at time 0. Fails with the name of a part whose state is no
 * longer finite, or at once if the time is too many ticks away. */
bool fleet_seek(Fleet *fleet, double time, Error *error);

/* Part of a seek for `sought`: some whole steps that end by `time`. If they stop short of that, it
 * becomes where they stopped. The state is then unset until the next seek. */
bool fleet_approach(Fleet *fleet, double sought, double *time, Error *error);

/* At its last whole step. It loads into one at time 0, and a seek must follow. */
void fleet_visit(Folio *folio, Fleet *fleet);

/* In the system's frame, at that time. */
FleetState fleet_state(const Fleet *fleet);

/* Its step at time 0, but for springs, burns, ropes and contacts; infinite if nothing bounds it. */
double fleet_tick(const Fleet *fleet);
