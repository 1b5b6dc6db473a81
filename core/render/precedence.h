/* Settles a scene that says one thing in two ways. */
#pragma once
#include "base/json.h"

/* Before `scene` is read, removes the keys of the way that was given first: the sun's angles or its
 * almanac, a target under a later heading or pitch, a viewpoint under a later diorama, and in a
 * system the camera's place under a later one, or under a later follow. The node
 * may be missing or malformed. */
void scene_choose_ways(const Json *json, const cJSON *scene);

/* Removes the names of styles from the keyframes, so that the scene's own holds throughout. */
void scene_keep_one_style(const cJSON *scene);

/* Of two members that conflict, the one to blame. */
const cJSON *precedence_later(const Json *json, const cJSON *section, const char *key,
                              const char *other_key);
