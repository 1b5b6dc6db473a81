/* Runs one piece of work: plans it, opens a device that fits it, and commits its files together. */
#pragma once
#include "device/device.h"
#include "job/docket.h"
#include "job/outbox.h"
#include "job/report.h"
#include "job/world.h"

typedef struct {
    const char *command;
    DeviceOptions device;                  /* the plan is filled in */
    const char *report_path, *preset_path; /* either may be NULL */
    double began_ms;                       /* by clock_ms, when the program started */
    void (*announce)(const char *summary); /* once its files are in place; may be NULL */
    ReportTotals *totals;   /* if one report covers all the device's runs; the last writes it */
    bool report_is_by_seed; /* so only a shard with a part in the seed may write it */
    Shard shard;
    bool resumes, verifies; /* the second only tells the listener of what is amiss */
    const char *output;     /* as the user gave it, or NULL */
    /* Of the flags that change the outputs, and apart from them of those that change no frame. */
    uint64_t flags_digest, table_flags_digest;
    DocketListener listener;
    void (*begins)(DeviceRecord device); /* to work on it; may be NULL */
} JobOptions;

typedef struct {
    const World *world;
    const JobOptions *options;
    Device *device;
    Docket *docket;
    Lot *lots;        /* that wait to be put in place */
    FileBatch *batch; /* of the lot that is being written; NULL while planning */
    cJSON *outputs;   /* of that lot */
    cJSON *findings;  /* further members of the report, or NULL */
    bool is_reported;
    size_t host_bytes;
    Outbox outbox;
    bool archives, has_told_of_masks;
    char *summary; /* a line for the user, or NULL; the job frees it */
} Job;

/* Is called on a planning device and then, if anything is due, on a real one. If a GPU fails under
 * `auto`, both happen again for the CPU. */
typedef bool JobWork(Job *job, const void *request, Error *error);

bool job_run(const World *world, const JobOptions *options, JobWork *work, const void *request,
             Error *error);

/* Whether that file is its preset, one that this names, or its points to probe. */
bool job_reads(const Job *job, const char *path);

/* Refuses a picture's or a table's name that is also an input's, the report's or the saved
 * preset's. */
bool job_check_picture_name(const Job *job, const char *path, Error *error);

/* Refuses a file whose folder cannot be written in, unless the job only verifies. */
bool job_can_write(const Job *job, const char *path, Error *error);

/* Does that, and refuses to replace a preset. The first that a plan claims is the one by
 * which a later run finds all of the job's files that are no item of a series. */
bool job_claim(const Job *job, const char *path, Error *error);

/* Adds a member to the report, and takes `value` over. */
void job_report(Job *job, const char *key, cJSON *value);

/* Adds "recipe" to the JSON that the file `path` is to hold. */
void job_add_recipe(const Job *job, cJSON *object, const char *path);
bool job_is_on_cpu(const Job *job);
/* States what one step of the work holds beside the device's memory. */
void job_need_host_bytes(Job *job, size_t bytes);

typedef enum {
    VOIDS_KEPT,   /* as NaN, or where the format has none as VOIDS_MASKED */
    VOIDS_MASKED, /* filled, with a mask beside the file */
    VOIDS_FILLED,
} PlaneVoids;

/* One file, or one for each tile, to write from planes on the device, of the terrain's size. */
typedef struct {
    const char *path;
    WriteOptions write;
    RasterContent content;
    int plane_count;
    const char *const *names;
    float *const *planes;
    Plane *extras; /* with their samples on the device */
    int extra_count;
    const Raster *place; /* has the cells and georeference, or is NULL for those of the preset */
    Tiling tiling;
    PlaneVoids voids;
    bool is_uneroded;    /* its recipe leaves the simulations out */
    bool is_one_of_many; /* it may wait to be encoded with the others */
} PlaneFile;

/* Marks the terrain's voids, and adds its scale, place, sea and recipe. */
bool job_write_planes(Job *job, const Terrain *terrain, const PlaneFile *file, Error *error);

bool job_write_picture(Job *job, const char *path, const uint8_t *pixels, int width, int height,
                       Error *error);

/* Writes the files that wait. job_run does so at the end. */
bool job_flush(Job *job, Error *error);

/* The files between these two calls are those of one item of the docket's series. */
void job_enter_lot(Job *job, int64_t item);
void job_leave_lot(Job *job);

/* Flushes, and puts the items so far in place for good. */
bool job_deliver(Job *job, Error *error);

/* For job_run. These refuse a report or a saved preset, and a lot with a sidecar or another file
 * that nobody named, if it would replace an input. */
bool job_check_papers(const Job *job, Error *error);
bool job_check_lot(const Job *job, const Lot *lot, Error *error);

/* For job_run: as docket_seal and docket_commit, for all its lots. */
bool job_seal(const Job *job, Error *error);
bool job_commit(const Job *job, Error *error);

/* All files that the work then writes go to standard output, as one tar archive. */
void job_begin_archive(Job *job);

/* The pattern for the tiles of `path`, to be freed; or NULL. If it is standard output and there
 * are tiles or `several` files, an archive begins, where they are called after `stem`. */
char *job_name_output(Job *job, const char *path, Tiling tiling, bool several, const char *stem,
                      const char *suffix, Error *error);
