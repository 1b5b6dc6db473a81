/* Turns a NRRD's stored samples into floats. Nothing is allocated that the file is too short to
 * fill. */
#include "io/nrrd_header.h"

#include "base/decimal.h"
#include "base/path.h"
#include "io/codec.h"
#include "io/room.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { PIECE_BYTES = 1 << 16, GZIP_OR_ZLIB = MAX_WBITS + 32 };

typedef struct {
    const NrrdStorage *storage;
    Nrrd *nrrd;
    const unsigned char *at, *end;
    size_t cells, left; /* of the grid; of all samples, those still to come */
    /* The next sample is of this part, and so far into the run that begins at this cell. */
    size_t part, within, first;
} NrrdReading;

static void sample_put(NrrdReading *reading, double value) {
    reading->nrrd->samples[reading->part * reading->cells + reading->first + reading->within] =
        fabs(value) <= (double)FLT_MAX ? (float)value : NAN;
    reading->left--;
    if (++reading->within == reading->storage->run) {
        reading->within = 0;
        if (++reading->part == (size_t)reading->nrrd->parts) {
            reading->part = 0;
            reading->first += reading->storage->run;
        }
    }
}

static double sample_of(const NrrdStorage *storage, const unsigned char *bytes) {
    const int size = storage->sample_bytes;
    uint64_t bits = 0;
    for (int i = 0; i < size; i++) {
        bits = bits << 8 | bytes[storage->is_big_endian ? i : size - 1 - i];
    }
    if (storage->number == NRRD_UNSIGNED) {
        return (double)bits;
    }
    if (storage->number == NRRD_SIGNED) {
        const uint64_t sign = (uint64_t)1 << (8 * size - 1);
        return (double)(int64_t)((bits ^ sign) - sign);
    }
    double wide;
    memcpy(&wide, &bits, sizeof wide);
    return size == sizeof wide ? wide : (double)float_from_bits((uint32_t)bits);
}

static void samples_put(NrrdReading *reading, const unsigned char *bytes, size_t size) {
    const size_t step = (size_t)reading->storage->sample_bytes;
    for (size_t at = 0; at < size; at += step) {
        sample_put(reading, sample_of(reading->storage, bytes + at));
    }
}

/* Gzip files may be joined end to end. Returns zlib's status. */
static int piece_inflate(NrrdReading *reading, z_stream *stream, unsigned char *piece,
                         size_t size) {
    stream->next_out = piece;
    stream->avail_out = (unsigned)size;
    int status = Z_OK;
    while (stream->avail_out > 0 && status == Z_OK) {
        const size_t left = (size_t)(reading->end - reading->at);
        stream->next_in = reading->at;
        stream->avail_in = left < INT32_MAX ? (unsigned)left : INT32_MAX;
        status = inflate(stream, Z_NO_FLUSH);
        reading->at = stream->next_in;
        if (status == Z_STREAM_END && stream->avail_out > 0) {
            status = inflateReset(stream);
        }
    }
    return status;
}

