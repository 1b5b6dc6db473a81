/* A turntable frames a drum that holds the subject from every side. The proportions are chosen by
 * eye. */
#include "render/motion/tour.h"

#include "base/array.h"
#include "render/fitting.h"
#include "render/ground/diorama.h"
#include "render/motion/clearance.h"

enum { DRUM_POINTS = 32, RING_SOUNDINGS = 256 };

typedef struct {
    float pitch;
    float crown; /* the radius of its top, as a share of that of its foot */
    float fill;
} Drum;

/* A map that goes on to the horizon has no outline, so its subject is the ground round its peak. */
static const Drum LAND_DRUM = {-5 * RADIANS_PER_DEGREE, 0.3f, 1.0f};
static const Drum ISLAND_DRUM = {-11 * RADIANS_PER_DEGREE, 0.3f, 0.96f};
static const Drum BLOCK_DRUM = {FRAMING_BLOCK_PITCH, 1, 0.96f};
static const float LAND_RADIUS = 0.24f; /* in sizes of the scene */

/* A given camera that is this share of the way out to where it would take in an island or a block
 * from every side is meant to, and backs off. A nearer one is a close-up. */
static const float NEARLY_WHOLE = 0.65f;

/* The camera looks over whatever stands in the nearer part of its way to the axis, and clears it by
 * a share of its radius. */
static const float RING_SHARES[] = {1, 0.9f, 0.8f};
static const float RING_CLEARANCE = 0.025f;

static const float DESCENT_SWING = 50 * RADIANS_PER_DEGREE;
static const float DESCENT_LEAST_RATIO = 2.5f; /* of its first distance to its last */

static Turntable turntable_fitted(const Ground *ground, const Scene *scene, const Framing *framing,
                                  float given_pitch) {
    const Grid grid = ground->field.grid;
    const Vec3 corner_m = grid_place(grid, 0, 0, 0);
    Drum drum = LAND_DRUM;
    float radius_m = LAND_RADIUS * framing->size_m;
    float foot_m = framing->low_m;
    if (scene->ground.diorama) {
        drum = BLOCK_DRUM;
        radius_m = maxf(length2(corner_m.x, corner_m.y), radius_m);
        foot_m = diorama_floor_m(&ground->field);
    } else if (framing->island_reach_m > 0) {
        drum = ISLAND_DRUM;
        radius_m = framing->island_reach_m;
    }
    Vec3 points_m[2 * DRUM_POINTS];
    for (int n = 0; n < COUNT_OF(points_m); n++) {
        const bool on_top = n >= DRUM_POINTS;
        points_m[n] = vec3_scale(vec3_bearing((float)n * (2 * MATH_PI / DRUM_POINTS), 0),
                                 on_top ? drum.crown * radius_m : radius_m);
        points_m[n].z = on_top ? framing->high_m : foot_m;
    }
    const float pitch = given_or(given_pitch, drum.pitch);
    const Camera lens =
        camera_new(vec3_all(0), 0, pitch, scene->camera.fov_deg * RADIANS_PER_DEGREE,
                   framing->camera.width, framing->camera.height);
    const Vec3 place_m = camera_fit(&lens, points_m, COUNT_OF(points_m), drum.fill);
    const Vec3 middle_m = framing->subject_m;
    return (Turntable){vec3(middle_m.x, middle_m.y, place_m.z), -place_m.y, framing->heading,
                       pitch};
}

static float ring_top_m(Device *device, const Ground *ground, const Turntable *turntable,
                        float reach_m) {
    Sounding soundings[COUNT_OF(RING_SHARES) * RING_SOUNDINGS];
    for (int n = 0; n < COUNT_OF(soundings); n++) {
        const Vec3 at_m =
            vec3_step(turntable->axis_m, vec3_bearing((float)n * (2 * MATH_PI / RING_SOUNDINGS), 0),
                      RING_SHARES[n / RING_SOUNDINGS] * turntable->radius_m);
        soundings[n] = (Sounding){.east_m = at_m.x, .north_m = at_m.y};
    }
    soundings_take(device, ground, soundings, COUNT_OF(soundings), reach_m);
    float top_m = soundings[0].top_m;
    for (int n = 1; n < COUNT_OF(soundings); n++) {
        top_m = maxf(top_m, soundings[n].top_m);
    }
    return top_m;
}

Turntable turntable_plan(Device *device, const Ground *ground, const Scene *scene,
                         const Framing *framing, float margin_m) {
    const SceneCamera *wish = &scene->camera;
    const bool is_given = !isnan(wish->position_m[0]) && !isnan(wish->target_m[0]);
    const bool has_outline = scene->ground.diorama || framing->island_reach_m > 0;
    const Vec3 sight = vec3_sub(framing->subject_m, framing->camera.position_m);
    const float given_m = length2(sight.x, sight.y);
    Turntable turntable = turntable_fitted(
        ground, scene, framing, is_given ? framing->pitch : wish->pitch_deg * RADIANS_PER_DEGREE);
    const bool backs_off =
        has_outline && given_m < turntable.radius_m && given_m > NEARLY_WHOLE * turntable.radius_m;
    if (is_given && !backs_off) {
        turntable.axis_m.z = framing->camera.position_m.z;
        turntable.radius_m = given_m;
    }
    const float radius_m = fabsf(turntable.radius_m);
    const float room_m = RING_CLEARANCE * radius_m + margin_m;
    const float least_m = ring_top_m(device, ground, &turntable, room_m) + room_m;
    if (least_m > turntable.axis_m.z) {
        /* It keeps looking at the same point of the axis. */
        const float level = math_cos(turntable.pitch);
        turntable.pitch = math_atan2(radius_m * math_sin(turntable.pitch) -
                                         (least_m - turntable.axis_m.z) * level,
                                     radius_m * level);
        turntable.axis_m.z = least_m;
    }
    return turntable;
}

Pose turntable_pose(const Turntable *turntable, float share) {
    const float heading = turntable->heading - 2 * MATH_PI * share;
    return (Pose){vec3_step(turntable->axis_m, vec3_bearing(heading, 0), -turntable->radius_m),
                  orientation_of(heading, turntable->pitch)};
}

Descent descent_plan(const Ground *ground, const Framing *framing) {
    const Camera *camera = &framing->camera;
    const Vec3 aim_m = framing_aim(framing);
    const float last_m = vec3_length(vec3_sub(aim_m, camera->position_m));
    const float across = camera->pixel * (float)maxi(camera->width, camera->height);
    const float whole_m = grid_extent_m(ground->field.grid) / across;
    return (Descent){.first_aim_m = vec3(framing->middle_m.x, framing->middle_m.y, framing->high_m),
                     .last_aim_m = aim_m,
                     .first_distance_m = maxf(whole_m, DESCENT_LEAST_RATIO * last_m),
                     .last_distance_m = last_m,
                     .first_orientation =
                         orientation_of(framing->heading + DESCENT_SWING, -0.5f * MATH_PI),
                     .last_orientation = framing->orientation};
}

/* The distance shrinks by ratios while the view tilts up. It starts and ends at rest. */
Pose descent_pose(const Descent *descent, float share) {
    const float left = smoothstep(1, 0, share);
    const float distance_m = descent->last_distance_m *
                             math_pow(descent->first_distance_m / descent->last_distance_m, left);
    const Quat orientation =
        quat_slerp(descent->last_orientation, descent->first_orientation, left);
    const Vec3 aim_m = vec3_mix(descent->last_aim_m, descent->first_aim_m, left);
    return (Pose){vec3_step(aim_m, quat_rotate(orientation, vec3(0, 1, 0)), -distance_m),
                  orientation};
}
