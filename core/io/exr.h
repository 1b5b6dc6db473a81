/* What the parts of the OpenEXR format share. */
#pragma once
#include "io/codec.h"

/* The string attribute that holds the description. */
#define EXR_DESCRIPTION "tellus"

/* The magic number and the version come before the first header. */
enum { EXR_PREAMBLE_BYTES = 8 };

/* Where the value of the first header's attribute `name` starts; 0 if there is none. */
size_t exr_find_attribute(const Bytes *bytes, const char *name);

/* Refuses what tinyexr would misread, abort on or allocate without bound. Only a file that has
 * passed may be handed to it. */
bool exr_check(const Bytes *bytes, Error *error);

bool exr_decode(Decoding *decoding, Raster *raster, Error *error);
