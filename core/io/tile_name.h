/* What a tile's path says about where it lies. Columns count eastward and rows southward. */
#pragma once
#include <stdbool.h>

typedef struct {
    int zoom; /* -1 unless it is a web map's */
    int column, row;
} TileName;

/* "NAME_x3_y0.EXT", in either case. */
bool tile_name_of_grid(const char *path, TileName *name);

/* A path that ends "ZOOM/COLUMN/ROW.EXT", with a column and row that the zoom has. */
bool tile_name_of_web_map(const char *path, TileName *name);
