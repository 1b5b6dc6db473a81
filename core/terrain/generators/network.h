/* A branching network of streams on a jittered grid, grown on the host. It depends on no grid of
 * the map's, so it is the same at every size. */
#pragma once
#include "device/device.h"
#include "terrain/generators/valleys.h"

typedef struct {
    float x, y; /* in spacings, from the first node */
    /* The caller sets these two. */
    float steepness; /* of a stream that drains one node; 0 makes it an outlet */
    float guide;     /* a height, of slope at most 1, that streams would rather run down */
    int receiver;    /* an outlet is its own */
    float area;      /* how many nodes drain through it */
    float level;     /* the bed's height over the outlets */
} Node;

typedef struct {
    int width, height;
    float spacing_x_m, spacing_y_m;
    Node *nodes;
    Reach *reaches;
} Network;

/* Covers a rectangle with nodes about `spacing_m` apart, or further if they would be too many. */
Network network_new(float width_m, float height_m, float spacing_m, uint32_t seed);

/* Where a node lies, from -1 to 1 across the rectangle and along it. */
float network_across(const Network *network, const Node *node);
float network_along(const Network *network, const Node *node);

/* Finds receivers, areas and levels such that each stream's slope is steepness / area^concavity.
 * Going level along the guide costs 1 + `guidance` times as much as going down it. Nodes on the
 * rectangle's edge are outlets. */
void network_grow(Network *network, float concavity, float guidance, uint32_t seed);

/* Lays out the reach from a node to its receiver, whose beds are at these heights. */
void network_set_reach(Network *network, int node, float bed, float receiver_bed, float wall);

/* The valleys of the reaches as they lie in host memory. */
Valleys network_valleys(const Network *network);

/* Moves the reaches to the device, and frees the network. */
Valleys network_upload(Device *device, Network *network);
