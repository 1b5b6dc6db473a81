/* Reading, and writing so that no failure leaves a partial file. */
#include "base/file.h"

#include "base/scratch_fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static Error error;

static bool put(const char *path, const char *text) {
    FileBatch *batch = file_batch_begin();
    const bool done = file_batch_write(batch, path, text, strlen(text), &error) &&
                      file_batch_commit(batch, &error);
    file_batch_end(batch);
    return done;
}

static void assert_holds(const char *path, const char *text) {
    Bytes bytes;
    assert_ok(file_read(path, strlen(text), &bytes, &error), error);
    assert_string_equal((const char *)bytes.data, text);
    free(bytes.data);
}

static void assert_unreadable(const char *path, size_t most_bytes, const char *reason) {
    Bytes bytes;
    assert_false(file_read(path, most_bytes, &bytes, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, path);
    assert_contains(error.message, reason);
}

static void bad_inputs_are_named(void **state) {
    (void)state;
    assert_ok(put("folder/empty", "") && put("long", "12345"), error);
    assert_unreadable("missing", 9, "No such file");
    assert_unreadable("folder", 9, "directory");
    assert_unreadable("folder/empty", 9, "is empty");
    assert_unreadable("long", 4, "too large");
    assert_unreadable("/dev/zero", 200000, "too large");
}

static void nothing_appears_before_the_commit(void **state) {
    (void)state;
    assert_ok(put("old", "kept"), error);
    FileBatch *batch = file_batch_begin();
    assert_ok(file_batch_write(batch, "old", "lost", 4, &error), error);
    assert_ok(file_batch_write(batch, "a/b/new", "lost", 4, &error), error);
    assert_int_equal(access("a/b/new", F_OK), -1);
    file_batch_end(batch);
    assert_holds("old", "kept");
    assert_int_equal(scratch_entry_count(), 1);
}

static void a_write_that_fails_on_closing_is_never_committed(void **state) {
    (void)state;
    assert_ok(put("old", "kept"), error);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    FileBatch *batch = file_batch_begin();
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 4, .rlim_max = usual.rlim_max});
    const bool written = file_batch_write(batch, "old", "too long", 8, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_int_equal(error.kind, ERROR_RUNNING);
    assert_ok(file_batch_commit(batch, &error), error);
    file_batch_end(batch);
    assert_holds("old", "kept");
    assert_int_equal(scratch_entry_count(), 1);
}

/* Its last write stands for that of another thread, before the signal has ended the process. */
static void child_abandon(bool spools) {
    FileBatch *first = file_batch_begin();
    FileBatch *second = file_batch_begin();
    if (file_batch_write(first, "a/one", "1", 1, &error) &&
        file_batch_write(second, "two", "2", 1, &error)) {
        file_batch_abandon_all();
        if (spools) {
            setenv("TMPDIR", ".", 1);
            file_batch_spool(second);
        }
        ualarm(50000, 0);
        file_batch_write(second, "b/late", "3", 1, &error);
    }
    _exit(0);
}

static void abandoning_clears_every_batch_and_no_file_follows(void **state) {
    (void)state;
    for (int spools = 0; spools < 2; spools++) {
        const pid_t child = fork();
        if (child == 0) {
            child_abandon(spools);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(scratch_entry_count(), 0);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM);
    }
}

static void a_pipe_is_written_in_place(void **state) {
    (void)state;
    char text[8] = "";
    assert_int_equal(mkfifo("pipe", S_IRWXU), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(put("pipe", "through"), error);
    assert_int_equal(read(reader, text, sizeof text - 1), 7);
    assert_string_equal(text, "through");
    assert_true(file_is_stream("pipe"));
    close(reader);
}

static void a_link_is_written_through(void **state) {
    (void)state;
    assert_int_equal(mkdir("links", S_IRWXU) || symlink("../new/target", "links/link"), 0);
    assert_ok(put("links/link", "first") && put("links/link", "second"), error);
    assert_holds("new/target", "second");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_false(put("loop", "never"));
}

static void a_folder_is_no_output(void **state) {
    (void)state;
    assert_false(put(".", "text"));
    assert_contains(error.message, "is a folder");
    assert_false(put("new/", "text"));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_int_equal(scratch_entry_count(), 0);
}

static void new_files_follow_the_umask_and_old_ones_keep_their_mode(void **state) {
    (void)state;
    struct stat status;
    const mode_t usual = umask(027);
    assert_ok(put("file", "first"), error);
    umask(0);
    assert_ok(put("file", "second"), error);
    umask(usual);
    assert_int_equal(stat("file", &status), 0);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0640);
}

static void a_batch_kept_in_memory_touches_nothing_before_the_commit(void **state) {
    (void)state;
    FileBatch *batch = file_batch_begin();
    file_batch_keep_in_memory(batch);
    assert_ok(file_batch_write(batch, "new/file", "whole", 5, &error), error);
    FileOutput *dropped = file_batch_open(batch, "dropped", &error);
    file_output_write(dropped, "part", 4);
    file_output_discard(dropped);
    assert_int_equal(scratch_entry_count(), 0);
    assert_ok(file_batch_commit(batch, &error), error);
    file_batch_end(batch);
    assert_holds("new/file", "whole");
    assert_int_equal(scratch_entry_count(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(bad_inputs_are_named),
        scratch_test(nothing_appears_before_the_commit),
        scratch_test(a_batch_kept_in_memory_touches_nothing_before_the_commit),
        scratch_test(a_write_that_fails_on_closing_is_never_committed),
        scratch_test(abandoning_clears_every_batch_and_no_file_follows),
        scratch_test(a_pipe_is_written_in_place),
        scratch_test(a_link_is_written_through),
        scratch_test(a_folder_is_no_output),
        scratch_test(new_files_follow_the_umask_and_old_ones_keep_their_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
