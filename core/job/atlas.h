/* Which samples of a planet a command writes: one map of it all, or tiles. */
#pragma once
#include "planet/planet.h"

typedef enum { PROJECTION_EQUIRECT, PROJECTION_CUBE } Projection;

enum { TILE_MOST_BORDER = 64 };

typedef struct {
    bool is_one, is_level; /* --tile and --level; the tile then holds the level */
    Tile tile;
    int border;
} TileSet;

typedef struct {
    Projection projection;
    int width, height; /* of each file */
    TileSet tiles;
} Atlas;

/* The keys of a planet's preset that say how it is mapped. */
extern const Param ATLAS_PARAMS[];

typedef struct WorldRequest WorldRequest;

/* Reads those keys and the flags that outrank them, and takes the keys out of the draft. */
bool atlas_take(Atlas *atlas, Draft *draft, const WorldRequest *request, Error *error);

/* Puts them back, so that a recipe makes the same map. */
void atlas_record(const Atlas *atlas, cJSON *root);

bool atlas_has_tiles(const Atlas *atlas);

/* Of the one map. It may allocate. An equirectangular map needs no border, and `border` becomes 0.
 */
Layout atlas_layout(const Atlas *atlas, Device *device, int *border);

/* Gives `place` the size, the cells and the georeference of the map, or of `tile` if that is not
 * NULL. The caller frees it. */
bool atlas_place(const Atlas *atlas, const Body *body, const Tile *tile, Raster *place,
                 Error *error);

/* Whether a file that was made of a planet holds all of it. */
bool atlas_is_whole(const Raster *file);

/* The well-known text of latitude and longitude on the body. The caller frees it. */
char *body_wkt(const Body *body);

/* "F/L/X/Y", and a level alone. */
bool tile_parse(const char *text, Tile *tile, Error *error);
bool level_parse(const char *text, int *level, Error *error);

int64_t tile_set_count(const TileSet *set);

/* Along each row of each face. */
Tile tile_set_at(const TileSet *set, int64_t index);

/* What the tiles of a level are called where a name does not say. */
#define PLANET_TILE_ENDING "_f{face}_l{level}_x{x}_y{y}"

/* Any but {level}, which tells no two tiles of a set apart. */
bool tile_pattern_has_fields(const char *pattern);

/* Fails unless it tells the set's tiles apart. */
bool tile_pattern_check(const TileSet *set, const char *pattern, Error *error);

/* The caller frees it. */
char *tile_pattern_fill(const char *pattern, Tile tile);
