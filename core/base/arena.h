/* A stack of blocks within one span of memory. It deals in offsets and touches no memory, so it
 * serves a GPU as well as the host, and can measure a job before anything is reserved. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { ARENA_MAX_BLOCKS = 2048, ARENA_ALIGNMENT = 256 };

typedef struct {
    size_t offset, bytes;
} Block;

typedef struct {
    Block blocks[ARENA_MAX_BLOCKS];
    int count;
    size_t peak_bytes;
} Arena;

/* False if there are too many blocks. A gap follows each block, for sanitizers to guard. */
bool arena_push(Arena *arena, size_t bytes, Block *block);

/* The live block that holds `offset`, or NULL. */
const Block *arena_find(const Arena *arena, size_t offset);
