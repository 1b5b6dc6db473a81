/* man/systems.md describes the fields. */
#include "job/system_report.h"

/* The energy of a system that is barely bound is judged against this share of its two parts. */
static const double LEAST_ENERGY_SHARE = 1e-3;
static const double WORRYING_DRIFT = 1e-3;

static const char *const IMPACT_KINDS[] = {[IMPACT_MERGE] = "merge",
                                           [IMPACT_HIT] = "hit",
                                           [IMPACT_LANDING] = "landing",
                                           [IMPACT_BREAK] = "break"};

static double share_of(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

TotalsDrift totals_drift(const Totals *first, const Totals *now) {
    const double energy = first->kinetic + first->potential;
    const double change = (now->kinetic - first->kinetic) + (now->potential - first->potential);
    return (TotalsDrift){
        share_of(fabs(change),
                 maxd(fabs(energy), LEAST_ENERGY_SHARE * (first->kinetic - first->potential))),
        share_of(vec3d_length(vec3d_sub(now->momentum, first->momentum)),
                 maxd(first->momentum_size, now->momentum_size)),
        share_of(vec3d_length(vec3d_sub(now->angular_momentum, first->angular_momentum)),
                 maxd(first->angular_size, now->angular_size))};
}

/* JSON has no number for what has overflowed. */
static cJSON *number_new(double value) {
    return isfinite(value) ? json_new_number(value + 0.0) : cJSON_CreateNull();
}

static cJSON *method_new(const System *system) {
    const Charter *charter = system_charter(system);
    const Laws *laws = &charter->regime.laws;
    cJSON *method = cJSON_CreateObject();
    json_put(method, "bodies", number_new(charter->roster.count));
    json_put(method, "time", number_new(system_time(system)));
    cJSON_AddStringToObject(method, "integrator", integrator_name(laws->integrator));
    cJSON_AddStringToObject(method, "gravity", gravity_name(laws->gravity));
    json_put(method, "step", number_new(laws->step));
    if (charter_has_fleet(charter)) {
        json_put(method, "tick", number_new(system_tick(system)));
    }
    return method;
}

static cJSON *impact_new(const Impact *impact) {
    cJSON *row = cJSON_CreateObject();
    json_put(row, "t", number_new(impact->time));
    cJSON_AddStringToObject(row, "kind", IMPACT_KINDS[impact->kind]);
    cJSON_AddStringToObject(row, "name", impact->one);
    cJSON_AddStringToObject(row, "other", impact->other);
    cJSON *position = cJSON_AddArrayToObject(row, "position");
    cJSON_AddItemToArray(position, number_new(impact->at.x));
    cJSON_AddItemToArray(position, number_new(impact->at.y));
    cJSON_AddItemToArray(position, number_new(impact->at.z));
    if (impact->kind == IMPACT_BREAK) {
        json_put(row, "load", number_new(impact->load));
    } else {
        json_put(row, "speed", number_new(impact->speed));
    }
    return row;
}

static void impacts_report(Job *job, const System *system) {
    Impacts impacts = system_impacts_new(system);
    const Impact *kept = impacts.kept.items;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < impacts.kept.count; i++) {
        cJSON_AddItemToArray(list, impact_new(&kept[i]));
    }
    if (impacts.kept.count > 0) {
        notice("%lld impact%s; the first is a %s of \"%s\" and \"%s\" at time %g%s", impacts.count,
               impacts.count > 1 ? "s" : "", IMPACT_KINDS[kept->kind], kept->one, kept->other,
               kept->time, job->is_reported ? "" : ", and --report lists them");
    }
    job_report(job, "impact_count", number_new((double)impacts.count));
    job_report(job, "impacts", list);
    impacts_free(&impacts);
}

void system_report(Job *job, System *system, const Totals *first) {
    device_step(job->device, SYSTEM_STEP);
    const Totals now = system_totals(system);
    if (!device_is_live(job->device)) {
        return;
    }
    const TotalsDrift drift = totals_drift(first, &now);
    cJSON *drifts = cJSON_CreateObject();
    json_put(drifts, "energy", number_new(drift.energy));
    json_put(drifts, "momentum", number_new(drift.momentum));
    json_put(drifts, "angular_momentum", number_new(drift.angular_momentum));
    if (drift.energy > WORRYING_DRIFT) {
        const bool adapts = integrator_adapts(system_charter(system)->regime.laws.integrator);
        notice("the energy has drifted by %.2g of itself; set %s", drift.energy,
               adapts ? "softening, or a radius for bodies that nearly meet"
                      : "a shorter step, or softening");
    }
    job_report(job, "system", method_new(system));
    job_report(job, "energy", number_new(first->kinetic + first->potential));
    job_report(job, "drift", drifts);
    impacts_report(job, system);
}
