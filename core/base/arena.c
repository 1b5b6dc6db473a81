/* Places blocks one after another and remembers the high-water mark. */
#include "base/arena.h"

static size_t offset_after(Block block) {
    return ((block.offset + block.bytes) / ARENA_ALIGNMENT + 2) * ARENA_ALIGNMENT;
}

bool arena_push(Arena *arena, size_t bytes, Block *block) {
    *block = (Block){.offset = arena->count ? offset_after(arena->blocks[arena->count - 1]) : 0,
                     .bytes = bytes};
    if (arena->count == ARENA_MAX_BLOCKS) {
        return false;
    }
    arena->blocks[arena->count++] = *block;
    if (offset_after(*block) > arena->peak_bytes) {
        arena->peak_bytes = offset_after(*block);
    }
    return true;
}

const Block *arena_find(const Arena *arena, size_t offset) {
    for (int i = 0; i < arena->count; i++) {
        if (offset - arena->blocks[i].offset < arena->blocks[i].bytes) {
            return &arena->blocks[i];
        }
    }
    return NULL;
}
