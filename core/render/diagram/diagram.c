/* Sets the plots on a white page, under a title and a key. Places are in pixels. */
#include "render/diagram/diagram.h"

#include "base/memory.h"
#include "draw/text.h"
#include "render/diagram/paths.h"
#include "render/diagram/scales.h"

#include <stdlib.h>

enum { MARGIN = 36, LEFT = MARGIN + 72, FIELD_WIDTH = DIAGRAM_WIDTH - LEFT - MARGIN - 12 };
enum { HEAD_HEIGHT = 164, GAP = 112, LOWER_HEIGHT = 200, SMALL_SIDE = 320, FOOT_HEIGHT = 80 };
enum { LEAST_FIELD_HEIGHT = 400 };
enum { MOST_FIELD_HEIGHT = DIAGRAM_MOST_HEIGHT - HEAD_HEIGHT - GAP - SMALL_SIDE - FOOT_HEIGHT };

static const float KEY_BASELINE = MARGIN + 76, KEY_GAP = 28;

static Lettering faint_letters(void) {
    return (Lettering){.size = PLOT_LETTER_SIZE, .ink = ink_of_hex(PLOT_FAINT)};
}

static void title_write(char *title, size_t size, const Tracing *tracing, const Charter *charter) {
    const Rotating *pair = &tracing->rotating;
    char names[2][ROSTER_NAME_SIZE];
    text_append(title, size, "%s", tracing->count > 0 ? "Paths" : "Bodies");
    if (tracing->center.kind != ACTOR_NONE) {
        text_append(title, size, " about %s", actor_name(charter, tracing->center, names[0]));
    }
    if (pair->is_given) {
        text_append(title, size, " in the frame that turns with %s and %s",
                    roster_name(&charter->roster, pair->first, names[0]),
                    roster_name(&charter->roster, pair->second, names[1]));
    } else {
        text_append(title, size, " in the x-y plane%s",
                    vec3d_length(tracing->drift) > 0 ? ", less the drift of the centre of mass"
                                                     : "");
    }
}

static void head_draw(Device *device, Print page, const Tracing *tracing, const System *system) {
    const Charter *charter = system_charter(system);
    const Laws *laws = &charter->regime.laws;
    char title[3 * ROSTER_NAME_SIZE] = "";
    title_write(title, sizeof title, tracing, charter);
    const int bodies = charter->roster.count;
    const int ships = charter->armada.ship_count;
    const ShownUnit unit = time_unit_for(laws->G, system_time(system));
    char note[256] = "";
    text_append(note, sizeof note, "%d %s", bodies, bodies == 1 ? "body" : "bodies");
    if (ships > 0) {
        text_append(note, sizeof note, " and %d %s", ships, ships == 1 ? "ship" : "ships");
    }
    text_append(note, sizeof note, " for %s%.6g%s%s, by the %s integrator%s.",
                *unit.name ? "" : "a time of ", system_time(system) / unit.size,
                *unit.name ? " " : "", unit.name, integrator_name(laws->integrator),
                laws->gravity == GRAVITY_TREE ? " and a tree" : "");
    text_append(note, sizeof note, "%s",
                roster_has_swarm(&charter->roster) ? " Swarms are shown at the end." : "");
    int halvings = 0;
    for (int i = 0; i < tracing->count; i++) {
        halvings =
            maxi(halvings, tracing->members[i].has_path ? tracing->members[i].locus.halvings : 0);
    }
    if (halvings > 0) {
        text_append(note, sizeof note, " Of the longest path, one stretch in %.0f is drawn.",
                    ldexp(1, halvings));
    }
    const float room = (float)(page.width - 2 * MARGIN);
    draw_text(device, page, title, (Dot){MARGIN, MARGIN + 18}, room,
              (Lettering){19, ink_of_hex(PLOT_INK), .is_bold = true});
    draw_text(device, page, note, (Dot){MARGIN, MARGIN + 46}, room, faint_letters());
}

static void disc_draw(Device *device, Print page, float x, float radius, Ink ink) {
    const float y = KEY_BASELINE - PLOT_LETTER_SIZE / 2.0f;
    draw_box(device, page, (Rect){x - radius, y - radius, 2 * radius, 2 * radius}, radius, ink);
}

