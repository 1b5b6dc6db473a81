/* The addresses and names of a planet's tiles. */
#include "job/atlas.h"

#include "base/memory.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

enum { PART_FACE, PART_LEVEL, PART_X, PART_Y, TILE_FIELDS };

static const char *const FIELDS[TILE_FIELDS] = {"{face}", "{level}", "{x}", "{y}"};
static const char DIGITS[] = "0123456789";

/* One that is too large for its type becomes the largest. False unless `end` follows it. */
static bool number_take(const char **text, char end, long long *number) {
    const size_t length = strspn(*text, DIGITS);
    *number = strtoll(*text, NULL, 10);
    const bool found = length > 0 && (*text)[length] == end;
    *text += length + 1;
    return found;
}

static bool level_check(const char *flag, const char *text, long long level, Error *error) {
    return level <= TILE_DEEPEST_LEVEL ||
           FAIL_INPUT(error, "%s is %.40s, but the deepest level is %d", flag, text,
                      TILE_DEEPEST_LEVEL);
}

bool level_parse(const char *text, int *level, Error *error) {
    const char *rest = text;
    long long number;
    if (!number_take(&rest, '\0', &number)) {
        return FAIL_INPUT(error, "--level is %.40s, but must be a whole number from 0 to %d", text,
                          TILE_DEEPEST_LEVEL);
    }
    *level = (int)number;
    return level_check("--level", text, number, error);
}

bool tile_parse(const char *text, Tile *tile, Error *error) {
    const char *rest = text;
    long long parts[TILE_FIELDS];
    for (int i = 0; i < TILE_FIELDS; i++) {
        if (!number_take(&rest, i == PART_Y ? '\0' : '/', &parts[i])) {
            return FAIL_INPUT(
                error, "--tile is %.40s, but must be FACE/LEVEL/X/Y, as in 4/10/300/512", text);
        }
    }
    if (parts[PART_FACE] >= CUBE_FACES) {
        return FAIL_INPUT(error, "--tile is %.40s, but the faces are 0 to %d", text,
                          CUBE_FACES - 1);
    }
    if (!level_check("--tile", text, parts[PART_LEVEL], error)) {
        return false;
    }
    const int last = (1 << parts[PART_LEVEL]) - 1;
    if (parts[PART_X] > last || parts[PART_Y] > last) {
        return FAIL_INPUT(error, "--tile is %.40s, but at level %lld X and Y run from 0 to %d",
                          text, parts[PART_LEVEL], last);
    }
    *tile = (Tile){(int)parts[PART_FACE], (int)parts[PART_LEVEL], (int)parts[PART_X],
                   (int)parts[PART_Y]};
    return true;
}

int64_t tile_set_count(const TileSet *set) {
    return set->is_level ? (int64_t)CUBE_FACES << 2 * set->tile.level : 1;
}

Tile tile_set_at(const TileSet *set, int64_t index) {
    const int level = set->tile.level;
    const int64_t last = (1 << level) - 1;
    return set->is_level ? (Tile){(int)(index >> 2 * level), level, (int)(index & last),
                                  (int)(index >> level & last)}
                         : set->tile;
}

bool tile_pattern_has_fields(const char *pattern) {
    for (int i = 0; i < TILE_FIELDS; i++) {
        if (i != PART_LEVEL && strstr(pattern, FIELDS[i])) {
            return true;
        }
    }
    return false;
}

/* Fills in the first `count` of the fields. */
static char *fields_fill(const char *pattern, Tile tile, int count) {
    const int numbers[TILE_FIELDS] = {tile.face, tile.level, tile.x, tile.y};
    char *name = text_new("%s", pattern);
    for (int i = 0; i < count; i++) {
        char *filled = path_fill(name, FIELDS[i], (unsigned)numbers[i]);
        free(name);
        name = filled;
    }
    return name;
}

bool tile_pattern_check(const TileSet *set, const char *pattern, Error *error) {
    const int side = set->is_level ? 1 << set->tile.level : 1;
    /* The face and the level are digits, so they cannot part x from y. */
    char *plain = fields_fill(pattern, set->tile, PART_X);
    char *whole = tiling_pattern((Tiling){.columns = side, .rows = side}, plain, error);
    const bool fine = !set->is_level || (strstr(pattern, FIELDS[PART_FACE]) && whole &&
                                         (side == 1 || strcmp(whole, plain) == 0));
    free(whole);
    free(plain);
    return fine || FAIL_INPUT(error,
                              "%s: a level's tiles need {face}, {x} and {y} apart in the name, as "
                              "in tiles/{face}/{level}/{x}_{y}",
                              pattern);
}

char *tile_pattern_fill(const char *pattern, Tile tile) {
    return fields_fill(pattern, tile, TILE_FIELDS);
}