static bool gzip_read(NrrdReading *reading, Error *error) {
    z_stream stream = {0};
    unsigned char piece[PIECE_BYTES];
    size_t skipped = (size_t)reading->storage->skipped_bytes;
    int status = inflateInit2(&stream, GZIP_OR_ZLIB);
    while (reading->left > 0 && status == Z_OK) {
        const size_t left = reading->left * (size_t)reading->storage->sample_bytes;
        const size_t wanted = skipped ? skipped : left;
        const size_t size = wanted < sizeof piece ? wanted : sizeof piece;
        status = piece_inflate(reading, &stream, piece, size);
        if (skipped) {
            skipped -= size;
        } else if (stream.avail_out == 0) {
            samples_put(reading, piece, size);
        }
        status = status == Z_STREAM_END && reading->left > 0 ? inflateReset(&stream) : status;
    }
    /* The checksum follows the last sample. */
    if (status == Z_OK) {
        stream.next_out = piece;
        stream.avail_out = 0;
        status = inflate(&stream, Z_FINISH);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END ||
           FAIL_DAMAGED(error, "its gzip data does not unpack to as many samples as its sizes say");
}

static bool is_separator(unsigned char letter) {
    return isspace(letter) || letter == ',';
}

static bool text_read(NrrdReading *reading, Error *error) {
    while (reading->left > 0) {
        while (reading->at < reading->end && is_separator(*reading->at)) {
            reading->at++;
        }
        char word[2 * DECIMAL_TEXT_SIZE + 1] = "";
        size_t length = 0;
        for (; reading->at < reading->end && !is_separator(*reading->at); reading->at++) {
            const bool fits = length + 2 < sizeof word;
            word[length] = (char)(fits && isprint(*reading->at) ? *reading->at : '?');
            length += fits;
        }
        char *end;
        const double value = strtod(word, &end);
        if (!*word || *end) {
            return *word ? FAIL_INPUT(error, "\"%.40s\" among its samples is no number", word)
                         : FAIL_INPUT(error, "is cut off: it lacks %zu samples", reading->left);
        }
        sample_put(reading, value);
    }
    while (reading->at < reading->end && is_separator(*reading->at)) {
        reading->at++;
    }
    return reading->at == reading->end ||
           FAIL_INPUT(error, "has more samples than its sizes say; a decimal mark must be a point");
}

/* Moves to the first sample, and fails unless all can be there. */
static bool start_find(NrrdReading *reading, Error *error) {
    const NrrdStorage *storage = reading->storage;
    for (int64_t line = 0; line < storage->skipped_lines && reading->at < reading->end; line++) {
        const unsigned char *stop = memchr(reading->at, '\n', (size_t)(reading->end - reading->at));
        reading->at = stop ? stop + 1 : reading->end;
    }
    const size_t held = (size_t)(reading->end - reading->at);
    const size_t stored = reading->left * (size_t)storage->sample_bytes;
    const size_t skipped = storage->skipped_bytes > 0 ? (size_t)storage->skipped_bytes : 0;
    const size_t least = storage->encoding == NRRD_GZIP  ? (stored + skipped) / MAX_DEFLATE_RATIO
                         : storage->encoding == NRRD_RAW ? stored + skipped
                                                         : 2 * reading->left - 1 + skipped;
    if (held < least) {
        return FAIL_INPUT(error,
                          "is cut off: its sizes need %s%zu bytes of samples, and it has %zu",
                          storage->encoding == NRRD_RAW ? "" : "at least ", least, held);
    }
    if (storage->encoding != NRRD_GZIP) {
        reading->at += storage->skipped_bytes < 0 ? held - stored : skipped;
    }
    return true;
}

static bool samples_read(Nrrd *nrrd, const NrrdStorage *storage, const Bytes *bytes, size_t from,
                         Error *error) {
    NrrdReading reading = {.storage = storage,
                           .nrrd = nrrd,
                           .at = bytes->data + from,
                           .end = bytes->data + bytes->size,
                           .cells = nrrd_cell_count(nrrd),
                           .left = nrrd_cell_count(nrrd) * (size_t)nrrd->parts};
    if (!start_find(&reading, error) ||
        !samples_room_check(sizeof(float) * reading.left, "resample it on fewer cells", error)) {
        return false;
    }
    nrrd->samples = malloc(sizeof(float) * reading.left);
    if (!nrrd->samples) {
        return FAIL_RUNNING(error, "out of memory for %zu samples", reading.left);
    }
    if (storage->encoding == NRRD_RAW) {
        samples_put(&reading, reading.at, reading.left * (size_t)storage->sample_bytes);
        return true;
    }
    return (storage->encoding == NRRD_GZIP ? gzip_read : text_read)(&reading, error);
}

static bool detached_read(const char *header_path, Nrrd *nrrd, const NrrdStorage *storage,
                          Error *error) {
    char *path = path_beside(header_path, storage->data_file);
    Bytes bytes = {0};
    const bool read =
        (!file_is_stream(path) || FAIL_INPUT(error, "its data file %s is no plain file", path)) &&
        file_map(path, RASTER_MAX_FILE_BYTES, &bytes, error) &&
        samples_read(nrrd, storage, &bytes, 0, error);
    bytes_free(&bytes);
    free(path);
    return read;
}

bool nrrd_decode(const char *path, const Bytes *bytes, Nrrd *nrrd, Error *error) {
    *nrrd = (Nrrd){0};
    NrrdStorage storage;
    bool fine = nrrd_header_parse(file_input_name(path), bytes, nrrd, &storage, error);
    if (fine &&
        !(storage.data_file ? detached_read(path, nrrd, &storage, error)
                            : samples_read(nrrd, &storage, bytes, storage.header_bytes, error))) {
        error_locate(error, "%s", file_input_name(path));
        fine = false;
    }
    free(storage.data_file);
    if (!fine) {
        nrrd_free(nrrd);
    }
    return fine;
}

bool nrrd_read(const char *path, Nrrd *nrrd, Error *error) {
    *nrrd = (Nrrd){0};
    Bytes bytes = {0};
    const bool read = file_map(path, RASTER_MAX_FILE_BYTES, &bytes, error) &&
                      nrrd_decode(path, &bytes, nrrd, error);
    bytes_free(&bytes);
    return read;
}
