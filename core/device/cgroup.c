/* /proc/self/cgroup names the process's group in each hierarchy, and /proc/self/mountinfo says
 * where each hierarchy, or in a container a part of it, can be seen. */
#include "device/cgroup.h"

#include "base/memory.h"

#include <ctype.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Version 1 writes "no limit" as a number near 2^63. */
static const size_t NO_LIMIT_FROM = SIZE_MAX / 4;

typedef struct {
    bool is_unified;   /* version 2 */
    char *folder;      /* NULL if there is none to be seen */
    size_t top_length; /* of the folder's name at the highest group that can be seen */
} ControlGroup;

typedef struct {
    FILE *file;
    char *text;
    size_t capacity;
} SystemLines;

static SystemLines lines_open(const char *folder, const char *name) {
    char *path = text_new("%s/%s", folder, name);
    const SystemLines lines = {.file = fopen(path, "re")};
    free(path);
    return lines;
}

static bool lines_next(SystemLines *lines) {
    if (!lines->file || getline(&lines->text, &lines->capacity, lines->file) < 0) {
        return false;
    }
    lines->text[strcspn(lines->text, "\n")] = '\0';
    return true;
}

static void lines_close(SystemLines *lines) {
    if (lines->file) {
        fclose(lines->file);
    }
    free(lines->text);
}

size_t system_number(const char *folder, const char *name, const char *label, size_t otherwise) {
    SystemLines lines = lines_open(folder, name);
    size_t number = otherwise;
    while (lines_next(&lines)) {
        if (strncmp(lines.text, label, strlen(label)) == 0) {
            const char *digits = lines.text + strlen(label);
            digits += strspn(digits, " \t");
            number = isdigit((unsigned char)*digits) ? strtoull(digits, NULL, 10) : otherwise;
            break;
        }
    }
    lines_close(&lines);
    return number;
}

static bool commas_hold(const char *list, const char *word) {
    for (const char *at = list; *at; at += *at == ',') {
        const size_t length = strcspn(at, ",");
        if (length == strlen(word) && strncmp(at, word, length) == 0) {
            return true;
        }
        at += length;
    }
    return false;
}

/* Lines are ID:CONTROLLERS:PATH. A controller that no version 1 hierarchy has is in the unified
 * one, whose list is empty. */
static char *membership_new(const char *root, const char *controller, bool *is_unified) {
    SystemLines lines = lines_open(root, "proc/self/cgroup");
    char *path = NULL;
    *is_unified = true;
    while (*is_unified && lines_next(&lines)) {
        char *rest = lines.text;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        if (rest && (!*controllers || commas_hold(controllers, controller))) {
            free(path);
            path = text_new("%s", rest);
            *is_unified = !*controllers;
        }
    }
    lines_close(&lines);
    return path;
}

