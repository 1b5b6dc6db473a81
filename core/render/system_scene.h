/* What a scene means in a system. */
#pragma once
#include "orbit/system/charter.h"
#include "render/scene.h"

/* Before the scene is read: adds the defaults that suit space. */
void system_scene_complete(cJSON *preset_root);

/* After: reads its camera and the scenes of its planets and volumes. If it `is_seen`, this also
 * refuses what it cannot show, and gives notice of keys that it does not use. */
bool system_scene_check(const Preset *preset, const Scene *scene, const Charter *charter,
                        bool is_seen, Error *error);
