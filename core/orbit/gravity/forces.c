/* Every pair counts as two points, and a volume then adds what its field has beyond a point's. The
 * hot loops use no fused operations, which the host's portable build would have to call. */
#include "orbit/gravity/forces.h"

#include "base/memory.h"
#include "orbit/gravity/haste.h"
#include "orbit/unfused.h"

#include <stdlib.h>
#include <string.h>

/* Fewer pairs than this do not repay waking the threads. */
enum { PARALLEL_PAIRS = 4096 };

static double square_of(Vec3d v) {
    return unfused_dot(v, v);
}

Forces forces_new(const Roster *roster, const int *bodies, int count, const Laws *laws) {
    Forces forces = {.G = laws->G,
                     .softening = laws->softening,
                     .count = count,
                     .mass = memory_new((size_t)count + 1, sizeof(double)),
                     .live = memory_new((size_t)count + 1, sizeof(int)),
                     .rotors = memory_new(SYSTEM_MOST_VOLUMES, sizeof(Rotor))};
    for (int slot = 0; slot < count; slot++) {
        forces.mass[slot] = roster->bodies[bodies[slot]].mass;
        forces.live_count += forces.mass[slot] > 0;
    }
    for (int slot = 0; slot < count; slot++) {
        forces.live[forces.mass[slot] > 0 ? forces.source_count++ : forces.live_count++] = slot;
    }
    return forces;
}

void forces_free(Forces *forces) {
    free(forces->mass);
    free(forces->live);
    free(forces->rotors);
}

void forces_drop(Forces *forces, int slot) {
    int place = 0;
    while (forces->live[place] != slot) {
        place++;
    }
    forces->source_count -= place < forces->source_count;
    forces->live_count--;
    memmove(forces->live + place, forces->live + place + 1,
            (size_t)(forces->live_count - place) * sizeof(int));
}

bool forces_is_live(const Forces *forces, int slot) {
    for (int i = 0; i < forces->live_count; i++) {
        if (forces->live[i] == slot) {
            return true;
        }
    }
    return false;
}

void forces_visit(Folio *folio, Forces *forces) {
    FOLIO_ARRAY(folio, "mass", forces->mass, forces->count);
    folio_int(folio, "live_count", &forces->live_count, 0, forces->count);
    folio_int(folio, "source_count", &forces->source_count, 0, forces->live_count);
    for (int i = 0; i < forces->live_count; i++) {
        const int least = i == 0 || i == forces->source_count ? 0 : forces->live[i - 1] + 1;
        folio_int(folio, "live", &forces->live[i], least, forces->count - 1);
        folio_require(folio, (forces->mass[forces->live[i]] > 0) == (i < forces->source_count));
    }
}

static Vec3d slots_apart(const double *flat, int from, int to) {
    return vec3d_sub(slot_vector(flat, to), slot_vector(flat, from));
}

static void slot_add(double *flat, int slot, Vec3d amount) {
    slot_set(flat, slot, vec3d_add(slot_vector(flat, slot), amount));
}

/* G / r³ */
static double pair_strength(double G, double softening, Vec3d apart) {
    const double square = square_of(apart) + softening * softening;
    return square > 0 ? G / (square * sqrt(square)) : 0;
}

static void sources_pull(const Forces *forces, const double *restrict x, double *restrict a) {
    for (int i = 1; i < forces->source_count; i++) {
        const int one = forces->live[i];
        const double mass = forces->mass[one];
        Vec3d sum = {0, 0, 0};
        for (int j = 0; j < i; j++) {
            const int other = forces->live[j];
            const Vec3d apart = slots_apart(x, one, other);
            const double strength = pair_strength(forces->G, forces->softening, apart);
            sum = unfused_step(sum, apart, strength * forces->mass[other]);
            slot_add(a, other, vec3d_scale(apart, -strength * mass));
        }
        slot_set(a, one, sum);
    }
}

static void massless_pull(const Forces *forces, const double *x, int one, double *a) {
    Vec3d sum = {0, 0, 0};
    for (int j = 0; j < forces->source_count; j++) {
        const int other = forces->live[j];
        const Vec3d apart = slots_apart(x, one, other);
        const double strength = pair_strength(forces->G, forces->softening, apart);
        sum = unfused_step(sum, apart, strength * forces->mass[other]);
    }
    slot_set(a, one, sum);
}

static Attractor rotor_attractor(const Forces *forces, const Rotor *rotor, double time) {
    return (Attractor){.gm = forces->G * forces->mass[rotor->slot],
                       .axes = cohort_axes(rotor->cohort, time),
                       .field = rotor->field};
}

static PsiReading lumps_read(const Attractor *volume, Vec3d offset, double softening) {
    const PsiReading whole = attractor_read(volume, offset, softening);
    const PsiReading point = attractor_read(&(Attractor){.gm = volume->gm}, offset, softening);
    return (PsiReading){whole.potential - point.potential,
                        vec3d_sub(whole.gradient, point.gradient)};
}

