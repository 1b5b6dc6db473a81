/* Takes a volume and its movers from one moment of the script to the next. */
#include "orbit/story.h"

enum {
    MOST_STEPS_A_LAUNCH = 4096,
    STEPS_A_LOOK = 32,    /* between those at which a bubble looks for the camera */
    STRAYS_A_SIDE = 8,    /* it moves once the camera is that share of its side from its middle */
    TICKS_AN_ORBIT = 2048 /* of one that skims the body */
};

static const double MOST_TICKS = 1e9;
/* With no mass, all goes straight, and any tick will do. A plan, which knows no mass, is quick too.
 */
static const double UNWEIGHED_TICK_S = 1000;
/* A whole orbit of a bubble's body would move the grid some ten thousand times. */
static const double BUBBLE_FLIGHT_S = 10;
static const double FOR_EVER = (double)INFINITY;
static const double ROUNDING = 1e-12; /* times that differ by this share are one */

static bool is_followed(const Story *story) {
    return story->volume->design->is_bubble && story->volume->design->body.follows;
}

/* 0 if there is nothing to circle. */
static double orbit_period_s(const Volume *volume, double radius_m) {
    const double gm =
        volume->psi ? psi_view(volume->psi).gm_m3_s2 + volume->design->law.body_gm_m3_s2 : 0;
    return gm > 0 ? 2 * PRECISE_PI * radius_m * sqrt(radius_m / gm) : 0;
}

static double step_time_s(const Story *story, double step) {
    return step >= story->steps ? story->end_s : story->spell.origin_s + step * story->spell.step_s;
}

/* The movers must have been shown for that time. */
static Eye camera_eye(const Story *story, double time_s) {
    const Lookout *lookout = &story->lookout;
    return lookout->at ? lookout->at(lookout->context, time_s)
                       : troupe_eye(&story->troupe, story->script->ridden);
}

static Eye eye_now(const Story *story, bool is_walkers, double time_s) {
    troupe_show(&story->troupe, 1, -1);
    return is_walkers ? troupe_eye(&story->troupe, 0) : camera_eye(story, time_s);
}

/* A plan moves it once, since it cannot know where a ridden camera is. */
static void bubble_follow(Story *story, double time_s) {
    Volume *volume = story->volume;
    const Voxels first = volume->design->voxels;
    const double cell_m = (double)first.cell_m;
    const Vec3d eye_m = eye_now(story, false, time_s).position_m;
    const Vec3d off = vec3d_sub(eye_m, vec3_widened(volume->voxels.center_m));
    const double stray_m = maxd(maxd(fabs(off.x), fabs(off.y)), fabs(off.z));
    if (device_is_live(volume->device) ? stray_m * STRAYS_A_SIDE <= first.side * cell_m
                                       : time_s > 0) {
        return;
    }
    const Vec3d cells = vec3d_scale(vec3d_sub(eye_m, vec3_widened(first.center_m)), 1 / cell_m);
    const Vec3d whole = {floor(cells.x + 0.5), floor(cells.y + 0.5), floor(cells.z + 0.5)};
    volume_move(volume, vec3d_narrowed(vec3d_step(vec3_widened(first.center_m), whole, cell_m)));
}

/* Counts the next edit as done, by the last aim. False if it is left out. */
static bool edit_place(Story *story, Piece *piece) {
    const Edit *edit = &story->script->edits[story->edits_done++];
    const Volume *volume = story->volume;
    const bool is_live = device_is_live(volume->device);
    const bool is_aimed = is_live && edit->at != AT_ORIGIN;
    const bool is_news = is_live && story->edits_done > story->edits_told;
    story->edits_told = maxi(story->edits_told, story->edits_done);
    if (is_aimed && !story->aim.is_met) {
        if (is_news) {
            notice("edits[%d] is left out, since it aims at no ground at %g s", edit->index,
                   edit->time_s);
        }
        return false;
    }
    *piece = is_aimed ? piece_placed(edit->piece, story->aim.at_m, &story->aim.axes) : edit->piece;
    if (is_news && piece->op == OP_BUILD && !volume->design->is_bubble &&
        !cuboid_holds(voxels_bounds(volume->voxels), piece->bounds)) {
        notice("edits[%d] may reach past the grid, and only what is in it has mass; set a larger "
               "extent_m",
               edit->index);
    }
    return true;
}

static void edit_make(Story *story) {
    const Edit *edit = &story->script->edits[story->edits_done];
    if (edit->at == AT_CAMERA || edit->at == AT_WALKER) {
        story->aim =
            troupe_aim(&story->troupe, eye_now(story, edit->at == AT_WALKER, edit->time_s));
    }
    device_upload(story->volume->device, story->aims + story->edits_done, &story->aim, sizeof(Aim));
    Piece piece;
    if (edit_place(story, &piece)) {
        volume_edit(story->volume, piece);
    }
}

