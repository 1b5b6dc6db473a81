/* Gives each part a model, and places parts, tethers, flames and shadow maps. */
#include "render/orrery/props_ships.h"

#include "base/memory.h"
#include "render/orrery/hulls.h"

#include <stdlib.h>

enum { SHIPS_MOST_CANOPIES = 4 };

static const double PANELS_A_PART = 3; /* across the usual one */
static const double SHADED_LEAST_PIXELS = 2;
static const double CANOPY_LEAST_REACHES = 4; /* of the part that it starts from */
static const double FLAME_WIDTH = 0.8;        /* of its engine's */

static double middle_of(Vec3d v) {
    return maxd(mind(v.x, v.y), mind(maxd(v.x, v.y), v.z));
}

/* From the mean width of the parts, by their area, since a system has no metre of its own. */
static double panel_side(const Armada *armada) {
    double widths = 0;
    double areas = 0;
    for (int n = 0; n < armada->part_count; n++) {
        const Vec3d half = armada->parts[n].shape.half;
        const double area = middle_of(half) * maxd(maxd(half.x, half.y), half.z);
        widths += 2 * middle_of(half) * area;
        areas += area;
    }
    return areas > 0 ? widths / areas / PANELS_A_PART : 1;
}

static bool parts_look_alike(const ShipPart *a, const ShipPart *b) {
    if (a->model || b->model) {
        return a->model == b->model;
    }
    return a->shape.kind == b->shape.kind && a->finish == b->finish &&
           vec3d_chord2(a->shape.half, b->shape.half) == 0 && a->color[0] == b->color[0] &&
           a->color[1] == b->color[1] && a->color[2] == b->color[2];
}

ShipModels ship_models_new(Device *device, const Armada *armada) {
    ShipModels models = {.armada = armada};
    const size_t parts = (size_t)armada->part_count;
    if (!parts) {
        return models;
    }
    models.models = memory_new(parts, sizeof *models.models);
    models.panel = panel_side(armada);
    Maquette *hulls = memory_new(parts, sizeof *hulls);
    const Maquette **maquettes = memory_new(parts, sizeof(Maquette *));
    uint8_t *textures[FINISH_COUNT] = {0};
    int count = 0;
    for (int n = 0; n < armada->part_count; n++) {
        const ShipPart *part = &armada->parts[n];
        int like = 0;
        while (like < n && !parts_look_alike(&armada->parts[like], part)) {
            like++;
        }
        models.models[n] = like < n ? models.models[like] : count++;
        if (like == n && !part->model) {
            uint8_t **texels = &textures[part->finish];
            *texels = *texels ? *texels : finish_texels(part->finish);
            hulls[n] = hull_new(&(HullOrder){part, models.panel, *texels});
        }
        if (like == n) {
            maquettes[count - 1] = part->model ? part->model : &hulls[n];
        }
    }
    models.stock = stock_begin(device, maquettes, count);
    for (int n = 0; n < armada->part_count; n++) {
        hull_free(&hulls[n]);
    }
    for (int k = 0; k < FINISH_COUNT; k++) {
        free(textures[k]);
    }
    free(hulls);
    free(maquettes);
    return models;
}

void ship_models_free(ShipModels *models) {
    stock_end(models->stock);
    free(models->models);
}

Figurine *ships_figurines(const ShipsView *view) {
    const Armada *armada = view->models->armada;
    const Basis *world = &view->frame.axes;
    Figurine *figurines = memory_new((size_t)armada->part_count + 1, sizeof *figurines);
    for (int n = 0; n < armada->part_count; n++) {
        const ShipPart *part = &armada->parts[n];
        const PartState *state = &view->state.parts[n];
        const double scale = props_scale(&view->frame, state->at);
        Figurine *figurine = &figurines[n];
        *figurine =
            (Figurine){.model = view->models->models[n],
                       .object = view->first_object + (uint32_t)part->ship,
                       .at = props_place(&view->frame, state->at),
                       .axes = {basis_into(world, state->axes.x), basis_into(world, state->axes.y),
                                basis_into(world, state->axes.z)},
                       .scale = scale * (part->model ? part->model_scale : view->models->panel),
                       .tint = vec3_all(1)};
        if (part->model) {
            figurine->at =
                vec3d_step(figurine->at, basis_out_of(&figurine->axes, part->model_offset), scale);
        } else {
            figurine->metal = FINISH_LOOKS[part->finish].metal;
            figurine->crinkle = FINISH_LOOKS[part->finish].crinkle;
        }
    }
    return figurines;
}

static float size_seen(const PropsFrame *frame, Vec3d at, double size) {
    return (float)clampd(size * props_scale(frame, at), 1e-30, PROPS_FARTHEST_M);
}

Cord *ships_cords(const ShipsView *view) {
    const Armada *armada = view->models->armada;
    Cord *cords = memory_new((size_t)armada->knot_count + 1, sizeof *cords);
    for (int n = 0; n < armada->tether_count; n++) {
        const Tether *tether = &armada->tethers[n];
        for (int k = tether->first_knot; k + 1 < tether->first_knot + tether->knot_count; k++) {
            const KnotState *knot = &view->state.knots[k];
            cords[k] = (Cord){
                .from = vec3d_narrowed(props_place(&view->frame, knot[0].at)),
                .to = vec3d_narrowed(props_place(&view->frame, knot[1].at)),
                .color = vec3_from(tether->color),
                .radius = knot->is_parted ? 0 : size_seen(&view->frame, knot->at, tether->radius),
                .object = view->first_object + (uint32_t)(armada->ship_count + n)};
        }
    }
    return cords;
}

