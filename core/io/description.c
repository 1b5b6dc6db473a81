/* Prints and parses descriptions. cJSON rounds the numbers that it prints, so they go in as raw
 * text, and the recipe is copied in and out without being printed again. */
#include "io/description.h"

#include "base/array.h"
#include "base/json.h"
#include "io/georeference.h"

#include <cJSON.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DESCRIPTION_FORMAT = 1, TRANSFORM_NUMBERS = 6 };

static const double FARTHEST_SEA_M = 1e18;

static const char *const CONTENT_NAMES[] = {
    [RASTER_VALUES] = "values",
    [RASTER_VECTORS] = "vectors",
    [RASTER_COLOR] = "color",
    [RASTER_PICTURE] = "picture",
};

/* What is not finite becomes 0, as does -0. */
static cJSON *exact_number(double value) {
    return json_new_exact_number(isfinite(value) && value != 0 ? value : 0);
}

static bool add_numbers(cJSON *object, const char *key, const double *values, int count) {
    cJSON *array = cJSON_AddArrayToObject(object, key);
    bool added = array != NULL;
    for (int i = 0; i < count && added; i++) {
        added = cJSON_AddItemToArray(array, exact_number(values[i]));
    }
    return added;
}

static bool add_channels(cJSON *root, const Raster *raster) {
    cJSON *array = cJSON_AddArrayToObject(root, "channels");
    bool added = array != NULL;
    for (int c = 0; c < raster->channel_count && added; c++) {
        added = cJSON_AddItemToArray(array, cJSON_CreateString(raster->channels[c].name));
    }
    return added;
}

static bool add_storage(cJSON *root, const Storage *storage) {
    const double range[] = {storage->range.low, storage->range.high};
    return cJSON_AddStringToObject(root, "file_format", storage->file_format) &&
           cJSON_AddStringToObject(root, "hash", storage->hash) &&
           (!storage->has_mask || cJSON_AddTrueToObject(root, "mask")) &&
           (!storage->south_first || cJSON_AddTrueToObject(root, "south_first")) &&
           (!storage->range.given || add_numbers(root, "range_m", range, COUNT_OF(range)));
}

static bool add_tile(cJSON *root, Window tile) {
    const double start[] = {tile.x, tile.y};
    return add_numbers(root, "tile_start", start, COUNT_OF(start));
}

static bool add_georeference(cJSON *root, const Georeference *place) {
    const double transform[] = {place->x.origin, place->x.per_column, place->x.per_row,
                                place->y.origin, place->y.per_column, place->y.per_row};
    double words[GEO_MAX_KEY_WORDS] = {0};
    for (int i = 0; i < place->key_word_count; i++) {
        words[i] = place->key_words[i];
    }
    cJSON *object = cJSON_AddObjectToObject(root, "georeference");
    return object && add_numbers(object, "transform", transform, COUNT_OF(transform)) &&
           add_numbers(object, "keys", words, place->key_word_count) &&
           add_numbers(object, "numbers", place->numbers, place->number_count) &&
           cJSON_AddStringToObject(object, "text", place->text);
}

/* Text that is not a JSON object would break the whole, so it is quoted. */
static bool add_recipe(cJSON *root, const char *recipe) {
    cJSON *parsed = recipe[0] == '{' ? cJSON_ParseWithOpts(recipe, NULL, true) : NULL;
    const cJSON *added = parsed ? cJSON_AddRawToObject(root, "recipe", recipe)
                                : cJSON_AddStringToObject(root, "recipe", recipe);
    cJSON_Delete(parsed);
    return added != NULL;
}

char *description_print(const Raster *raster, const Storage *storage, Error *error) {
    cJSON *root = cJSON_CreateObject();
    const bool built =
        root && cJSON_AddNumberToObject(root, "format", DESCRIPTION_FORMAT) &&
        cJSON_AddNumberToObject(root, "width", raster->width) &&
        cJSON_AddNumberToObject(root, "height", raster->height) &&
        cJSON_AddStringToObject(root, "content", CONTENT_NAMES[raster->content]) &&
        add_channels(root, raster) && (!storage || add_storage(root, storage)) &&
        cJSON_AddItemToObjectCS(root, "cell_x_m", exact_number(raster->cell_x_m)) &&
        cJSON_AddItemToObjectCS(root, "cell_y_m", exact_number(raster->cell_y_m)) &&
        (!raster->has_sea || cJSON_AddItemToObjectCS(root, "sea_m", exact_number(raster->sea_m))) &&
        (!raster->tile.width || add_tile(root, raster->tile)) &&
        (!raster->georeference || add_georeference(root, raster->georeference)) &&
        (!raster->recipe || add_recipe(root, raster->recipe));
    char *text = built ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    if (!text) {
        error_set(error, ERROR_RUNNING, "out of memory");
    }
    return text;
}

