/* PLACEHOLDER */
#include "orbit/story.h"

void story_begin(Story *story, Volume *volume, const Script *script, Lookout lookout) {
    *story = (Story){.volume = volume, .script = script, .lookout = lookout};
    story_seek(story, 0);
}

void story_end(Story *story) {
    (void)story;
}

void story_seek(Story *story, double time_s) {
    story->time_s = time_s;
    story->eye = story->lookout.at(story->lookout.context, time_s);
}
