/* A name is .tellus-MACHINE-PROCESS-TASK-RANDOM.tmp. A file of this machine is abandoned once its
 * process has ended. Another machine cannot be asked, so its file must be of this very task, which
 * a scheduler has moved here, or be very old. */
#include "base/temporary.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <search.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A whole file waits for its job to end, and few schedulers allow a job a week. */
enum { ABANDONED_S = 7 * 24 * 3600 };

#define NAME_START ".tellus-"
#define NAME_FORMAT NAME_START "%08" PRIx32 "-%" PRIu32 "-%08" PRIx32 "-%016" PRIx64 ".tmp"

typedef struct {
    uint32_t machine, process, task;
    uint64_t random;
} Author;

static uint32_t own_machine, own_task;
static bool own_clears;

static void line_read(const char *path, char *line, int size) {
    FILE *file = fopen(path, "re");
    if (!file || !fgets(line, size, file)) {
        *line = '\0';
    }
    if (file) {
        fclose(file);
    }
}

/* Process ids mean the same to those that share a boot and a namespace. Where that cannot be known,
 * each process is a machine of its own. */
static void machine_identify(void) {
    char boot[64];
    struct stat space;
    line_read("/proc/sys/kernel/random/boot_id", boot, sizeof boot);
    if (*boot && stat("/proc/self/ns/pid", &space) == 0) {
        own_machine = (uint32_t)digest_join(digest_text(0, boot), space.st_ino);
    } else if (getrandom(&own_machine, sizeof own_machine, 0) < 0) {
        own_machine = (uint32_t)getpid();
    }
}

static uint32_t this_machine(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, machine_identify);
    return own_machine;
}

void temporaries_begin(uint64_t task, bool clears) {
    own_task = (uint32_t)task;
    own_clears = clears;
}

char *temporary_name_beside(const char *path) {
    uint64_t random;
    return getrandom(&random, sizeof random, 0) < 0
               ? NULL
               : text_new("%.*s" NAME_FORMAT, (int)(path_name(path) - path), path, this_machine(),
                          (uint32_t)getpid(), own_task, random);
}

static uint64_t field_take(const char **text, int base) {
    char *end;
    const uint64_t value = strtoull(*text, &end, base);
    *text = end + (*end == '-');
    return value;
}

/* Only a name that would be printed just so is one of ours. */
static bool name_parse(const char *name, Author *author) {
    if (strncmp(name, NAME_START, strlen(NAME_START)) != 0) {
        return false;
    }
    const char *rest = name + strlen(NAME_START);
    author->machine = (uint32_t)field_take(&rest, 16);
    author->process = (uint32_t)field_take(&rest, 10);
    author->task = (uint32_t)field_take(&rest, 16);
    author->random = field_take(&rest, 16);
    char again[96];
    snprintf(again, sizeof again, NAME_FORMAT, author->machine, author->process, author->task,
             author->random);
    return strcmp(again, name) == 0 && author->process <= INT32_MAX;
}

/* One that its parent has not yet waited for has ended too. */
static bool process_has_ended(uint32_t process) {
    char path[32];
    char status[128];
    snprintf(path, sizeof path, "/proc/%" PRIu32 "/stat", process);
    line_read(path, status, sizeof status);
    const char *state = strrchr(status, ')');
    return (kill((pid_t)process, 0) != 0 && errno == ESRCH) ||
           (state && strncmp(state, ") Z", 3) == 0);
}

static bool is_abandoned(int folder, const char *name) {
    Author author;
    struct stat status;
    if (!name_parse(name, &author) || fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return false;
    }
    return author.machine == this_machine()
               ? process_has_ended(author.process)
               : author.task == own_task || time(NULL) - status.st_mtime > ABANDONED_S;
}

static int names_compare(const void *a, const void *b) {
    return strcmp(a, b);
}

/* Takes `folder` over if it is new. */
static bool is_new(char *folder) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *seen;
    pthread_mutex_lock(&lock);
    char *const *found = tsearch(folder, &seen, names_compare);
    const bool was_added = found && *found == folder;
    pthread_mutex_unlock(&lock);
    return was_added;
}

void temporaries_clear_beside(const char *path) {
    char *folder = own_clears ? path_beside(path, ".") : NULL;
    if (!folder || !is_new(folder)) {
        free(folder);
        return;
    }
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (const struct dirent *item; (item = readdir(listing));) {
        if (is_abandoned(dirfd(listing), item->d_name)) {
            unlinkat(dirfd(listing), item->d_name, 0);
        }
    }
    closedir(listing);
}
