/* Bodies come first, in the preset's order; then each ship and its parts; then the ropes' knots. */
#include "job/system_rows.h"

#include "base/memory.h"

#include <stdlib.h>

enum { BATCH_ROWS = 1 << 13, STATE_NUMBERS = 8, ATTITUDE_NUMBERS = 7 };
enum { ROW_NUMBERS = STATE_NUMBERS + ATTITUDE_NUMBERS };

/* What follows a row's name. */
typedef struct {
    char text[CSV_NUMBERS_SIZE];
} RowEnd;

static bool has_attitudes(const Charter *charter) {
    return charter->armada.ship_count > 0;
}

double system_rows_count(const Charter *charter) {
    const Armada *armada = &charter->armada;
    return (double)charter->roster.count + armada->ship_count + armada->part_count +
           armada->knot_count;
}

void system_rows_head(CsvWriter *writer, const Charter *charter) {
    csv_write_header(writer, "t,name,x,y,z,vx,vy,vz,mass,radius");
    csv_write_header(writer, has_attitudes(charter) ? ",qw,qx,qy,qz,wx,wy,wz\n" : "\n");
}

/* The unit quaternion that turns x, y and z into these axes, from its largest part, with w ≥ 0. */
static void quaternion_of(const Basis *axes, double q[4]) {
    const Vec3d x = axes->x;
    const Vec3d y = axes->y;
    const Vec3d z = axes->z;
    const double products[4][4] = {{1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
                                   {y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z},
                                   {z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y},
                                   {x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}};
    int largest = 0;
    for (int k = 1; k < 4; k++) {
        largest = products[k][k] > products[largest][largest] ? k : largest;
    }
    const double scale = (products[largest][0] < 0 ? -0.5 : 0.5) / sqrt(products[largest][largest]);
    for (int k = 0; k < 4; k++) {
        q[k] = products[largest][k] * scale;
    }
}

/* `axes` is NULL in a table without attitudes. */
static void row_end_print(RowEnd *end, const Orbiter *state, const Basis *axes, Vec3d spin) {
    const Vec3d at = state->at;
    const Vec3d velocity = state->velocity;
    double numbers[ROW_NUMBERS] = {at.x,       at.y,        at.z,          velocity.x, velocity.y,
                                   velocity.z, state->mass, state->radius, 1,          0,
                                   0,          0,           spin.x,        spin.y,     spin.z};
    if (axes) {
        quaternion_of(axes, numbers + STATE_NUMBERS);
    }
    csv_print_numbers(end->text, numbers, axes ? ROW_NUMBERS : STATE_NUMBERS);
}

static void row_write(CsvWriter *writer, const RowEnd *time, const char *name, const RowEnd *end) {
    csv_write_printed(writer, time->text);
    csv_write_text(writer, name);
    csv_write_printed(writer, end->text);
    csv_end_row(writer);
}

static void bodies_write(CsvWriter *writer, System *system, const RowEnd *time) {
    const Charter *charter = system_charter(system);
    const Roster *roster = &charter->roster;
    const size_t room = (size_t)clampi(roster->count, 1, BATCH_ROWS);
    Orbiter *bodies = memory_new(room, sizeof *bodies);
    RowEnd *ends = memory_new(room, sizeof *ends);
    for (int first = 0; first < roster->count; first += BATCH_ROWS) {
        const int count = mini(BATCH_ROWS, roster->count - first);
        system_read(system, first, count, bodies);
#pragma omp parallel for schedule(static) if (count > BATCH_ROWS / 16)
        for (int i = 0; i < count; i++) {
            const Cohort *cohort = roster_cohort(roster, first + i);
            const Basis axes = has_attitudes(charter) ? cohort_axes(cohort, system_time(system))
                                                      : basis_unturned();
            row_end_print(&ends[i], &bodies[i], has_attitudes(charter) ? &axes : NULL,
                          vec3d_scale(cohort->spin_axis, cohort->spin_rate));
        }
        for (int i = 0; i < count; i++) {
            char name[ROSTER_NAME_SIZE];
            if (!orbiter_is_gone(&bodies[i])) {
                row_write(writer, time, roster_name(roster, first + i, name), &ends[i]);
            }
        }
    }
    free(bodies);
    free(ends);
}

static void part_write(CsvWriter *writer, const RowEnd *time, const char *name,
                       const PartState *state, double mass, double reach) {
    RowEnd end;
    row_end_print(&end, &(Orbiter){state->at, state->velocity, mass, reach}, &state->axes,
                  state->spin);
    row_write(writer, time, name, &end);
}

static void ships_write(CsvWriter *writer, const Armada *armada, FleetState fleet,
                        const RowEnd *time) {
    for (int s = 0; s < armada->ship_count; s++) {
        const Ship *ship = &armada->ships[s];
        const int end = ship->first_part + ship->part_count;
        double mass = 0;
        for (int p = ship->first_part; p < end; p++) {
            mass += armada->parts[p].mass;
        }
        part_write(writer, time, ship->name, &fleet.ships[s], mass, ship->reach);
        for (int p = ship->first_part; p < end; p++) {
            const ShipPart *part = &armada->parts[p];
            part_write(writer, time, part->name, &fleet.parts[p], part->mass,
                       convex_reach(&part->shape));
        }
    }
}

static void tethers_write(CsvWriter *writer, const Charter *charter, FleetState fleet,
                          const RowEnd *time) {
    const Armada *armada = &charter->armada;
    const Basis unturned = basis_unturned();
    for (const Tether *tether = armada->tethers; tether < armada->tethers + armada->tether_count;
         tether++) {
        for (int k = 0; k < tether->knot_count; k++) {
            const KnotState *knot = &fleet.knots[tether->first_knot + k];
            char *name = text_new("%s/%d", tether->name, k);
            RowEnd end;
            row_end_print(&end, &(Orbiter){knot->at, knot->velocity, 0, tether->radius},
                          has_attitudes(charter) ? &unturned : NULL, vec3d(0, 0, 0));
            row_write(writer, time, name, &end);
            free(name);
        }
    }
}

void system_rows_write(CsvWriter *writer, System *system) {
    const Charter *charter = system_charter(system);
    RowEnd time;
    csv_print_numbers(time.text, &(double){system_time(system)}, 1);
    bodies_write(writer, system, &time);
    ships_write(writer, &charter->armada, system_fleet(system), &time);
    tethers_write(writer, charter, system_fleet(system), &time);
}
