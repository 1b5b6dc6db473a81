/* Copies and fills 32-bit words. */
#include "device/memory_kernel.h"

#include "device/dialect.h"

LIST_KERNEL(words_copy) {
    a->to[i] = a->from[i];
}

LIST_KERNEL(words_fill) {
    a->to[i] = a->word;
}
