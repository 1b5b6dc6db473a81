/* Runs one piece of work: plans it, opens a device that fits it, and commits its files together. */
#pragma once
#include "device/device.h"
#include "io/format.h"
#include "job/world.h"

typedef struct {
    const char *command;
    DeviceOptions device;                  /* the plan is filled in */
    const char *report_path, *preset_path; /* either may be NULL */
    double began_ms;                       /* by clock_ms, when the program started */
} JobOptions;

typedef struct {
    const World *world;
    Device *device;
    FileBatch *batch; /* NULL while planning */
    cJSON *outputs;
    size_t host_bytes;
} Job;

/* Is called twice, first on a planning device. */
typedef bool JobWork(Job *job, const void *request, Error *error);

bool job_run(const World *world, const JobOptions *options, JobWork *work, const void *request,
             Error *error);

/* One file to write from planes on the device, of the terrain's size. */
typedef struct {
    const char *path;
    WriteOptions write;
    RasterContent content;
    int plane_count;
    const char *const *names;
    float *const *planes;
    const Plane *extras; /* with their samples on the device */
    int extra_count;
} Sheet;

/* Marks the terrain's voids, and adds its scale, place, sea and recipe. */
bool job_write_planes(Job *job, const Terrain *terrain, const Sheet *sheet, Error *error);

bool job_write_picture(Job *job, const char *path, const uint8_t *pixels, int width, int height,
                       Error *error);
