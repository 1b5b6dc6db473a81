/* The twin check. A second target keeps a mirror of the arena and repeats each launch there; every
 * block that the launch's arguments point into must then hold the same bytes on both sides. */
#include "device/state.h"

#include <string.h>

enum { CHUNK_BYTES = 1 << 18 };

static size_t chunk_at(Block block, size_t done) {
    return block.bytes - done < CHUNK_BYTES ? block.bytes - done : CHUNK_BYTES;
}

/* New memory is all ones, a NaN: the sides agree on what nothing wrote, and reading it shows. */
void twin_alloc(Device *device, Block block) {
    char poison[CHUNK_BYTES];
    memset(poison, 0xff, chunk_at(block, 0));
    for (size_t done = 0; done < block.bytes; done += CHUNK_BYTES) {
        device_upload(device, device->main.memory + block.offset + done, poison,
                      chunk_at(block, done));
    }
}

static void compare_block(Device *device, const Kernel *kernel, Block block, size_t argument) {
    const Side *twin = &device->twin;
    char ours[CHUNK_BYTES];
    char theirs[CHUNK_BYTES];
    for (size_t done = 0; done < block.bytes && device_is_live(device); done += CHUNK_BYTES) {
        const size_t bytes = chunk_at(block, done);
        device_download(device, ours, device->main.memory + block.offset + done, bytes);
        device_note(device, twin, kernel->name,
                    twin->backend.transfer(theirs, twin->memory + block.offset + done, bytes));
        if (device_is_live(device) && memcmp(ours, theirs, bytes) != 0) {
            size_t at = 0;
            while (ours[at] == theirs[at]) {
                at++;
            }
            error_set(&device->error, ERROR_RUNNING,
                      "twin check: kernel %s differs between %s and %s in step \"%s\", at byte %zu "
                      "of the array named at byte %zu of its arguments",
                      kernel->name, device->main.backend.name, twin->backend.name, device->step,
                      done + at, argument);
        }
    }
}

/* Arguments carry no types, so any aligned word that is an address in a live block is a pointer. */
static const Block *block_named(const Device *device, const char *word, size_t *offset) {
    uintptr_t address;
    memcpy(&address, word, sizeof address);
    *offset = address - (uintptr_t)device->main.memory;
    return arena_find(&device->arena, *offset);
}

/* A pointer that was not mirrored then faults on any machine, as it would beside a GPU. */
static void main_bar(const Device *device, bool barred) {
    if (device->main.backend.bar) {
        device->main.backend.bar(device->main.memory, device->arena.peak_bytes, barred);
    }
}

void twin_run(Device *device, const Kernel *kernel, const Launch *launch) {
    Side *twin = &device->twin;
    _Alignas(max_align_t) char args[KERNEL_MAX_ARGS_BYTES];
    _Alignas(max_align_t) char mirrored_args[KERNEL_MAX_ARGS_BYTES];
    memcpy(args, launch->args, kernel->args_bytes);
    memcpy(mirrored_args, args, kernel->args_bytes);
    /* Half of a stale pointer in the padding could make the float beside it pass for one. The
     * cleared copy serves only to find pointers, since gcc 12 misplaces the padding that follows a
     * long array of structs. So such an array goes last in its arguments if it holds pointers. */
    if (kernel->clear_padding) {
        kernel->clear_padding(args);
    }
    size_t offset;
    for (size_t at = 0; at + sizeof(void *) <= kernel->args_bytes; at += sizeof(void *)) {
        if (block_named(device, args + at, &offset)) {
            const char *mirrored = twin->memory + offset;
            memcpy(mirrored_args + at, &mirrored, sizeof mirrored);
        }
    }
    Launch repeat = *launch;
    repeat.args = mirrored_args;
    if (launch->scratch) {
        repeat.scratch = twin->memory + ((char *)launch->scratch - device->main.memory);
    }
    main_bar(device, true);
    side_launch(twin, kernel, &repeat);
    main_bar(device, false);
    device_note(device, twin, kernel->name, twin->backend.status(true));

    for (size_t at = 0; at + sizeof(void *) <= kernel->args_bytes; at += sizeof(void *)) {
        const Block *block = block_named(device, args + at, &offset);
        if (block && (char *)launch->scratch != device->main.memory + block->offset) {
            compare_block(device, kernel, *block, at);
        }
    }
}
