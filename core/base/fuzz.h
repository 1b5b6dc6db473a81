/* What the fuzzing harnesses share. man/architecture.md says how they are run.
 *
 * An input is a parcel of files, as `tail -v -n +1 A B` prints them: each follows a line
 * "==> NAME <==". The first is the one to read, and the rest lie beside it. */
#pragma once
#include "base/file.h"

#include <stdint.h>

typedef struct {
    const char *name;
    const char *usual_file; /* what an input with no such line is called */
    /* Repairs the first file's checksums, which no mutation would get past. May be NULL. */
    void (*mend)(unsigned char *data, size_t size);
    /* Runs in a folder that holds only the parcel. False if the input is refused. */
    bool (*read)(const char *path, Error *error);
} Harness;

/* Aborts if a refusal does not say why. */
bool harness_run(const Harness *harness, const void *parcel, size_t size, Error *error);

/* NULL if there is none of that name. HARNESSES ends with NULL. */
extern const Harness *const HARNESSES[];
const Harness *harness_find(const char *name);

/* For what must hold of any input. A breach is a find, as a crash is. */
#define FUZZ_REQUIRE(law) ((law) ? (void)0 : fuzz_fail(#law, __FILE__, __LINE__))
#define FUZZ_REQUIRE_OK(call, error)                                                               \
    ((call) ? (void)0 : fuzz_fail((error).message, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *law, const char *file, int line);

void fuzz_put_file(const char *path, const void *data, size_t size);

/* Changes a number, a word or a member of JSON where it lies, and returns the new size; or 0 if
 * the text offers no place for the change that `seed` draws. */
size_t fuzz_mutate_text(char *text, size_t size, size_t most_size, uint32_t seed);

/* The words for that, from a dictionary of libFuzzer's in which a table's keys lie together. */
void fuzz_learn_words(const char *dictionary_path);

/* Changes a number in the block, or its size, as any four bytes say: two for the place, one for the
 * kind of change and one for the value. The block's data may be replaced. */
enum { FORGERY_BYTES = 4 };
void fuzz_forge(Bytes *block, const unsigned char edit[FORGERY_BYTES]);
