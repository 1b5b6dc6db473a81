/* The rates that impulses λ add are A λ, with A = J M⁻¹ Jᵀ + softness. The rows that hold are
 * eliminated by Cholesky's method, within A's envelope. What is left of A tells how contacts move
 * the linked whole, and they are relaxed on that by projected Gauss-Seidel. So neither a long truss
 * nor a light leg under a heavy hull slows the passes down. */
#include "orbit/ships/restraints.h"

#include "orbit/gravity/joined.h"

enum { MOST_PASSES = 200 };

/* As shares: of a row's lightness, which lets links that close a loop share its load; and of the
 * largest change so far, at which the passes end. */
static const double LEAST_SOFTNESS = 1e-10;
static const double SETTLED = 1e-6;
/* They also end at this share of what the first pass changed in a guess. */
static const double BETTERED = 3e-3;

void mote_push(Mote *mote, Vec3d arm, Vec3d impulse) {
    mote->velocity = vec3d_step(mote->velocity, impulse, 1 / mote->mass);
    mote->momentum = vec3d_add(mote->momentum, vec3d_cross(arm, impulse));
}

void mote_gather(Orbiter *center, const Mote *mote) {
    orbiter_gather(center,
                   &(Orbiter){.at = mote->at, .velocity = mote->velocity, .mass = mote->mass});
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
    restraints->greatest = restraints->enough = 0;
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

double restraints_lightness(Restraints *restraints, const Restraint *row, const Mote *motes) {
    Restraint *rows = restraints->rows.items;
    double lightness = row->lightness;
    for (int i = 0; i < restraints->holding; i++) {
        rows[i].change = coupling(row, &rows[i], motes);
        for (int k = rows[i].first; k < i; k++) {
            rows[i].change -= *entry(restraints, i, k) * rows[k].change;
        }
        rows[i].change /= *entry(restraints, i, i);
        lightness -= rows[i].change * rows[i].change;
    }
    return maxd(lightness, LEAST_SOFTNESS * row->lightness);
}

/* Gives a contact's row that impulse, and returns twice the energy of that change. */
static double contact_set(Restraints *restraints, int i, double impulse) {
    Restraint *rows = restraints->rows.items;
    const double change = impulse - (rows[i].impulse + rows[i].change);
    if (change == 0) {
        return 0;
    }
    rows[i].change += change;
    const int first = maxi(rows[i].first, restraints->holding);
    const double *own = entry(restraints, i, first);
    for (int j = first; j <= i; j++) {
        rows[j].miss += change * own[j - first];
    }
    for (int j = i + 1; j <= rows[i].last; j++) {
        if (rows[j].first <= i) {
            rows[j].miss += change * *entry(restraints, j, i);
        }
    }
    return change * change * *entry(restraints, i, i);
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

/* The torque is at most its friction times all that its owner pushes. */
static double rolling_relax(Restraints *restraints, int i) {
    const Restraint *rows = restraints->rows.items;
    double most = 0;
    for (int j = i - 3; j >= restraints->holding && rows[j].owner == rows[i].owner; j -= 3) {
        most += rows[i].friction * (rows[j].impulse + rows[j].change);
    }
    double lightness = 0;
    for (int j = i; j < i + 3; j++) {
        lightness += *entry(restraints, j, j);
    }
    double torques[3] = {0};
    for (int j = i; j < i + 3; j++) {
        torques[j - i] = rows[j].impulse + rows[j].change - rows[j].miss / lightness;
    }
    const double wanted = vec3d_length(vec3d(torques[0], torques[1], torques[2]));
    double moved = 0;
    for (int j = i; j < i + 3; j++) {
        moved += contact_set(restraints, j, torques[j - i] * (wanted > most ? most / wanted : 1));
    }
    return moved;
}

static double guesses_miss(const Restraints *restraints) {
    const Restraint *rows = restraints->rows.items;
    double sum = 0;
    for (int i = restraints->holding; i < (int)restraints->rows.count; i++) {
        sum += rows[i].guess * rows[i].miss;
    }
    return sum;
}

/* Starts from that multiple of the guesses which leaves the least energy, so never from worse than
 * none. What one step's passes leave undone, the next then takes further, and a pile settles. */
static bool guesses_take(Restraints *restraints) {
    Restraint *rows = restraints->rows.items;
    const int count = (int)restraints->rows.count;
    const double before = guesses_miss(restraints);
    for (int i = restraints->holding; i < count && before < 0; i++) {
        contact_set(restraints, i, rows[i].guess);
    }
    const double gain = guesses_miss(restraints) - before;
    const double scale = gain > 0 ? -before / gain : 0;
    for (int i = restraints->holding; i < count; i++) {
        if (before < 0) {
            contact_set(restraints, i, scale * rows[i].guess);
        }
        restraints->greatest =
            maxd(restraints->greatest, rows[i].change * rows[i].change * *entry(restraints, i, i));
        rows[i].guess = 0;
    }
    return scale > 0;
}

static void contacts_relax(Restraints *restraints) {
    const Restraint *rows = restraints->rows.items;
    const bool is_guessed = guesses_take(restraints);
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        double most = 0;
        for (int i = restraints->holding; i < (int)restraints->rows.count; i += 3) {
            most = maxd(most, rows[i].kind == RESTRAINT_ROLLS ? rolling_relax(restraints, i)
                                                              : contact_relax(restraints, i));
        }
        restraints->greatest = maxd(restraints->greatest, most);
        restraints->enough =
            pass == 0 && is_guessed ? BETTERED * BETTERED * most : restraints->enough;
        if (!(most > maxd(SETTLED * SETTLED * restraints->greatest, restraints->enough))) {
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
