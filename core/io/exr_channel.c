/* Chooses a channel of an OpenEXR file. Its path is its part's name, its layers and its own name,
 * joined by dots. */
#include "io/exr.h"

#include "base/array.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LIST_SIZE = 700 };

typedef struct {
    char text[2 * EXR_NAME_SIZE];
} ChannelPath;

/* From best to worst. */
typedef enum { MATCH_EXACT, MATCH_WHOLE, MATCH_END, MATCH_INSIDE, MATCH_NONE } Match;

static const char *own_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

/* Blender begins each channel's name with its part's. */
static ChannelPath path_of(const ExrLayout *layout, const ExrChannel *channel) {
    const char *part = layout->part_count > 1 ? layout->parts[channel->part].name : "";
    const size_t length = strlen(part);
    const bool is_said =
        !length || (strncmp(channel->name, part, length) == 0 && channel->name[length] == '.');
    ChannelPath path;
    snprintf(path.text, sizeof path.text, "%s%s%s", is_said ? "" : part, is_said ? "" : ".",
             channel->name);
    return path;
}

/* Only whole steps of the path match. */
static Match match_path(const char *path, const char *wanted) {
    const size_t length = strlen(wanted);
    Match best = MATCH_NONE;
    for (const char *step = path; *step; step += strcspn(step, "."), step += *step == '.') {
        const bool begins = strncasecmp(step, wanted, length) == 0;
        if (begins && !step[length]) {
            return step > path ? MATCH_END : strcmp(path, wanted) ? MATCH_WHOLE : MATCH_EXACT;
        }
        best = begins && step[length] == '.' ? MATCH_INSIDE : best;
    }
    return best;
}

static int place_among(const char *name, const char *const *names, int count) {
    int place = 0;
    while (place < count && strcasecmp(name, names[place]) != 0) {
        place++;
    }
    return place;
}

/* Lower is likelier to be height. A layer's channel, as in "ViewLayer.Combined.R", ranks after
 * the plain ones, and Blender's main pass before its others. */
static int height_rank(const char *path, const char *name) {
    static const char *const LIKELY[] = {"height", "elevation", "Y", "R", "G", "B", "Z"};
    enum { LAYER_RANKS = 3, NAME_RANKS = COUNT_OF(LIKELY) + 2 };
    const bool is_alpha = strcasecmp(own_name(name), "A") == 0;
    const bool says_height =
        match_path(path, "height") != MATCH_NONE || match_path(path, "elevation") != MATCH_NONE;
    const bool is_other_layer = strchr(name, '.') && !strcasestr(name, "height");
    const int rank = place_among(own_name(name), LIKELY, COUNT_OF(LIKELY)) + is_alpha +
                     (says_height && !is_alpha ? 0 : NAME_RANKS);
    return LAYER_RANKS * rank + is_other_layer + (is_other_layer && !strstr(name, "Combined."));
}

/* The file has them by alphabet, where people count red first. */
static int compare_channels(const void *first, const void *second) {
    static const char *const USUAL[] = {"R", "G", "B", "Y", "A"};
    const ExrChannel *a = first;
    const ExrChannel *b = second;
    const size_t a_layer = (size_t)(own_name(a->name) - a->name);
    const size_t b_layer = (size_t)(own_name(b->name) - b->name);
    const int orders[] = {a->part - b->part,
                          memcmp(a->name, b->name, a_layer < b_layer ? a_layer : b_layer),
                          (int)a_layer - (int)b_layer,
                          place_among(own_name(a->name), USUAL, COUNT_OF(USUAL)) -
                              place_among(own_name(b->name), USUAL, COUNT_OF(USUAL))};
    for (int i = 0; i < COUNT_OF(orders); i++) {
        if (orders[i]) {
            return orders[i];
        }
    }
    return strcmp(a->name, b->name);
}

static const ExrChannel *find_best(const ExrLayout *layout, const char *wanted) {
    const ExrChannel *best = NULL;
    Match best_match = MATCH_NONE;
    int best_rank = 0;
    for (int c = 0; c < layout->channel_count; c++) {
        const ExrChannel *channel = &layout->channels[c];
        const ChannelPath path = path_of(layout, channel);
        const Match match = wanted ? match_path(path.text, wanted) : MATCH_EXACT;
        const int rank = height_rank(path.text, channel->name);
        if (match < best_match || (best && match == best_match && rank < best_rank)) {
            best = channel;
            best_match = match;
            best_rank = rank;
        }
    }
    return best;
}

static const ExrChannel *find_numbered(const ExrLayout *layout, const char *wanted) {
    char *end = NULL;
    const long number = strtol(wanted, &end, 10);
    return !*end && number >= 1 && number <= layout->channel_count ? &layout->channels[number - 1]
                                                                   : NULL;
}

/* The one part's name stands for all of it. */
static bool names_only_part(const ExrLayout *layout, const char *wanted) {
    return layout->part_count == 1 && *wanted && strcasecmp(layout->parts[0].name, wanted) == 0;
}

const ExrChannel *exr_choose(ExrLayout *layout, const char *wanted, Error *error) {
    qsort(layout->channels, (size_t)layout->channel_count, sizeof(ExrChannel), compare_channels);
    const ExrChannel *channel = find_best(layout, wanted);
    if (channel || !wanted) {
        return channel;
    }
    channel =
        names_only_part(layout, wanted) ? find_best(layout, NULL) : find_numbered(layout, wanted);
    if (!channel) {
        char list[LIST_SIZE] = "";
        for (int c = 0; c < layout->channel_count; c++) {
            text_append(list, sizeof list, "%s%d %s", c ? ", " : "", c + 1,
                        path_of(layout, &layout->channels[c]).text);
        }
        error_set(error, ERROR_INPUT, "has no channel \"%.80s\"; give --channel one of: %s%s",
                  wanted, list, strlen(list) == sizeof list - 1 ? "..." : "");
    }
    return channel;
}
