/* What render makes of a system, and the frames of orbit. */
#pragma once
#include "job/products.h"
#include "orbit/system/system.h"

/* For a PictureRequest. */
JobWork system_pictures_make;

/* For a JobWork to call in both of its runs. The system may be at any time, and is left at the last
 * frame's. */
bool job_film_system(Job *job, System *system, const PictureRequest *request, Error *error);
