/* The parts of the network that some sites need, each made once and shared by a team. The sites
 * first ask for their blocks, then the team makes those a level at a time, and then the sites read
 * them. Races decide only where a block is kept. Only kernels include this. */
#pragma once
#include "device/team.h"
#include "planet/erosion/refine.h"
#include "planet/erosion/rivers.h"

/* In cells of level 0, from the first node of a face whose neighbours are laid flat. */
typedef struct {
    int face;
    double x, y;
} Spot;

/* The nodes of a level round one cell of the level above, or at level 0 round one of its own. Their
 * heights and links are repeated in rows, which vectorise. */
typedef struct {
    Node nodes[BLOCK_NODES];
    float bed_m[BLOCK_NODES], dx[BLOCK_NODES], dy[BLOCK_NODES];
    float ground_m[16], change_m[16], lake_m[16]; /* of the basins, at level 0 */
} Block;

/* `x` and `y` are those of that cell. */
typedef struct {
    int32_t face, level, x, y;
} BlockName;

/* A hash table with open addressing. A key is a name in one word, and never 0. */
typedef struct {
    int capacity;
    int32_t *wanted; /* how many have been asked for, which may be too many */
    uint64_t *keys;  /* by slot */
    int32_t *places; /* by slot, in the two lists below */
    BlockName *names;
    Block *kept;
} Blocks;

/* Samples on a grid need at most one block to four of them, and most need far fewer. */
enum { ITEMS_A_BLOCK = 8, SLOTS_A_BLOCK = 4 };
#define BLOCKS_BYTES_AN_ITEM                                                                       \
    ((sizeof(Block) + sizeof(BlockName) + SLOTS_A_BLOCK * (sizeof(uint64_t) + sizeof(int32_t))) /  \
         ITEMS_A_BLOCK +                                                                           \
     1)

KERNEL_INLINE Blocks blocks_new(Team *team) {
    const size_t capacity = (size_t)(team->count / ITEMS_A_BLOCK);
    Blocks blocks;
    blocks.capacity = (int)capacity;
    blocks.wanted = team_tally(team);
    blocks.keys = (uint64_t *)team_take(team, SLOTS_A_BLOCK * capacity * sizeof(uint64_t));
    blocks.places = (int32_t *)team_take(team, SLOTS_A_BLOCK * capacity * sizeof(int32_t));
    blocks.names = (BlockName *)team_take(team, capacity * sizeof(BlockName));
    blocks.kept = (Block *)team_take(team, capacity * sizeof(Block));
    return blocks;
}

/* For the whole team, which has just met, and meets after. */
KERNEL_INLINE void blocks_forget(const Blocks *blocks) {
    EACH_ITEM (slot, SLOTS_A_BLOCK * blocks->capacity) {
        blocks->keys[slot] = 0;
        if (slot == 0) {
            *blocks->wanted = 0;
        }
    }
    team_meet();
}

KERNEL_INLINE bool blocks_overflow(const Blocks *blocks) {
    return shared_load(*blocks->wanted) > blocks->capacity;
}

KERNEL_INLINE BlockName block_name_at(Spot spot, int level) {
    const double cells = 1 << maxi(level - 1, 0);
    const BlockName name = {spot.face, level, (int32_t)floor(spot.x * cells),
                            (int32_t)floor(spot.y * cells)};
    return name;
}

KERNEL_INLINE BlockName block_name_above(BlockName name) {
    const int shift = name.level > 1;
    const BlockName above = {name.face, name.level - 1, name.x >> shift, name.y >> shift};
    return above;
}

/* At any level, a face is at most 2^27 blocks wide. */
KERNEL_INLINE uint64_t block_key(BlockName name) {
    const uint32_t mask = (1u << 28) - 1;
    return (uint64_t)(8 * name.level + name.face + 1) << 56 |
           (uint64_t)((uint32_t)name.y & mask) << 28 | ((uint32_t)name.x & mask);
}

KERNEL_INLINE int blocks_first_slot(const Blocks *blocks, uint64_t key) {
    const uint64_t hash = (key ^ key >> 29) * 0x9e3779b97f4a7c15u >> 32;
    return (int)(hash * (uint32_t)(SLOTS_A_BLOCK * blocks->capacity) >> 32);
}

KERNEL_INLINE int blocks_next_slot(const Blocks *blocks, int slot) {
    return slot + 1 < SLOTS_A_BLOCK * blocks->capacity ? slot + 1 : 0;
}

