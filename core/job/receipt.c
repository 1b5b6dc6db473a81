/* A receipt is a small JSON object in an extended attribute, which is set before the file is
 * renamed into place. It holds a checksum of the file, so one that has outlived its file does no
 * harm. */
#include "job/receipt.h"

#include "base/digest.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/temporary.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ATTRIBUTE "user.tellus"
#define FOLDER ".tellus-receipts"

enum { MOST_BYTES = 8192 };

static char *own_file_path(const char *path) {
    const char *name = path_name(path);
    return text_new("%.*s" FOLDER "/%s", (int)(name - path), path, name);
}

typedef struct {
    FileWaiting file;
    const cJSON *entry; /* of the report, or NULL */
    int place;          /* in the ring: as in the report, and those that it leaves out last */
} Link;

static int by_name(const void *a, const void *b) {
    return strcmp(((const Link *)a)->file.name, ((const Link *)b)->file.name);
}

static int by_place(const void *a, const void *b) {
    const int later = ((const Link *)a)->place - ((const Link *)b)->place;
    return later ? later : by_name(a, b);
}

static Link *ring_new(const FileBatch *batch, const cJSON *outputs, size_t *count) {
    FileWaiting *files = file_batch_list(batch, count);
    Link *ring = memory_new(*count, sizeof *ring);
    for (size_t i = 0; i < *count; i++) {
        ring[i] = (Link){.file = files[i], .place = INT32_MAX};
    }
    free(files);
    qsort(ring, *count, sizeof *ring, by_name);
    int place = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, outputs) {
        const Link wanted = {.file.name = json_text(entry, "path")};
        Link *link = bsearch(&wanted, ring, *count, sizeof *ring, by_name);
        if (link) {
            *link = (Link){link->file, entry, place++};
        }
    }
    qsort(ring, *count, sizeof *ring, by_place);
    return ring;
}

/* A name in the same folder needs no look at the file system, and follows no link. */
static char *next_name(const char *own, const char *next) {
    const size_t folder = (size_t)(path_name(own) - own);
    return path_name(next) == next + folder && strncmp(own, next, folder) == 0
               ? text_new("%s", next + folder)
               : path_relative(own, next);
}

/* NULL if the file cannot be read back. */
static char *receipt_print(const Link *link, const Link *next, size_t count, uint64_t key) {
    uint64_t checksum;
    if (!file_checksum(link->file.temporary, &checksum)) {
        return NULL;
    }
    char digits[DIGEST_TEXT_SIZE];
    cJSON *receipt = cJSON_CreateObject();
    cJSON_AddStringToObject(receipt, "key", digest_print(digits, key));
    cJSON_AddStringToObject(receipt, "sum", digest_print(digits, checksum));
    if (count > 1) {
        char *name = next_name(link->file.name, next->file.name);
        cJSON_AddNumberToObject(receipt, "of", (double)count);
        cJSON_AddStringToObject(receipt, "next", name);
        free(name);
    }
    if (link->entry) {
        cJSON *entry = cJSON_Duplicate(link->entry, true);
        cJSON_DeleteItemFromObjectCaseSensitive(entry, "path");
        cJSON_AddItemToObject(receipt, "entry", entry);
    }
    char *text = json_print(receipt);
    cJSON_Delete(receipt);
    return text;
}

bool receipts_issue(FileBatch *batch, uint64_t key, const cJSON *outputs, bool may_add_files,
                    Error *error) {
    size_t count;
    Link *ring = ring_new(batch, outputs, &count);
    bool fine = true;
    for (size_t i = 0; i < count && fine; i++) {
        char *text = receipt_print(&ring[i], &ring[(i + 1) % count], count, key);
        if (text && setxattr(ring[i].file.temporary, ATTRIBUTE, text, strlen(text), 0) != 0 &&
            may_add_files) {
            char *path = own_file_path(ring[i].file.name);
            fine = file_batch_write(batch, path, text, strlen(text), error);
            free(path);
        }
        free(text);
    }
    free(ring);
    return fine;
}

