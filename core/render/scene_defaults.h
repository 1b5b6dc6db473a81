/* How a kind of world adds its own defaults to a scene before that is read. */
#pragma once
#include "base/json.h"

#include <stdbool.h>

/* --at */
typedef struct {
    bool given;
    double latitude_deg, longitude_deg;
} Standpoint;

/* That member, which is added if it is missing. NULL if it is no object, which scene_read will
 * refuse. */
cJSON *scene_part(cJSON *parent, const char *key);

/* Takes the value over, and gives it to the object if that has none. */
void scene_default(cJSON *object, const char *key, cJSON *value);

/* Puts the camera there, at that height unless it has one or a path chooses it. */
void scene_stand(cJSON *scene, Standpoint at, float height_m);

/* Tells of the keys that only a system uses. */
void scene_tell_system_keys(const cJSON *scene);

/* Whether the scene or one of its keyframes has the key, other than as false. */
bool scene_gives(const cJSON *scene, const char *section, const char *key);
