/* Finds which names are in sight, and writes them and the time. */
#include "render/orrery/captions.h"

#include "base/array.h"
#include "base/si.h"
#include "draw/pixel_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BALLS = 256, NUMBER_SIZE = 32 };

/* The height of a capital, in pixels. */
static const double USUAL_SIZE = 16, LEAST_SIZE = 7;

/* In those heights. */
static const float LONGEST_NAME = 24, HALO = 0.14f, SHADE = 0.34f, CLOCK_MARGIN = 1.8f;

static const float HALO_OPACITY = 0.55f, SHADE_OPACITY = 0.3f, WHITENING = 0.45f;
static const float LEAST_RADIUS = 0.15f, GLOW = 1.2f; /* of a dot and a star, likewise */

/* A sharp name does not fade, but shows from this opacity on. */
static const float SHARP_OPACITY = 0.2f;

/* A ship or a volume fills little of the ball that holds it. */
static const double FULLNESS = 0.65;

/* What fills the picture needs no name. These are shares of its shorter side. */
static const double NAMED_RADIUS = 0.4, NAMELESS_RADIUS = 0.5;

static const struct {
    const char *word;
    double seconds;
} TIME_UNITS[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 31557600}};
static const double LEAST_UNITS = 3;

typedef struct {
    Vec3d seen;
    double radius;
    int body;
} SeenBall;

typedef struct {
    Actor actor;
    double mass;
    int place;
} Ranked;

static int ranked_order(const void *a, const void *b) {
    const Ranked *one = a;
    const Ranked *other = b;
    return one->mass != other->mass ? (one->mass < other->mass) - (one->mass > other->mass)
                                    : one->place - other->place;
}

/* The heaviest at time 0 come first. */
static void credits_rank(Ranked *ranking, const Credits *credits, const Roster *roster) {
    for (int i = 0; i < credits->count; i++) {
        const Actor actor = credits->actors[i];
        ranking[i] =
            (Ranked){actor, actor.kind == ACTOR_BODY ? roster->bodies[actor.index].mass : 0, i};
    }
    qsort(ranking, (size_t)credits->count, sizeof *ranking, ranked_order);
}

/* The single bodies that can hide others. */
static int balls_list(SeenBall *balls, System *system, const Perspective *perspective) {
    const Roster *roster = &system_charter(system)->roster;
    int count = 0;
    for (int c = 0; c < roster->cohort_count && count < MOST_BALLS; c++) {
        const Cohort *cohort = &roster->cohorts[c];
        Orbiter body = {0};
        if (cohort->is_single) {
            system_read(system, cohort->first, 1, &body);
        }
        if (body.radius > 0) {
            balls[count++] =
                (SeenBall){perspective_seen(perspective, body.at), body.radius, cohort->first};
        }
    }
    return count;
}

/* The pixels by which the way to a place clears that ball. The way ends at the place, so a ball
 * behind it, or one that it stands on, hides nothing. */
static double ball_clearance(const SeenBall *ball, Vec3d seen, const Perspective *perspective) {
    const Vec3d way = vec3d_unit(seen);
    const double along = vec3d_dot(way, ball->seen);
    if (along <= 0 || along >= vec3d_length(seen) || vec3d_length(ball->seen) <= ball->radius) {
        return INFINITY;
    }
    return (vec3d_length(vec3d_cross(way, ball->seen)) - ball->radius) / along * perspective->focal;
}

