/* What gen and bake make of a volume. */
#pragma once
#include "job/products.h"

/* For a HeightsRequest, a MapsRequest and a MeshRequest. */
JobWork volume_density_make, volume_maps_make, volume_mesh_make;

/* For a JobWork to call in both of its runs, with the showing at the time that is asked for. */
typedef struct Showing Showing;
bool job_write_volume_mesh(Job *job, Showing *showing, const MeshRequest *request, Error *error);

/* Makes a volume's pictures from a showing that has its field, at whatever time it stands. */
bool job_film_showing(Job *job, Showing *showing, const PictureRequest *request, Error *error);
