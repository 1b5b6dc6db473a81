/* Unpacks a catalogue, and hands it to the reader of its format. */
#include "io/stars.h"

#include "base/digest.h"
#include "base/encoding.h"
#include "base/file.h"
#include "io/stars_entry.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { MOST_BYTES = 1 << 29, GZIP_WINDOW = 16 + MAX_WBITS };

static bool text_read(const char *name, const void *bytes, size_t size, StarCatalog *catalog,
                      Error *error) {
    size_t length;
    char *text = text_decode(bytes, size, &length);
    const char first = text[strspn(text, " \t\r\n")];
    StarTally tally = {.catalog = catalog};
    const bool read = strlen(text) < length
                          ? FAIL_INPUT(error, "%s: is not text, and so no star catalogue", name)
                      : first && strchr("[{/", first) ? stars_read_json(name, text, &tally, error)
                                                      : stars_read_csv(name, text, &tally, error);
    free(text);
    if (!read) {
        return false;
    }
    if (catalog->count == 0) {
        return FAIL_INPUT(error,
                          "%s: has no star with a right ascension, a declination and a "
                          "magnitude",
                          name);
    }
    if (tally.skipped > 0) {
        notice("%s: %d of its stars lack a place or a magnitude, and are left out", name,
               tally.skipped);
    }
    catalog->digest = digest_bytes(0, catalog->stars, (size_t)catalog->count * sizeof(CatalogStar));
    return true;
}

/* The caller frees the data even if this fails. Joined archives give their joined texts. */
static bool gzip_unpack(const char *name, const void *bytes, size_t size, Bytes *plain,
                        Error *error) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    for (size_t room = 0; status == Z_OK && plain->size < MOST_BYTES;) {
        if (plain->size == room) {
            room = room + size < MOST_BYTES / 2 ? 2 * (room + size) : MOST_BYTES;
            unsigned char *grown = realloc(plain->data, room);
            if (!grown) {
                inflateEnd(&stream);
                return FAIL_RUNNING(error, "%s: out of memory for %zu bytes", name, room);
            }
            plain->data = grown;
        }
        stream.next_out = plain->data + plain->size;
        stream.avail_out = (uInt)(room - plain->size);
        status = inflate(&stream, Z_NO_FLUSH);
        plain->size = room - stream.avail_out;
        status = status == Z_STREAM_END && stream.avail_in > 0 ? inflateReset(&stream) : status;
    }
    inflateEnd(&stream);
    if (status == Z_OK) {
        return FAIL_INPUT(error, "%s: is too large: the limit is %d bytes", name, MOST_BYTES);
    }
    return status == Z_STREAM_END ||
           FAIL_INPUT(error, "%s: its gzip data is damaged or cut off; fetch it again", name);
}

bool stars_decode(const char *name, const void *bytes, size_t size, StarCatalog *catalog,
                  Error *error) {
    *catalog = (StarCatalog){0};
    if (size < 2 || memcmp(bytes, "\x1f\x8b", 2) != 0) {
        return text_read(name, bytes, size, catalog, error);
    }
    Bytes plain = {0};
    const bool read = gzip_unpack(name, bytes, size, &plain, error) &&
                      text_read(name, plain.data, plain.size, catalog, error);
    bytes_free(&plain);
    return read;
}

bool stars_read(const char *path, StarCatalog *catalog, Error *error) {
    *catalog = (StarCatalog){0};
    Bytes bytes;
    const bool read = file_read(path, MOST_BYTES, &bytes, error) &&
                      stars_decode(file_input_name(path), bytes.data, bytes.size, catalog, error);
    bytes_free(&bytes);
    return read;
}

void stars_free(StarCatalog *catalog) {
    free(catalog->stars);
    *catalog = (StarCatalog){0};
}
