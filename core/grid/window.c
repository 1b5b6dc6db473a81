/* Cuts grids into tiles. */
#include "grid/window.h"

#include "base/memory.h"
#include "base/path.h"
#include "math/scalar.h"

#include <string.h>

enum { MOST_DIGITS = 10, DECIMAL = 10 };

bool tiling_shares_edges(Tiling tiling) {
    return tiling.columns > 0 && !tiling.abut;
}

static int side_dividing(int side, int parts, int shared) {
    return maxi((side - shared + parts / 2) / parts, 1) * parts + shared;
}

bool tiling_check(Tiling tiling, int width, int height, Error *error) {
    const int shared = tiling_shares_edges(tiling);
    const int good_width = side_dividing(width, maxi(tiling.columns, 1), shared);
    const int good_height = side_dividing(height, maxi(tiling.rows, 1), shared);
    return (good_width == width && good_height == height) ||
           FAIL_INPUT(error, "%dx%d samples do not divide into %dx%d tiles%s; use --size %dx%d",
                      width, height, tiling.columns, tiling.rows,
                      shared ? " that share their edges" : "", good_width, good_height);
}

int tiling_count(Tiling tiling) {
    return maxi(tiling.columns * tiling.rows, 1);
}

Window tiling_window(Tiling tiling, int width, int height, int tile) {
    const int shared = tiling_shares_edges(tiling);
    const int columns = maxi(tiling.columns, 1);
    const int step_x = (width - shared) / columns;
    const int step_y = (height - shared) / maxi(tiling.rows, 1);
    return (Window){tile % columns * step_x, tile / columns * step_y, step_x + shared,
                    step_y + shared};
}

char *tiling_pattern(Tiling tiling, const char *path, Error *error) {
    const char *x = strstr(path, "{x}");
    const char *y = strstr(path, "{y}");
    if (tiling.columns && !x && !y) {
        const char *end = path_extension(path);
        return text_new("%.*s" TILE_NAME_ENDING "%s", (int)(end - path), path, end);
    }
    const char *first = x && y ? (x < y ? x : y) + strlen("{x}") : NULL;
    const bool run_together = first && mini(tiling.columns, tiling.rows) > DECIMAL &&
                              first + strspn(first, "0123456789") == (x < y ? y : x);
    if ((tiling.columns > 1 && !x) || (tiling.rows > 1 && !y) || run_together) {
        error_set(error, ERROR_INPUT,
                  "%s: tiles need {x} and {y} apart in the name, as in tile" TILE_NAME_ENDING,
                  path);
        return NULL;
    }
    return text_new("%s", path);
}

char *tiling_name(Tiling tiling, const char *pattern, int tile) {
    const size_t size = strlen(pattern) * MOST_DIGITS + 1;
    char *name = memory_new(size, 1);
    while (*pattern) {
        const bool is_x = strncmp(pattern, "{x}", strlen("{x}")) == 0;
        if (tiling.columns && (is_x || strncmp(pattern, "{y}", strlen("{y}")) == 0)) {
            text_append(name, size, "%d", is_x ? tile % tiling.columns : tile / tiling.columns);
            pattern += strlen("{x}");
        } else {
            text_append(name, size, "%c", *pattern++);
        }
    }
    return name;
}