/* What is thrown by hand starts last, since its thrower must be there. */
static void movers_start(const Story *story, double time_s) {
    const Script *script = story->script;
    for (int by_hand = 0; by_hand < 2; by_hand++) {
        for (int i = 0; i < story->troupe.count; i++) {
            const Role *role = &script->roles[i];
            if (role->time_s == time_s && (role->start.place == PLACE_HAND) == by_hand) {
                troupe_start(&story->troupe, i,
                             by_hand ? eye_now(story, script->has_walker, time_s) : (Eye){0});
            }
        }
    }
}

static double next_event_s(const Story *story, double time_s) {
    const Script *script = story->script;
    double next_s =
        story->edits_done < script->edit_count ? script->edits[story->edits_done].time_s : FOR_EVER;
    if (story->moves_done < script->move_count) {
        next_s = mind(next_s, script->moves[story->moves_done + 1].start_s);
    }
    for (const Role *role = script->roles; role < script->roles + script->mover_count; role++) {
        next_s = role->time_s > time_s ? mind(next_s, role->time_s) : next_s;
    }
    return next_s;
}

static void spell_begin(Story *story, double time_s) {
    const Script *script = story->script;
    movers_start(story, time_s);
    if (is_followed(story)) {
        bubble_follow(story, time_s);
    }
    while (story->edits_done < script->edit_count &&
           script->edits[story->edits_done].time_s <= time_s) {
        edit_make(story);
    }
    while (story->moves_done < script->move_count &&
           script->moves[story->moves_done + 1].start_s <= time_s) {
        story->moves_done++;
    }
    story->end_s = next_event_s(story, time_s);
    story->steps = ceil((story->end_s - time_s) / story->tick_s * (1 - ROUNDING));
    story->steps_done = 0;
    story->spell = (Spell){
        .move = script->has_walker ? &script->moves[story->moves_done] : NULL,
        .origin_s = time_s,
        .step_s = story->end_s < FOR_EVER ? (story->end_s - time_s) / story->steps : story->tick_s};
}

static void field_advance(const Story *story, double time_s) {
    if (story->volume->psi) {
        psi_advance(story->volume->psi, time_s, story->lookout.fps);
    }
}

static void step_finish(Story *story, double time_s) {
    field_advance(story, time_s);
    if (story->steps_done >= story->steps) {
        spell_begin(story, time_s);
    } else if (is_followed(story) && fmod(story->steps_done, STEPS_A_LOOK) == 0) {
        bubble_follow(story, time_s);
    }
    story->is_due = false;
}

/* As many steps towards that time as nothing comes between. */
static void steps_take(Story *story, double time_s) {
    const double wanted =
        ceil((time_s - story->spell.origin_s) / story->spell.step_s * (1 - ROUNDING));
    double steps = maxd(mind(wanted, story->steps) - story->steps_done, 1);
    if (is_followed(story)) {
        steps = mind(steps, STEPS_A_LOOK - fmod(story->steps_done, STEPS_A_LOOK));
    }
    if (story->troupe.count) {
        steps = mind(steps, psi_is_still(story->volume->psi) ? MOST_STEPS_A_LAUNCH : 1);
        troupe_step(&story->troupe, story->spell, story->steps_done, (int)steps);
    }
    story->steps_done += steps;
    story->is_due = true;
}

static void story_rewind(Story *story) {
    troupe_clear(&story->troupe);
    story->edits_done = 0;
    story->moves_done = 0;
    story->is_due = false;
    spell_begin(story, 0);
}

void story_begin(Story *story, Volume *volume, const Script *script, Lookout lookout) {
    const double skim_s = orbit_period_s(volume, design_around(volume->design).radius_m);
    device_step(volume->device, "story");
    *story = (Story){.volume = volume,
                     .script = script,
                     .lookout = lookout,
                     .troupe = troupe_new(volume, script),
                     .tick_s = script->tick_s > 0 ? script->tick_s
                               : skim_s > 0       ? skim_s / TICKS_AN_ORBIT
                                                  : UNWEIGHED_TICK_S};
    story->changes_volume =
        script->edit_count || is_followed(story) || (volume->psi && !psi_is_still(volume->psi));
    story->beads = story->troupe.beads;
    story->aims = DEVICE_NEW(volume->device, Aim, script->edit_count + 1);
    story_rewind(story);
    story_seek(story, 0);
}

void story_undo(const Story *story) {
    if (story->changes_volume) {
        volume_restart(story->volume);
    }
}

/* The solid is not stored, but made again from where each edit was aimed. */
static void edits_visit(Folio *folio, Story *story) {
    Device *device = story->volume->device;
    int count = story->edits_done;
    folio_int(folio, "edits_done", &count, 0, story->script->edit_count);
    story->edits_done = folio_loads(folio) ? 0 : story->edits_done;
    for (int i = 0; i < count; i++) {
        Aim aim = {0};
        if (folio_saves(folio)) {
            device_download(device, &aim, story->aims + i, sizeof aim);
        }
        folio_bytes(folio, "aim.at_m", &aim.at_m, sizeof aim.at_m);
        folio_bytes(folio, "aim.axes", &aim.axes, sizeof aim.axes);
        folio_int(folio, "aim.is_met", &aim.is_met, 0, 1);
        if (folio_loads(folio)) {
            Piece piece;
            device_upload(device, story->aims + i, &aim, sizeof aim);
            story->aim = aim;
            if (edit_place(story, &piece)) {
                sculptor_add(&story->volume->sculptor, piece);
            }
        }
    }
}

