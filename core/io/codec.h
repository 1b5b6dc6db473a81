/* What a format implements. To add one, define its Format and list it in format.c. Paths,
 * sidecars, ranges, masks and hashes are dealt with around it, in read.c and write.c. */
#pragma once
#include "io/format.h"
#include "io/levels.h"

typedef struct {
    const char *path; /* for a format whose name says something; errors are located by the caller */
    const Bytes *bytes;
    ReadOptions options; /* the user's, completed from a sidecar */

    /* Set by the decoder. */
    bool used_range;  /* the samples were integers, scaled to options.range_m */
    int unscaled_top; /* if they stand for no known heights, the highest level of their type */
    bool lost_color;  /* the channels differed, and only the first was kept */
} Decoding;

typedef struct {
    const Raster *raster;
    const Levels *levels; /* for an integer format */
    FileOutput *output;
    FileBatch *batch;
    const char *path;
} Encoding;

#define CONTENT_BIT(content) (1U << (content))

struct Format {
    const char *extensions[3]; /* the first is its name */
    unsigned contents;         /* the CONTENT_BITs that it can write */
    bool holds_many_values;    /* further channels after "Y" */
    bool is_integer;
    bool needs_sidecar;
    bool (*has_signature)(const Bytes *bytes); /* NULL for a raw format */
    /* Fills an empty raster, which the caller frees on failure. */
    bool (*decode)(Decoding *decoding, Raster *raster, Error *error);
    bool (*encode)(const Encoding *encoding, Error *error);
};

extern const Format EXR_FORMAT, PNG_FORMAT, TIFF_FORMAT, R32_FORMAT;
extern const Format ASC_FORMAT, HGT_FORMAT, DTED_FORMAT;

/* By signature; failing that, by extension or by what a sidecar says. */
const Format *format_detect(const char *path, const Bytes *bytes, Error *error);

/* Deflate packs at most 1032 bytes into one, so a file that claims more is damaged. */
enum { MAX_DEFLATE_RATIO = 1040 };

#define FAIL_DAMAGED(error, reason) FAIL_INPUT(error, "is cut off or damaged (%s)", reason)