/* The table of mounts writes a space as \040. */
static void octal_decode(char *text) {
    char *to = text;
    for (const char *from = text; *from; to++) {
        if (*from == '\\' && strspn(from + 1, "01234567") >= 3) {
            *to = (char)((from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0'));
            from += 4;
        } else {
            *to = *from++;
        }
    }
    *to = '\0';
}

/* What is left of `path` below `top`, or NULL if it lies elsewhere. */
static const char *path_below(const char *top, const char *path) {
    const size_t length = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (strncmp(path, top, length) != 0 || (path[length] && path[length] != '/') ||
        strncmp(path + length, "/..", 3) == 0) {
        return NULL;
    }
    return strcmp(path + length, "/") == 0 ? "" : path + length;
}

/* A mount's line is ID PARENT DEVICE TOP PLACE OPTIONS... - TYPE SOURCE CONTROLLERS. */
static ControlGroup group_find(const char *root, const char *controller) {
    ControlGroup group = {0};
    char *path = membership_new(root, controller, &group.is_unified);
    SystemLines lines = lines_open(root, "proc/self/mountinfo");
    while (path && !group.folder && lines_next(&lines)) {
        const char *tail = strstr(lines.text, group.is_unified ? " - cgroup2 " : " - cgroup ");
        if (!tail || !(group.is_unified || commas_hold(strrchr(tail, ' ') + 1, controller))) {
            continue;
        }
        char *rest = lines.text;
        char *top = NULL;
        for (int field = 0; field < 4; field++) {
            top = strsep(&rest, " ");
        }
        char *place = strsep(&rest, " ");
        if (!top || !place) {
            continue;
        }
        octal_decode(top);
        octal_decode(place);
        const char *below = path_below(top, path);
        if (below) {
            group.folder = text_new("%s%s%s", root, place, below);
            group.top_length = strlen(root) + strlen(place);
        }
    }
    lines_close(&lines);
    free(path);
    return group;
}

/* Past the top, the folder is freed and NULL. */
static void group_ascend(ControlGroup *group) {
    char *slash = strrchr(group->folder + group->top_length, '/');
    if (slash) {
        *slash = '\0';
    } else {
        free(group->folder);
        group->folder = NULL;
    }
}

/* Above memory.high the kernel all but stops a process. Version 1's statistics also tell of the
 * limits of ancestors that a container hides. */
static size_t group_limit_bytes(const ControlGroup *group) {
    const char *at = group->folder;
    return group->is_unified
               ? min_size(system_number(at, "memory.max", "", SIZE_MAX),
                          system_number(at, "memory.high", "", SIZE_MAX))
               : min_size(system_number(at, "memory.limit_in_bytes", "", SIZE_MAX),
                          system_number(at, "memory.stat", "hierarchical_memory_limit ", SIZE_MAX));
}

/* A job that has written many frames fills its limit with their pages, which the kernel drops on
 * demand. Shared memory and tmpfs are on neither list of files, and so count as held. */
static size_t group_held_bytes(const ControlGroup *group) {
    static const char *const labels[2][3] = {
        {"total_active_file ", "total_inactive_file "},
        {"active_file ", "inactive_file ", "slab_reclaimable "}};
    size_t held = system_number(
        group->folder, group->is_unified ? "memory.current" : "memory.usage_in_bytes", "", 0);
    for (int i = 0; i < 3 && labels[group->is_unified][i]; i++) {
        held -= min_size(
            held, system_number(group->folder, "memory.stat", labels[group->is_unified][i], 0));
    }
    return held;
}

void allowance_lower(MemoryAllowance *memory, size_t limit_bytes, size_t held_bytes) {
    if (limit_bytes != SIZE_MAX) {
        memory->limit_bytes = min_size(memory->limit_bytes, limit_bytes);
        memory->free_bytes =
            min_size(memory->free_bytes, limit_bytes - min_size(limit_bytes, held_bytes));
    }
}

MemoryAllowance cgroup_memory(const char *root) {
    MemoryAllowance memory = {SIZE_MAX, SIZE_MAX};
    for (ControlGroup group = group_find(root, "memory"); group.folder; group_ascend(&group)) {
        const size_t limit = group_limit_bytes(&group);
        if (limit < NO_LIMIT_FROM) {
            allowance_lower(&memory, limit, group_held_bytes(&group));
        }
    }
    return memory;
}

/* Version 2 has "QUOTA PERIOD" in one file. */
static size_t group_cores(const ControlGroup *group) {
    const size_t quota =
        system_number(group->folder, group->is_unified ? "cpu.max" : "cpu.cfs_quota_us", "", 0);
    char label[32];
    snprintf(label, sizeof label, "%zu ", quota);
    const size_t period = group->is_unified
                              ? system_number(group->folder, "cpu.max", label, 0)
                              : system_number(group->folder, "cpu.cfs_period_us", "", 0);
    return quota && period ? (quota - 1) / period + 1 : SIZE_MAX;
}

int cgroup_cores(const char *root) {
    size_t cores = INT_MAX;
    for (ControlGroup group = group_find(root, "cpu"); group.folder; group_ascend(&group)) {
        cores = min_size(cores, group_cores(&group));
    }
    return (int)cores;
}
