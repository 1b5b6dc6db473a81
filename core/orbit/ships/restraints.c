/* The rates that impulses λ add are A λ, with A = J M⁻¹ Jᵀ + softness. The rows that hold are
 * eliminated by Cholesky's method, within A's envelope. What is left of A tells how contacts move
 * the linked whole, and they are relaxed on that by projected Gauss-Seidel. So neither a long truss
 * nor a light leg under a heavy hull slows the passes down. */
#include "orbit/ships/restraints.h"

enum { MOST_PASSES = 200 };

/* As shares: of a row's lightness, which lets links that close a loop share its load; and of the
 * largest change so far, at which the passes end. */
static const double LEAST_SOFTNESS = 1e-10;
static const double SETTLED = 1e-6;

void mote_push(Mote *mote, Vec3d arm, Vec3d impulse) {
    mote->velocity = vec3d_step(mote->velocity, impulse, 1 / mote->mass);
    mote->momentum = vec3d_add(mote->momentum, vec3d_cross(arm, impulse));
}

void orbiter_gather(Orbiter *center, const Mote *mote) {
    center->mass += mote->mass;
    const double share = mote->mass / center->mass;
    center->at = vec3d_step(center->at, vec3d_sub(mote->at, center->at), share);
    center->velocity =
        vec3d_step(center->velocity, vec3d_sub(mote->velocity, center->velocity), share);
}

void restraints_clear(Restraints *restraints) {
    restraints->rows.count = 0;
    restraints->holding = 0;
}

void restraints_free(Restraints *restraints) {
    free(restraints->rows.items);
    free(restraints->matrix.items);
    free(restraints->firsts.items);
}

static double side_sign(int side) {
    return side ? 1 : -1;
}

/* The rate that a unit of one's impulse adds to the other. */
static double coupling(const Restraint *a, const Restraint *b, const Mote *motes) {
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
            if (a->rigids[i] == b->rigids[j] && a->rigids[i] >= 0) {
                sum += side_sign(i == j) * vec3d_dot(a->push, b->push) / motes[a->rigids[i]].mass +
                       vec3d_dot(a->turns[i], b->swings[j]);
            }
        }
    }
    return sum;
}

void restraint_weigh(Restraint *row, const Rigid *rigids, const Mote *motes) {
    for (int side = row->rigids[0] < 0; side < 2; side++) {
        const int i = row->rigids[side];
        row->swings[side] = inertia_divide(rigids[i].moments, &motes[i].axes, row->turns[side]);
    }
    row->lightness = coupling(row, row, motes);
}

double restraint_rate(const Restraint *row, const Mote *motes) {
    double rate = 0;
    for (int side = row->rigids[0] < 0; side < 2; side++) {
        const Mote *mote = &motes[row->rigids[side]];
        rate += side_sign(side) * vec3d_dot(row->push, mote->velocity) +
                vec3d_dot(row->swings[side], mote->momentum);
    }
    return rate;
}

void restraint_apply(const Restraint *row, double impulse, Mote *motes) {
    for (int side = row->rigids[0] < 0; side < 2; side++) {
        Mote *mote = &motes[row->rigids[side]];
        mote->velocity =
            vec3d_step(mote->velocity, row->push, side_sign(side) * impulse / mote->mass);
        mote->momentum = vec3d_step(mote->momentum, row->turns[side], impulse);
    }
}

/* Of row i, for columns from its first to i. */
static double *entry(const Restraints *restraints, int i, int column) {
    const Restraint *row = (const Restraint *)restraints->rows.items + i;
    return (double *)restraints->matrix.items + row->place + (column - row->first);
}

static void envelope_find(Restraints *restraints, int rigid_count) {
    Restraint *rows = restraints->rows.items;
    const int count = (int)restraints->rows.count;
    restraints->firsts.count = 0;
    for (int i = 0; i < rigid_count; i++) {
        LIST_ADD(&restraints->firsts, int) = count;
    }
    int *firsts = restraints->firsts.items;
    restraints->holding = 0;
    for (int i = 0; i < count; i++) {
        Restraint *row = &rows[i];
        restraints->holding += row->kind == RESTRAINT_HOLDS;
        row->first = i;
        for (int side = row->rigids[0] < 0; side < 2; side++) {
            int *first = &firsts[row->rigids[side]];
            *first = mini(*first, i);
            row->first = mini(row->first, *first);
        }
        for (int j = row->first; j <= i; j++) {
            rows[j].last = i;
        }
    }
}

