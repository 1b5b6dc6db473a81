/* Steps the lattice by leapfrog. Beyond it, each place goes from one static field to the next as
 * the change's front passes. */
#include "volume/field/wave.h"

#include "grid/field.h"

#include <stdio.h>

/* In light's crossings of the lattice: by then a front has left the last shell, and its echoes
 * have died. */
static const double SETTLING_CROSSINGS = 8;
/* Slow nonlinear waves are given longer, but no more than this many times as long. */
static const float SLOWEST_SPEED = 0.05f;

static int record_size(const Statics *statics) {
    return statics->surround.place_count + rim_length(statics->grid.tiers[0].lattice);
}

Wave wave_new(const Statics *statics) {
    Device *device = statics->grid.device;
    const NodeLattice lattice = statics->grid.tiers[0].lattice;
    Wave wave = {0};
    wave.now = nodes_new(device, lattice);
    wave.before = nodes_new(device, lattice);
    wave.next = nodes_new(device, lattice);
    wave.records = DEVICE_NEW(device, float, (WAVE_MOST_FRONTS + 1) * record_size(statics));
    wave.potentials = DEVICE_NEW(device, float, statics->surround.place_count);
    wave.least = DEVICE_NEW(device, uint64_t, RIM_FACES);
    for (int k = 0; k <= WAVE_MOST_FRONTS; k++) {
        wave.fronts.records[k] = k * record_size(statics);
    }
    return wave;
}

/* Makes the static field the last record. */
static void record_take(Wave *wave, const Statics *statics) {
    const Surround *surround = &statics->surround;
    const Tier *tier = &statics->grid.tiers[0];
    float *record = wave->records + wave->fronts.records[wave->fronts.count];
    device_copy(surround->device, record, surround->potentials, surround->place_count);
    RUN_RIM(surround->device, wave_leaks, tier->lattice, .middle = surround->nests[0].middle,
            .u = tier->u, .leaks = record + surround->place_count);
    wave->fars[wave->fronts.count] = surround->far;
}

/* The oldest front has then arrived everywhere. */
static void front_drop(Wave *wave) {
    Fronts *fronts = &wave->fronts;
    const int freed = fronts->records[0];
    for (int k = 0; k < WAVE_MOST_FRONTS; k++) {
        fronts->records[k] = fronts->records[k + 1];
        wave->fars[k] = wave->fars[k + 1];
    }
    fronts->records[WAVE_MOST_FRONTS] = freed;
    fronts->count--;
    for (int k = 0; k < fronts->count; k++) {
        fronts->sources[k] = fronts->sources[k + 1];
        wave->front_steps[k] = wave->front_steps[k + 1];
    }
}

static Fronts fronts_now(const Wave *wave) {
    Fronts fronts = wave->fronts;
    for (int k = 0; k < fronts.count; k++) {
        fronts.gone[k] = WAVE_COURANT * (float)(wave->step - wave->front_steps[k]);
    }
    return fronts;
}

static void shells_fill(const Wave *wave, const Statics *statics) {
    const Surround *surround = &statics->surround;
    RUN_LIST(surround->device, wave_outside, surround->place_count, .fronts = fronts_now(wave),
             .flocks = surround->flocks, .records = wave->records, .potentials = wave->potentials);
    surround_fill(surround, &wave->fars[0], wave->potentials, wave->now);
}

void wave_rest(Wave *wave, const Statics *statics) {
    const Tier *tier = &statics->grid.tiers[0];
    device_copy(statics->grid.device, wave->now, tier->u, lattice_count(tier->lattice));
    device_copy(statics->grid.device, wave->before, tier->u, lattice_count(tier->lattice));
    wave->rest_step = wave->step;
    wave->fronts.count = 0;
    record_take(wave, statics);
    shells_fill(wave, statics);
}

/* The box of the cells that differ from the load. If there are none, the whole grid's. */
static Cuboid changes_find(const Wave *wave, const Statics *statics, const float *source) {
    Device *device = statics->grid.device;
    const Tier *tier = &statics->grid.tiers[0];
    const Inset inset = statics->grid.inset;
    device_fill(device, wave->least, UINT32_MAX, 2 * RIM_FACES);
    RUN_GRID(device, wave_changes, inset.side, inset.side * inset.side, .lattice = tier->lattice,
             .inset = inset, .source = source, .load = tier->load, .least = wave->least);
    uint64_t least[RIM_FACES];
    device_download(device, least, wave->least, sizeof least);
    float gaps[RIM_FACES];
    for (int k = 0; k < RIM_FACES; k++) {
        gaps[k] = least[k] == UINT64_MAX ? 0 : (float)least[k];
    }
    const Vec3 half = vec3_all(0.5f * (float)inset.side);
    return (Cuboid){vec3_sub(vec3_from(gaps), half), vec3_sub(half, vec3_from(gaps + 3))};
}

/* Of a wave along gravity at the rim, as a share of c: √(μ + x μ') = √(1 - (1 - μ)²). */
static float rim_speed(const Statics *statics) {
    const FarField *far = &statics->surround.far;
    const float mu =
        far->knee > 0 ? 1 / far_gain(far->knee, far->mass / statics->surround.nests[0].end) : 1;
    return maxf(sqrtf(mu * (2 - mu)), SLOWEST_SPEED);
}

