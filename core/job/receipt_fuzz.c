/* Receipts. Each line is that of one file, whose true checksum takes the place of sixteen zeros. */
#include "base/array.h"
#include "base/fuzz.h"
#include "base/json.h"
#include "base/memory.h"
#include "job/receipt.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Receipts lead to other files, but with so few steps up not out of the harness's folder. */
#define DEPTHS "1/2/3/"
enum { MOST_STEPS_UP = 2, KEY = 1 };

static const char *const FILES[][2] = {{"", "a"}, {"", "b"}, {"sub/", "c"}, {"", "d"}};
static const char ZEROS[] = "0000000000000000";

static void file_put(const char *path, const char *text) {
    Error error;
    FileBatch *batch = file_batch_begin();
    FUZZ_REQUIRE(file_batch_write(batch, path, text, strlen(text), &error) &&
                 file_batch_commit(batch, &error));
    file_batch_end(batch);
}

static void receipt_put(const char *folder, const char *name, char *receipt) {
    char *path = text_new(DEPTHS "%s%s", folder, name);
    char *receipt_path = text_new(DEPTHS "%s.tellus-receipts/%s", folder, name);
    file_put(path, name);
    uint64_t checksum;
    FUZZ_REQUIRE(file_checksum(path, &checksum));
    char digits[sizeof ZEROS];
    snprintf(digits, sizeof digits, "%016" PRIx64, checksum);
    char *place = strstr(receipt, ZEROS);
    if (place) {
        memcpy(place, digits, sizeof digits - 1);
    }
    file_put(receipt_path, receipt);
    free(receipt_path);
    free(path);
}

static bool stays_inside(const char *text) {
    int steps_up = 0;
    for (const char *at = text; (at = strstr(at, "..")); at++) {
        steps_up++;
    }
    return steps_up <= MOST_STEPS_UP && !strstr(text, "\\u");
}

static void outputs_require_sound(const cJSON *outputs) {
    FUZZ_REQUIRE(cJSON_GetArraySize(outputs) <= COUNT_OF(FILES));
    char *text = json_print(outputs);
    cJSON *again = cJSON_Parse(text);
    FUZZ_REQUIRE(again);
    cJSON_Delete(again);
    free(text);
}

static bool receipts_read(const char *path, Error *error) {
    Bytes bytes;
    if (!file_read(path, JSON_MAX_BYTES, &bytes, error)) {
        return false;
    }
    char *rest = stays_inside((char *)bytes.data) ? (char *)bytes.data : NULL;
    for (int i = 0; i < COUNT_OF(FILES) && rest; i++) {
        receipt_put(FILES[i][0], FILES[i][1], strsep(&rest, "\n"));
    }
    free(bytes.data);
    char *faulty = NULL;
    cJSON *outputs = receipts_check(DEPTHS "a", KEY, &faulty);
    const bool is_done = outputs || FAIL_INPUT(error, "%s is to be made again", faulty);
    if (is_done) {
        outputs_require_sound(outputs);
    }
    cJSON_Delete(outputs);
    free(faulty);
    return is_done;
}

const Harness RECEIPT_HARNESS = {"receipt", "receipts", NULL, receipts_read};
