/* Mass, momentum and room add in a merge. A planet or a volume keeps its size. */
#include "orbit/system/rendezvous.h"

#include "orbit/gravity/joined.h"

bool rendezvous_refuse(const Rendezvous *rendezvous, Error *error) {
    char names[2][ROSTER_NAME_SIZE];
    const double time = rendezvous->time;
    error_set(error, time > 0 ? ERROR_RUNNING : ERROR_INPUT,
              "\"%s\" and \"%s\" %s at time %g; give them a radius, so that they merge, or set "
              "softening",
              roster_name(rendezvous->roster, mini(rendezvous->one, rendezvous->other), names[0]),
              roster_name(rendezvous->roster, maxi(rendezvous->one, rendezvous->other), names[1]),
              time > 0 ? "come too close to follow" : "are at one place", time);
    return false;
}

void rendezvous_merge(const Rendezvous *rendezvous, Orbiter *one, Orbiter *other,
                      Impacts *impacts) {
    const Roster *roster = rendezvous->roster;
    const Vec3d closing = vec3d_sub(one->velocity, other->velocity);
    if (impacts) {
        char names[2][ROSTER_NAME_SIZE];
        impacts_add(impacts, (Impact){.time = rendezvous->time,
                                      .kind = IMPACT_MERGE,
                                      .one = roster_name(roster, rendezvous->one, names[0]),
                                      .other = roster_name(roster, rendezvous->other, names[1]),
                                      .at = one->at,
                                      .speed = vec3d_length(closing)});
    }
    const double radius = other->radius;
    orbiter_absorb(other, one);
    if (roster_cohort(roster, rendezvous->other)->guise) {
        other->radius = radius;
    }
}
