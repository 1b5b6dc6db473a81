/* Lists, names and errors, for the readers of an armada. */
#include "orbit/ships/shipyard.h"

#include "base/memory.h"
#include "base/suggest.h"

#include <string.h>

bool shipyard_each(Shipyard *yard, const ShipyardEntry *owner, const char *key, cJSON *list,
                   bool (*read)(Shipyard *yard, const ShipyardEntry *entry)) {
    int index = 0;
    for (cJSON *node = list ? list->child : NULL; node; node = node->next) {
        ShipyardEntry entry = {.node = node};
        text_append(entry.path, sizeof entry.path, "%s%s%s[%d]", owner ? owner->path : "",
                    owner ? "." : "", key, index++);
        if (!read(yard, &entry)) {
            return false;
        }
    }
    return true;
}

bool shipyard_keys(Shipyard *yard, const ShipyardEntry *entry, const Param *table, void *keys) {
    return params_read(yard->json, entry->node, entry->path, &(ParamBinding){table, keys}, 1,
                       yard->error);
}

bool shipyard_locate(const Shipyard *yard, const ShipyardEntry *entry, const char *key) {
    const cJSON *member = json_member(entry->node, key);
    json_locate(yard->json, member ? member : entry->node, entry->path, yard->error);
    return false;
}

void *shipyard_keep(Shipyard *yard, void *block) {
    LIST_ADD(&yard->armada->rigging->blocks, void *) = block;
    return block;
}

Ship *shipyard_ship(const Shipyard *yard) {
    return &yard->armada->ships[yard->armada->ship_count - 1];
}

int shipyard_part(Shipyard *yard, const ShipyardEntry *entry, const char *key) {
    const Ship *ship = shipyard_ship(yard);
    Suggestion suggestion = {.wrong = json_text(entry->node, key)};
    for (int i = ship->first_part; i < ship->first_part + ship->part_count; i++) {
        const char *name = yard->armada->parts[i].name + strlen(ship->name) + 1;
        if (strcmp(name, suggestion.wrong) == 0) {
            return i;
        }
        suggestion_offer(&suggestion, name);
    }
    error_set(yard->error, ERROR_INPUT, "the ship has no part \"%.80s\"; %s", suggestion.wrong,
              suggestion_advice(&suggestion));
    shipyard_locate(yard, entry, key);
    return -1;
}

int shipyard_body(Shipyard *yard, const ShipyardEntry *entry, const char *key) {
    const char *name = json_text(entry->node, key);
    int body = roster_find(yard->roster, name, yard->error);
    if (body >= 0 && yard->roster->bodies[body].mass <= 0) {
        error_set(yard->error, ERROR_INPUT, "\"%.80s\" has no mass; give it one, or name another",
                  name);
        body = -1;
    }
    if (body < 0) {
        shipyard_locate(yard, entry, key);
    }
    return body;
}

bool shipyard_check_site(Shipyard *yard, const ShipyardEntry *entry, const double site_deg[2]) {
    return (cJSON_IsArray(json_member(entry->node, "site_deg")) && fabs(site_deg[0]) <= 90) ||
           SHIPYARD_FAIL(yard, entry, "site_deg",
                         "a place on a body needs \"site_deg\": [latitude, longitude], with a "
                         "latitude from -90 to 90");
}
