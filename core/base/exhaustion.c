/* Hands the want of memory to whoever may print and exit. */
#include "base/exhaustion.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

static void (*exhaustion_listener)(void);

void memory_exhausted(void) {
    if (exhaustion_listener) {
        exhaustion_listener();
    }
    abort();
}

static void *node_allocate(size_t size) {
    void *memory = malloc(size);
    if (!memory) {
        memory_exhausted();
    }
    return memory;
}

void exhaustion_listen(void (*listener)(void)) {
    exhaustion_listener = listener;
    cJSON_InitHooks(&(cJSON_Hooks){node_allocate, free});
}
