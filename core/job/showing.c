/* Begins a volume, its camera and its story in their order. */
#include "job/showing.h"

#include "base/memory.h"
#include "render/volume_scene.h"

static void story_tell(Showing *showing, const World *world) {
    Volume *volume = &showing->volume;
    showing->story_mark = device_mark(volume->device);
    story_begin(&showing->story, volume, &world->script,
                volume_lookout_new(&world->scene, volume, &world->script));
    if (volume->psi) {
        story_sway(&showing->story);
    }
    /* A film that is fitted to its run has another length and pace than its recipe. */
    char *series = text_new("story of %d frames at pace %.17g", world->scene.motion.length,
                            world->scene.motion.pace);
    story_keep(&showing->story, world->preset.checkpoints, series);
    free(series);
}

void showing_begin(Showing *showing, Device *device, const World *world, VolumeNeeds needs) {
    const Script *script = &world->script;
    Volume *volume = &showing->volume;
    volume_begin(volume, device, &world->design, script->edit_count);
    const double until_s = needs == NEEDS_ALL_EDITS ? (double)INFINITY : world->asked.time_s;
    needs = script_needs_field(script, &world->design, until_s) ? NEEDS_FIELD : needs;
    if (needs >= NEEDS_DENSITY) {
        volume_weigh(volume);
    }
    if (needs == NEEDS_FIELD) {
        volume_solve(volume);
    }
    if (script->stir.is_stated && !volume->sculptor.hangings && device_is_live(device)) {
        notice("breeze and attractor move only vines, and none sways; add an overgrowth layer with "
               "vines");
    }
    story_tell(showing, world);
}

void showing_retell(Showing *showing, const World *world) {
    story_undo(&showing->story);
    vinery_end(showing->story.vinery);
    volume_lookout_free(&showing->story.lookout);
    device_release(showing->volume.device, showing->story_mark);
    story_tell(showing, world);
}

bool showing_reaches(const Showing *showing, double time_s, Error *error) {
    const Story *story = &showing->story;
    return (!story->troupe.count || ticks_check(time_s, story->tick_s, error)) &&
           (!story->vinery || vinery_reaches(story->vinery, time_s, error));
}

void showing_end(Showing *showing, Job *job) {
    if (job && showing->volume.psi) {
        job_report(job, "field", psi_history(showing->volume.psi));
    }
    vinery_end(showing->story.vinery);
    volume_lookout_free(&showing->story.lookout);
    volume_end(&showing->volume);
}
