/* Joins and relates paths. */
#include "base/path.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool path_is_standard(const char *path) {
    return path && strcmp(path, "-") == 0;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

char *path_beside(const char *owner, const char *name) {
    const bool stands_alone = name[0] == '/' || path_is_standard(name);
    return text_new("%.*s%s", stands_alone ? 0 : (int)(path_name(owner) - owner), owner, name);
}

/* From the root, without "." or "..", and with links followed in the folders that exist. */
static char *path_absolute(const char *path) {
    char *folder = path[0] == '/' ? NULL : getcwd(NULL, 0);
    char *parts = text_new("%s/%s", folder ? folder : "", path);
    char *whole = text_new("%s", "");
    char *rest = NULL;
    for (const char *part = strtok_r(parts, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        char *real = *whole ? realpath(whole, NULL) : NULL;
        const char *parent = real && strcmp(real, "/") != 0 ? real : whole;
        const char *slash = strrchr(parent, '/');
        char *longer = strcmp(part, ".") == 0 ? text_new("%s", parent)
                       : strcmp(part, "..") == 0
                           ? text_new("%.*s", slash ? (int)(slash - parent) : 0, parent)
                           : text_new("%s/%s", parent, part);
        free(real);
        free(whole);
        whole = longer;
    }
    free(parts);
    free(folder);
    return whole;
}

bool path_same(const char *a, const char *b) {
    char *whole_a = path_absolute(a);
    char *whole_b = path_absolute(b);
    const bool same = strcmp(whole_a, whole_b) == 0;
    free(whole_a);
    free(whole_b);
    return same;
}

char *path_relative(const char *owner, const char *path) {
    char *from = path_absolute(owner);
    char *to = path_absolute(path);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    const size_t size = 3 * strlen(from) + strlen(to) + 1;
    char *relative = memory_new(size, 1);
    for (const char *c = from + shared; *c; c++) {
        text_append(relative, size, "%s", *c == '/' ? "../" : "");
    }
    text_append(relative, size, "%s", to + shared);
    free(from);
    free(to);
    return relative;
}

char *path_fill(const char *pattern, const char *field, unsigned number) {
    const char *place = pattern ? strstr(pattern, field) : NULL;
    if (!place) {
        return pattern ? text_new("%s", pattern) : NULL;
    }
    char *rest = path_fill(place + strlen(field), field, number);
    char *filled = text_new("%.*s%u%s", (int)(place - pattern), pattern, number, rest);
    free(rest);
    return filled;
}
