/* An array that grows, of items of one size. Zeros are an empty one, and the owner frees `items`.
 */
#pragma once
#include "base/exhaustion.h"

#include <stdlib.h>

typedef struct {
    void *items;
    size_t count, capacity;
} List;

/* The new last item, unset. Earlier ones may move. As memory_new, it never returns NULL. */
static inline void *list_add(List *list, size_t item_bytes) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        list->items = reallocarray(list->items, list->capacity, item_bytes);
    }
    if (!list->items) {
        memory_exhausted();
    }
    return (char *)list->items + item_bytes * list->count++;
}

#define LIST_ADD(list, type) (*(type *)list_add(list, sizeof(type)))
