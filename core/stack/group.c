/* The group layer. It has nothing to run: the stack runs its layers, and blends them as one. */
#include "stack/group.h"

static const char *const STARTS[] = {"before", "level", NULL};

static const Param PARAMS[] = {
    PARAM(Group, layers, PARAM_LIST, "[]", 0, 0, "", "Its layers, first to last."),
    PARAM(Group, start, PARAM_CHOICE, "\"before\"", 0, 0, "",
          "What they work on: the state before the group, or level ground at height 0.",
          .choices = STARTS),
    {0},
};

const LayerType GROUP_LAYER = {
    .name = "group",
    .help = "A stack within the stack, with one blend, opacity and mask for all of it.",
    .example = "{ 'type': 'group', 'start': 'level', 'blend': 'add', 'opacity': 0.3, 'layers': [ "
               "{ 'id': 'knolls', 'type': 'noise', 'feature_m': 700 }, { 'type': 'warp' } ] }",
    .params = PARAMS,
    .params_bytes = sizeof(Group)};