/* Returns where the next mark goes. */
static float key_write(Device *device, Print page, float x, const char *text) {
    const float left = x + 14;
    return left + KEY_GAP +
           draw_text(device, page, text, (Dot){left, KEY_BASELINE},
                     (float)(page.width - MARGIN) - left, faint_letters());
}

static void key_draw(Device *device, Print page, const Tracing *tracing, const Charter *charter) {
    const Ink grey = ink_of_hex(PLOT_FAINT);
    bool has_paths = false;
    bool has_merged = false;
    for (int i = 0; i < tracing->count; i++) {
        has_paths |= tracing->members[i].has_path;
        has_merged |= tracing->members[i].is_gone;
    }
    float x = MARGIN + 7;
    if (has_paths) {
        disc_draw(device, page, x, 7, grey);
        disc_draw(device, page, x, 5.5f, (Ink){vec3_all(1), 1});
        x = key_write(device, page, x, "start");
        disc_draw(device, page, x, 4.2f, grey);
        x = key_write(device, page, x, "end");
    }
    if (has_merged) {
        x = key_write(device, page, x - 18, "×  merged");
    }
    for (int i = 0; i < charter->roster.cohort_count && x < (float)(page.width - 4 * MARGIN); i++) {
        const Cohort *cohort = &charter->roster.cohorts[i];
        if (!cohort->is_single) {
            char *text = text_new("%s (%d)", cohort->name, cohort->count);
            disc_draw(device, page, x + 3, 2.5f,
                      (Ink){paths_color(charter, actor_of_body(cohort->first)), 1});
            x = key_write(device, page, x, text);
            free(text);
        }
    }
}

static void small_draw(Device *device, Print page, Rect rect, const Tracing *tracing,
                       System *system) {
    char room[ROSTER_NAME_SIZE];
    char *title =
        tracing->center.kind == ACTOR_NONE
            ? text_new("From afar")
            : text_new("About %s", actor_name(system_charter(system), tracing->center, room));
    paths_draw(device, page, rect, tracing, system, paths_bounds(tracing, system), title);
    free(title);
}

Print diagram_draw(Device *device, const Diagram *diagram, System *system) {
    Vec3 *pixels = DEVICE_NEW(device, Vec3, DIAGRAM_WIDTH * DIAGRAM_MOST_HEIGHT);
    if (!device_is_live(device)) {
        return (Print){pixels, DIAGRAM_WIDTH, DIAGRAM_MOST_HEIGHT};
    }
    /* A distant sun should not take the page from all else. */
    const Tracing *levels = diagram->levels;
    const Tracing *large = levels[1].holds_all ? &levels[1] : levels;
    const Tracing *small = large[1].count > 0 ? large + 1 : levels;
    const bool has_small = small != large;
    const PlaneBox box = paths_bounds(large, system);
    const Vec3d size = vec3d_sub(box.high, box.low);
    const int field_height = (int)clampd(FIELD_WIDTH * size.y / maxd(size.x, 1e-200) + MARGIN,
                                         LEAST_FIELD_HEIGHT, MOST_FIELD_HEIGHT);
    const int lower_top = HEAD_HEIGHT + field_height + GAP;
    const int lower_height = has_small ? SMALL_SIDE : LOWER_HEIGHT;
    const Print page = {pixels, DIAGRAM_WIDTH, lower_top + lower_height + FOOT_HEIGHT};
    device_fill(device, page.pixels, float_bits(1), 3 * DIAGRAM_WIDTH * DIAGRAM_MOST_HEIGHT);
    head_draw(device, page, large, system);
    key_draw(device, page, large, system_charter(system));
    paths_draw(device, page, (Rect){LEFT, HEAD_HEIGHT, FIELD_WIDTH, (float)field_height}, large,
               system, box, "");
    Rect lower = {LEFT, (float)lower_top, FIELD_WIDTH, (float)lower_height};
    if (has_small) {
        small_draw(device, page,
                   (Rect){LEFT + FIELD_WIDTH - SMALL_SIDE, lower.top, SMALL_SIDE, SMALL_SIDE},
                   small, system);
        lower.width -= SMALL_SIDE + LEFT;
    }
    drifts_draw(device, page, lower, &diagram->drifts, system);
    return page;
}
