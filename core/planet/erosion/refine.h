/* Makes a level of the network from the one above. Old links pass through new nodes, some by a
 * detour. Every other new node is the head of a stream, and joins the neighbour that gives it the
 * lowest bed. So every stream falls all the way to its trunk.
 *
 * The 4 × 4 nodes round a cell settle the next level's round each quarter of it, so a place needs
 * only one small block a level. No rule depends on which way is up, so faces agree along their
 * edges. Only kernels include this. */
#pragma once
#include "device/dialect.h"
#include "math/hash.h"
#include "planet/erosion/network.h"

/* Of 256 links along a side and across a square, so many try a detour where the whim is 1. */
#define SIDE_DETOURS 190.0f
#define DIAGONAL_DETOURS 240.0f
#define JOINED_CELLS 4 /* the area that a stream gains from one new node to the next */
/* A new stream's climb varies by the first share. In choosing its way, it takes each link to be
 * longer by up to the second, by the third if diagonal, and by the fourth if it ends at an old
 * node, which would otherwise become a star. */
#define CLIMB_SPREAD 0.6f
#define CHOICE_SPREAD 0.6f
#define DIAGONAL_COST 0.15f
#define OLD_NODE_COST 0.4f
#define STRETCH_COST 1.6f
#define DIAGONAL_CLIMB 1.3f
#define LEAST_CLIMB 0.04f /* over its parents' mean */
#define TOP_LIFT 0.8f     /* of a climb, by which the summits rise too, or they would be flat */

/* The old nodes are at even columns and rows of a frame, the sides' middles between two of them,
 * and the squares' middles between four. Its rim is not settled. */
enum { FRAME_SIDE = BLOCK_SIDE + 2 };
enum { EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST, NORTH, NORTH_EAST };

KERNEL_INLINE int frame_step(int link) {
    return link_dy(link) * FRAME_SIDE + link_dx(link);
}

KERNEL_INLINE int link_turned(int link, int eighths) {
    return (link + eighths) & (GRAPH_LINKS - 1);
}

KERNEL_INLINE void node_between(Node *node, const Node *a, const Node *b) {
    node->bed_m = 0.5f * (a->bed_m + b->bed_m);
    node->top_m = 0.5f * (a->top_m + b->top_m);
    node->rise_m = 0.5f * (a->rise_m + b->rise_m);
    node->give = 0.5f * (a->give + b->give);
    node->stretch[0] = (int16_t)((a->stretch[0] + b->stretch[0]) / 2);
    node->stretch[1] = (int16_t)((a->stretch[1] + b->stretch[1]) / 2);
    node->luck = hash_mix(a->luck + b->luck);
    node->bend = 0;
    node->link = LINK_UNSET;
    node->kind = NODE_FREE;
}

/* Puts a node on the stream between two old ones, at that share of its way. */
KERNEL_INLINE void node_join(Node *node, const Node *from, const Node *to, float share, int link,
                             const Grade *grade) {
    node->bed_m = mix(from->bed_m, to->bed_m, share);
    node->give = mix(from->give, to->give, share);
    node->area_m2 =
        minf(from->area_m2 + JOINED_CELLS * grade->cell_m2, maxf(from->area_m2, to->area_m2));
    node->runoff_m = from->runoff_m;
    node->link = (uint8_t)link;
}

/* Whether the link between two old nodes may set out an eighth of a turn to the right (1) or the
 * left (-1), and come back: not if that sharpens a bend at either end. */
KERNEL_INLINE bool detour_is_smooth(const Node *from, const Node *to, int turn) {
    const int onward = to->link == LINK_OUTLET ? 0 : link_turned(to->link, 4 - from->link) - 4;
    return from->bend * turn <= 0 && onward * turn <= 0;
}

