/* The sun, the moon and the stars. */
#pragma once
#include "render/heavens/heavens_kernel.h"
#include "render/heavens/star_list.h"
#include "render/subject.h"

/* What lights a shot. A moon that is absent has no lux. */
typedef struct {
    Light sun, moon;
    Vec3 glow; /* cd/m² from all round */
} Luminaries;

/* All but the list's memory is of the shot that they were last prepared for. */
typedef struct {
    Luminaries luminaries;
    Camera camera;
    Glow glow;
    Sun sun;
    Vec3 disc_lux; /* what the moon leaves of the sun's disc */
    Moon moon;
    SceneStars stars;
    StarList list;
    Axes equator;       /* of the catalogues, in world space */
    float unseen_cd_m2; /* anything fainter is lost in the light of the sky */
} Heavens;

/* Whether the scene sets them by place and time. */
bool heavens_have_almanac(const SceneSun *sun);

/* Runs the date and the hour on to the world's time, if the scene gives a day a length. */
void heavens_turn(SceneSun *sun, double time_s);

/* Gives the sun an azimuth and an elevation, if there is an almanac. The latitude is for a scene
 * that gives none, and may be NaN. */
void heavens_settle(Scene *scene, float latitude_deg);

/* Allocates what lasts from shot to shot. The scene is any of those shots'. */
Heavens heavens_new(Device *device, const Scene *scene);

void heavens_prepare(Device *device, Heavens *heavens, const Shot *shot);

/* Brightens the stars and the moon's disc by these factors, and not their light. */
void heavens_brighten(Heavens *heavens, float stars, float moon);

/* For each beam of a traced batch that met nothing, the luminance that it would see above the air,
 * the glow included. Mirrored beams leave out the discs, whose glint is added apart. The others
 * are from the shot's camera, on a film of the batch's width. */
void heavens_trace(Device *device, const Heavens *heavens, Batch batch, Vec3 *backdrops);
