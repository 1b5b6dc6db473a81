/* Random presets, drawn from the parameter tables with a liking for the ends of each range. */
#pragma once
#include "job/kind.h"

typedef struct {
    uint32_t seed;
    int32_t throws;  /* so far */
    double wildness; /* the chance that a key is given */
} Draw;

/* From 0 up to, but not including, `count`. */
int draw_below(Draw *draw, int count);
bool draw_chance(Draw *draw, double chance);

/* Any legal value; NULL for text, lists and objects, whose meaning the table does not hold. */
cJSON *draw_value(Draw *draw, const Param *param);

/* Gives `object` some of the table's keys, over those that it has, and all that are required. */
cJSON *draw_keys(Draw *draw, cJSON *object, const Param *table);

/* The same in the member `key`, which is added if it is missing. */
cJSON *draw_member(Draw *draw, cJSON *parent, const char *key, const Param *table);

/* Appends the object in `text` to the list `key`, which is added if it is missing, and does the
 * same in it. */
cJSON *draw_entry(Draw *draw, cJSON *parent, const char *key, const char *text, const Param *table);

/* From JSON with ' for ". */
cJSON *draw_parse(const char *format, ...) PRINTF_LIKE(1, 2);

/* Adds `layers`, and where the catalog has masks some named ones. */
void draw_layers(Draw *draw, cJSON *root, const Catalog *catalog);
cJSON *draw_mask(Draw *draw, const Catalog *catalog, int earlier_layers);

cJSON *draw_preset(Draw *draw, KindId kind);
cJSON *draw_system(Draw *draw);
void draw_scene(Draw *draw, cJSON *root, KindId kind);
