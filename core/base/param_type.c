/* One converter and one description for each type of parameter. */
#include "base/param_type.h"

#include "base/memory.h"
#include "math/elementary.h"

#include <stdlib.h>
#include <string.h>

static bool in_range(const Param *param, const cJSON *node) {
    return cJSON_IsNumber(node) && node->valuedouble >= param->low &&
           node->valuedouble <= param->high;
}

static bool is_whole(const Param *param, const cJSON *node) {
    return in_range(param, node) && node->valuedouble == floor(node->valuedouble);
}

static bool read_numbers(const Param *param, const cJSON *node, int count, double *numbers) {
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != count) {
        return false;
    }
    for (const cJSON *item = node->child; item; item = item->next) {
        if (!in_range(param, item)) {
            return false;
        }
        *numbers++ = item->valuedouble;
    }
    return true;
}

static bool to_float(const Param *param, cJSON *node, void *value) {
    *(float *)value = in_range(param, node) ? (float)node->valuedouble : 0;
    return in_range(param, node);
}

static bool to_double(const Param *param, cJSON *node, void *value) {
    *(double *)value = in_range(param, node) ? node->valuedouble : 0;
    return in_range(param, node);
}

static bool to_int(const Param *param, cJSON *node, void *value) {
    *(int *)value = is_whole(param, node) ? (int)node->valuedouble : 0;
    return is_whole(param, node);
}

static bool to_seed(const Param *param, cJSON *node, void *value) {
    *(uint32_t *)value = is_whole(param, node) ? (uint32_t)node->valuedouble : 0;
    return is_whole(param, node);
}

static bool to_bool(const Param *param, cJSON *node, void *value) {
    (void)param;
    *(bool *)value = cJSON_IsTrue(node);
    return cJSON_IsBool(node);
}

static bool to_choice(const Param *param, cJSON *node, void *value) {
    for (int i = 0; cJSON_IsString(node) && param->choices[i]; i++) {
        if (json_respell(node->valuestring, param->choices[i])) {
            *(int *)value = i;
            return true;
        }
    }
    return false;
}

static bool to_text(const Param *param, cJSON *node, void *value) {
    (void)param;
    *(const char **)value = cJSON_GetStringValue(node);
    return cJSON_IsString(node);
}

static bool to_pair(const Param *param, cJSON *node, void *value) {
    double *pair = value;
    pair[0] = node->valuedouble;
    pair[1] = 0;
    return in_range(param, node) || read_numbers(param, node, 2, pair);
}

static bool to_triple(const Param *param, cJSON *node, void *value) {
    double numbers[3] = {0};
    const bool fine = read_numbers(param, node, 3, numbers);
    for (int i = 0; i < 3; i++) {
        ((float *)value)[i] = (float)numbers[i];
    }
    return fine;
}

static bool to_vector(const Param *param, cJSON *node, void *value) {
    return read_numbers(param, node, 3, value);
}

float light_of_srgb(float level) {
    return level <= 0.04045f ? level / 12.92f : math_pow((level + 0.055f) / 1.055f, 2.4f);
}

static bool to_color(const Param *param, cJSON *node, void *value) {
    (void)param;
    const char *text = cJSON_GetStringValue(node);
    if (!text) {
        return to_triple(&(Param){.low = 0, .high = 1}, node, value);
    }
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7]) {
        return false;
    }
    const long code = strtol(text + 1, NULL, 16);
    for (int i = 0; i < 3; i++) {
        ((float *)value)[i] = light_of_srgb((float)(code >> (16 - 8 * i) & 255) / 255);
    }
    return true;
}

static bool to_curve(const Param *param, cJSON *node, void *value) {
    Curve *curve = value;
    curve->count = cJSON_IsArray(node) ? cJSON_GetArraySize(node) : 0;
    if (curve->count < 2 || curve->count > CURVE_MAX_POINTS) {
        return false;
    }
    for (int i = 0; i < curve->count; i++) {
        double point[2] = {0};
        const bool read = read_numbers(param, cJSON_GetArrayItem(node, i), 2, point);
        curve->x[i] = (float)point[0];
        curve->y[i] = (float)point[1];
        if (!read || (i > 0 && curve->x[i] - curve->x[i - 1] < 1e-6f)) {
            return false;
        }
    }
    return true;
}

static bool to_nested(const Param *param, cJSON *node, void *value) {
    *(cJSON **)value = node;
    return (param->type != PARAM_LIST && cJSON_IsObject(node)) ||
           (param->type != PARAM_OBJECT && cJSON_IsArray(node)) ||
           (param->type == PARAM_MASK && cJSON_IsString(node));
}

static bool to_preset(const Param *param, cJSON *node, void *value) {
    (void)param;
    *(cJSON **)value = node;
    return cJSON_IsObject(node) || cJSON_IsString(node);
}

static const struct {
    bool (*convert)(const Param *param, cJSON *node, void *value);
    const char *words;
    bool has_range;
    int unset_floats, unset_doubles;
} TYPES[] = {
    [PARAM_FLOAT] = {to_float, "a number", true, 1, 0},
    [PARAM_DOUBLE] = {to_double, "a number", true, 0, 1},
    [PARAM_INT] = {to_int, "a whole number", true, 0, 0},
    [PARAM_BOOL] = {to_bool, "true or false", false, 0, 0},
    [PARAM_SEED] = {to_seed, "a whole number", true, 0, 0},
    [PARAM_CHOICE] = {to_choice, "one of", false, 0, 0},
    [PARAM_TEXT] = {to_text, "a string", false, 0, 0},
    [PARAM_PAIR] = {to_pair, "a number or [x, y]", true, 0, 0},
    [PARAM_TRIPLE] = {to_triple, "[x, y, z]", true, 3, 0},
    [PARAM_VECTOR] = {to_vector, "[x, y, z]", true, 0, 3},
    [PARAM_COLOR] = {to_color, "\"#rrggbb\", or linear [r, g, b] from 0 to 1", false, 3, 0},
    [PARAM_CURVE] = {to_curve, "2 to 16 points [x, y] with x rising,", true, 0, 0},
    [PARAM_OBJECT] = {to_nested, "an object", false, 0, 0},
    [PARAM_LIST] = {to_nested, "a list", false, 0, 0},
    [PARAM_NESTED] = {to_nested, "an object or a list", false, 0, 0},
    [PARAM_MASK] = {to_nested, "a mask: a name, an object or a list", false, 0, 0},
    [PARAM_PRESET] = {to_preset, "a string or an object", false, 0, 0},
};

bool param_convert(const Param *param, cJSON *node, void *value) {
    return TYPES[param->type].convert(param, node, value);
}

void param_leave_unset(const Param *param, void *value) {
    for (int i = 0; i < TYPES[param->type].unset_doubles; i++) {
        ((double *)value)[i] = (double)NAN;
    }
    for (int i = 0; i < TYPES[param->type].unset_floats; i++) {
        ((float *)value)[i] = NAN;
    }
}

void param_describe(const Param *param, char *text, size_t size) {
    *text = '\0';
    text_append(text, size, "%s", TYPES[param->type].words);
    if (TYPES[param->type].has_range) {
        text_append(text, size, " from %.10g to %.10g%s%s", param->low, param->high,
                    *param->unit ? " " : "", param->unit);
    }
    for (int i = 0; param->choices && param->choices[i]; i++) {
        text_append(text, size, "%s %s", i ? "," : "", param->choices[i]);
    }
}
