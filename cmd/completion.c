/* A completion script is the tables of commands and flags, as functions that bash and zsh read
 * alike, and then the shell's own part from scripts/completion.SHELL. */
#include "completion.h"

#include "base/array.h"
#include "choices.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *text;
} SCRIPTS[] = {
#include "completion.inc"
};

static void quoted_print(const char *text) {
    putchar('\'');
    for (; *text; text++) {
        if (*text == '\'') {
            printf("'\\'");
        }
        putchar(*text);
    }
    putchar('\'');
}

static void commands_print(void) {
    printf("\n# Sets `names` and `helps` to the commands, or given one of them to its flags.\n"
           "_tellus_names() {\n    names=() helps=()\n    case $1 in\n    '')\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf("        names+=(%s) helps+=(", (*command)->name);
        quoted_print((*command)->help);
        printf(")\n");
    }
    printf("        ;;\n    esac\n");
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        const char *separator = "    case $1 in ";
        for (const Command *const *command = COMMANDS; *command; command++) {
            if (command_takes(*command, flag)) {
                printf("%s%s", separator, (*command)->name);
                separator = "|";
            }
        }
        printf(") names+=(%s) helps+=(", flag->name);
        quoted_print(flag->help);
        printf(") ;; esac\n");
    }
    printf("}\n");
}

/* Ends a case. */
static void choices_print(const char *value, Choices choices) {
    static const char *const PATHS[] = {
        [PATHS_NONE] = "", [PATHS_FILES] = "files", [PATHS_FOLDERS] = "folders"};
    printf(")\n        value=");
    quoted_print(value);
    printf(" paths=%s is_list=%s choices=(", PATHS[choices.paths], choices.is_list ? "yes" : "");
    const cJSON *word;
    cJSON_ArrayForEach (word, choices.words) {
        quoted_print(word->valuestring);
        printf("%s", word->next ? " " : "");
    }
    printf(") ;;\n");
    cJSON_Delete(choices.words);
}

static void values_print(void) {
    printf("\n# Given a command and a flag, or no flag for its other words, sets `value` to what "
           "help calls\n# that, and `choices`, `is_list` and `paths`. A switch has no value.\n"
           "_tellus_value() {\n    value= paths= is_list= choices=()\n    case $1:$2 in\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf("    %s:", (*command)->name);
        choices_print("argument", choices_of_command(*command));
    }
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        const char *separator = "    ";
        for (const Command *const *command = COMMANDS; *command && flag->value; command++) {
            if (command_takes(*command, flag)) {
                printf("%s%s:%s", separator, (*command)->name, flag->name);
                separator = "|";
            }
        }
        if (flag->value) {
            choices_print(flag->value, choices_of_flag(flag));
        }
    }
    printf("    esac\n}\n\n");
}

bool completion_print(const char *shell, Error *error) {
    for (int i = 0; i < COUNT_OF(SCRIPTS); i++) {
        if (strcmp(strchr(SCRIPTS[i].name, '.') + 1, shell) == 0) {
            /* zsh looks for its mark on the first line. */
            const char *rest = strchr(SCRIPTS[i].text, '\n') + 1;
            printf("%.*s", (int)(rest - SCRIPTS[i].text), SCRIPTS[i].text);
            commands_print();
            values_print();
            fputs(rest, stdout);
            return true;
        }
    }
    return FAIL_INPUT(error, "--completion is %.40s, but must be bash or zsh", shell);
}
