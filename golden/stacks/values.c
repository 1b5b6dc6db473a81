/* Draws the values of a parameter table. */
#include "draw.h"

#include "base/memory.h"
#include "math/hash.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* A whole number that may be greater than this is a count, which only buys time. It is always
 * given, and is at most the root of its limit. */
enum { MOST_PLAIN_WHOLE = 256 };

static double draw_unit(Draw *draw) {
    return (double)hash_unit(hash1(draw->seed, draw->throws++));
}

int draw_below(Draw *draw, int count) {
    return (int)(draw_unit(draw) * count);
}

bool draw_chance(Draw *draw, double chance) {
    return draw_unit(draw) < chance;
}

/* Evenly in its exponent. */
static double magnitude_between(Draw *draw, double least, double most) {
    const int low = ilogb(least);
    const int exponent = low + draw_below(draw, ilogb(most) - low + 1);
    return ldexp(1 + draw_below(draw, 16) / 16.0, exponent);
}

static double number_anywhere(Draw *draw, const Param *param) {
    static const double TINY[] = {0, 0, 1e-300, (double)FLT_TRUE_MIN, (double)FLT_MIN, 1e-20};
    const double sign = param->low < 0 && draw_chance(draw, 0.5) ? -1 : 1;
    const double most = fmax(-param->low, param->high);
    const double least = param->low > 0 ? param->low : fmin(most * 1e-6, 1e-3);
    switch (draw_below(draw, 6)) {
    case 0:
        return param->low;
    case 1:
        return param->high;
    case 2:
        return sign * TINY[draw_below(draw, sizeof TINY / sizeof *TINY)];
    case 3:
        return param->low + (param->high - param->low) * draw_below(draw, 9) / 8;
    default:
        return sign * magnitude_between(draw, least, most);
    }
}

static double number_draw(Draw *draw, const Param *param) {
    return clampd(number_anywhere(draw, param), param->low, param->high);
}

static bool is_count(const Param *param) {
    return param->type == PARAM_INT && param->high > MOST_PLAIN_WHOLE;
}

static cJSON *whole_draw(Draw *draw, const Param *param) {
    Param range = *param;
    range.high = is_count(param) ? sqrt(param->high) : param->high;
    return json_new_number(floor(number_draw(draw, &range)));
}

static cJSON *numbers_draw(Draw *draw, const Param *param, int count) {
    cJSON *list = cJSON_CreateArray();
    const bool are_alike = draw_chance(draw, 0.25);
    double number = 0;
    for (int i = 0; i < count; i++) {
        number = i > 0 && are_alike ? number : number_draw(draw, param);
        cJSON_AddItemToArray(list, json_new_number(number));
    }
    return list;
}

static cJSON *curve_draw(Draw *draw, const Param *param) {
    cJSON *points = cJSON_CreateArray();
    double x = param->low;
    for (int left = 2 + draw_below(draw, 4); left > 0 && x < param->high; left--) {
        cJSON_AddItemToArray(points, json_new_pair(x, number_draw(draw, param)));
        x += (param->high - x) * magnitude_between(draw, 1e-6, 0.5);
    }
    return points;
}

static cJSON *choice_draw(Draw *draw, const Param *param) {
    int count = 0;
    while (param->choices[count]) {
        count++;
    }
    return cJSON_CreateString(param->choices[draw_below(draw, count)]);
}

cJSON *draw_value(Draw *draw, const Param *param) {
    switch (param->type) {
    case PARAM_FLOAT:
    case PARAM_DOUBLE:
        return json_new_number(number_draw(draw, param));
    case PARAM_INT:
    case PARAM_SEED:
        return whole_draw(draw, param);
    case PARAM_BOOL:
        return cJSON_CreateBool(draw_chance(draw, 0.5));
    case PARAM_CHOICE:
        return choice_draw(draw, param);
    case PARAM_PAIR:
        return draw_chance(draw, 0.3) ? json_new_number(number_draw(draw, param))
                                      : numbers_draw(draw, param, 2);
    case PARAM_TRIPLE:
    case PARAM_VECTOR:
        return numbers_draw(draw, param, 3);
    case PARAM_COLOR:
        return numbers_draw(draw, &(Param){.high = 1}, 3);
    case PARAM_CURVE:
        return curve_draw(draw, param);
    default:
        return NULL;
    }
}

cJSON *draw_keys(Draw *draw, cJSON *object, const Param *table) {
    for (const Param *param = table; param->name; param++) {
        const bool is_needed = param->required && !json_member(object, param->name);
        const double chance =
            param->type == PARAM_CHOICE ? fmax(draw->wildness, 0.4) : draw->wildness;
        cJSON *value = is_needed || is_count(param) || draw_chance(draw, chance)
                           ? draw_value(draw, param)
                           : NULL;
        if (value) {
            json_put(object, param->name, value);
        }
    }
    return object;
}

cJSON *draw_member(Draw *draw, cJSON *parent, const char *key, const Param *table) {
    cJSON *member = json_member(parent, key);
    return draw_keys(draw, member ? member : cJSON_AddObjectToObject(parent, key), table);
}

cJSON *draw_entry(Draw *draw, cJSON *parent, const char *key, const char *text,
                  const Param *table) {
    cJSON *list = json_member(parent, key);
    cJSON *entry = draw_keys(draw, draw_parse("%s", text), table);
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(parent, key), entry);
    return entry;
}

cJSON *draw_parse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_new_from(format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    cJSON *node = cJSON_Parse(text);
    free(text);
    return node;
}
