/* tellus presets. */
#include "base/suggest.h"
#include "command.h"
#include "stack/builtin.h"

#include <stdio.h>

static void list(void) {
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++) {
        cJSON *root = cJSON_Parse(builtin->text);
        const char *description = json_text(root, "description");
        printf("%-16s %-8s %s\n", builtin->name, kind_of(root)->name,
               description ? description : "");
        cJSON_Delete(root);
    }
}

static int run(Options *options, Error *error) {
    if (options->word_count == 0) {
        list();
        return 0;
    }
    const Builtin *builtin = builtin_find(options->words[0]);
    if (!builtin) {
        Suggestion suggestion = builtin_suggest(options->words[0]);
        error_set(error, ERROR_INPUT, "no built-in preset is called \"%.80s\"; %s",
                  suggestion.wrong, suggestion_advice(&suggestion));
        return ERROR_INPUT;
    }
    fputs(builtin->text, stdout);
    return 0;
}

const Command PRESETS_COMMAND = {.name = "presets",
                                 .usage = "[NAME]",
                                 .help = "List the built-in presets, or print one.",
                                 .most_words = 1,
                                 .run = run};
