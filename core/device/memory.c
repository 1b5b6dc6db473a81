/* A device's memory: the arena, and transfers to and from it. */
#include "device/memory_kernel.h"
#include "device/state.h"

#include <string.h>

/* Where a planner's blocks seem to lie. Nothing reads them. */
static const uintptr_t PLANNED_ADDRESS = ARENA_ALIGNMENT;

/* To a memory checker the arena is one block, within which nothing can overrun. */
static char *block_reserve_apart(Device *device, Block block) {
    char *memory = device->main.backend.reserve(block.bytes ? block.bytes : 1);
    device->apart[device->arena.count - 1] = memory;
    device_note(device, &device->main, "allocating", memory ? NULL : "out of memory");
    return memory ? memory : device->main.memory + block.offset;
}

void *device_alloc(Device *device, size_t bytes) {
    Block block;
    const bool placed = arena_push(&device->arena, bytes, &block);
    const bool fits =
        placed && (device->planning || device->arena.peak_bytes <= device->options.plan.peak_bytes);
    if (!fits && device->error.kind == ERROR_NONE) {
        error_set(&device->error, ERROR_RUNNING, "%s: allocating: the job outgrew its plan",
                  device->main.backend.name);
    }
    if (!device_is_live(device)) {
        return (void *)(PLANNED_ADDRESS + block.offset); // NOLINT(performance-no-int-to-ptr)
    }
    if (device->gpu.blocks_apart) {
        return block_reserve_apart(device, block);
    }
    char *memory = device->main.memory + block.offset;
    if (device->main.backend.target != TARGET_CUDA) {
        ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
        ASAN_POISON_MEMORY_REGION(memory + bytes, ARENA_ALIGNMENT);
    }
    if (device->twin.memory) {
        twin_alloc(device, block);
    }
    return memory;
}

/* The host's pages are zero until their first use, and those left unused are never even mapped. */
void *device_alloc_zeros(Device *device, int words) {
    const size_t unused_from = device->arena.peak_bytes;
    char *memory = device_alloc(device, sizeof(uint32_t) * (size_t)words);
    const bool is_fresh = device_is_live(device) && device->main.backend.target != TARGET_CUDA &&
                          !device->twin.memory && memory >= device->main.memory + unused_from;
    if (!is_fresh) {
        device_fill(device, memory, 0, words);
    }
    return memory;
}

int device_mark(const Device *device) {
    return device->arena.count;
}

void device_release(Device *device, int mark) {
    for (int i = mark; device->gpu.blocks_apart && i < device->arena.count; i++) {
        const size_t bytes = device->arena.blocks[i].bytes;
        if (device->apart[i]) {
            device->main.backend.release(device->apart[i], bytes ? bytes : 1);
            device->apart[i] = NULL;
        }
    }
    device->arena.count = mark;
}

char *device_past_block(const Device *device) {
    const int newest = device->arena.count - 1;
    if (newest < 0) {
        return NULL;
    }
    const Block block = device->arena.blocks[newest];
    return (device->apart[newest] ? device->apart[newest] : device->main.memory + block.offset) +
           block.bytes;
}

void device_upload(Device *device, void *to, const void *host, size_t bytes) {
    const Side *sides[] = {&device->main, &device->twin};
    for (int i = 0; i < 2 && device_is_live(device) && sides[i]->memory; i++) {
        char *there = i == 0 ? to : sides[i]->memory + ((char *)to - device->main.memory);
        device_note(device, sides[i], "uploading", sides[i]->backend.transfer(there, host, bytes));
    }
}

void device_download(Device *device, void *host, const void *from, size_t bytes) {
    if (device_is_live(device)) {
        device_note(device, &device->main, "downloading",
                    device->main.backend.transfer(host, from, bytes));
    }
    if (!device_is_live(device)) {
        memset(host, 0, bytes);
    }
}

void device_copy(Device *device, void *to, const void *from, int words) {
    RUN_LIST(device, words_copy, words, .to = to, .from = from);
}

void device_fill(Device *device, void *to, uint32_t word, int words) {
    RUN_LIST(device, words_fill, words, .to = to, .word = word);
}
