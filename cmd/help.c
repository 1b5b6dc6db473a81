/* tellus help: all of it comes from the tables that the program itself runs on. */
#include "help.h"

#include "base/suggest.h"
#include "completion.h"
#include "help_topics.h"
#include "page.h"
#include "schema.h"

#include <stdio.h>
#include <string.h>

void help_command(const Command *command) {
    char text[128];
    snprintf(text, sizeof text, "tellus %s %s", command->name, command->usage);
    page_heading(text, command->help);
    page_table("Flag");
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (command_takes(command, flag)) {
            snprintf(text, sizeof text, "%s%s%s", flag->name, flag->value ? " " : "",
                     flag->value ? flag->value : "");
            page_row(text, flag->help);
        }
    }
}

static void help_overview(void) {
    page_heading("tellus COMMAND ...", "Generates, erodes and draws terrain, planets and volumes, "
                                       "and moves systems of bodies, with the "
                                       "same bytes on every CPU and GPU.");
    page_table("Command");
    for (const Command *const *command = COMMANDS; *command; command++) {
        page_row((*command)->name, (*command)->help);
    }
    printf("\nINPUT is a built-in preset, a JSON preset, a height file, an OBJ, or - for standard "
           "input.\n"
           "Try: tellus render alpine -o alpine.png\n"
           "`tellus help TOPIC` explains a command, a layer type, a map, or one of:");
    for (const HelpTopic *page = HELP_TOPICS; page->name; page++) {
        printf(" %s", page->name);
    }
    putchar('\n');
}

static void help_reference(void) {
    page_use_markdown();
    printf("# Reference\n\nEvery flag and key, as `tellus help --markdown` prints them.\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        help_command(*command);
    }
    for (const HelpTopic *page = HELP_TOPICS; page->name; page++) {
        page->print();
    }
    for (KindId id = 0; id < KIND_COUNT; id++) {
        for (const LayerType *const *type = KINDS[id]->catalog()->layers; *type; type++) {
            help_layer(KINDS[id], *type);
        }
    }
}

/* Offers the name as it passes, so that a miss ends with every topic offered. */
static bool is_topic(Suggestion *suggestion, const char *name) {
    suggestion_offer(suggestion, name);
    return strcmp(suggestion->wrong, name) == 0;
}

static bool help_in_kind(const Kind *kind, Suggestion *topic) {
    bool found = false;
    for (const LayerType *const *type = kind->catalog()->layers; *type; type++) {
        if (is_topic(topic, (*type)->name)) {
            help_layer(kind, *type);
            found = true;
        }
    }
    for (const MapType *map = kind->catalog()->maps; map->name; map++) {
        if (is_topic(topic, map->name)) {
            char title[64];
            snprintf(title, sizeof title, "%s%s", map->name, found ? ", the map" : "");
            help_heading(kind, title, map->help);
            found = true;
        }
    }
    return found;
}

/* Shows all that has the name. */
static bool help_topic(Suggestion *topic) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (is_topic(topic, (*command)->name)) {
            help_command(*command);
            return true;
        }
    }
    bool found = false;
    for (const HelpTopic *page = HELP_TOPICS; page->name; page++) {
        if (is_topic(topic, page->name) ||
            (page->alias && strcmp(topic->wrong, page->alias) == 0)) {
            page->print();
            found = true;
        }
    }
    for (KindId id = 0; id < KIND_COUNT; id++) {
        found |= help_in_kind(KINDS[id], topic);
    }
    return found;
}

cJSON *help_topics(void) {
    cJSON *names = cJSON_CreateArray();
    for (const Command *const *command = COMMANDS; *command; command++) {
        cJSON_AddItemToArray(names, cJSON_CreateString((*command)->name));
    }
    for (const HelpTopic *page = HELP_TOPICS; page->name; page++) {
        cJSON_AddItemToArray(names, cJSON_CreateString(page->name));
    }
    for (KindId id = 0; id < KIND_COUNT; id++) {
        for (const LayerType *const *type = KINDS[id]->catalog()->layers; *type; type++) {
            cJSON_AddItemToArray(names, cJSON_CreateString((*type)->name));
        }
        for (const MapType *map = KINDS[id]->catalog()->maps; map->name; map++) {
            cJSON_AddItemToArray(names, cJSON_CreateString(map->name));
        }
    }
    return names;
}

static int run(Options *options, Error *error) {
    Suggestion topic = {.wrong = options->words[0]};
    if (options->markdown) {
        help_reference();
    } else if (options->schema) {
        command_print_json(schema_of_presets());
    } else if (options->completion) {
        return completion_print(options->completion, error) ? 0 : ERROR_INPUT;
    } else if (options->word_count == 0) {
        help_overview();
    } else if (!help_topic(&topic)) {
        error_set(error, ERROR_INPUT, "no help on \"%.40s\"; %s", topic.wrong,
                  suggestion_advice(&topic));
        return ERROR_INPUT;
    }
    return 0;
}

const Command HELP_COMMAND = {
    .name = "help",
    .usage = "[TOPIC]",
    .help = "Explain a command, a layer type or a map; `layers` and `maps` list them.",
    .flags = FLAGS_HELP,
    .most_words = 1,
    .run = run};