static NameTag tag_of(System *system, Actor actor, const Perspective *perspective,
                      const SeenBall *balls, int ball_count, Lettering lettering) {
    const float size = lettering.size;
    const Orbiter state = actor_state(system, actor);
    const Vec3d seen = perspective_seen(perspective, state.at);
    if (orbiter_is_gone(&state) || seen.y <= state.radius) {
        return (NameTag){0};
    }
    const Cohort *cohort = actor.kind == ACTOR_BODY
                               ? roster_cohort(&system_charter(system)->roster, actor.index)
                               : NULL;
    const bool is_ball = cohort && !(cohort->guise && cohort->guise->kind == GUISE_VOLUME);
    const double radius = mind(state.radius * (is_ball ? 1 : FULLNESS) * perspective->focal /
                                   sqrt((seen.y - state.radius) * (seen.y + state.radius) + 1e-300),
                               perspective->width);
    NameTag tag = {.at = perspective_dot(perspective, seen),
                   .radius = maxf((float)radius, LEAST_RADIUS * size)};
    if (cohort && cohort->star && !lettering.is_sharp) {
        tag.radius += GLOW * size;
    }
    const double inside = mind(mind((double)tag.at.x, perspective->width - (double)tag.at.x),
                               mind((double)tag.at.y, perspective->height - (double)tag.at.y));
    double clearance = INFINITY;
    for (const SeenBall *ball = balls; ball < balls + ball_count; ball++) {
        if (!actors_are_one(actor, actor_of_body(ball->body))) {
            const double own_px = ball->radius * perspective->focal / vec3d_length(ball->seen);
            clearance = mind(clearance, ball_clearance(ball, seen, perspective) +
                                            maxd((double)size - own_px, 0));
        }
    }
    const double shorter = mind(perspective->width, perspective->height);
    tag.presence = (float)(smoothstepd(0, (double)size, mind(clearance + radius, inside)) *
                           smoothstepd(NAMELESS_RADIUS, NAMED_RADIUS, radius / shorter));
    return tag;
}

/* A dark rim, or on a pale backdrop a light one, parts it from whatever lies behind. */
static void text_write(Device *device, const Overlay *overlay, const char *text, Dot at,
                       Lettering lettering) {
    Lettering rim = lettering;
    if (!overlay->is_sharp && !overlay->is_pale) {
        rim.spread = SHADE * lettering.size;
        rim.ink = (Ink){vec3_all(0), SHADE_OPACITY * lettering.ink.opacity};
        draw_text(device, overlay->print, text, at, LONGEST_NAME * lettering.size, rim);
    }
    rim.spread = overlay->is_sharp ? 1 : maxf(HALO * lettering.size, 1);
    rim.ink = (Ink){vec3_all(overlay->is_pale ? 1 : 0), HALO_OPACITY * lettering.ink.opacity};
    draw_text(device, overlay->print, text, at, LONGEST_NAME * lettering.size, rim);
    draw_text(device, overlay->print, text, at, LONGEST_NAME * lettering.size, lettering);
}

static void names_draw(Device *device, System *system, const Perspective *perspective,
                       const Overlay *overlay, Lettering lettering, Rect within) {
    const Charter *charter = system_charter(system);
    Credits credits;
    Ranked ranking[CREDITS_MOST] = {0};
    NameTag tags[CREDITS_MOST];
    SeenBall balls[MOST_BALLS];
    char room[ROSTER_NAME_SIZE];
    credits_list(&credits, charter, CREDIT_LABEL);
    credits_rank(ranking, &credits, &charter->roster);
    const int ball_count = credits.count ? balls_list(balls, system, perspective) : 0;
    for (int i = 0; i < credits.count; i++) {
        tags[i] = tag_of(system, ranking[i].actor, perspective, balls, ball_count, lettering);
        tags[i].width = minf(text_width(actor_name(charter, ranking[i].actor, room), lettering),
                             LONGEST_NAME * lettering.size);
    }
    captions_arrange(tags, credits.count, lettering.size, within);
    const Vec3 plain = lettering.ink.color;
    for (int i = 0; i < credits.count; i++) {
        if (tags[i].opacity > (overlay->is_sharp ? SHARP_OPACITY : 0)) {
            const Vec3 own = credit_color(charter, ranking[i].actor, overlay->is_pale);
            lettering.ink =
                (Ink){vec3_mix(own, plain, WHITENING), overlay->is_sharp ? 1 : tags[i].opacity};
            text_write(device, overlay, actor_name(charter, ranking[i].actor, room),
                       (Dot){tags[i].rect.left, tags[i].rect.top + lettering.size}, lettering);
        }
    }
}

