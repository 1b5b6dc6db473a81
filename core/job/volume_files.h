/* The files of a volume, but for its meshes. Each function serves both runs of a JobWork, and
 * releases the device memory that it takes. */
#pragma once
#include "io/points.h"
#include "job/job.h"
#include "volume/maps.h"
#include "volume/survey/mass.h"

/* Refuses an output that cannot be written, or that would replace an input. */
bool job_check_volume_path(const Job *job, const char *path, Error *error);

/* The density, ψ or gravity as a NRRD. */
bool job_write_grid(Job *job, const Volume *volume, VolumeMap map, const char *path, bool gzip,
                    Error *error);

/* As JSON. */
bool job_write_mass(Job *job, const Volume *volume, const Mass *mass, const char *path,
                    Error *error);

/* As CSV; the second to standard output. */
bool job_write_surface_points(Job *job, const Volume *volume, const Mass *mass, const char *path,
                              Error *error);
bool job_write_probes(Job *job, const Volume *volume, const Points *points, Error *error);
