/* Reads and writes rasters in every format, through one table. */
#pragma once
#include "base/file.h"
#include "io/raster.h"

typedef struct Format Format;

/* Of a stream: the largest raster in every channel, and room for its header. Files are mapped. */
#define RASTER_MAX_FILE_BYTES ((size_t)9 << 30)

/* Which value marks voids, beside what a file declares. */
typedef enum { NODATA_GUESSED, NODATA_NONE, NODATA_GIVEN } NodataRule;

/* What to read of an input, and what it does not say itself. Zero is "not given". */
typedef struct {
    const char *format;  /* --input-format */
    const char *channel; /* --channel */
    Window crop;         /* --crop, in samples from the north-west */
    bool may_reduce;     /* --size is given, so a grid past the limit is averaged down to it */
    NodataRule nodata_rule;
    double nodata;       /* --input-nodata, as stored */
    bool as_heights;     /* another program's colour picture is then heights too */
    int width, height;   /* --input-size */
    Range range_m;       /* --input-range */
    Range usual_range_m; /* for a PNG whose range nothing else gives */
    double cell_m;       /* --cell-m */
    bool as_shares; /* the levels of what may be a picture then run from 0 to 1, in every colour */
} ReadOptions;

typedef struct {
    const Format *format;
    Range range; /* --range: what an integer format spans; the data's own if not given */
    const char *compression; /* --compression, or NULL for none */
    int bits;                /* --bits, or 0 for what suits the content */
    bool as_rgb;             /* --rgb: a lone channel goes to R, G and B alike */
    bool south_first;        /* for an integer format */
    const float *valid;      /* by cell, or NULL: under a half where the samples only fill a void */
    bool hushes_mask;        /* the caller tells of filled voids, once for many files */
    bool is_frame;           /* it is to be looked at, so it is sRGB and has no sidecar */
} WriteOptions;

/* Fails if the format cannot do what the options ask. */
bool write_options_check(const WriteOptions *options, Error *error);

/* The format called `name` (--format), or if that is NULL the one that `path`'s extension picks. */
const Format *format_choose(const char *name, const char *path, Error *error);

/* As --format has it: "exr", "tif", "terrain-rgb". */
const char *format_name(const Format *format);

/* What its files end in, which for packed heights is not its name. */
const char *format_suffix(const Format *format);

/* Whether it stores levels that can span any range. */
bool format_takes_range(const Format *format);

/* Fails, naming the formats that can, unless `format` holds such content in that many channels. */
bool format_check(const Format *format, RasterContent content, int channel_count, Error *error);

/* Whether its extension is that of any raster that can be read. */
bool format_is_named_by(const char *path);

/* Whether these bytes (or, for a raw format, this name) are a raster's rather than a preset's. */
bool format_recognises(const char *path, const Bytes *bytes);

/* `raster_decode` takes the bytes of `path` from a caller that has read them already. Both pick
 * up a sidecar unless it is stale. */
bool raster_read(const char *path, const ReadOptions *options, Raster *raster, Error *error);
bool raster_decode(const char *path, const Bytes *bytes, const ReadOptions *options, Raster *raster,
                   Error *error);

/* Adds the file, and its sidecar if it needs one, to `batch`. `hash` receives what raster_hash
 * will give for the file when it is read back. */
bool raster_write(FileBatch *batch, const char *path, const Raster *raster,
                  const WriteOptions *options, char hash[HASH_TEXT_SIZE], Error *error);
