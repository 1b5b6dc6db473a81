/* Finds columns and rows in paths. */
#include "io/tile_name.h"

#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 9, MOST_ZOOM = 29 };

/* Moves `text` past the number. */
static bool take_number(const char **text, int *number) {
    const size_t digits = strspn(*text, "0123456789");
    const bool found = digits >= 1 && digits <= MOST_DIGITS;
    *number = found ? (int)strtol(*text, NULL, 10) : 0;
    *text += digits;
    return found;
}

static bool take_letter(const char **text, char letter) {
    const bool found = tolower((unsigned char)**text) == letter;
    *text += found;
    return found;
}

bool tile_name_of_grid(const char *path, TileName *name) {
    bool found = false;
    for (const char *start = path_name(path); *start; start++) {
        const char *rest = start;
        TileName here = {.zoom = -1};
        if (take_letter(&rest, 'x') && take_number(&rest, &here.column)) {
            rest += strspn(rest, "_-");
            if (take_letter(&rest, 'y') && take_number(&rest, &here.row)) {
                *name = here;
                found = true;
            }
        }
    }
    return found;
}

bool tile_name_of_web_map(const char *path, TileName *name) {
    const char *rest = path + strlen(path);
    for (int slashes = 0; rest > path && (slashes += rest[-1] == '/') < 3;) {
        rest--;
    }
    return take_number(&rest, &name->zoom) && take_letter(&rest, '/') &&
           take_number(&rest, &name->column) && take_letter(&rest, '/') &&
           take_number(&rest, &name->row) && (*rest == '.' || *rest == '@') &&
           name->zoom <= MOST_ZOOM && name->column < 1 << name->zoom && name->row < 1 << name->zoom;
}