/* With the decimals that give `last` four figures. */
static void number_print(char text[NUMBER_SIZE], double value, double last) {
    int decimals = 0;
    for (double shown = last; shown > 0 && shown < 1000 && decimals < 10; shown *= 10) {
        decimals++;
    }
    snprintf(text, NUMBER_SIZE, last < 1e10 && decimals < 10 ? "%.*f" : "%.*e",
             last < 1e10 && decimals < 10 ? decimals : 3, value);
}

/* Each figure has a place of its own, so that none moves as they change. */
static void clock_draw(Device *device, const Charter *charter, const LabelKeys *keys,
                       const Overlay *overlay, Lettering lettering, const double times[2]) {
    const char *word = keys->time_unit;
    double per_unit = isnan(keys->time_per_unit) ? 1 : keys->time_per_unit;
    const bool is_si =
        !word && isnan(keys->time_per_unit) && fabs(charter->laws.G / SI_G - 1) < 0.01;
    for (int i = 0; is_si && i < COUNT_OF(TIME_UNITS); i++) {
        if (i == 0 || times[1] >= LEAST_UNITS * TIME_UNITS[i].seconds) {
            word = TIME_UNITS[i].word;
            per_unit = TIME_UNITS[i].seconds;
        }
    }
    char number[NUMBER_SIZE];
    char widest[NUMBER_SIZE];
    number_print(number, times[0] / per_unit, times[1] / per_unit);
    number_print(widest, times[1] / per_unit, times[1] / per_unit);
    const float pitch = ceilf(text_width("00", lettering) - text_width("0", lettering));
    Dot at = {ceilf(CLOCK_MARGIN * lettering.size),
              (float)overlay->print.height - ceilf(CLOCK_MARGIN * lettering.size)};
    if (!word) {
        text_write(device, overlay, "t =", at, lettering);
        at.x += ceilf(text_width("t = ", lettering)) + 1;
    }
    at.x += pitch * (float)maxi((int)strlen(widest) - (int)strlen(number), 0);
    for (const char *figure = number; *figure; figure++) {
        Lettering centred = lettering;
        centred.align = 0.5f;
        const float own = *figure == '.' ? ceilf(0.45f * pitch) : pitch;
        text_write(device, overlay, (char[]){*figure, '\0'}, (Dot){at.x + 0.5f * own, at.y},
                   centred);
        at.x += own;
    }
    if (word) {
        text_write(device, overlay, word, (Dot){at.x + ceilf(0.5f * pitch), at.y}, lettering);
    }
}

void captions_draw(Device *device, System *system, const LabelKeys *keys,
                   const Viewpoint *viewpoint, const Overlay *overlay, double last_time) {
    const Perspective perspective = perspective_of(viewpoint, overlay->print);
    const double wanted = (double)keys->size * maxd(USUAL_SIZE * perspective.scale, LEAST_SIZE);
    const double step = overlay->is_sharp ? PIXEL_TEXT_SIZE : 1;
    const Lettering lettering = {
        .size = (float)maxd(step * floor(wanted / step + 0.5), PIXEL_TEXT_SIZE),
        .ink = {vec3_all(overlay->is_pale ? 0.15f : 0.92f), 1},
        .glides = true,
        .is_sharp = overlay->is_sharp};
    if (keys->show) {
        const float kept = keys->clock ? (CLOCK_MARGIN + 1) * lettering.size : 0;
        names_draw(device, system, &perspective, overlay, lettering,
                   (Rect){0, 0, (float)perspective.width, (float)perspective.height - kept});
    }
    if (keys->clock) {
        clock_draw(device, system_charter(system), keys, overlay, lettering,
                   (double[]){viewpoint->time, maxd(last_time, viewpoint->time)});
    }
}
