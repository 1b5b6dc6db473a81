/* Walks a name a folder at a time, since any of them may be in the wrong case. */
#include "io/companion.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"

#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* `folder` is empty or ends in a slash. Of several spellings it takes the first in byte order, so
 * that the order of the folder's entries does not matter. */
static char *entry_find(const char *folder, const char *name) {
    char *exact = text_new("%s%s", folder, name);
    DIR *entries = access(exact, F_OK) == 0 ? NULL : opendir(*folder ? folder : ".");
    char *found = NULL;
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        if (strcasecmp(entry->d_name, name) == 0 &&
            (!found || strcmp(entry->d_name, path_name(found)) < 0)) {
            free(found);
            found = text_new("%s%s", folder, entry->d_name);
        }
    }
    if (entries) {
        closedir(entries);
    }
    free(found ? exact : NULL);
    return found ? found : exact;
}

static char *path_follow(const char *owner, const char *name) {
    char *path = name[0] == '/' ? text_new("/") : path_beside(owner, "");
    char *parts = text_new("%s", name);
    char *rest = NULL;
    for (const char *part = strtok_r(parts, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        char *entry = entry_find(path, part);
        free(path);
        path = text_new("%s%s", entry, *rest ? "/" : "");
        free(entry);
    }
    free(parts);
    /* file_exists tells a watcher of it, in case it comes later. */
    struct stat status;
    if (!path_is_standard(path) && file_exists(path) && stat(path, &status) == 0 &&
        S_ISREG(status.st_mode)) {
        return path;
    }
    free(path);
    return NULL;
}

char *companion_find(const char *owner, const char *name) {
    if (strlen(name) >= PATH_MAX) {
        return NULL;
    }
    char *slashed = text_new("%s", name);
    for (char *at = slashed; (at = strchr(at, '\\'));) {
        *at = '/';
    }
    char *found = path_follow(owner, slashed);
    for (const char *slash = slashed; !found && (slash = strchr(slash, '/'));) {
        slash += strspn(slash, "/");
        found = path_follow(owner, slash);
    }
    free(slashed);
    return found;
}
