/* Prints help either for a terminal or as Markdown, so that the manual's reference is the same
 * text. */
#pragma once
#include "base/param.h"

void page_use_markdown(void);

void page_heading(const char *title, const char *summary);

/* A table of two columns. */
void page_table(const char *first_title);
void page_row(const char *name, const char *text);

/* A piece of a preset, with ' for ". */
void page_example(const char *json);

void page_params(const Param *table);
