/* A row has a state if its x is filled in, and otherwise elements. Catalogues give more elements
 * than are needed, so the first of each sort counts. */
#include "orbit/bodies/row_state.h"

#include "base/array.h"
#include "orbit/stated.h"

static double value_or(const BodyRow *row, BodyColumn column, double otherwise) {
    return stated_or(row->values[column], otherwise);
}

/* Fails if the table has any of these columns, and the row has none of them. */
static bool cells_need(const BodyRow *row, const BodyColumns *columns, BodyColumn first,
                       BodyColumn last, Error *error) {
    const Spelling *lacking = NULL;
    for (BodyColumn column = first; column <= last; column++) {
        if (!isnan(row->values[column])) {
            return true;
        }
        lacking = !lacking && columns->places[column] >= 0 ? &columns->titles[column] : lacking;
    }
    return !lacking || FAIL_INPUT(error, "has no %.*s; fill it in, if only with 0",
                                  spelling_shown(*lacking), lacking->at);
}

static bool state_take(const BodyRow *row, const RowSetting *setting, Orbiter *body, Error *error) {
    for (BodyColumn column = COLUMN_X; column <= COLUMN_VZ; column++) {
        if (!cells_need(row, setting->columns, column, column, error)) {
            return false;
        }
    }
    body->at = vec3d(row->values[COLUMN_X], row->values[COLUMN_Y], value_or(row, COLUMN_Z, 0));
    body->velocity = vec3d(value_or(row, COLUMN_VX, 0), value_or(row, COLUMN_VY, 0),
                           value_or(row, COLUMN_VZ, 0));
    if (setting->is_stated) {
        primary_carry(setting->primary, body);
    }
    return true;
}

static OrbitKeys elements_of(const BodyRow *row, OrbitPlane plane) {
    const double *values = row->values;
    const double none = (double)NAN;
    OrbitKeys keys = {.e = value_or(row, COLUMN_E, 0),
                      .inclination_deg = value_or(row, COLUMN_INCLINATION, 0),
                      .node_deg = value_or(row, COLUMN_NODE, 0),
                      .plane = plane};
    keys.a = keys.e == 1 && !isnan(values[COLUMN_PERIAPSIS]) ? none : values[COLUMN_A];
    keys.periapsis = isnan(keys.a) ? values[COLUMN_PERIAPSIS] : none;
    keys.period = isnan(keys.a) && isnan(keys.periapsis) ? values[COLUMN_PERIOD] : none;
    keys.periapsis_deg =
        value_or(row, COLUMN_ARGUMENT,
                 value_or(row, COLUMN_PERIAPSIS_LONGITUDE, keys.node_deg) - keys.node_deg);
    keys.mean_anomaly_deg = values[COLUMN_MEAN_ANOMALY];
    keys.true_anomaly_deg = isnan(keys.mean_anomaly_deg) ? values[COLUMN_TRUE_ANOMALY] : none;
    if (isnan(keys.mean_anomaly_deg) && isnan(keys.true_anomaly_deg)) {
        keys.mean_anomaly_deg = values[COLUMN_MEAN_LONGITUDE] - keys.node_deg - keys.periapsis_deg;
    }
    return keys;
}

static bool elements_take(const BodyRow *row, const RowSetting *setting, Orbiter *body,
                          Error *error) {
    static const BodyColumn SORTS[][2] = {{COLUMN_A, COLUMN_PERIOD},
                                          {COLUMN_E, COLUMN_E},
                                          {COLUMN_INCLINATION, COLUMN_INCLINATION},
                                          {COLUMN_NODE, COLUMN_NODE},
                                          {COLUMN_ARGUMENT, COLUMN_PERIAPSIS_LONGITUDE},
                                          {COLUMN_MEAN_ANOMALY, COLUMN_MEAN_LONGITUDE}};
    for (int i = 0; i < COUNT_OF(SORTS); i++) {
        if (!cells_need(row, setting->columns, SORTS[i][0], SORTS[i][1], error)) {
            return false;
        }
    }
    if (setting->primary->body < 0) {
        return FAIL_INPUT(error, "no body comes before it to be around; begin with a row that has "
                                 "a mass and no orbit, or list that body before the table");
    }
    const OrbitKeys keys = elements_of(row, setting->plane);
    return orbit_keys_settle(&keys, setting->primary, setting->G, body, error);
}

bool row_state_settle(const BodyRow *row, const RowSetting *setting, Orbiter *body, Error *error) {
    const int *places = setting->columns->places;
    const double gm = value_or(row, COLUMN_GM, 0);
    *body =
        (Orbiter){.mass = value_or(row, COLUMN_MASS, gm > 0 ? gm / setting->G : 0),
                  .radius = value_or(row, COLUMN_RADIUS, value_or(row, COLUMN_DIAMETER, 0) / 2)};
    if (!(body->mass <= SYSTEM_LARGEST)) {
        return FAIL_INPUT(error, "with G = %g its mass would be more than %g", setting->G,
                          SYSTEM_LARGEST);
    }
    const bool has_orbit = value_or(row, COLUMN_A, 0) != 0 ||
                           value_or(row, COLUMN_PERIAPSIS, 0) != 0 ||
                           value_or(row, COLUMN_PERIOD, 0) != 0;
    if (!isnan(row->values[COLUMN_X]) || (places[COLUMN_X] >= 0 && !has_orbit)) {
        return state_take(row, setting, body, error);
    }
    /* A table of elements often begins with the sun, which has none. */
    const bool is_center = !has_orbit && setting->primary->body < 0;
    return is_center || elements_take(row, setting, body, error);
}