/* True for the one caller that is the first to name it, while there is room. */
KERNEL_INLINE bool blocks_enter(const Blocks *blocks, BlockName name) {
    const uint64_t key = block_key(name);
    int slot = blocks_first_slot(blocks, key);
    uint64_t held = shared_claim_64(&blocks->keys[slot], key);
    while (held != 0 && held != key && !blocks_overflow(blocks)) {
        slot = blocks_next_slot(blocks, slot);
        held = shared_claim_64(&blocks->keys[slot], key);
    }
    const int place = held == 0 ? shared_add_32(*blocks->wanted, 1) : blocks->capacity;
    if (place < blocks->capacity) {
        blocks->places[slot] = place;
        blocks->names[place] = name;
    }
    return place < blocks->capacity;
}

/* Asks for the spot's blocks down to that level. */
KERNEL_INLINE void blocks_ask(const Blocks *blocks, Spot spot, int level) {
    BlockName name = block_name_at(spot, level);
    while (blocks_enter(blocks, name) && name.level > 0) {
        name = block_name_above(name);
    }
}

/* It must have been asked for. */
KERNEL_INLINE const Block *blocks_find(const Blocks *blocks, BlockName name) {
    const uint64_t key = block_key(name);
    int slot = blocks_first_slot(blocks, key);
    while (blocks->keys[slot] != key) {
        slot = blocks_next_slot(blocks, slot);
    }
    return &blocks->kept[blocks->places[slot]];
}

/* The first of the 4 × 4 nodes round a cell, in its level's block. */
KERNEL_INLINE int block_first_node(int level, int32_t x, int32_t y) {
    return level > 0 ? (y & 1) * BLOCK_SIDE + (x & 1) : 0;
}

/* Copies its height and its link into the rows. */
KERNEL_INLINE void block_repeat_node(Block *block, int i) {
    const Node *node = &block->nodes[i];
    const int goes_on = node->link != LINK_OUTLET;
    block->bed_m[i] = node->bed_m;
    block->dx[i] = (float)(goes_on * link_dx(link_turned(node->link, 0)));
    block->dy[i] = (float)(goes_on * link_dy(link_turned(node->link, 0)));
}

/* Beyond a corner of the cube there is no cell, and the nearest one across an edge stands in. */
KERNEL_FUNCTION void root_load(Block *root, const Rivers *rivers, int face, int x, int y) {
    const int side = rivers->side;
    for (int n = 0; n < 16; n++) {
        const int column = x - 1 + n % 4;
        const Unfolded cell = cube_unfold(side, face, column, y - 1 + n / 4);
        const int i =
            cell.i >= 0 ? cell.i : cube_unfold(side, face, column, clampi(y, 0, side - 1)).i;
        Node *node = &root->nodes[n / 4 * BLOCK_SIDE + n % 4];
        *node = rivers->nodes[i];
        node->link = (uint8_t)(cell.i < 0 || node->link == LINK_OUTLET
                                   ? (int)LINK_OUTLET
                                   : link_turned(node->link, -2 * cell.turns));
        for (int k = 0; k < 2; k++) {
            node->stretch[k] = (int16_t)(cell.turns & 1 ? -node->stretch[k] : node->stretch[k]);
        }
        block_repeat_node(root, n / 4 * BLOCK_SIDE + n % 4);
        root->ground_m[n] = rivers->basins[i].ground_m;
        root->change_m[n] = rivers->basins[i].change_m;
        root->lake_m[n] = rivers->basins[i].lake_m;
    }
}

KERNEL_INLINE void block_refine(Block *block, const Blocks *blocks, BlockName name,
                                const Grade *grade) {
    const Block *above = blocks_find(blocks, block_name_above(name));
    nodes_refine(block->nodes, above->nodes + block_first_node(name.level - 1, name.x, name.y),
                 grade);
    for (int i = 0; i < BLOCK_NODES; i++) {
        block_repeat_node(block, i);
    }
}

/* For the whole team, once all have asked without overflow and met. None is finer than `finest`. */
KERNEL_INLINE void blocks_make(const Blocks *blocks, const Rivers *rivers, const Grade *grades,
                               int finest) {
    const int count = shared_load(*blocks->wanted);
    for (int level = 0; level <= finest; level++) {
        EACH_HEAVY_ITEM (place, count) {
            const BlockName name = blocks->names[place];
            if (name.level == level && level == 0) {
                root_load(&blocks->kept[place], rivers, name.face, name.x, name.y);
            } else if (name.level == level) {
                block_refine(&blocks->kept[place], blocks, name, &grades[level]);
            }
        }
        team_meet();
    }
}