static bool is_between(const cJSON *item, double low, double high) {
    return cJSON_IsNumber(item) && item->valuedouble >= low && item->valuedouble <= high;
}

/* How many there are; -1 unless `array` holds at most `most` numbers and nothing else. */
static int parse_numbers(const cJSON *array, double *values, int most) {
    int count = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, array) {
        if (count == most || !is_between(item, -DBL_MAX, DBL_MAX)) {
            return -1;
        }
        values[count++] = item->valuedouble;
    }
    return cJSON_IsArray(array) ? count : -1;
}

static bool parse_text(const cJSON *item, char *text, size_t size) {
    return cJSON_IsString(item) && (size_t)snprintf(text, size, "%s", item->valuestring) < size;
}

static bool parse_side(const cJSON *item, int *side) {
    *side = item->valueint;
    return is_between(item, 1, RASTER_MAX_SIDE) && item->valuedouble == item->valueint;
}

static bool parse_cell(const cJSON *item, double *cell_m) {
    *cell_m = item->valuedouble;
    return is_between(item, 0, DBL_MAX);
}

static bool parse_sea(const cJSON *item, Raster *raster) {
    raster->has_sea = true;
    raster->sea_m = item->valuedouble;
    return is_between(item, -FARTHEST_SEA_M, FARTHEST_SEA_M);
}

static bool parse_content(const cJSON *item, RasterContent *content) {
    for (int i = 0; i < COUNT_OF(CONTENT_NAMES) && cJSON_IsString(item); i++) {
        if (strcmp(item->valuestring, CONTENT_NAMES[i]) == 0) {
            *content = (RasterContent)i;
            return true;
        }
    }
    return false;
}

static bool parse_channels(const cJSON *array, Raster *raster) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, array) {
        Channel *channel = raster->channels + raster->channel_count;
        if (raster->channel_count == RASTER_MAX_CHANNELS ||
            !parse_text(item, channel->name, sizeof channel->name)) {
            return false;
        }
        raster->channel_count++;
    }
    return cJSON_IsArray(array);
}

static bool parse_range(const cJSON *item, Range *range) {
    double ends[2] = {0};
    const bool paired = parse_numbers(item, ends, COUNT_OF(ends)) == COUNT_OF(ends);
    *range = (Range){.given = true, .low = ends[0], .high = ends[1]};
    return paired && range->low <= range->high;
}

static bool parse_switch(const cJSON *item, bool *on) {
    *on = cJSON_IsTrue(item);
    return cJSON_IsBool(item);
}

static bool parse_tile(const cJSON *item, Raster *raster) {
    double start[2] = {0};
    const bool sound = parse_numbers(item, start, COUNT_OF(start)) == COUNT_OF(start) &&
                       fmin(start[0], start[1]) >= 0 && fmax(start[0], start[1]) < RASTER_MAX_SIDE;
    if (sound) {
        raster->tile = (Window){(int)start[0], (int)start[1], raster->width, raster->height};
    }
    return sound;
}

static bool parse_georeference(const cJSON *object, Raster *raster) {
    Georeference *place = calloc(1, sizeof *place);
    raster->georeference = place;
    double t[TRANSFORM_NUMBERS] = {0};
    if (!place ||
        parse_numbers(cJSON_GetObjectItem(object, "transform"), t, COUNT_OF(t)) != COUNT_OF(t)) {
        return false;
    }
    place->x = (MapAxis){.origin = t[0], .per_column = t[1], .per_row = t[2]};
    place->y = (MapAxis){.origin = t[3], .per_column = t[4], .per_row = t[5]};
    double words[GEO_MAX_KEY_WORDS] = {0};
    place->key_word_count =
        parse_numbers(cJSON_GetObjectItem(object, "keys"), words, COUNT_OF(words));
    for (int i = 0; i < place->key_word_count; i++) {
        if (words[i] < 0 || words[i] > UINT16_MAX) {
            return false;
        }
        place->key_words[i] = (uint16_t)words[i];
    }
    place->number_count =
        parse_numbers(cJSON_GetObjectItem(object, "numbers"), place->numbers, GEO_MAX_NUMBERS);
    return place->key_word_count >= 0 && place->number_count >= 0 &&
           georeference_is_usable(place) &&
           parse_text(cJSON_GetObjectItem(object, "text"), place->text, sizeof place->text);
}

/* To cJSON, every control character is one. */
static const char *blanks_skip(const char *at) {
    while (*at && (unsigned char)*at <= ' ') {
        at++;
    }
    return at;
}

