/* What a volume adds to a scene. */
#pragma once
#include "orbit/story.h"
#include "render/scene.h"
#include "render/scene_defaults.h"

/* Before the scene is read: adds the defaults that suit this volume. */
void volume_scene_complete(cJSON *preset_root, const Design *design, const Script *script,
                           Standpoint at);

/* After: refuses what a volume cannot show, and gives notice of keys that it does not use. */
bool volume_scene_check(const Json *json, const cJSON *preset_root, const Scene *scene,
                        const Design *design, Error *error);

/* Clouds and fog need a level sky. */
void volume_scene_drop_weather(Scene *scene);

/* The scene's camera over time, which depends on no picture's size. Free it afterwards. */
Lookout volume_lookout_new(const Scene *scene, const Volume *volume, const Script *script);
void volume_lookout_free(Lookout *lookout);