static int64_t settling_steps(const Statics *statics) {
    return (int64_t)(SETTLING_CROSSINGS * statics->grid.tiers[0].lattice.last /
                     (double)WAVE_COURANT);
}

static void wave_move(Wave *wave, Statics *statics, const float *source, NodeAt by, Solve *solve) {
    Device *device = statics->grid.device;
    const Tier *tier = &statics->grid.tiers[0];
    float **states[] = {&wave->now, &wave->before};
    for (int k = 0; k < 2; k++) {
        RUN_NODES(device, wave_shift, tier->lattice, .by = by, .from = *states[k], .less = tier->u,
                  .to = wave->next);
        nodes_swap(states[k], &wave->next);
    }
    statics_load(statics, source);
    statics_solve(statics, false, solve);
    for (int k = 0; k < 2; k++) {
        field_add(device, *states[k], *states[k], 1, tier->u, NO_LEAST,
                  lattice_count(tier->lattice));
    }
    wave->fronts.count = 0;
}

void wave_change(Wave *wave, Statics *statics, const float *source, NodeAt moved, Solve *solve) {
    if (moved.x || moved.y || moved.z) {
        wave_move(wave, statics, source, moved, solve);
    } else {
        if (wave->fronts.count == WAVE_MOST_FRONTS) {
            front_drop(wave);
        }
        wave->fronts.sources[wave->fronts.count] = changes_find(wave, statics, source);
        wave->front_steps[wave->fronts.count++] = wave->step;
        statics_load(statics, source);
        statics_solve(statics, true, solve);
        /* The nonlinear wave's speed comes from a download, so its time is that of the slowest. */
        const double slowness = statics->a0 > 0 ? 1 / (double)SLOWEST_SPEED : 1;
        wave->rest_step = wave->step + (int64_t)(slowness * (double)settling_steps(statics));
    }
    record_take(wave, statics);
    shells_fill(wave, statics);
}

static void wave_step_once(Wave *wave, const Statics *statics) {
    Device *device = statics->grid.device;
    const Tier *tier = &statics->grid.tiers[0];
    const bool is_linear = !(statics->a0 > 0);
    if (!is_linear) {
        statics_imbalance(statics, wave->now);
    }
    RUN_NODES(device, wave_step, tier->lattice, .stiffness = is_linear,
              .load = is_linear ? tier->load : tier->spare, .now = wave->now,
              .before = wave->before, .next = wave->next);
    RUN_RIM(device, wave_rim, tier->lattice, .middle = statics->surround.nests[0].middle,
            .speed = rim_speed(statics), .fronts = fronts_now(wave),
            .leaks = wave->records + statics->surround.place_count, .now = wave->now,
            .next = wave->next);
    nodes_swap(&wave->before, &wave->now);
    nodes_swap(&wave->now, &wave->next);
    wave->step++;
    while (wave->fronts.count > 0 && wave->step - wave->front_steps[0] >= settling_steps(statics)) {
        front_drop(wave);
    }
}

void wave_advance(Wave *wave, const Statics *statics, int64_t step) {
    if (step <= wave->step) {
        return;
    }
    const bool is_moving = wave->step < wave->rest_step;
    if (is_moving && step < wave->rest_step) {
        while (wave->step < step) {
            wave_step_once(wave, statics);
        }
        shells_fill(wave, statics);
    } else if (is_moving) {
        wave_rest(wave, statics);
    }
    wave->step = step;
}

/* The last record is the static field's. */
void wave_visit(Folio *folio, Wave *wave, const Statics *statics) {
    const int count = lattice_count(statics->grid.tiers[0].lattice);
    Fronts *fronts = &wave->fronts;
    folio_count(folio, "wave.step", &wave->step);
    folio_count(folio, "wave.rest_step", &wave->rest_step);
    folio_require(folio, (double)(wave->rest_step - wave->step) <=
                             (double)settling_steps(statics) / (double)SLOWEST_SPEED + 1);
    folio_device_floats(folio, "wave.now", wave->now, count);
    folio_device_floats(folio, "wave.before", wave->before, count);
    folio_int(folio, "wave.front_count", &fronts->count, 0, WAVE_MOST_FRONTS);
    for (int k = 0; k < fronts->count; k++) {
        char name[32];
        snprintf(name, sizeof name, "wave.record_%d", k);
        folio_device_floats(folio, name, wave->records + fronts->records[k], record_size(statics));
        folio_count(folio, "wave.front_step", &wave->front_steps[k]);
        folio_bytes(folio, "wave.front_source", &fronts->sources[k], sizeof(Cuboid));
        folio_bytes(folio, "wave.far", &wave->fars[k], sizeof(FarField));
        folio_require(folio, kept_floats_are_sound((const float *)&wave->fars[k],
                                                   sizeof(FarField) / sizeof(float)));
    }
    if (folio_loads(folio)) {
        record_take(wave, statics);
        shells_fill(wave, statics);
    }
}