static void lumps_pull(const Forces *forces, int which, double time, const double *x, double *a) {
    const int own = forces->rotors[which].slot;
    const Attractor volume = rotor_attractor(forces, &forces->rotors[which], time);
    for (int i = 0; i < forces->live_count && volume.gm > 0; i++) {
        const int other = forces->live[i];
        if (other != own) {
            const Vec3d offset = slots_apart(x, own, other);
            const Vec3d pull = lumps_read(&volume, offset, forces->softening).gradient;
            const Vec3d reaction = vec3d_scale(pull, -forces->mass[other]);
            slot_add(a, other, pull);
            slot_add(a, own, vec3d_scale(reaction, 1 / forces->mass[own]));
            slot_add(a, forces->count + which, vec3d_cross(offset, reaction));
        }
    }
}

void forces_pull(const Forces *forces, double time, const double *x, double *a) {
    memset(a, 0, (size_t)forces_size(forces) * sizeof *a);
    sources_pull(forces, x, a);
    const int first = forces->source_count;
    if ((double)(forces->live_count - first) * first > PARALLEL_PAIRS) {
#pragma omp parallel for schedule(static)
        for (int i = first; i < forces->live_count; i++) {
            massless_pull(forces, x, forces->live[i], a);
        }
    } else {
        for (int i = first; i < forces->live_count; i++) {
            massless_pull(forces, x, forces->live[i], a);
        }
    }
    for (int which = 0; which < forces->rotor_count; which++) {
        lumps_pull(forces, which, time, x, a);
    }
}

static void spin_count(const Forces *forces, int which, double time, const double *x,
                       const double *v, Totals *totals) {
    const Rotor *rotor = &forces->rotors[which];
    const Attractor volume = rotor_attractor(forces, rotor, time);
    for (int i = 0; i < forces->source_count && volume.gm > 0; i++) {
        const int other = forces->live[i];
        if (other != rotor->slot) {
            const Vec3d offset = slots_apart(x, rotor->slot, other);
            totals->potential -=
                forces->mass[other] * lumps_read(&volume, offset, forces->softening).potential;
        }
    }
    const Vec3d taken = slot_vector(v, forces->count + which);
    totals->angular_momentum = vec3d_add(totals->angular_momentum, taken);
    totals->kinetic += rotor->cohort->spin_rate * vec3d_dot(rotor->cohort->spin_axis, taken);
}

double forces_depth(const Forces *forces, int slot, Vec3d offset) {
    const double square = square_of(offset) + forces->softening * forces->softening;
    return square > 0 ? forces->G * forces->mass[slot] / sqrt(square) : 0;
}

Totals forces_totals(const Forces *forces, double time, const double *x, const double *v) {
    Totals totals = {0};
    for (int i = 0; i < forces->source_count; i++) {
        const int one = forces->live[i];
        const Vec3d momentum = vec3d_scale(slot_vector(v, one), forces->mass[one]);
        totals.kinetic += 0.5 * vec3d_dot(momentum, slot_vector(v, one));
        totals.momentum = vec3d_add(totals.momentum, momentum);
        totals.angular_momentum =
            vec3d_add(totals.angular_momentum, vec3d_cross(slot_vector(x, one), momentum));
        totals.momentum_size += vec3d_length(momentum);
        totals.angular_size += vec3d_length(momentum) * vec3d_length(slot_vector(x, one));
        double depth = 0;
        for (int j = 0; j < i; j++) {
            depth += forces_depth(forces, forces->live[j], slots_apart(x, forces->live[j], one));
        }
        totals.potential -= forces->mass[one] * depth;
    }
    for (int which = 0; which < forces->rotor_count; which++) {
        spin_count(forces, which, time, x, v, &totals);
    }
    return totals;
}

/* Until the end, its time is the square of a rate. */
static void haste_offer(Haste *haste, double rate_square, int one, int other) {
    if (rate_square > haste->time) {
        *haste = (Haste){rate_square, one, other};
    }
}

Haste forces_haste(const Forces *forces, const double *x, const double *v) {
    Haste haste = {0};
    for (int i = 1; i < forces->live_count; i++) {
        const int one = forces->live[i];
        for (int j = 0; j < mini(i, forces->source_count); j++) {
            const int other = forces->live[j];
            const double square =
                square_of(slots_apart(x, one, other)) + forces->softening * forces->softening;
            const double gm = forces->G * (forces->mass[one] + forces->mass[other]);
            haste_offer(&haste,
                        square > 0
                            ? haste_of_points(square, square_of(slots_apart(v, one, other)), gm)
                            : (double)INFINITY,
                        one, other);
        }
    }
    for (int which = 0; which < forces->rotor_count; which++) {
        const Cohort *cohort = forces->rotors[which].cohort;
        const int own = forces->rotors[which].slot;
        for (int i = 0; i < forces->live_count && forces->mass[own] > 0; i++) {
            const int one = forces->live[i];
            const double lumps = haste_of_lumps(vec3d_length(slots_apart(x, one, own)),
                                                vec3d_length(slots_apart(v, one, own)),
                                                cohort->guise->reach_m, cohort->spin_rate);
            haste_offer(&haste, one == own ? 0 : lumps, one, own);
        }
    }
    haste.time = haste.time > 0 ? 1 / sqrt(haste.time) : (double)INFINITY;
    return haste;
}
