/* Makes a level of the network from the one above. Old links pass through new nodes, some by a
 * detour. Every other new node is the head of a stream, and joins the neighbour that gives it the
 * lowest bed. So every stream falls all the way to its trunk.
 *
 * The 4 × 4 nodes round a cell settle the next level's round each quarter of it, so a place needs
 * only one small block a level. No rule depends on which way is up, so faces agree along their
 * edges. Only kernels include this. */
#pragma once
#include "planet/erosion/courses.h"

/* A new stream's climb varies by the first share. In choosing its way, it takes each link to be
 * longer by up to the second, by the third if diagonal, and by the fourth if it ends at an old
 * node, which would otherwise become a star. */
#define CLIMB_SPREAD 0.6f
#define CHOICE_SPREAD 0.6f
#define DIAGONAL_COST 0.15f
#define OLD_NODE_COST 1.1f
#define STRETCH_COST 1.6f
#define DIAGONAL_CLIMB 1.3f
#define LEAST_CLIMB 0.04f /* over its parents' mean */
#define TOP_LIFT 0.8f     /* of a climb, by which the summits rise too, or they would be flat */

/* Whether a diagonal link from there would cross another. */
KERNEL_INLINE bool link_is_crossed(const Node *from, int link) {
    const int across = link_turned(link, 2);
    return (from[frame_step(link_turned(link, -1))].link == across) |
           (from[frame_step(link_turned(link, 1))].link == graph_link_back(across));
}

KERNEL_INLINE float link_stretch(const Node *node, int link) {
    return (link & 2 ? -STRETCH_UNIT : STRETCH_UNIT) * (float)node->stretch[link & 1];
}

/* Makes a node the head of a stream. It never sinks below the mean of its parents, so streams keep
 * their banks and lakes their rims. */
KERNEL_INLINE void node_drain(Node *node, const Grade *grade, bool is_side) {
    const float vigour = fmaf(CLIMB_SPREAD, hash_unit(node->luck) - 0.5f, 1);
    const float headroom_m = maxf(node->top_m - node->bed_m, 1e-3f);
    const float climb_m = vigour * minf(grade->headroom * headroom_m, grade->rise * node->rise_m);
    uint64_t best = UINT64_MAX;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        const Node *to = node + frame_step(link);
        const bool is_diagonal = link & 1;
        const bool may_be_side = is_side == is_diagonal;
        const bool is_barred =
            (may_be_side && to->kind != NODE_OPEN) | (is_diagonal && link_is_crossed(node, link));
        const uint32_t luck = (node->luck ^ to->luck) * HASH_STEP_X;
        const float length = fmaf(CHOICE_SPREAD, hash_unit(luck),
                                  fmaf(STRETCH_COST, link_stretch(node, link),
                                       is_diagonal ? 1 + DIAGONAL_COST : 1)) +
                             (to->kind == NODE_OLD ? OLD_NODE_COST * grade->whim : 0);
        const uint64_t rank = (uint64_t)float_rank(fmaf(climb_m, length, to->bed_m - node->bed_m))
                                  << 32 |
                              (luck & ~7u) | (uint32_t)link;
        best = (is_barred | (rank > best)) ? best : rank;
    }
    const int link = (int)(best & 7);
    const float to_m = node[frame_step(link)].bed_m;
    const float bed_m =
        maxf(fmaf(climb_m, (link & 1 ? DIAGONAL_CLIMB : 1) * (1 + link_stretch(node, link)), to_m),
             fmaf(LEAST_CLIMB, climb_m, node->bed_m));
    node->give = grade->is_wet ? node->give
                               : mix(node->give, 1, minf((bed_m - node->bed_m) / headroom_m, 1));
    node->top_m = fmaf(TOP_LIFT, bed_m - node->bed_m, node->top_m);
    node->bed_m = bed_m;
    node->area_m2 = grade->cell_m2;
    node->runoff_m = LOCAL_RUNOFF;
    node->link = (uint8_t)link;
}

KERNEL_INLINE void frame_begin(Node *frame, const Node *coarse, const Grade *grade) {
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            const Node *from = coarse + (y * BLOCK_SIDE + x);
            Node *to = frame + 2 * (y * FRAME_SIDE + x);
            *to = *from;
            to->kind = from->kind < NODE_YOUNG ? NODE_YOUNG : NODE_OLD;
        }
    }
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            const Node *from = coarse + (y * BLOCK_SIDE + x);
            Node *to = frame + 2 * (y * FRAME_SIDE + x);
            if (x < 3) {
                side_begin(to + 1, from, from + 1, EAST, grade);
            }
            if (y < 3) {
                side_begin(to + FRAME_SIDE, from, from + BLOCK_SIDE, SOUTH, grade);
            }
        }
    }
}

/* `corner` is the old node to its north-west. Of two diagonals, it takes the lower. */
KERNEL_INLINE void square_settle(Node *middle, const Node *corner, const Grade *grade) {
    Node falling;
    Node rising;
    node_between(&falling, corner, corner + BLOCK_SIDE + 1);
    node_between(&rising, corner + 1, corner + BLOCK_SIDE);
    node_between(middle, &falling, &rising);
    const Node *falls = corner->link == SOUTH_EAST                  ? corner
                        : corner[BLOCK_SIDE + 1].link == NORTH_WEST ? corner + BLOCK_SIDE + 1
                                                                    : NULL;
    const Node *rises = corner[1].link == SOUTH_WEST            ? corner + 1
                        : corner[BLOCK_SIDE].link == NORTH_EAST ? corner + BLOCK_SIDE
                                                                : NULL;
    if (falls || rises) {
        const bool is_lower = falling.bed_m < rising.bed_m ||
                              (falling.bed_m == rising.bed_m && falling.luck < rising.luck);
        square_cross(middle, falls && (!rises || is_lower) ? falls : rises, grade);
    } else {
        square_divert(middle);
    }
    if (middle->link == LINK_UNSET) {
        node_drain(middle, grade, false);
    }
}

/* `coarse` is the first of 4 × 4 nodes in a block. Squares' middles choose before sides'. */
KERNEL_FUNCTION void nodes_refine(Node *fine, const Node *coarse, const Grade *grade) {
    Node frame[FRAME_SIDE * FRAME_SIDE];
    frame_begin(frame, coarse, grade);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            square_settle(&frame[(2 * y + 1) * FRAME_SIDE + 2 * x + 1], &coarse[y * BLOCK_SIDE + x],
                          grade);
        }
    }
    for (int y = 1; y < FRAME_SIDE - 1; y++) {
        for (int x = 1; x < FRAME_SIDE - 1; x++) {
            Node *node = &fine[(y - 1) * BLOCK_SIDE + x - 1];
            if (frame[y * FRAME_SIDE + x].link == LINK_UNSET) {
                node_drain(&frame[y * FRAME_SIDE + x], grade, true);
            }
            *node = frame[y * FRAME_SIDE + x];
        }
    }
}
