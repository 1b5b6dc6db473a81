/* Reads an input as edits to a genuine file. Such inputs are tiny, and outlive a change of format.
 */
#include "base/array.h"
#include "base/fuzz.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { BYTE, INT, LONG, FLOAT, DOUBLE, SCALE, RESIZE, EDIT_KINDS } EditKind;

static const int64_t WHOLES[] = {0,   1,    -1,    2,         3,         4,         5,        9,
                                 255, 4096, 65536, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};

static const double REALS[] = {0,    1,     -1,   0.5,         1e-9,     1e-40,    1e-310, 1e3,
                               -1e3, 1e9,   1e18, -1e18,       3e38,     -3e38,    1e300,  -1e300,
                               2,    -0.25, 1e6,  (double)NAN, HUGE_VAL, -HUGE_VAL};

/* The item at that share of the block, or NULL if it holds none. */
static unsigned char *item_at(const Bytes *block, size_t place, size_t item_bytes) {
    const size_t count = block->size / item_bytes;
    return count ? block->data + place % count * item_bytes : NULL;
}

static void item_put(const Bytes *block, size_t place, const void *item, size_t item_bytes) {
    unsigned char *to = item_at(block, place, item_bytes);
    if (to) {
        memcpy(to, item, item_bytes);
    }
}

static void block_resize(Bytes *block, size_t size) {
    unsigned char *data = memory_new(size, 1);
    memcpy(data, block->data, size < block->size ? size : block->size);
    free(block->data);
    *block = (Bytes){.data = data, .size = size};
}

void fuzz_forge(Bytes *block, const unsigned char edit[FORGERY_BYTES]) {
    const size_t place = (size_t)edit[0] << 8 | edit[1];
    const EditKind kind = edit[2] % EDIT_KINDS;
    const int64_t whole = WHOLES[edit[3] % COUNT_OF(WHOLES)];
    double real = REALS[edit[3] % COUNT_OF(REALS)];
    if (kind == SCALE && item_at(block, place, sizeof real)) {
        memcpy(&real, item_at(block, place, sizeof real), sizeof real);
        real *= (edit[3] - 64) / 128.0;
    }
    if (kind == BYTE) {
        item_put(block, place, &edit[3], 1);
    } else if (kind == INT || kind == LONG) {
        item_put(block, place, &whole, kind == INT ? sizeof(int32_t) : sizeof whole);
    } else if (kind == FLOAT) {
        item_put(block, place, &(float){(float)real}, sizeof(float));
    } else if (kind == DOUBLE || kind == SCALE) {
        item_put(block, place, &real, sizeof real);
    } else {
        block_resize(block, edit[3] % 2 ? block->size + place % 64 : place % (block->size + 1));
    }
}
