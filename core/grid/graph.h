/* Who borders whom, how far apart they are, and how much ground each covers. This is the plane;
 * topology.h adds the sphere, for drainage and river incision. Valid as C and as CUDA. */
#pragma once
#include "grid/grid.h"

typedef struct {
    Grid grid;
} Graph;

/* A cell's links are numbered clockwise from the east. Past an edge there is one of these. */
enum { GRAPH_LINKS = 8, GRAPH_OUTSIDE = -1, GRAPH_WALL = -2 };

INLINE int graph_cells(Graph graph) {
    return grid_cells(graph.grid);
}

INLINE Cell graph_cell(Graph graph, int i) {
    const int x = i % graph.grid.width;
    const int y = i / graph.grid.width;
    const Cell c = {x, y, i,
                    x > 0 && y > 0 && x < graph.grid.width - 1 && y < graph.grid.height - 1};
    return c;
}

INLINE int link_dx(int link) {
    return (int)(0x21000122u >> 4 * link & 3) - 1;
}

INLINE int link_dy(int link) {
    return (int)(0x00012221u >> 4 * link & 3) - 1;
}

/* Past an edge that does not wrap, this is a mirror image. */
INLINE int link_end(Grid grid, Cell c, int link) {
    return grid_near(grid, c, link_dx(link), link_dy(link));
}

INLINE int graph_neighbour(Graph graph, Cell c, int link) {
    const Grid grid = graph.grid;
    const int x = c.x + link_dx(link);
    const int y = c.y + link_dy(link);
    if (c.inner || grid.edges == EDGES_WRAP ||
        (x >= 0 && y >= 0 && x < grid.width && y < grid.height)) {
        return link_end(grid, c, link);
    }
    return grid.edges == EDGES_OPEN ? GRAPH_OUTSIDE : GRAPH_WALL;
}

/* The same, but the cell itself where there is no neighbour, so that nothing flows that way. */
INLINE int graph_neighbour_or_self(Graph graph, Cell c, int link) {
    const int neighbour = graph_neighbour(graph, c, link);
    return c.inner || neighbour >= 0 ? neighbour : c.i;
}

/* The neighbour's link that leads back here. */
INLINE int graph_link_back(int link) {
    return link ^ 4;
}

INLINE bool graph_borders_outside(Graph graph, Cell c) {
    return !c.inner && graph.grid.edges == EDGES_OPEN;
}

INLINE bool graph_has_outside(Graph graph) {
    return graph.grid.edges == EDGES_OPEN;
}

/* The length of a link, which on a plane is the same for every cell. */
INLINE float graph_distance_m(Graph graph, int link) {
    const Grid grid = graph.grid;
    return link & 1   ? length2(grid.cell_x_m, grid.cell_y_m)
           : link & 2 ? grid.cell_y_m
                      : grid.cell_x_m;
}

/* To a cell that is a neighbour, and 1 to any other. */
INLINE float graph_distance_to_m(Graph graph, Cell c, int neighbour) {
    float distance_m = 1;
    UNROLL
    for (int link = 0; link < GRAPH_LINKS; link++) {
        distance_m = graph_neighbour_or_self(graph, c, link) == neighbour
                         ? graph_distance_m(graph, link)
                         : distance_m;
    }
    return distance_m;
}

/* On a plane every cell has it. */
INLINE float graph_largest_area_m2(Graph graph) {
    return graph.grid.cell_x_m * graph.grid.cell_y_m;
}
