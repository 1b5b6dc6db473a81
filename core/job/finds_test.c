/* Replays what fuzzing has found. golden/finds/HARNESS holds parcels, each of which ends with a
 * file "expected": a part of the refusal, "accepted", or nothing if that depends on the build. It
 * runs in the repository's root. */
#include "base/fuzz.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/test.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#define FOLDER "golden/finds/"

static const char TITLE[] = "\n==> expected <==\n";

/* Some were hangs. */
enum { DEADLINE_S = 120 };

static void replay(const char *path) {
    const char *folder = path + strlen(FOLDER);
    char *name = text_new("%.*s", (int)strcspn(folder, "/"), folder);
    const Harness *harness = harness_find(name);
    assert_non_null(harness);
    Bytes parcel;
    Error error;
    assert_ok(file_read(path, JSON_MAX_BYTES, &parcel, &error), error);
    char *expected = memmem(parcel.data, parcel.size, TITLE, strlen(TITLE));
    assert_non_null(expected);
    expected += strlen(TITLE);
    expected[strcspn(expected, "\n")] = '\0';
    alarm(DEADLINE_S);
    const bool accepted = harness_run(harness, parcel.data, parcel.size, &error);
    alarm(0);
    const char *said = accepted ? "accepted" : error.message;
    if (!strstr(said, expected)) {
        fail_msg("%s: \"%s\" lacks \"%s\"", path, said, expected);
    }
    free(parcel.data);
    free(name);
}

static void no_find_comes_back(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(FOLDER "*/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        replay(found.gl_pathv[i]);
    }
    globfree(&found);
}

static void a_parcel_reaches_no_file_outside_itself(void **state) {
    (void)state;
    static const char *const NAMES[] = {"/nowhere/a.asc", "../a.asc", "-"};
    for (int i = 0; i < 3; i++) {
        char *preset =
            text_new("{ \"layers\": [ { \"type\": \"import\", \"file\": \"%s\" } ] }", NAMES[i]);
        Error error;
        assert_false(harness_run(harness_find("preset"), preset, strlen(preset), &error));
        assert_contains(error.message, "is outside the parcel");
        free(preset);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_find_comes_back),
        cmocka_unit_test(a_parcel_reaches_no_file_outside_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
