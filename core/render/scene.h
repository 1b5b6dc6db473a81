/* A preset's `scene`: all that a picture shows besides its subject. Positions are in map space:
 * metres east and north of the middle of the map, and above height 0. What is NaN is chosen to suit
 * the subject. */
#pragma once
#include "math/quaternion.h"
#include "render/air/air_keys.h"
#include "render/clouds/cloud_keys.h"
#include "render/ground/ground_keys.h"
#include "render/heavens/heavens_keys.h"
#include "render/photo/photo_keys.h"
#include "render/styles/style_keys.h"

typedef enum {
    CAMERA_AXES_AUTO,
    CAMERA_AXES_SYSTEM,
    CAMERA_AXES_ROTATING,
    CAMERA_AXES_ORBIT,
    CAMERA_AXES_HORIZON,
    CAMERA_AXES_OWN
} CameraAxes;

typedef struct {
    float position_m[3], target_m[3];
    double latitude_deg, longitude_deg; /* these and the height are for a planet */
    float height_m;
    float heading_deg, pitch_deg, roll_deg;
    cJSON *orientation; /* for scene_orientation; or NULL */
    float fov_deg;
    /* The rest is for a system, and in its units. */
    const char *follow, *look_at, *around;
    CameraAxes axes;
    float distance, azimuth_deg, elevation_deg;
    float position[3], target[3];
} SceneCamera;

#define EYE_LEVEL_M 2.0f

typedef enum {
    PATH_NONE,
    PATH_TURNTABLE,
    PATH_FLYOVER,
    PATH_DESCENT,
    PATH_MORPH,
    PATH_ORBIT
} PathKind;

enum { SEQUENCE_DEFAULT_LENGTH = 240, SEQUENCE_MAX_LENGTH = 1000000 };

/* The camera's orbit of a planet. Heights are above its radius. */
typedef struct {
    double periapsis_m, apoapsis_m;
    double inclination_deg, anomaly_deg;
    bool southward;
} SceneOrbit;

typedef struct {
    PathKind path;
    int length; /* in frames; 0 for a still */
    float fps;
    cJSON *keyframes; /* for keyframes_read; or NULL */
    double start_s, pace;
    SceneOrbit orbit; /* if that is the path */
} SceneMotion;

/* The world's time at a frame. */
static inline double motion_time_s(const SceneMotion *motion, double frame) {
    return motion->start_s + motion->pace * frame / (double)motion->fps;
}

typedef enum { UP_Z, UP_OUTWARD } UpKind;

typedef struct {
    SceneCamera camera;
    SceneSun sun;
    SceneMoon moon;
    SceneStars stars;
    SceneAir air;
    SceneClouds clouds;
    SceneFog fog;
    SceneGround ground;
    SceneWater water;
    SceneFilm film;
    SceneStyle style;
    float exposure;
    UpKind up; /* of a volume */
    SceneMotion motion;
} Scene;

typedef struct {
    const char *key; /* in `scene`; NULL ends the list */
    const Param *table;
    size_t offset; /* in a Scene */
} SceneSection;

extern const Param SCENE_PARAMS[], SCENE_ORBIT_PARAMS[];
extern const SceneSection SCENE_SECTIONS[];

/* Reads the member `scene`, which may be missing, and adds the defaults that it used. */
bool scene_read(const Json *json, cJSON *preset_root, Scene *scene, Error *error);

/* Whether a camera on a planet is sure to stay over one place. */
static inline bool scene_keeps_its_place(const Scene *scene) {
    return scene->motion.path == PATH_DESCENT ||
           (scene->motion.path == PATH_NONE && !scene->motion.keyframes);
}

/* The row of SCENE_PARAMS that has this name. */
const Param *scene_param(const char *name);

/* False unless the list is a quaternion [w, x, y, z], which need not be of unit length. */
bool scene_orientation(const cJSON *list, Quat *orientation);

#define ORIENTATION_ADVICE "\"orientation\" must be a quaternion [w, x, y, z] that is not zero"
