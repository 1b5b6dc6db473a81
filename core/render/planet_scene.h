/* What a scene means on a planet. */
#pragma once
#include "planet/body.h"
#include "render/scene.h"
#include "render/scene_defaults.h"

/* The scene.air.kind that suits the body. */
const char *planet_air_kind(const Body *body);

/* Before scene_read: puts the camera there, and adds the air and the clouds that suit the body
 * where the preset names none. */
void planet_scene_complete(cJSON *preset_root, const Body *body, Standpoint at);

/* After it: refuses on a planet what only a terrain can show, and tells of the keys that this kind
 * of world has no use for. */
bool scene_suits_kind(const Json *json, const cJSON *preset_root, const Scene *scene,
                      bool is_planet, Error *error);
