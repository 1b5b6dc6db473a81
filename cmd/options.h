/* The command line. One table of flags drives its parsing and its help. */
#pragma once
#include "job/products.h"
#include "job/seeds.h"

enum { MAX_FLAGS = 128, MAX_SETS = 256, MAX_WORDS = 4096, MAX_CACHE_MB = 1 << 30 };

/* A flag belongs to groups, and a command takes the flags of some. */
typedef enum {
    FLAGS_ALWAYS = 1 << 0,
    FLAGS_WORLD = 1 << 1,
    FLAGS_READ = 1 << 2,
    FLAGS_DEVICE = 1 << 3,
    FLAGS_OUTPUT = 1 << 4,
    FLAGS_JSON = 1 << 5,
    FLAGS_HEIGHTS = 1 << 6,
    FLAGS_ERODE = 1 << 7,
    FLAGS_BAKE = 1 << 8,
    FLAGS_RENDER = 1 << 9,
    FLAGS_DIFF = 1 << 10,
    FLAGS_BENCH = 1 << 11,
    FLAGS_HELP = 1 << 12,
    FLAGS_INFO = 1 << 13,
    FLAGS_ORBIT = 1 << 14,
    /* No command has these. They mark a flag that only one kind takes, in the order of KindId. */
    FLAGS_TERRAIN = 1 << 16,
    FLAGS_PLANET = FLAGS_TERRAIN << KIND_PLANET,
    FLAGS_VOLUME = FLAGS_TERRAIN << KIND_VOLUME,
    FLAGS_NEUTRAL = 1 << 24, /* nor this: it changes no output but through the recipe */
    FLAGS_JOB = FLAGS_WORLD | FLAGS_READ | FLAGS_DEVICE | FLAGS_OUTPUT,
} FlagGroup;

typedef struct {
    bool given;
    bool is_share; /* it was a percentage, and the value is a hundredth of that */
    double value;
} Tolerance;

typedef struct {
    const char *words[MAX_WORDS]; /* all that is not a flag */
    int word_count;
    const char *sets[MAX_SETS];
    WorldRequest world;
    JobOptions job;
    uint64_t task_digest;             /* of all the arguments but --resume */
    uint64_t flag_digests[MAX_FLAGS]; /* of the value last given to each */

    /* What is written. */
    const char *output, *format, *maps, *mesh, *target, *states, *plot;
    WriteOptions write; /* without its format */
    Seeds seeds;
    Tolerance max_error;
    int lods;
    double every_s;
    bool with_state;

    /* Pictures. */
    bool draws; /* the command makes some */
    const char *sheet, *style, *path;
    SizeRequest resolution;
    FrameRange frames;
    int length, samples;
    double fps, scale;

    /* What is kept between runs. */
    const char *cache, *checkpoints;
    int cache_mb;
    Tolerance checkpoint_every_s;
    bool no_cache, no_checkpoints, watch;

    /* For bench. */
    const char *sizes, *devices, *compare, *from, *save;
    int repeats;
    double max_ratio;

    /* For diff. */
    Tolerance max_abs, rms;
    const char *panels;

    /* What is printed. */
    const char *progress, *completion;
    bool json, recipe, kind, markdown, schema, quiet, help;
} Options;

typedef struct Flag Flag;
typedef bool FlagRead(const Flag *flag, const char *text, void *place, Error *error);

struct Flag {
    const char *name;  /* NULL ends the table */
    const char *value; /* what help calls it; NULL for a switch */
    unsigned groups;
    FlagRead *read;
    size_t offset;
    const char *help;
    int most;
};

extern const Flag FLAGS[];

/* `arguments` are those after the command's name. */
bool options_parse(Options *options, const char *command, unsigned groups, int count,
                   char **arguments, Error *error);

/* A whole number from 1 to `most`, for the flag of that name. */
bool count_parse(const char *name, const char *text, int most, int *count, Error *error);
/* Refuses "-" for the flag or variable of that name. */
bool folder_check(const char *name, const char *text, Error *error);