/* `link` leads from `a` to `b`. */
KERNEL_INLINE void side_begin(Node *side, const Node *a, const Node *b, int link,
                              const Grade *grade) {
    node_between(side, a, b);
    const bool forth = a->link == link;
    if (forth || b->link == graph_link_back(link)) {
        const Node *from = forth ? a : b;
        const Node *to = forth ? b : a;
        node_join(side, from, to, 0.5f, from->link, grade);
        const int luck = (int)(side->luck >> 7 & 2) - 1;
        const int turn = detour_is_smooth(from, to, luck) ? luck : -luck;
        const bool leans = (float)(side->luck & 255) < SIDE_DETOURS * grade->whim &&
                           from->area_m2 < grade->straight_m2 && detour_is_smooth(from, to, turn);
        side->kind = leans ? NODE_LEANING : NODE_OPEN;
        side->bend = (int16_t)(leans ? -turn : 0);
    }
}

/* Whether a diagonal may pass through the side that lies that way from a square's middle. Each free
 * side offers itself to one of its two squares. */
KERNEL_INLINE bool side_is_offered(const Node *middle, int toward) {
    const Node *side = middle + frame_step(toward);
    const int along = frame_step(link_turned(toward, 2));
    return side->kind == NODE_FREE && side[along].luck < side[-along].luck;
}

/* Leads a diagonal through the square's middle, or through the sides on one flank of it. */
KERNEL_INLINE void square_cross(Node *middle, const Node *from, const Grade *grade) {
    const int link = from->link;
    const Node *to = from + (link_dy(link) * BLOCK_SIDE + link_dx(link));
    const int luck = (int)(middle->luck & 2) - 1;
    const bool has_room = side_is_offered(middle, link_turned(link, 3 * luck)) ||
                          side_is_offered(middle, link_turned(link, luck));
    const int turn = has_room && detour_is_smooth(from, to, luck) ? luck : -luck;
    const bool strays = (float)(middle->luck >> 2 & 255) < DIAGONAL_DETOURS * grade->whim &&
                        from->area_m2 < grade->straight_m2 && detour_is_smooth(from, to, turn);
    const bool early = strays && side_is_offered(middle, link_turned(link, 3 * turn));
    const bool late = strays && side_is_offered(middle, link_turned(link, turn));
    if (early) {
        Node *side = middle + frame_step(link_turned(link, 3 * turn));
        node_join(side, from, to, 0.29f, late ? link : link_turned(link, -turn), grade);
        side->bend = (int16_t)-turn;
        middle[-frame_step(link)].link = (uint8_t)link_turned(link, turn);
        middle[-frame_step(link)].bend = (int16_t)turn;
    }
    if (late) {
        Node *side = middle + frame_step(link_turned(link, turn));
        node_join(side, from, to, 0.71f, link_turned(link, -turn), grade);
        side->bend = (int16_t)-turn;
    }
    if (!early || !late) {
        node_join(middle, from, to,
                  early  ? 0.59f
                  : late ? 0.41f
                         : 0.5f,
                  late ? link_turned(link, turn) : link, grade);
        middle->bend = (int16_t)(early || late ? turn : 0);
    }
}

/* Takes the stream of one side that leans this way through the square's middle. */
KERNEL_INLINE void square_divert(Node *middle, const Grade *grade) {
    Node *side = middle;
    int turn = 0;
    UNROLL
    for (int toward = 0; toward < GRAPH_LINKS; toward += 2) {
        Node *other = middle + frame_step(toward);
        if (other->kind == NODE_LEANING && other->link != LINK_UNSET) {
            const int leaning = -other->bend;
            if (link_turned(other->link, 2 * leaning) == graph_link_back(toward) &&
                (turn == 0 || other->luck > side->luck)) {
                side = other;
                turn = leaning;
            }
        }
    }
    if (turn) {
        const int link = side->link;
        Node *from = side - frame_step(link);
        const Node *to = side + frame_step(link);
        node_join(middle, from, to, 0.5f, link_turned(link, -turn), grade);
        from->link = (uint8_t)link_turned(link, turn);
        from->bend = (int16_t)turn;
        middle->bend = side->bend;
        side->link = LINK_UNSET;
    }
}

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
        best = is_barred | (rank > best) ? best : rank;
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
        square_divert(middle, grade);
    }
    if (middle->link == LINK_UNSET) {
        node_drain(middle, grade, false);
    }
}

/* `coarse` is the first of 4 × 4 nodes in a block. The squares' middles choose before the sides'.
 */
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
