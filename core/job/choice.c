/* Matches --maps against the maps and masks that there are. */
#include "job/choice.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NO_HISTORY "bare heights have no history; erode first, with --with-state or through a pipe"

static Choice choice_of_all(const Preset *preset) {
    const MapType *maps = preset->catalog->maps;
    int map_count = 0;
    while (maps[map_count].name) {
        map_count++;
    }
    const int count = map_count + preset->named_mask_count;
    const Choice all = {memory_new((size_t)count, sizeof(MeshMap)), count};
    for (int i = 0; i < count; i++) {
        all.items[i].map = i < map_count ? &maps[i] : NULL;
        all.items[i].mask = i < map_count ? NULL : &preset->named_masks[i - map_count];
    }
    return all;
}

const char *choice_item_name(MeshMap item) {
    return item.map ? item.map->name : item.mask->name;
}

static bool item_lacks_history(MeshMap item, bool has_history) {
    const bool bare = !has_history;
    if (item.map) {
        return bare && item.map->needs_history;
    }
    return mask_misses_layer(item.mask->mask) || (bare && mask_history_map(item.mask->mask));
}

static bool choose_one(const Choice *all, bool has_history, const char *name, bool *chosen,
                       Error *error) {
    Suggestion suggestion = {.wrong = name};
    bool found = false;
    for (int i = 0; i < all->count; i++) {
        suggestion_offer(&suggestion, choice_item_name(all->items[i]));
        if (strcasecmp(choice_item_name(all->items[i]), name) != 0) {
            continue;
        }
        if (item_lacks_history(all->items[i], has_history)) {
            return FAIL_INPUT(error, "cannot bake %s: " NO_HISTORY,
                              choice_item_name(all->items[i]));
        }
        chosen[i] = found = true;
    }
    return found ||
           FAIL_INPUT(error, "unknown map \"%.80s\"; %s", name, suggestion_advice(&suggestion));
}

static bool choose_named(const Choice *all, bool has_history, const char *names, bool *chosen,
                         Error *error) {
    char *list = text_new("%s", names);
    bool fine = true;
    for (char *rest = *list ? list : NULL; rest && fine;) {
        const char *name = strsep(&rest, ",");
        fine = choose_one(all, has_history, name + strspn(name, " "), chosen, error);
    }
    free(list);
    return fine;
}

static void choose_possible(const Job *job, const Choice *all, bool has_history, bool *chosen) {
    char left_out[256] = "";
    for (int i = 0; i < all->count; i++) {
        chosen[i] = !item_lacks_history(all->items[i], has_history);
        if (!chosen[i]) {
            text_append(left_out, sizeof left_out, "%s%s", *left_out ? ", " : "",
                        choice_item_name(all->items[i]));
        }
    }
    if (*left_out && job->batch) {
        notice("leaving out %s: " NO_HISTORY, left_out);
    }
}

bool choice_make(const Job *job, bool has_history, const char *names, Choice *choice,
                 Error *error) {
    const Choice all = choice_of_all(&job->world->preset);
    bool *chosen = memory_new((size_t)all.count, sizeof *chosen);
    bool fine = true;
    if (strcasecmp(names, "all") == 0) {
        choose_possible(job, &all, has_history, chosen);
    } else {
        fine = choose_named(&all, has_history, names, chosen, error);
    }
    *choice = (Choice){.items = all.items};
    for (int i = 0; i < all.count; i++) {
        if (chosen[i]) {
            choice->items[choice->count++] = all.items[i];
        }
    }
    free(chosen);
    return fine;
}
