/* Each member is a header and its bytes, in blocks. Two empty blocks end the archive. */
#include "base/tar.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { BLOCK_BYTES = 512, RUN_BYTES = 1 << 16, SIZE_BITS = 33 };

/* Numbers are octal text. */
typedef struct {
    char name[100], mode[8], user[8], group[8], size[12], time[12], checksum[8];
    char type, link[100], magic[6], version[2];
    char unused[247];
} Header;

_Static_assert(sizeof(Header) == BLOCK_BYTES, "a header is one block");

static const char ZEROS[2 * BLOCK_BYTES];

static void header_write(FileOutput *output, const char *name, size_t size) {
    Header header = {.mode = "0000644",
                     .user = "0000000",
                     .group = "0000000",
                     .time = "00000000000",
                     .type = '0',
                     .magic = "ustar",
                     .version = {'0', '0'}};
    snprintf(header.name, sizeof header.name, "%s", name);
    snprintf(header.size, sizeof header.size, "%011zo", size % ((size_t)1 << SIZE_BITS));
    memset(header.checksum, ' ', sizeof header.checksum);
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof header; i++) {
        sum += ((const unsigned char *)&header)[i];
    }
    snprintf(header.checksum, sizeof header.checksum, "%06o", sum % (1U << 18));
    file_output_write(output, &header, sizeof header);
}

static bool member_write(FileOutput *output, const char *name, FILE *file, size_t size,
                         Error *error) {
    if (strlen(name) >= sizeof((Header){0}).name || size >> SIZE_BITS) {
        return FAIL_INPUT(
            error, "%s: is too large, or its name too long, for a tar stream; write to a folder",
            name);
    }
    header_write(output, name, size);
    size_t copied = 0;
    char run[RUN_BYTES];
    for (size_t count; (count = fread(run, 1, sizeof run, file)) > 0; copied += count) {
        file_output_write(output, run, count);
    }
    file_output_write(output, ZEROS, (BLOCK_BYTES - size % BLOCK_BYTES) % BLOCK_BYTES);
    return copied == size || FAIL_RUNNING(error, "%s: cannot read it back", name);
}

bool tar_add(FileOutput *output, const char *name, const char *source, Error *error) {
    struct stat status;
    FILE *file = stat(source, &status) == 0 ? fopen(source, "rbe") : NULL;
    if (!file) {
        return FAIL_RUNNING(error, "%s: cannot read it back: %s", name, strerror(errno));
    }
    const bool added = member_write(output, name, file, (size_t)status.st_size, error);
    fclose(file);
    return added;
}

void tar_end(FileOutput *output) {
    file_output_write(output, ZEROS, sizeof ZEROS);
}
