/* Lays help out. */
#include "page.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 96, TEXT_COLUMN = 26 };

static bool markdown;
static bool begun;

void page_use_markdown(void) {
    markdown = true;
    begun = true;
}

void page_heading(const char *title, const char *summary) {
    printf(markdown ? "%s## %s\n\n%s\n" : "%s%s\n%s\n", begun ? "\n" : "", title, summary);
    begun = true;
}

void page_table(const char *first_title) {
    if (markdown) {
        printf("\n| %s | Meaning |\n|---|---|", first_title);
    }
    putchar('\n');
}

static void print_cell(const char *text) {
    for (; *text; text++) {
        printf("%s%c", *text == '|' ? "\\" : "", *text);
    }
}

void page_row(const char *name, const char *text) {
    if (markdown) {
        printf("| `");
        print_cell(name);
        printf("` | ");
        print_cell(text);
        printf(" |\n");
        return;
    }
    int column = printf("  %-*s", TEXT_COLUMN - 3, name);
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length > PAGE_WIDTH) {
            column = printf("\n%*s", TEXT_COLUMN - 1, "") - 1;
        }
        column += printf(" %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

void page_example(const char *json) {
    printf(markdown ? "\n```json\n" : "\nExample: ");
    for (; *json; json++) {
        putchar(*json == '\'' ? '"' : *json);
    }
    printf(markdown ? "\n```\n" : "\n");
}

void page_params(const Param *table) {
    for (const Param *param = table; param->name; param++) {
        char values[256];
        param_describe(param, values, sizeof values);
        char text[1024] = "";
        text_append(text, sizeof text, "%s (%s%s%s)", param->help, values,
                    param->required   ? "; required"
                    : param->fallback ? "; default "
                                      : "",
                    param->fallback ? param->fallback : "");
        page_row(param->name, text);
    }
}