/* The source of the value of `wanted`, the nth member of the valid object `text`. */
static char *copy_member_source(const char *text, const cJSON *root, const cJSON *wanted) {
    const char *start = text;
    const char *end = strchr(text, '{');
    for (const cJSON *member = root->child; member != wanted->next; member = member->next) {
        for (int part = 0; part < 2; part++) { /* the key after { or a comma, the value after : */
            start = blanks_skip(end + 1);
            cJSON_Delete(cJSON_ParseWithOpts(start, &end, false));
            end = blanks_skip(end);
        }
    }
    /* The newline before the closing brace is cJSON's; any other space is the recipe's own. */
    return strndup(start, (size_t)(end - start) - (end[-1] == '\n'));
}

static bool parse_recipe(const char *text, const cJSON *root, const cJSON *item, char **recipe) {
    *recipe =
        cJSON_IsString(item) ? strdup(item->valuestring) : copy_member_source(text, root, item);
    return *recipe != NULL;
}

/* One key, if it is there: `item` is its value, which `is_valid` stores and judges. */
#define PARSE_KEY(key, is_valid, expected)                                                         \
    (!(item = cJSON_GetObjectItem(root, key)) || (is_valid) ||                                     \
     FAIL_INPUT(error, "\"%s\" must be %s", key, expected))

static bool parse_keys(const char *text, const cJSON *root, Description *description,
                       Error *error) {
    Raster *raster = &description->raster;
    Storage *storage = &description->storage;
    const cJSON *item = NULL;
    return PARSE_KEY("format", is_between(item, DESCRIPTION_FORMAT, DESCRIPTION_FORMAT), "1") &&
           PARSE_KEY("width", parse_side(item, &raster->width), "a count of samples") &&
           PARSE_KEY("height", parse_side(item, &raster->height), "a count of samples") &&
           PARSE_KEY("content", parse_content(item, &raster->content),
                     "values, vectors or color") &&
           PARSE_KEY("channels", parse_channels(item, raster), "a list of names") &&
           PARSE_KEY("file_format",
                     parse_text(item, storage->file_format, sizeof storage->file_format),
                     "a format's name") &&
           PARSE_KEY("hash", parse_text(item, storage->hash, sizeof storage->hash), "16 digits") &&
           PARSE_KEY("mask", parse_switch(item, &storage->has_mask), "true or false") &&
           PARSE_KEY("south_first", parse_switch(item, &storage->south_first), "true or false") &&
           PARSE_KEY("tile_start", parse_tile(item, raster), "[column, row]") &&
           PARSE_KEY("range_m", parse_range(item, &storage->range), "[lowest, highest]") &&
           PARSE_KEY("cell_x_m", parse_cell(item, &raster->cell_x_m), "a number of metres") &&
           PARSE_KEY("cell_y_m", parse_cell(item, &raster->cell_y_m), "a number of metres") &&
           PARSE_KEY("sea_m", parse_sea(item, raster), "a number of metres") &&
           PARSE_KEY("georeference", parse_georeference(item, raster), "as Tellus wrote it") &&
           PARSE_KEY("recipe", parse_recipe(text, root, item, &raster->recipe), "a preset");
}

static bool check_pairs(const Raster *raster, Error *error) {
    if ((raster->width > 0) != (raster->height > 0)) {
        return FAIL_INPUT(error, "\"width\" and \"height\" must come together");
    }
    return (raster->cell_x_m > 0) == (raster->cell_y_m > 0) ||
           FAIL_INPUT(error, "\"cell_x_m\" and \"cell_y_m\" must come together");
}

bool description_parse(const char *text, size_t size, Description *description, Error *error) {
    *description = (Description){0};
    char *terminated = strndup(text, size);
    if (!terminated) {
        return FAIL_RUNNING(error, "out of memory");
    }
    cJSON *root = cJSON_ParseWithOpts(terminated, NULL, true);
    const bool parsed =
        (cJSON_IsObject(root) || FAIL_INPUT(error, "is not a JSON object in UTF-8")) &&
        parse_keys(terminated, root, description, error) &&
        check_pairs(&description->raster, error);
    cJSON_Delete(root);
    free(terminated);
    if (!parsed) {
        description_free(description);
    }
    return parsed;
}

bool description_fits(const Description *description, const Raster *raster) {
    const Raster *described = &description->raster;
    return !described->width ||
           (described->width == raster->width && described->height == raster->height);
}

void description_apply(Description *description, Raster *raster) {
    Raster *described = &description->raster;
    free(raster->georeference);
    free(raster->recipe);
    raster->cell_x_m = described->cell_x_m;
    raster->cell_y_m = described->cell_y_m;
    raster->tile = described->tile;
    raster->has_sea = described->has_sea;
    raster->sea_m = described->sea_m;
    raster->georeference = described->georeference;
    raster->recipe = described->recipe;
    described->georeference = NULL;
    described->recipe = NULL;
}

void description_free(Description *description) {
    raster_free(&description->raster);
    description->storage = (Storage){0};
}
