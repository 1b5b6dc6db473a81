/* A graph on a plane or on a sphere. A sphere's cells are those of a cube round it, seen from its
 * centre. Their grid is closed, and holds the six faces one under another as planet/cube.h orders
 * them; its cell sizes are those in the middle of a face. A vectorised kernel passes TOPOLOGY_PLANE
 * as a constant, and so pays nothing for the sphere. Valid as C and as CUDA. */
#pragma once
#include "grid/graph.h"

typedef enum { TOPOLOGY_PLANE, TOPOLOGY_SPHERE } Topology;

INLINE Graph graph_of_sphere(int side, float radius_m, Sea sea) {
    const float cell_m = 2 * radius_m / (float)side;
    const Graph graph = {{side, 6 * side, cell_m, cell_m, EDGES_CLOSED, sea}};
    return graph;
}

/* A cell, and the quarter turns clockwise that bring a direction to its face from the face that it
 * was reached from. */
typedef struct {
    int i; /* GRAPH_WALL beyond a corner */
    int turns;
} Unfolded;

/* The cell at a column and row of a face's plane, with the four faces round it laid flat. */
INLINE Unfolded cube_unfold(int side, int face, int x, int y) {
    const bool beside = x < 0 || x >= side;
    const bool beyond = y < 0 || y >= side;
    Unfolded cell = {GRAPH_WALL, 0};
    if (beside != beyond) {
        /* One digit a face, for its east, south, west or north edge. */
        const unsigned faces = x >= side   ? 0x220132
                               : y >= side ? 0x105555
                               : x < 0     ? 0x331023
                                           : 0x014444;
        const unsigned turns = x >= side   ? 0x310000
                               : y >= side ? 0x203120
                               : x < 0     ? 0x130000
                                           : 0x021320;
        cell.turns = (int)(turns >> 4 * face & 3);
        face = (int)(faces >> 4 * face & 7);
        x = (x + side) % side;
        y = (y + side) % side;
        for (int turn = 0; turn < cell.turns; turn++) {
            const int column = side - 1 - y;
            y = x;
            x = column;
        }
    }
    cell.i = beside && beyond ? GRAPH_WALL : (face * side + y) * side + x;
    return cell;
}

/* On a sphere, `inner` means that all its neighbours are on its own face. */
INLINE Cell topology_cell(Topology topology, Graph graph, int i) {
    Cell c = graph_cell(graph, i);
    if (topology == TOPOLOGY_SPHERE) {
        const int row = c.y % graph.grid.width;
        c.inner = c.inner && row > 0 && row < graph.grid.width - 1;
    }
    return c;
}

INLINE Unfolded sphere_link_end(Graph graph, Cell c, int link) {
    const int side = graph.grid.width;
    return cube_unfold(side, c.y / side, c.x + link_dx(link), c.y % side + link_dy(link));
}

/* A cell at a corner of the cube has seven. */
INLINE int topology_neighbour(Topology topology, Graph graph, Cell c, int link) {
    return topology == TOPOLOGY_PLANE || c.inner ? graph_neighbour(graph, c, link)
                                                 : sphere_link_end(graph, c, link).i;
}

INLINE int topology_neighbour_or_self(Topology topology, Graph graph, Cell c, int link) {
    const int neighbour = topology_neighbour(topology, graph, c, link);
    return c.inner || neighbour >= 0 ? neighbour : c.i;
}

INLINE int topology_link_back(Topology topology, Graph graph, Cell c, int link) {
    const int turns =
        topology == TOPOLOGY_PLANE || c.inner ? 0 : sphere_link_end(graph, c, link).turns;
    return graph_link_back((link + 2 * turns) % GRAPH_LINKS);
}

/* On the cube, in half cells along a face's axes. One step past an edge, it is round the bend. */
INLINE Vec3 cube_place(int side, int x, int y) {
    const int across = 2 * x + 1 - side;
    const int down = 2 * y + 1 - side;
    const bool is_past = x < 0 || x >= side || y < 0 || y >= side;
    return vec3((float)clampi(across, -side, side), (float)clampi(down, -side, side),
                (float)(side - is_past));
}

/* On a sphere, along a great circle: the arc sine is taken to its second term. */
INLINE float topology_distance_m(Topology topology, Graph graph, Cell c, int link) {
    if (topology == TOPOLOGY_PLANE) {
        return graph_distance_m(graph, link);
    }
    const int side = graph.grid.width;
    const Vec3 from = cube_place(side, c.x, c.y % side);
    const Vec3 to = cube_place(side, c.x + link_dx(link), c.y % side + link_dy(link));
    const Vec3 normal = vec3_cross(from, vec3_sub(to, from));
    const float sine2 = vec3_dot(normal, normal) / (vec3_dot(from, from) * vec3_dot(to, to));
    return 0.5f * (float)side * graph.grid.cell_x_m * sqrtf(sine2) * fmaf(sine2, 1.0f / 6, 1);
}

/* To a cell that is a neighbour, and 1 to any other. */
INLINE float topology_distance_to_m(Topology topology, Graph graph, Cell c, int neighbour) {
    if (topology == TOPOLOGY_PLANE) {
        return graph_distance_to_m(graph, c, neighbour);
    }
    int link = 0;
    while (link < GRAPH_LINKS && topology_neighbour(topology, graph, c, link) != neighbour) {
        link++;
    }
    return link < GRAPH_LINKS ? topology_distance_m(topology, graph, c, link) : 1;
}

/* On a sphere it falls with the cube of the cosine of the angle from the face's middle. */
INLINE float topology_area_m2(Topology topology, Graph graph, int i) {
    if (topology == TOPOLOGY_PLANE) {
        return graph_largest_area_m2(graph);
    }
    const int side = graph.grid.width;
    const Vec3 place = cube_place(side, i % side, i / side % side);
    const float cosine2 = place.z * place.z / vec3_dot(place, place);
    return graph_largest_area_m2(graph) * cosine2 * sqrtf(cosine2);
}
