/* Reads a picture or a height file as weights. */
#pragma once
#include "io/format.h"

/* Gives one channel from 0 to 1, with no-data as 0. A PNG, or a TIFF of bytes or colours, runs from
 * black to white by brightness. Other values stay as they are if they lie from 0 to 1, and are
 * otherwise stretched from their lowest to their highest. */
bool raster_read_shares(const char *path, Raster *shares, Error *error);
