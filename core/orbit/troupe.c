/* Launches the movers' kernels, and reads their eyes. */
#include "orbit/troupe.h"

#include "base/memory.h"

#include <stdlib.h>

/* One thread takes a mover through them all, and a watchdog will not wait long. */
enum { LAUNCH_MOST_STEPS = 64 };

Troupe troupe_new(const Volume *volume, const Script *script) {
    Device *device = volume->device;
    const int room = script->mover_count + 1;
    const Troupe troupe = {.volume = volume,
                           .script = script,
                           .count = volume->psi ? script->mover_count : 0,
                           .movers = DEVICE_NEW(device, Mover, room),
                           .builds = DEVICE_NEW(device, Build, room),
                           .poses = DEVICE_NEW(device, Posture, room),
                           .beads = device_alloc_zeros(device, room * (int)(sizeof(Bead) / 4)),
                           .aim = DEVICE_NEW(device, Aim, 1)};
    Build *builds = memory_new((size_t)room, sizeof *builds);
    for (int i = 0; i < script->mover_count; i++) {
        builds[i] = script->roles[i].build;
    }
    device_upload(device, troupe.builds, builds, (size_t)room * sizeof *builds);
    free(builds);
    return troupe;
}

void troupe_clear(const Troupe *troupe) {
    device_fill(troupe->volume->device, troupe->movers, 0,
                (troupe->count + 1) * (int)(sizeof(Mover) / 4));
}

void troupe_start(const Troupe *troupe, int mover, Eye thrower) {
    const Volume *volume = troupe->volume;
    RUN_LIST(volume->device, mover_start, 1, .mover = troupe->movers + mover,
             .build = troupe->builds + mover, .start = troupe->script->roles[mover].start,
             .thrower = thrower, .center_m = volume_center_m(volume),
             .is_bubble = volume->design->is_bubble,
             .solid = sculptor_bare_on_device(&volume->sculptor), .psi = psi_view(volume->psi));
}

void troupe_step(const Troupe *troupe, Spell spell, double first_step, int steps) {
    const Volume *volume = troupe->volume;
    const Sculpture solid = sculptor_bare_on_device(&volume->sculptor);
    for (int done = 0; done < steps; done += LAUNCH_MOST_STEPS) {
        RUN_LIST(volume->device, movers_step, troupe->count, .movers = troupe->movers,
                 .builds = troupe->builds, .move = spell.move ? *spell.move : (Move){0},
                 .origin_s = spell.origin_s, .step_s = spell.step_s,
                 .first_step = first_step + done, .steps = mini(steps - done, LAUNCH_MOST_STEPS),
                 .solid = solid, .psi = psi_view(volume->psi));
    }
}

void troupe_show(const Troupe *troupe, double share, int hidden) {
    if (troupe->count) {
        RUN_LIST(troupe->volume->device, movers_show, troupe->count, .poses = troupe->poses,
                 .beads = troupe->beads, .movers = troupe->movers, .builds = troupe->builds,
                 .share = share, .ridden = hidden);
    }
}

static Eye eye_ahead(const Posture *pose, const Build *build) {
    const double cosine = precise_cos(pose->pitch);
    const double sine = precise_sin(pose->pitch);
    return (Eye){.position_m = vec3d_step(pose->position_m, pose->up,
                                          maxd(build->eye_m - build->radius_m + pose->knee_m, 0)),
                 .forward = vec3d_step(vec3d_scale(pose->heading, cosine), pose->up, sine),
                 .up = vec3d_step(vec3d_scale(pose->up, cosine), pose->heading, -sine)};
}

/* The pole of its orbit is up, so the body turns steadily before it. */
static Eye eye_inward(const Posture *pose, Vec3d center_m) {
    const Vec3d outward = up_against(vec3d_sub(center_m, pose->position_m), pose->up);
    return (Eye){.position_m = pose->position_m,
                 .forward = vec3d_scale(outward, -1),
                 .up = heading_level(vec3d_cross(outward, pose->heading), outward)};
}

Eye troupe_eye(const Troupe *troupe, int mover) {
    const Volume *volume = troupe->volume;
    if (!troupe->count || !device_is_live(volume->device)) {
        const Around around = design_around(volume->design);
        return (Eye){
            vec3d_step(around.center_m, vec3d(0, -1, 0), around.radius_m), {0, 1, 0}, {0, 0, 1}};
    }
    Posture pose;
    device_download(volume->device, &pose, troupe->poses + mover, sizeof pose);
    const Build *build = &troupe->script->roles[mover].build;
    return build->eye_m > 0 || volume->design->is_bubble
               ? eye_ahead(&pose, build)
               : eye_inward(&pose, volume_center_m(volume));
}

Aim troupe_aim(const Troupe *troupe, Eye eye) {
    const Volume *volume = troupe->volume;
    RUN_LIST(volume->device, aim_find, 1, .aim = troupe->aim, .eye = eye,
             .solid = sculptor_bare_on_device(&volume->sculptor), .psi = psi_view(volume->psi));
    Aim aim;
    device_download(volume->device, &aim, troupe->aim, sizeof aim);
    return aim;
}

static void posture_visit(Folio *folio, Posture *pose) {
    FOLIO_DOUBLES(folio, "position_m", pose->position_m);
    FOLIO_DOUBLES(folio, "heading", pose->heading);
    FOLIO_DOUBLES(folio, "up", pose->up);
    FOLIO_DOUBLES(folio, "pitch", pose->pitch);
    FOLIO_DOUBLES(folio, "knee_m", pose->knee_m);
    FOLIO_DOUBLES(folio, "velocity_m_s", pose->velocity_m_s);
    folio_int(folio, "is_out", &pose->is_out, 0, 1);
    folio_int(folio, "is_grounded", &pose->is_grounded, 0, 1);
}

void troupe_visit(Folio *folio, const Troupe *troupe) {
    Device *device = troupe->volume->device;
    const size_t room = (size_t)troupe->count + 1;
    Mover *movers = memory_new(room, sizeof *movers);
    device_download(device, movers, troupe->movers, room * sizeof *movers);
    folio_prefix(folio, "mover.");
    for (Mover *mover = movers; mover < movers + troupe->count; mover++) {
        posture_visit(folio, &mover->now);
        posture_visit(folio, &mover->before);
        FOLIO_DOUBLES(folio, "stride_m_s", mover->stride_m_s);
        FOLIO_DOUBLES(folio, "step_s", mover->step_s);
        FOLIO_DOUBLES(folio, "begun_s", mover->begun_s);
        FOLIO_DOUBLES(folio, "takeoff_m_s", mover->takeoff_m_s);
    }
    if (folio_loads(folio)) {
        device_upload(device, troupe->movers, movers, room * sizeof *movers);
    }
    free(movers);
}
