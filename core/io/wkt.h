/* Finds things in the well-known text of a coordinate system, where it lies. A node is a pointer
 * to its keyword, as in UNIT["Meter",1.0], in text that ends with a NUL. NULL is a missing node,
 * which has no children, no name and no numbers. */
#pragma once
#include <stdbool.h>

/* Just past its closing bracket; NULL if it has none. */
const char *wkt_end(const char *node);

/* `keywords` are alternatives, as "UNIT|LENGTHUNIT", in any case. */
bool wkt_is(const char *node, const char *keywords);

/* The first such child, and if `name` is not NULL the first of that name. */
const char *wkt_child(const char *node, const char *keywords, const char *name);

/* Whether its first item is one of `names`, by its letters and digits alone, in any case. */
bool wkt_is_named(const char *node, const char *names);

/* Its item at `index`, quoted or not; `otherwise` if that is no finite number. */
double wkt_number(const char *node, int index, double otherwise);
