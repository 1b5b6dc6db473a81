/* Picks the subcommand, and turns its outcome into a line and an exit status. */
#include "base/array.h"
#include "base/clock.h"
#include "base/exhaustion.h"
#include "base/streams.h"
#include "base/suggest.h"
#include "base/version.h"
#include "batch.h"
#include "device/allowance.h"
#include "events.h"
#include "help.h"
#include "terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void leave_nothing_behind(int number) {
    file_batch_abandon_all(); // NOLINT(bugprone-signal-handler): it only unlinks
    signal(number, SIG_DFL);
    raise(number);
}

/* Of several threads that run out together, the first speaks and the others wait for the end. */
static void leave_for_want_of_memory(void) {
    static atomic_flag is_leaving = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_leaving)) {
        pause();
    }
    file_batch_abandon_all();
    const char *message = "out of memory; allow it more, or try a smaller size or fewer --threads";
    if (events_are_on()) {
        events_end_starved(message, ERROR_RUNNING);
    } else {
        terminal_complain(message);
    }
    _exit(ERROR_RUNNING);
}

/* A signal that the caller chose to ignore, as nohup does, stays ignored. But a closed pipe always
 * ends the command without a word, also under a parent that ignores SIGPIPE for its own sake. */
static void signals_prepare(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        if (signal(endings[i], leave_nothing_behind) == SIG_IGN && endings[i] != SIGPIPE) {
            signal(endings[i], SIG_IGN);
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* a size limit is then a failed write, like a full disk */
}

static const Command *command_find(const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
        suggestion_offer(&suggestion, (*command)->name);
    }
    error_set(error, ERROR_INPUT, "unknown command \"%.40s\"; %s", name,
              suggestion_advice(&suggestion));
    return NULL;
}

static int dispatch(int count, char **arguments, Error *error) {
    Options options = {
        .job = {.began_ms = clock_ms(), .device = {.choice = {.kind = DEVICE_AUTO}}}};
    const char *name = arguments[0];
    if (strcmp(name, "--version") == 0) {
        printf("tellus %s\n", TELLUS_VERSION);
        return 0;
    }
    const bool asks_help = strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0;
    const Command *command = asks_help ? &HELP_COMMAND : command_find(name, error);
    if (!command) {
        return ERROR_INPUT;
    }
    options.job.command = command->name;
    const bool parsed =
        options_parse(&options, command->name, command->flags, count - 1, arguments + 1, error);
    if (options.progress && strcmp(options.progress, "json") == 0) {
        events_begin(&options.job);
    }
    if (!parsed) {
        return ERROR_INPUT;
    }
    if (options.help) {
        help_command(command);
        return 0;
    }
    if (options.word_count < command->least_words || options.word_count > command->most_words) {
        error_set(error, ERROR_INPUT, "usage: tellus %s %s", command->name, command->usage);
        return ERROR_INPUT;
    }
    notice_listen(options.quiet ? NULL : terminal_say);
    allowance_set_threads(options.job.device.threads);
    const int status = batch_run(command, &options, error);
    if (error->kind == ERROR_NONE && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set(error, ERROR_RUNNING, "cannot write to standard output: %s", strerror(errno));
        return command == &DIFF_COMMAND ? ERROR_INPUT : ERROR_RUNNING;
    }
    return status;
}

int main(int count, char **arguments) {
    if (count < 2) {
        terminal_say("usage: tellus COMMAND ...; see tellus help");
        return ERROR_INPUT;
    }
    signals_prepare();
    exhaustion_listen(leave_for_want_of_memory);
    streams_allow_only(count, arguments);
    Error error = {0};
    const int status = dispatch(count - 1, arguments + 1, &error);
    terminal_clear();
    if (status != 0 && error.kind != ERROR_NONE) {
        terminal_complain(error.message);
    }
    event_done(status);
    return status;
}
