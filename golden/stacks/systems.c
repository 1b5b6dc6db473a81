/* Draws systems: a tame one in units where G is 1, with keys from the tables over it. */
#include "draw.h"

#include "base/array.h"
#include "orbit/bodies/intake.h"
#include "orbit/bodies/whereabouts.h"

#include <stdio.h>

/* Most of a system's keys span 180 orders of magnitude, and many exclude each other. */
static const double TAMING = 0.4;

enum { TEXT_SIZE = 200 };

/* Enough for a swarm or a throng. No plan counts the printing of their rows. */
enum { MOST_IN_A_GROUP = 270 };

static void bodies_draw(Draw *draw, cJSON *root) {
    static const struct {
        const IntakeType *type;
        const char *text;
    } ENTRIES[] = {{&BODY_INTAKE, "{'mass': 0.01, 'radius': 0.1, 'orbit': {'a': 3, 'e': 0.5}}"},
                   {&BODY_INTAKE, "{'mass': 0.5, 'radius': 0.2, 'position': [0, 2, 0]}"},
                   {&BODY_INTAKE, "{'position': [0, 0, 5], 'velocity': [0.3, 0, 0]}"},
                   {&BELT_INTAKE, "{'type': 'belt', 'a': [2, 4]}"},
                   {&RING_INTAKE, "{'type': 'ring'}"},
                   {&PLUMMER_INTAKE, "{'type': 'plummer', 'position': [9, 0, 0]}"}};
    draw_entry(draw, root, "bodies", "{'name': 'sun', 'mass': 1, 'radius': 0.5}",
               BODY_INTAKE.params);
    for (int left = draw_below(draw, 4); left > 0; left--) {
        const int which = draw_below(draw, COUNT_OF(ENTRIES));
        const IntakeType *type = ENTRIES[which].type;
        cJSON *entry = draw_entry(draw, root, "bodies", ENTRIES[which].text, type->params);
        draw_keys(draw, entry, INTAKE_PARAMS);
        const cJSON *count = json_member(entry, "count");
        if (count) {
            json_put(entry, "count", json_new_number(fmin(count->valuedouble, MOST_IN_A_GROUP)));
        }
        if (json_member(entry, "orbit")) {
            draw_member(draw, entry, "orbit", ORBIT_PARAMS);
        } else if (type->is_placed) {
            draw_keys(draw, entry, WHEREABOUTS_PARAMS);
        }
    }
}

/* The table's counts would make each part many, and each rope long. */
static void ship_draw(Draw *draw, cJSON *root, int index) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "{'name': 's%d', 'position': [-2, %d, 0], 'velocity': [0, 0.7, 0]}",
             index, index);
    cJSON *ship = draw_entry(draw, root, "ships", text, SHIP_PARAMS);
    draw_keys(draw, ship, WHEREABOUTS_PARAMS);
    const int parts = 1 + draw_below(draw, 2);
    for (int i = 0; i < parts; i++) {
        snprintf(text, sizeof text, "{'name': 'p%d', 'mass': 1, 'position': [0, 0, %d]}", i, 2 * i);
        cJSON *part = draw_entry(draw, ship, "parts", text, PART_PARAMS);
        json_put(part, "copies", json_new_number(1 + (json_member(part, "copy_step") != NULL)));
    }
    if (parts > 1 && draw_chance(draw, 0.6)) {
        draw_entry(draw, ship, "links", "{'from': 'p0', 'to': 'p1'}", LINK_PARAMS);
    }
    if (draw_chance(draw, 0.4)) {
        draw_entry(draw, ship, "burns", "{'force': 0.1, 'duration': 0.1}", BURN_PARAMS);
    }
    if (draw_chance(draw, 0.3)) {
        snprintf(text, sizeof text, "{'from': 's%d', 'length': 1.5%s}", index,
                 index ? ", 'to': 's0'" : "");
        json_put(draw_entry(draw, root, "ropes", text, TETHER_PARAMS), "knots",
                 json_new_number(3 + draw_below(draw, 6)));
    }
}

cJSON *draw_system(Draw *draw) {
    const double wildness = draw->wildness;
    draw->wildness *= TAMING;
    cJSON *root = draw_parse("{'kind': 'system', 'G': 1, 'duration': 0.5}");
    draw_keys(draw, draw_keys(draw, root, LAWS_PARAMS), CHARTER_PARAMS);
    bodies_draw(draw, root);
    const int ships = draw_below(draw, 4) - 1;
    for (int i = 0; i < ships; i++) {
        ship_draw(draw, root, i);
    }
    draw->wildness = wildness;
    return root;
}
