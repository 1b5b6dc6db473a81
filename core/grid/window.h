/* Rectangles of samples, and the cutting of a grid into them. */
#pragma once
#include "base/error.h"

/* From column x and row y, which are negative where it reaches past the grid. */
typedef struct {
    int x, y, width, height;
} Window;

/* Zero columns is no cutting. Neighbours share a row or column of samples unless they abut. */
typedef struct {
    int columns, rows;
    bool abut;
} Tiling;

/* What tiles are called where a name does not say. */
#define TILE_NAME_ENDING "_x{x}_y{y}"

bool tiling_shares_edges(Tiling tiling);

/* Fails, naming the nearest size that does, unless the grid divides into equal tiles. */
bool tiling_check(Tiling tiling, int width, int height, Error *error);

/* At least 1. Tiles count from the north-west, along each row. */
int tiling_count(Tiling tiling);

Window tiling_window(Tiling tiling, int width, int height, int tile);

/* `path` as a pattern that tells all tiles apart: one with neither {x} nor {y} gets the usual
 * ending before its extension. The caller frees it. NULL, with an error, if it cannot. */
char *tiling_pattern(Tiling tiling, const char *path, Error *error);

/* `pattern` with the tile's column and row for {x} and {y}. The caller frees it. */
char *tiling_name(Tiling tiling, const char *pattern, int tile);