static bool says(const cJSON *receipt, const char *name, uint64_t digest) {
    char digits[DIGEST_TEXT_SIZE];
    const char *text = json_text(receipt, name);
    return text && strcmp(text, digest_print(digits, digest)) == 0;
}

static cJSON *receipt_parse(const char *text, ssize_t size, uint64_t key) {
    cJSON *receipt = size > 0 ? cJSON_ParseWithLength(text, (size_t)size) : NULL;
    if (cJSON_IsObject(receipt) && says(receipt, "key", key)) {
        return receipt;
    }
    cJSON_Delete(receipt);
    return NULL;
}

static ssize_t own_file_read(const char *path, char text[MOST_BYTES]) {
    char *own = own_file_path(path);
    temporaries_clear_beside(own);
    const int file = open(own, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    free(own);
    if (file < 0) {
        return 0;
    }
    const ssize_t size = read(file, text, MOST_BYTES);
    close(file);
    return size;
}

/* NULL unless it has that key and is true of the file. */
static cJSON *receipt_find(const char *path, uint64_t key) {
    char text[MOST_BYTES];
    temporaries_clear_beside(path);
    cJSON *receipt = receipt_parse(text, getxattr(path, ATTRIBUTE, text, sizeof text), key);
    receipt = receipt ? receipt : receipt_parse(text, own_file_read(path, text), key);
    uint64_t checksum;
    if (receipt && file_checksum(path, &checksum) && says(receipt, "sum", checksum)) {
        return receipt;
    }
    cJSON_Delete(receipt);
    return NULL;
}

static void entry_recall(cJSON *outputs, const char *path, const cJSON *receipt) {
    const cJSON *kept = json_member(receipt, "entry");
    if (!cJSON_IsObject(kept)) {
        return;
    }
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "path", path);
    for (const cJSON *member = kept->child; member; member = member->next) {
        cJSON_AddItemToObject(entry, member->string, cJSON_Duplicate(member, true));
    }
    cJSON_AddItemToArray(outputs, entry);
}

/* `name` as the file `owner` means it, with each leading "../" taken off the owner's folders. */
static char *next_path(const char *owner, const char *name) {
    char *joined = text_new("%.*s%s", (int)(path_name(owner) - owner), owner, name);
    if (strncmp(name, "../", 3) != 0) {
        return joined;
    }
    char *plain = path_relative(owner[0] == '/' ? "/x" : "x", joined);
    char *path = text_new("%s%s", owner[0] == '/' ? "/" : "", plain);
    free(plain);
    free(joined);
    return path;
}

/* A ring that never comes back to `path` comes back to a landmark (Brent 1980). */
cJSON *receipts_check(const char *path, uint64_t key, char **faulty) {
    cJSON *outputs = cJSON_CreateArray();
    char *current = text_new("%s", path);
    char *landmark = NULL;
    bool is_sound = true;
    bool is_last = false;
    for (int seen = 1; is_sound && !is_last; seen++) {
        if ((seen & (seen - 1)) == 0) {
            free(landmark);
            landmark = text_new("%s", current);
        }
        cJSON *receipt = receipt_find(current, key);
        const char *name = json_text(receipt, "next");
        const cJSON *count = json_member(receipt, "of");
        is_last = !name || !cJSON_IsNumber(count) || seen >= count->valueint;
        char *next = name ? next_path(current, name) : text_new("%s", path);
        is_sound = receipt && is_last == path_same(next, path) && (name || seen == 1) &&
                   (is_last || strcmp(next, landmark) != 0);
        entry_recall(outputs, current, receipt);
        cJSON_Delete(receipt);
        free(is_sound ? current : next);
        current = is_sound ? next : current;
    }
    free(landmark);
    if (!is_sound) {
        cJSON_Delete(outputs);
        *faulty = current;
        return NULL;
    }
    free(current);
    return outputs;
}
