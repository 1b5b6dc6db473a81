/* Leads the old links of the network through the new nodes of its next level. Only kernels include
 * this. */
#pragma once
#include "device/dialect.h"
#include "math/hash.h"
#include "planet/erosion/network.h"

/* Of 256 links along a side and across a square, so many try a detour where the whim is 1. */
#define SIDE_DETOURS 190.0f
#define DIAGONAL_DETOURS 240.0f
#define TRIBUTARY_AREAS 4 /* a stream is a tributary of one that drains so many times more */
#define TRIBUTARY_FALL 0.66f
#define JOINED_CELLS 4 /* the area that a stream gains from one new node to the next */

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
    node->local_runoff_m = 0.5f * (a->local_runoff_m + b->local_runoff_m);
    node->luck = hash_mix(a->luck + b->luck);
    node->by_lake = a->by_lake | b->by_lake;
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

/* The share of its fall that a link has made halfway. A tributary levels out towards its mouth. */
KERNEL_INLINE float halfway_fall(const Node *from, const Node *to, const Grade *grade) {
    return grade->is_wet && to->area_m2 > TRIBUTARY_AREAS * from->area_m2 ? TRIBUTARY_FALL : 0.5f;
}

/* The eighths of a turn to the right that a stream makes at its next old node. */
KERNEL_INLINE int bend_ahead(const Node *from, const Node *to) {
    return to->link == LINK_OUTLET ? 0 : link_turned(to->link, 4 - from->link) - 4;
}

/* Whether the link between two old nodes may set out an eighth of a turn to the right (1) or the
 * left (-1), and come back: not if that sharpens a bend at either end. */
KERNEL_INLINE bool detour_is_smooth(const Node *from, const Node *to, int turn) {
    return from->bend * turn <= 0 && bend_ahead(from, to) * turn <= 0;
}

/* A river that is too large for detours cuts each corner of a right angle or more, and leaves the
 * old node there to its other streams. `node` is the new one before that corner. */
KERNEL_INLINE void corner_cut(Node *node, const Node *from, const Node *to, const Grade *grade) {
    const int bend = bend_ahead(from, to);
    const int eighths = bend < 0 ? -bend : bend;
    if (!grade->is_wet || node->by_lake || minf(from->area_m2, to->area_m2) < grade->straight_m2 ||
        eighths < 2 || eighths > 3) {
        return;
    }
    const bool is_diagonal = from->link & 1;
    const int link = link_turned(from->link, bend / eighths * (is_diagonal ? 1 : eighths - 1));
    if (is_diagonal && eighths == 2) {
        Node *side = node + frame_step(link);
        if (side->kind != NODE_FREE) {
            return;
        }
        node_join(side, from, to, 1, link, grade);
    }
    Node *corner = node + frame_step(from->link);
    /* Rounded as the larger area is, so that two cuts leave the same in either order. */
    const float taken_m2 = (from->area_m2 + to->area_m2) - to->area_m2;
    corner->area_m2 = maxf(corner->area_m2 - taken_m2, grade->cell_m2);
    node->link = (uint8_t)link;
}

/* `link` leads from `a` to `b`. */
KERNEL_INLINE void side_begin(Node *side, const Node *a, const Node *b, int link,
                              const Grade *grade) {
    node_between(side, a, b);
    const bool forth = a->link == link;
    if (forth || b->link == graph_link_back(link)) {
        const Node *from = forth ? a : b;
        const Node *to = forth ? b : a;
        node_join(side, from, to, halfway_fall(from, to, grade), from->link, grade);
        const int luck = (int)(side->luck >> 7 & 2) - 1;
        const int turn = detour_is_smooth(from, to, luck) ? luck : -luck;
        const bool leans = (float)(side->luck & 255) < SIDE_DETOURS * grade->whim &&
                           from->area_m2 < grade->straight_m2 && detour_is_smooth(from, to, turn);
        side->kind = leans ? NODE_LEANING : NODE_OPEN;
        side->bend = (int8_t)(leans ? -turn : 0);
        corner_cut(side, from, to, grade);
    }
}

/* Whether a diagonal may pass through the side that lies that way from a square's middle. Each free
 * side offers itself to one of its two squares. */
KERNEL_INLINE bool side_is_offered(const Node *middle, int toward) {
    const Node *side = middle + frame_step(toward);
    const int along = frame_step(link_turned(toward, 2));
    return side->kind == NODE_FREE && side[along].luck < side[-along].luck;
}

/* Leads a diagonal through the square's middle, or through the sides on one flank of it. By a lake
 * those may be its rim, which no low bed may breach. */
KERNEL_INLINE void square_cross(Node *middle, const Node *from, const Grade *grade) {
    const int link = from->link;
    const Node *to = from + (link_dy(link) * BLOCK_SIDE + link_dx(link));
    const int luck = (int)(middle->luck & 2) - 1;
    const bool has_room = side_is_offered(middle, link_turned(link, 3 * luck)) ||
                          side_is_offered(middle, link_turned(link, luck));
    const int turn = has_room && detour_is_smooth(from, to, luck) ? luck : -luck;
    const bool strays = !middle->by_lake &&
                        (float)(middle->luck >> 2 & 255) < DIAGONAL_DETOURS * grade->whim &&
                        from->area_m2 < grade->straight_m2 && detour_is_smooth(from, to, turn);
    const bool early = strays && side_is_offered(middle, link_turned(link, 3 * turn));
    const bool late = strays && side_is_offered(middle, link_turned(link, turn));
    if (early) {
        Node *side = middle + frame_step(link_turned(link, 3 * turn));
        node_join(side, from, to, 0.29f, late ? link : link_turned(link, -turn), grade);
        side->bend = (int8_t)-turn;
        middle[-frame_step(link)].link = (uint8_t)link_turned(link, turn);
        middle[-frame_step(link)].bend = (int8_t)turn;
    }
    if (late) {
        Node *side = middle + frame_step(link_turned(link, turn));
        node_join(side, from, to, 0.71f, link_turned(link, -turn), grade);
        side->bend = (int8_t)-turn;
    }
    if (!early || !late) {
        node_join(middle, from, to,
                  early  ? 0.59f
                  : late ? 0.41f
                         : halfway_fall(from, to, grade),
                  late ? link_turned(link, turn) : link, grade);
        middle->bend = (int8_t)(early || late ? turn : 0);
        corner_cut(middle, from, to, grade);
    }
}

/* Takes the stream of one side that leans this way through the square's middle. */
KERNEL_INLINE void square_divert(Node *middle) {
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
        middle->bed_m = side->bed_m;
        middle->give = side->give;
        middle->area_m2 = side->area_m2;
        middle->runoff_m = side->runoff_m;
        middle->link = (uint8_t)link_turned(link, -turn);
        from->link = (uint8_t)link_turned(link, turn);
        from->bend = (int8_t)turn;
        middle->bend = side->bend;
        side->link = LINK_UNSET;
    }
}
