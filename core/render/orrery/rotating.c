/* Reads the pair, and builds its frame from its state. */
#include "render/orrery/rotating.h"

/* A pole shorter than this is rounding, and has no direction. */
static const double LEAST_SINE = 1e-9;

bool rotating_read(Rotating *rotating, const Preset *preset, const Roster *roster, Error *error) {
    const Json *json = &preset->draft.json;
    const cJSON *list = json_member(json_member(preset->draft.root, "scene"), "rotating");
    *rotating = (Rotating){0};
    if (!list) {
        return true;
    }
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != 2 || !cJSON_IsString(list->child) ||
        !cJSON_IsString(list->child->next)) {
        return FAIL_AT(json, list, "scene", error,
                       "\"rotating\" must name two bodies, as in [\"sun\", \"jupiter\"]");
    }
    const int first = roster_find(roster, list->child->valuestring, error);
    const int second = first < 0 ? -1 : roster_find(roster, list->child->next->valuestring, error);
    if (second < 0) {
        json_locate(json, list, "scene.rotating", error);
        return false;
    }
    *rotating = (Rotating){true, first, second};
    return first != second ||
           FAIL_AT(json, list, "scene", error, "\"rotating\" names one body twice; name two");
}

Carousel carousel_of(const Orbiter *first, const Orbiter *second) {
    const double mass = first->mass + second->mass;
    const double share = mass > 0 ? second->mass / mass : 0;
    const Vec3d apart = vec3d_sub(second->at, first->at);
    const Vec3d moving = vec3d_sub(second->velocity, first->velocity);
    const double distance = vec3d_length(apart);
    Carousel carousel = {.at = vec3d_step(first->at, apart, share),
                         .velocity = vec3d_step(first->velocity, moving, share),
                         .axes = basis_unturned()};
    if (distance < 1 / SYSTEM_LARGEST) {
        return carousel;
    }
    const Vec3d x = vec3d_unit(apart);
    Vec3d y = vec3d_cross(vec3d_cross(x, vec3d_unit(moving)), x);
    y = vec3d_length(y) > LEAST_SINE ? y : vec3d_cross(vec3d(0, 0, 1), x);
    y = vec3d_length(y) > LEAST_SINE ? vec3d_unit(y) : vec3d(0, 1, 0);
    carousel.axes = (Basis){x, y, vec3d_cross(x, y)};
    carousel.spin = vec3d_scale(vec3d_cross(x, moving), 1 / distance);
    return carousel;
}

Vec3d carousel_place(const Carousel *carousel, Vec3d at) {
    return basis_into(&carousel->axes, vec3d_sub(at, carousel->at));
}

Vec3d carousel_velocity(const Carousel *carousel, Vec3d at, Vec3d velocity) {
    const Vec3d carried = vec3d_cross(carousel->spin, vec3d_sub(at, carousel->at));
    return basis_into(&carousel->axes, vec3d_sub(vec3d_sub(velocity, carousel->velocity), carried));
}
