/* Compares a pipe or a device with those of the command line. */
#include "base/streams.h"

#include "base/path.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *const *allowed;
static int allowed_count;

void streams_allow_only(int count, char *const *words) {
    allowed = words;
    allowed_count = count;
}

static bool is_same_node(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool word_names(const char *word, const struct stat *stream) {
    struct stat named;
    const char *equals = strchr(word, '=');
    return (stat(word, &named) == 0 && is_same_node(&named, stream)) ||
           (equals && word_names(equals + 1, stream));
}

bool stream_check(const char *path, Error *error) {
    struct stat stream;
    if (!allowed || path_is_standard(path) || stat(path, &stream) != 0 || S_ISREG(stream.st_mode) ||
        S_ISDIR(stream.st_mode)) {
        return true;
    }
    struct stat input;
    bool is_named = fstat(STDIN_FILENO, &input) == 0 && is_same_node(&input, &stream);
    for (int i = 0; i < allowed_count && !is_named; i++) {
        is_named = word_names(allowed[i], &stream);
    }
    return is_named ||
           FAIL_INPUT(error,
                      "%s: is a pipe or a device, which only the command line may name; give it "
                      "there, or save it to a file",
                      path);
}
