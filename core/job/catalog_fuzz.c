/* The list of harnesses, and libFuzzer's way into them. TELLUS_HARNESS names the one to run. */
#include "base/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const Harness PRESET_HARNESS, SET_HARNESS, BODIES_HARNESS, INPUT_HARNESS, ASC_HARNESS,
    HGT_HARNESS, DTED_HARNESS, RAW_HARNESS, PNG_HARNESS, TIFF_HARNESS, EXR_HARNESS, OBJ_HARNESS,
    TEXTURE_HARNESS, NRRD_HARNESS, PROBES_HARNESS, STARS_HARNESS, CACHE_HARNESS, CHECKPOINT_HARNESS,
    RECEIPT_HARNESS;

const Harness *const HARNESSES[] = {
    &PRESET_HARNESS, &SET_HARNESS,   &BODIES_HARNESS,     &INPUT_HARNESS,   &ASC_HARNESS,
    &HGT_HARNESS,    &DTED_HARNESS,  &RAW_HARNESS,        &PNG_HARNESS,     &TIFF_HARNESS,
    &EXR_HARNESS,    &OBJ_HARNESS,   &TEXTURE_HARNESS,    &NRRD_HARNESS,    &PROBES_HARNESS,
    &STARS_HARNESS,  &CACHE_HARNESS, &CHECKPOINT_HARNESS, &RECEIPT_HARNESS, NULL};

/* The test of finds is linked without libFuzzer. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most_size);

static const Harness *chosen;
static long accepted_count, refused_count;

static void counts_print(void) {
    fprintf(stderr, "accepted: %ld\nrefused: %ld\n", accepted_count, refused_count);
}

/* Without a name it lists them. */
int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    const char *name = getenv("TELLUS_HARNESS");
    chosen = name ? harness_find(name) : NULL;
    if (!chosen) {
        for (const Harness *const *harness = HARNESSES; *harness; harness++) {
            puts((*harness)->name);
        }
        exit(name ? ERROR_INPUT : 0);
    }
    for (int i = 1; i < *count; i++) {
        if (strncmp((*arguments)[i], "-dict=", strlen("-dict=")) == 0) {
            fuzz_learn_words((*arguments)[i] + strlen("-dict="));
        }
    }
    return atexit(counts_print);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    const bool accepted = harness_run(chosen, data, size, &error);
    accepted_count += accepted;
    refused_count += !accepted;
    return 0;
}

/* Text mostly gets changes that keep its form, and other inputs mostly libFuzzer's own. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_size, unsigned seed) {
    const bool is_text = !memchr(data, 0, size);
    const size_t changed =
        seed % 8 < (is_text ? 5U : 1U) ? fuzz_mutate_text((char *)data, size, most_size, seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(data, size, most_size);
}
