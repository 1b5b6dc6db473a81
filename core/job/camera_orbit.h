/* What orbit does where only the camera moves: it circles a terrain, and orbits a planet. */
#pragma once
#include "job/states.h"

/* Gives that path to a scene whose camera has no way of its own, if the command is orbit. */
void camera_path_default(cJSON *preset_root, const WorldRequest *request, const char *path);

/* The frames of a planet that has been begun, in a scene that is the world's but for its pace. */
bool job_film_planet(Job *job, const Planet *planet, const Scene *scene,
                     const PictureRequest *request, Error *error);

/* Each is for an OrbitRequest. */
JobWork terrain_orbit_make, planet_orbit_make;
