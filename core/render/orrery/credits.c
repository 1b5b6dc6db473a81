/* Lists them, colours them and projects them. */
#include "render/orrery/credits.h"

#include "draw/color.h"

static const uint32_t SHIP_COLORS[] = {0xffc857, 0x6fd6c9, 0xff8f70, 0xb9a2ff};
enum { SHIP_COLOR_COUNT = 4 };

/* In Oklab. */
static const float LEAST_LIGHTNESS = 0.74f, MOST_LIGHTNESS_ON_PALE = 0.48f;

static const double USUAL_AREA = 1920.0 * 1080;
static const double FARTHEST_PIXELS = 1e6;

static int cohort_credits(const Cohort *cohort, CreditKind kind, int most) {
    return (kind == CREDIT_TRAIL ? cohort->trail : cohort->label) ? mini(cohort->count, most) : 0;
}

static bool ship_is_credited(const Ship *ship, CreditKind kind) {
    return kind == CREDIT_TRAIL ? ship->trail : ship->label;
}

static int64_t credits_count(const Charter *charter, CreditKind kind, int most) {
    int64_t count = 0;
    for (int i = 0; i < charter->roster.cohort_count; i++) {
        count += cohort_credits(&charter->roster.cohorts[i], kind, most);
    }
    for (int i = 0; i < charter->armada.ship_count; i++) {
        count += ship_is_credited(&charter->armada.ships[i], kind);
    }
    return count;
}

void credits_list(Credits *credits, const Charter *charter, CreditKind kind) {
    int most = CREDITS_MOST;
    while (most > 1 && credits_count(charter, kind, most) > CREDITS_MOST) {
        most--;
    }
    credits->count = 0;
    for (int c = 0; c < charter->roster.cohort_count; c++) {
        const Cohort *cohort = &charter->roster.cohorts[c];
        for (int i = 0; i < cohort_credits(cohort, kind, most) && credits->count < CREDITS_MOST;
             i++) {
            credits->actors[credits->count++] = actor_of_body(cohort->first + i);
        }
    }
    for (int i = 0; i < charter->armada.ship_count && credits->count < CREDITS_MOST; i++) {
        if (ship_is_credited(&charter->armada.ships[i], kind)) {
            credits->actors[credits->count++] = (Actor){ACTOR_SHIP, i};
        }
    }
}

Vec3 credit_color(const Charter *charter, Actor actor, bool is_pale) {
    Vec3 lab = oklab_of_linear(
        actor.kind == ACTOR_BODY
            ? vec3_from(roster_cohort(&charter->roster, actor.index)->color)
            : color_decode(color_of_hex(SHIP_COLORS[actor.index % SHIP_COLOR_COUNT])));
    lab.x = is_pale ? minf(lab.x, MOST_LIGHTNESS_ON_PALE) : maxf(lab.x, LEAST_LIGHTNESS);
    return color_encode(linear_of_oklab(lab));
}

Perspective perspective_of(const Viewpoint *viewpoint, Print print) {
    return (Perspective){.viewpoint = viewpoint,
                         .focal = 0.5 * maxi(print.width, print.height) /
                                  (double)math_tan(0.5f * viewpoint->fov),
                         .width = print.width,
                         .height = print.height,
                         .scale = sqrt((double)print.width * print.height / USUAL_AREA)};
}

Vec3d perspective_seen(const Perspective *perspective, Vec3d at) {
    return basis_into(&perspective->viewpoint->axes, vec3d_sub(at, perspective->viewpoint->at));
}

Dot perspective_dot(const Perspective *perspective, Vec3d seen) {
    const double right =
        clampd(perspective->focal * seen.x / seen.y, -FARTHEST_PIXELS, FARTHEST_PIXELS);
    const double up =
        clampd(perspective->focal * seen.z / seen.y, -FARTHEST_PIXELS, FARTHEST_PIXELS);
    return (Dot){(float)(0.5 * perspective->width + right),
                 (float)(0.5 * perspective->height - up)};
}
