/* What the parts of the OpenEXR format share. */
#pragma once
#include "io/codec.h"
#include "io/exr_library.h"

/* The string attribute that holds the description. */
#define EXR_DESCRIPTION "tellus"

/* The magic number and the version come before the first header. */
enum { EXR_PREAMBLE_BYTES = 8, EXR_NAME_SIZE = 256 };

/* Where the value of the first header's attribute `name` starts; 0 if there is none. */
size_t exr_find_attribute(const Bytes *bytes, const char *name);

typedef struct {
    char name[EXR_NAME_SIZE]; /* or empty */
    int64_t width, height;    /* of its data window */
    const char *description;  /* with no NUL; or NULL */
    size_t description_size;
} ExrPart;

typedef struct {
    const char *name;
    int part;
} ExrChannel;

/* What the headers say. Its texts lie in the file's bytes. There is at least one channel. */
typedef struct {
    ExrPart *parts;
    ExrChannel *channels;
    int part_count, channel_count;
    char obstacle[64]; /* what keeps tinyexr from reading it, as "uses B44 compression"; or empty */
} ExrLayout;

/* Refuses what a library would misread, abort on or allocate without bound. Only a file that has
 * passed may be handed to one. Free the layout even if this fails. */
bool exr_check(const Bytes *bytes, ExrLayout *layout, Error *error);
void exr_layout_free(ExrLayout *layout);

/* The channel that `wanted` (--channel) names, or without it the likeliest to be height. Sorts the
 * layout's channels into the order in which they are numbered. */
const ExrChannel *exr_choose(ExrLayout *layout, const char *wanted, Error *error);

/* Which channels of one part to read, and what the raster is to call them. */
typedef struct {
    int part, count;
    const char *names[RASTER_MAX_CHANNELS], *new_names[RASTER_MAX_CHANNELS];
} ExrSelection;

/* Adds them, whole, to a raster of the part's size. */
bool exr_read_tiny(const Bytes *bytes, const ExrSelection *selection, Raster *raster, Error *error);

/* `library` is NULL in a build without OpenEXR. */
bool exr_decode_with(ExrLibrary *library, Decoding *decoding, Raster *raster, Error *error);
bool exr_decode(Decoding *decoding, Raster *raster, Error *error);
