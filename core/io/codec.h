/* What a format implements. To add one, define its Format and list it in format.c. Paths,
 * sidecars, ranges, masks and hashes are dealt with around it, in read.c and write.c. */
#pragma once
#include "io/canvas.h"
#include "io/description.h"
#include "io/levels.h"
#include "io/packing.h"

typedef struct {
    const char *path; /* for a format whose name says something; errors are located by the caller */
    const Bytes *bytes;
    ReadOptions options; /* the user's, completed from a sidecar */
    bool south_first;    /* a sidecar says so, and the canvas turns the rows */
    Canvas canvas;       /* canvas.h says how to use it */

    /* Set by the decoder. */
    bool is_own; /* Tellus wrote it, so nothing is guessed; a sidecar may have said so already */
    bool used_range;    /* the samples were integers, scaled to options.range_m */
    int unscaled_top;   /* if they stand for no known heights, the highest level of their type */
    bool lost_color;    /* the channels differed, and only the first was kept */
    bool is_packed;     /* the heights were packed into colours */
    bool read_indices;  /* of a palette of colours */
    bool swapped_bytes; /* it looked big-endian */
    const Packing *recognised; /* its colours looked like these packed heights */
} Decoding;

/* For heights stored as levels of up to 16 bits, which span the range if there is one. */
void decoding_expect_levels(Decoding *decoding, int bits, Raster *raster);

typedef struct {
    const Raster *raster;
    const Levels *levels; /* for an integer format */
    FileOutput *output;
    FileBatch *batch;
    const char *path;
    const WriteOptions *options;
    const Storage *storage; /* if there can be no sidecar, for a format that embeds it */
} Encoding;

#define CONTENT_BIT(content) (1U << (content))

struct Format {
    const char *extensions[3]; /* the first is its name */
    unsigned contents;         /* the CONTENT_BITs that it can write */
    bool holds_many_values;    /* further channels after "Y" */
    bool is_integer;
    bool needs_sidecar;
    bool embeds_storage;                       /* on a stream, it holds its own sidecar */
    const Packing *packing;                    /* or NULL */
    const char *const *compressions;           /* the default first and NULL last; or NULL */
    bool (*has_signature)(const Bytes *bytes); /* NULL for a raw format */
    /* Fills an empty raster, which the caller frees on failure. */
    bool (*decode)(Decoding *decoding, Raster *raster, Error *error);
    bool (*encode)(const Encoding *encoding, Error *error);
};

extern const Format EXR_FORMAT, PNG_FORMAT, TIFF_FORMAT, R32_FORMAT;
extern const Format R16_FORMAT, RAW_FORMAT, R16BE_FORMAT, R8_FORMAT;
extern const Format TERRAIN_RGB_FORMAT, TERRARIUM_FORMAT, RG16_FORMAT;
extern const Format ASC_FORMAT, HGT_FORMAT, DTED_FORMAT;

/* From 0; NULL after the last. */
const Format *format_at(int index);

/* The place of the options' compression in their format's list; -1 if it is not there. */
int compression_chosen(const WriteOptions *options);

/* The raw format that `name` (--input-format, or NULL) gives; or else by signature; or else by
 * extension or by what a sidecar says. The name of a Packing is left to the decoder. */
const Format *format_detect(const char *name, const char *path, const Bytes *bytes, Error *error);

/* After the name of a file whose voids were filled. */
#define MASK_ENDING ".mask.png"

/* Deflate packs at most 1032 bytes into one, so a file that claims more is damaged. */
enum { MAX_DEFLATE_RATIO = 1040 };

#define FAIL_DAMAGED(error, reason) FAIL_INPUT(error, "is cut off or damaged (%s)", reason)
