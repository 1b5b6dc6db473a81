/* Sorts arguments into flags and words. A value follows its flag, or an equals sign. */
#include "options.h"

#include "base/array.h"
#include "base/digest.h"
#include "base/suggest.h"

#include <stdio.h>
#include <string.h>

static const char *full_name(const char *name) {
    static const char *const aliases[][2] = {
        {"--output", "-o"}, {"-h", "--help"}, {"-q", "--quiet"}};
    for (int i = 0; i < COUNT_OF(aliases); i++) {
        if (strcmp(name, aliases[i][0]) == 0) {
            return aliases[i][1];
        }
    }
    return name;
}

static const Flag *flag_find(const char *command, unsigned groups, const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (flag->groups & groups) {
            if (strcmp(flag->name, name) == 0) {
                return flag;
            }
            suggestion_offer(&suggestion, flag->name);
        }
    }
    if (suggestion.nearest) {
        error_set(error, ERROR_INPUT, "%s has no flag %s; %s", command, name,
                  suggestion_advice(&suggestion));
    } else {
        error_set(error, ERROR_INPUT, "%s has no flag %s; see tellus help %s", command, name,
                  command);
    }
    return NULL;
}

/* Reads the flag at `*at`, and moves past its value. */
static bool flag_parse(Options *options, const char *command, unsigned groups, char ***at,
                       char **end, Error *error) {
    const char *argument = **at;
    const int length = (int)strcspn(argument, "=");
    char name[64];
    snprintf(name, sizeof name, "%.*s", length, argument);
    const Flag *flag = flag_find(command, groups, full_name(name), error);
    if (!flag) {
        return false;
    }
    for (KindId id = 0; id < KIND_COUNT; id++) {
        if (flag->groups & (unsigned)FLAGS_TERRAIN << id) {
            options->world.flag_only_for[id] = flag->name;
        }
    }
    void *place = (char *)options + flag->offset;
    uint64_t *digest = &options->flag_digests[flag - FLAGS];
    *digest = digest_text(0, flag->name);
    if (!flag->value) {
        *(bool *)place = true;
        return !argument[length] || FAIL_INPUT(error, "%s takes no value", name);
    }
    if (!argument[length] && (*at + 1 == end || strncmp((*at)[1], "--", 2) == 0)) {
        return FAIL_INPUT(error, "%s needs a value: %s %s", name, name, flag->value);
    }
    const char *value = argument[length] ? argument + length + 1 : *++*at;
    *digest = digest_text(*digest, value);
    return flag->read(flag, value, place, error);
}

/* The flags that orbit alone has are about its tables and plots. */
static void digests_make(Options *options) {
    JobOptions *job = &options->job;
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        const uint64_t digest = options->flag_digests[flag - FLAGS];
        if (!(flag->groups & FLAGS_NEUTRAL)) {
            *(flag->groups == FLAGS_ORBIT ? &job->table_flags_digest : &job->flags_digest) +=
                digest;
        }
        options->task_digest += flag->offset == offsetof(Options, job.resumes) ? 0 : digest;
    }
    for (int i = 0; i < options->word_count; i++) {
        options->task_digest = digest_text(options->task_digest, options->words[i]);
    }
}

bool options_parse(Options *options, const char *command, unsigned groups, int count,
                   char **arguments, Error *error) {
    bool flags_ended = false;
    for (char **at = arguments; at < arguments + count; at++) {
        if (!flags_ended && strcmp(*at, "--") == 0) {
            flags_ended = true;
        } else if (!flags_ended && (*at)[0] == '-' && (*at)[1]) {
            if (!flag_parse(options, command, groups | FLAGS_ALWAYS, &at, arguments + count,
                            error)) {
                return false;
            }
        } else if (options->word_count == MAX_WORDS) {
            return FAIL_INPUT(error, "too many arguments; see tellus help %s", command);
        } else {
            options->words[options->word_count++] = *at;
        }
    }
    digests_make(options);
    return true;
}
