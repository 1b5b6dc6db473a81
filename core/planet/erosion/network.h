/* A planet's drainage at every scale. Each node of a square lattice has a height, and drains to one
 * of its eight neighbours. Level 0 is the baked cube map, and each further level halves the
 * spacing. Valid as C and as CUDA. */
#pragma once
#include "grid/topology.h"

enum { NETWORK_MOST_LEVELS = 18 };

/* In place of a link: the end of a river, or a new node that has yet to choose. */
enum { LINK_OUTLET = GRAPH_LINKS, LINK_UNSET };

#define LOCAL_RUNOFF (-1.0f)
#define STRETCH_UNIT (1.0f / 4096)

/* What a node was when its level was made. An old link ran through a side's middle that is open or
 * leaning; new streams join only the open ones, as the others' may be diverted. */
enum { NODE_FREE, NODE_OPEN, NODE_LEANING, NODE_YOUNG, NODE_OLD };

typedef struct {
    float bed_m;
    float top_m;  /* about the level of the summits round it */
    float rise_m; /* of the steepest hillside, over one cell of level 0 */
    float give;   /* the share that it keeps of forms that were too fine for the bake */
    float area_m2;
    float runoff_m; /* a year's, over that area; LOCAL_RUNOFF but on a baked river */
    float local_runoff_m;
    uint32_t luck;
    /* How much longer than the mean its links are to the east and to the south-east, and how much
     * shorter at right angles to those, in STRETCH_UNITs. */
    int16_t stretch[2];
    uint8_t by_lake; /* it lies within a square of level 0 that has a corner in a lake */
    int8_t bend;     /* 1 if its stream turns right here, and -1 if left; as far as is known */
    uint8_t link;
    uint8_t kind;
} Node;

/* How a level is made. Its new streams climb in one cell by the lesser of two shares. */
typedef struct {
    float headroom; /* of the height that is left below the top */
    float rise;     /* of a node's rise_m */
    float crest;    /* the like share for the hillsides, which stand for all finer levels */
    float whim;     /* from 0 to 1: how freely they stray from the steepest way */
    float cell_m2;
    float straight_m2; /* a stream that drains more keeps its course */
    int32_t is_wet;    /* its streams have beds, and so cut through all that the bake missed */
} Grade;

enum { BLOCK_SIDE = 5, BLOCK_NODES = BLOCK_SIDE * BLOCK_SIDE };