Flame *ships_flames(const ShipsView *view, int *count) {
    const Armada *armada = view->models->armada;
    Flame *flames = memory_new((size_t)armada->part_count + 1, sizeof *flames);
    *count = 0;
    for (int n = 0; n < armada->part_count; n++) {
        const PartState *state = &view->state.parts[n];
        if (vec3d_length(state->thrust) > 0) {
            const Convex *shape = &armada->parts[n].shape;
            const Vec3d aft = vec3d_unit(vec3d_scale(state->thrust, -1));
            const Vec3d farthest =
                convex_support(&(PlacedConvex){.shape = shape, .axes = state->axes}, aft);
            const Vec3d nozzle = vec3d_step(state->at, aft, vec3d_dot(farthest, aft));
            /* A part that is no bell has a small engine somewhere in its side. */
            const double radius = mind(shape->half.x, shape->half.y) *
                                  (shape->kind == CONVEX_CONE ? FLAME_WIDTH : 0.4);
            flames[(*count)++] =
                (Flame){.at = vec3d_narrowed(props_place(&view->frame, nozzle)),
                        .toward = vec3d_narrowed(basis_into(&view->frame.axes, aft)),
                        .radius = size_seen(&view->frame, nozzle, radius)};
        }
    }
    return flames;
}

/* The ball that looks largest, or -1. One behind the camera counts for less. */
static int ball_largest(const Canopy *balls, int count, const Camera *camera) {
    int largest = -1;
    double most = 0.5 * SHADED_LEAST_PIXELS * (double)camera->pixel;
    for (int n = 0; n < count; n++) {
        const bool is_behind =
            vec3d_dot(balls[n].at, vec3_widened(camera->forward)) < -balls[n].radius;
        const double size =
            balls[n].radius / maxd(vec3d_length(balls[n].at), 1e-30) * (is_behind ? 0.1 : 1);
        largest = size > most ? n : largest;
        most = maxd(size, most);
    }
    return largest;
}

/* The least ball that holds both. */
static Canopy ball_joined(Canopy a, Canopy b) {
    const double apart = sqrt(vec3d_chord2(a.at, b.at));
    if (apart <= fabs(a.radius - b.radius)) {
        return a.radius > b.radius ? a : b;
    }
    const double radius = 0.5 * (apart + a.radius + b.radius);
    return (Canopy){.at = vec3d_step(a.at, vec3d_sub(b.at, a.at), (radius - a.radius) / apart),
                    .radius = radius};
}

/* At a distance of 1. */
static double camera_breadth(const Camera *camera) {
    return (double)camera->pixel * maxi(camera->width, camera->height);
}

/* From close to a large ship, the middle of the picture has a finer map of its own. */
static Canopy canopy_close(const ShipsView *view, Canopy largest) {
    const Canopy close = {.at =
                              vec3d_scale(vec3_widened(view->camera->forward), 0.8 * view->range_m),
                          .radius = 0.6 * view->range_m * camera_breadth(view->camera),
                          .is_detail = true};
    const bool helps = close.radius < 0.6 * largest.radius &&
                       vec3d_chord2(close.at, largest.at) < largest.radius * largest.radius;
    const Canopy none = {0};
    return helps ? close : none;
}

/* Each takes the parts within about a picture's width of its first, so that its texels are about as
 * fine as the picture's pixels. */
int ships_canopies(const ShipsView *view, Canopy canopies[TABLEAU_MOST_CANOPIES]) {
    const Armada *armada = view->models->armada;
    const Camera *camera = view->camera;
    const int count = armada->part_count ? mini(armada->part_count + 1, SHIPS_MOST_CANOPIES) : 0;
    /* The last is empty. */
    Canopy *balls = memory_new((size_t)armada->part_count + 1, sizeof *balls);
    for (int n = 0; n < armada->part_count; n++) {
        const Vec3d at = view->state.parts[n].at;
        balls[n] = (Canopy){.at = props_place(&view->frame, at),
                            .radius = props_scale(&view->frame, at) *
                                      convex_reach(&armada->parts[n].shape)};
    }
    for (int k = 1; k < count; k++) {
        const int first = ball_largest(balls, armada->part_count, camera);
        const Canopy seed = balls[first < 0 ? armada->part_count : first];
        canopies[k] = seed;
        const double within = maxd(vec3d_length(seed.at) * camera_breadth(camera),
                                   CANOPY_LEAST_REACHES * seed.radius);
        for (int n = 0; first >= 0 && n < armada->part_count; n++) {
            if (balls[n].radius > 0 && vec3d_chord2(balls[n].at, seed.at) <= within * within) {
                canopies[k] = ball_joined(canopies[k], balls[n]);
                balls[n].radius = 0;
            }
        }
    }
    if (count) {
        canopies[0] = canopy_close(view, canopies[1]);
    }
    free(balls);
    return count;
}
