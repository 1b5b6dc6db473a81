/* Reads stars from a JSON list of objects, finding each value by its key. */
#include "io/stars_entry.h"

#include "base/decimal.h"
#include "base/json.h"

#include <string.h>

static Spelling spelling_of(const char *text) {
    return (Spelling){text, text + strlen(text)};
}

static bool object_add(const cJSON *object, StarTally *tally, Error *error) {
    if (!cJSON_IsObject(object)) {
        return FAIL_INPUT(error, "expected a star, as in { \"RA\": \"06h 45m 09s\", \"Dec\": "
                                 "\"-16° 42′ 58″\", \"V\": -1.46 }");
    }
    StarEntry entry = {0};
    char numbers[STAR_FIELDS][DECIMAL_TEXT_SIZE];
    for (const cJSON *member = object->child; member; member = member->next) {
        const StarField field = star_field_named(spelling_of(member->string));
        if (field == STAR_FIELDS || cJSON_IsNull(member)) {
            continue;
        }
        if (!cJSON_IsString(member) && !cJSON_IsNumber(member)) {
            return FAIL_INPUT(error, "\"%s\" must be a number or a string", member->string);
        }
        entry.fields[field] = spelling_of(cJSON_IsString(member)
                                              ? member->valuestring
                                              : decimal_print(numbers[field], member->valuedouble));
    }
    return star_entry_add(tally, &entry, error);
}

bool stars_read_json(const char *name, const char *text, StarTally *tally, Error *error) {
    Json json = {0};
    cJSON *root = json_parse(&json, name, text, strlen(text), error);
    bool read = root && (cJSON_IsArray(root) ||
                         FAIL_AT(&json, root, "", error,
                                 "a star catalogue in JSON is a list of stars with RA, Dec and V"));
    for (const cJSON *object = read ? root->child : NULL; object && read; object = object->next) {
        read = object_add(object, tally, error);
        if (!read) {
            json_locate(&json, object, "", error);
        }
    }
    cJSON_Delete(root);
    json_free(&json);
    return read;
}