void restraints_prepare(Restraints *restraints, const Mote *motes, int rigid_count) {
    envelope_find(restraints, rigid_count);
    Restraint *rows = restraints->rows.items;
    restraints->matrix.count = 0;
    restraints->greatest = 0;
    for (int i = 0; i < (int)restraints->rows.count; i++) {
        Restraint *row = &rows[i];
        row->place = restraints->matrix.count;
        for (int j = row->first; j <= i; j++) {
            double sum = j < i ? coupling(row, &rows[j], motes)
                               : row->lightness * (1 + LEAST_SOFTNESS) + row->softness;
            double *made = list_add(&restraints->matrix, sizeof sum);
            const int from = maxi(row->first, rows[j].first);
            const double *own = entry(restraints, i, from);
            const double *other = entry(restraints, j, from);
            for (int k = 0; k < mini(j, restraints->holding) - from; k++) {
                sum -= own[k] * other[k];
            }
            if (j == i) {
                sum = maxd(sum, LEAST_SOFTNESS * row->lightness);
            }
            *made = j >= restraints->holding ? sum
                    : j == i                 ? sqrt(sum)
                                             : sum / *entry(restraints, j, j);
        }
    }
}

/* Gives a contact's row that impulse, and returns the square of the rate that this added to it. */
static double contact_set(Restraints *restraints, int i, double impulse) {
    Restraint *rows = restraints->rows.items;
    const double change = impulse - (rows[i].impulse + rows[i].change);
    if (change == 0) {
        return 0;
    }
    rows[i].change += change;
    for (int j = maxi(rows[i].first, restraints->holding); j <= rows[i].last; j++) {
        if (j <= i || rows[j].first <= i) {
            rows[j].miss += change * *entry(restraints, maxi(i, j), mini(i, j));
        }
    }
    const double rate = change * *entry(restraints, i, i);
    return rate * rate;
}

/* Both ways of friction step alike, so that in a slide it ends up against the motion. */
static double contact_relax(Restraints *restraints, int i) {
    const Restraint *row = (const Restraint *)restraints->rows.items + i;
    const double push = maxd(row->impulse + row->change - row->miss / *entry(restraints, i, i), 0);
    const double moved = contact_set(restraints, i, push);
    const double lightness =
        maxd(*entry(restraints, i + 1, i + 1), *entry(restraints, i + 2, i + 2)) +
        fabs(*entry(restraints, i + 2, i + 1));
    const double a = row[1].impulse + row[1].change - row[1].miss / lightness;
    const double b = row[2].impulse + row[2].change - row[2].miss / lightness;
    const double wanted = sqrt(a * a + b * b);
    const double kept = wanted > row->friction * push ? row->friction * push / wanted : 1;
    const double moved_first = contact_set(restraints, i + 1, a * kept);
    return moved + moved_first + contact_set(restraints, i + 2, b * kept);
}

static void contacts_relax(Restraints *restraints) {
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        double most = 0;
        for (int i = restraints->holding; i < (int)restraints->rows.count; i += 3) {
            most = maxd(most, contact_relax(restraints, i));
        }
        restraints->greatest = maxd(restraints->greatest, most);
        if (!(most > SETTLED * SETTLED * restraints->greatest)) {
            return;
        }
    }
}

void restraints_solve(Restraints *restraints, Mote *motes) {
    Restraint *rows = restraints->rows.items;
    const int count = (int)restraints->rows.count;
    const int holding = restraints->holding;
    for (int i = 0; i < count; i++) {
        for (int k = rows[i].first; k < mini(i, holding); k++) {
            rows[i].miss -= *entry(restraints, i, k) * rows[k].miss;
        }
        rows[i].miss /= i < holding ? *entry(restraints, i, i) : 1;
        rows[i].change = 0;
    }
    contacts_relax(restraints);
    for (int i = count - 1; i >= 0; i--) {
        if (i < holding) {
            rows[i].change = -rows[i].miss / *entry(restraints, i, i);
        }
        for (int k = rows[i].first; k < mini(i, holding); k++) {
            rows[k].miss += *entry(restraints, i, k) * rows[i].change;
        }
        rows[i].impulse += rows[i].change;
        restraint_apply(&rows[i], rows[i].change, motes);
    }
}
