/* Writes JSON for people to read: a member a line, with short lists of plain values kept together.
 */
#include "base/decimal.h"
#include "base/exhaustion.h"
#include "base/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *number_text(double number, char text[DECIMAL_TEXT_SIZE]) {
    return isfinite(number) ? decimal_print(text, number) : "null";
}

cJSON *json_new_exact_number(double value) {
    char text[DECIMAL_TEXT_SIZE];
    return cJSON_CreateRaw(number_text(value, text));
}

static void print_plain(FILE *out, const cJSON *node) {
    char *text = cJSON_PrintUnformatted(node);
    fputs(text ? text : "null", out);
    cJSON_free(text);
}

static bool fits_one_line(const cJSON *node) {
    const cJSON *child;
    cJSON_ArrayForEach (child, node) {
        if (cJSON_IsObject(node) || !fits_one_line(child)) {
            return false;
        }
    }
    return true;
}

static void print_node(FILE *out, const cJSON *node, int depth) {
    if (cJSON_IsNumber(node)) {
        char text[DECIMAL_TEXT_SIZE];
        fputs(number_text(node->valuedouble, text), out);
        return;
    }
    if (!node->child) {
        print_plain(out, node);
        return;
    }
    const bool is_object = cJSON_IsObject(node);
    const bool one_line = fits_one_line(node);
    fputc(is_object ? '{' : '[', out);
    for (const cJSON *child = node->child; child; child = child->next) {
        if (!one_line) {
            fprintf(out, "\n%*s", 2 * depth + 2, "");
        }
        if (is_object) {
            const cJSON key = {.type = cJSON_String, .valuestring = child->string};
            print_plain(out, &key);
            fputs(": ", out);
        }
        print_node(out, child, depth + 1);
        fputs(!child->next ? "" : one_line ? ", " : ",", out);
    }
    if (!one_line) {
        fprintf(out, "\n%*s", 2 * depth, "");
    }
    fputc(is_object ? '}' : ']', out);
}

char *json_print(const cJSON *node) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        memory_exhausted();
    }
    print_node(out, node, 0);
    fputc('\n', out);
    const bool is_cut = ferror(out);
    if (fclose(out) != 0 || is_cut) {
        memory_exhausted();
    }
    return text;
}