static void story_visit(Folio *folio, void *subject) {
    Story *story = subject;
    Spell *spell = &story->spell;
    if (story->changes_volume) {
        volume_visit(folio, story->volume);
    }
    if (story->vinery) {
        vinery_visit(folio, story->vinery);
    }
    troupe_visit(folio, &story->troupe);
    folio_prefix(folio, "story.");
    FOLIO_DOUBLES(folio, "origin_s", spell->origin_s);
    FOLIO_DOUBLES(folio, "step_s", spell->step_s);
    FOLIO_DOUBLES(folio, "end_s", story->end_s);
    FOLIO_DOUBLES(folio, "steps", story->steps);
    FOLIO_DOUBLES(folio, "steps_done", story->steps_done);
    folio_flag(folio, "is_due", &story->is_due);
    folio_int(folio, "moves_done", &story->moves_done, 0, story->script->move_count);
    folio_require(folio, spell->step_s > 0 && spell->step_s <= 2 * story->tick_s &&
                             story->steps_done >= 0 && story->steps_done <= story->steps &&
                             fabs(step_time_s(story, story->steps_done) - folio_time(folio)) <=
                                 2 * spell->step_s + ROUNDING * folio_time(folio));
    edits_visit(folio, story);
    if (folio_loads(folio)) {
        folio_require(folio, story->end_s == next_event_s(story, spell->origin_s));
        spell->move = story->script->has_walker ? &story->script->moves[story->moves_done] : NULL;
        story->time_s = folio_time(folio);
    }
}

static void story_restart(void *subject) {
    Story *story = subject;
    if (story->vinery) {
        vinery_forget(story->vinery);
    }
    story_undo(story);
    story_rewind(story);
    story->time_s = 0;
}

void story_keep(Story *story, CheckpointStore *store, const char *series) {
    story->logbook =
        logbook_new(story->volume->psi ? store : NULL, story->volume->device, story->tick_s,
                    (LogbookKeeper){story_visit, story_restart, story}, series);
}

static void story_reach(Story *story, double time_s) {
    if (time_s < story->time_s) {
        story_undo(story);
        story_rewind(story);
    }
    double reached_s = step_time_s(story, story->steps_done);
    while (story->is_due ? reached_s <= time_s * (1 + ROUNDING)
                         : reached_s < time_s * (1 - ROUNDING)) {
        if (story->is_due) {
            step_finish(story, reached_s);
            logbook_tend(&story->logbook, mind(reached_s, time_s));
        } else {
            steps_take(story, time_s);
        }
        reached_s = step_time_s(story, story->steps_done);
    }
    if (story->is_due) {
        field_advance(story, time_s);
    }
    const double share =
        story->is_due ? saturated(1 - (reached_s - time_s) / story->spell.step_s) : 1;
    troupe_show(&story->troupe, share, story->lookout.at ? -1 : story->script->ridden);
    story->time_s = time_s;
    story->eye = camera_eye(story, time_s);
}

void story_sway(Story *story) {
    story->vinery = vinery_begin(story->volume, &story->script->stir);
    story_seek(story, 0);
}

void story_seek(Story *story, double time_s) {
    logbook_recall(&story->logbook, story->time_s, time_s);
    const bool moves = time_s != story->time_s;
    while (story->vinery && vinery_next_sighting_s(story->vinery) <= time_s) {
        story_reach(story, vinery_next_sighting_s(story->vinery));
        const bool is_walkers = story->script->stir.lure.follows == FOLLOWS_WALKER;
        vinery_sight(story->vinery,
                     (is_walkers ? troupe_eye(&story->troupe, 0) : story->eye).position_m);
    }
    story_reach(story, time_s);
    if (moves) {
        logbook_tend(&story->logbook, time_s);
    }
}

double story_duration_s(const Story *story) {
    const Script *script = story->script;
    const Volume *volume = story->volume;
    double duration_s = script->duration_s;
    if (script->has_walker || !isnan(volume->design->keys.duration_s) || !volume->psi) {
        return duration_s;
    }
    const Vec3d center_m = volume_center_m(volume);
    for (const Role *role = script->roles; role < script->roles + script->mover_count; role++) {
        const Start *start = &role->start;
        const Vec3d place_m = start->place == PLACE_HAND ? story->eye.position_m : start->place_m;
        const double radius_m =
            vec3d_length(start->place == PLACE_ORBIT ? place_m : vec3d_sub(place_m, center_m));
        duration_s = maxd(duration_s, role->time_s + (volume->design->is_bubble
                                                          ? BUBBLE_FLIGHT_S
                                                          : orbit_period_s(volume, radius_m)));
    }
    return duration_s;
}

bool ticks_check(double time_s, double tick_s, Error *error) {
    return time_s <= MOST_TICKS * tick_s ||
           FAIL_INPUT(error,
                      "%g s is over %g ticks of %g s; ask for less time, or set a longer tick_s",
                      time_s, MOST_TICKS, tick_s);
}
