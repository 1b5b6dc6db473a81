/* Merges vertices that are equal, then those that are near along open edges, and last closes the
 * cracks that are left. Of each kind the first stays. */
#include "mesh/weld.h"

#include "base/list.h"
#include "base/memory.h"
#include "math/precise.h"
#include "mesh/corners.h"

void mesh_drop_repeats(Mesh *mesh, const bool *either_way) {
    MeshKey *keys = memory_new(mesh->triangle_count, sizeof *keys);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].corners;
        int least = corners[1] < corners[0];
        least = corners[2] < corners[least] ? 2 : least;
        const uint32_t b = corners[(least + 1) % 3];
        const uint32_t c = corners[(least + 2) % 3];
        const bool turns = either_way && either_way[i] && c < b;
        keys[i] = (MeshKey){{corners[least], turns ? c : b, turns ? b : c}};
    }
    uint32_t *first = keys_match(keys, mesh->triangle_count);
    size_t kept = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *v = mesh->triangles[i].corners;
        if (first[i] == i && v[0] != v[1] && v[1] != v[2] && v[2] != v[0]) {
            mesh->triangles[kept++] = mesh->triangles[i];
        }
    }
    mesh->triangle_count = kept;
    free(first);
}

/* Takes `into` over. */
static void vertices_merge(Mesh *mesh, uint32_t *into) {
    for (size_t side = 0; side < 3 * mesh->triangle_count; side++) {
        mesh->triangles[side / 3].corners[side % 3] = into[side_from(mesh, side)];
    }
    free(into);
    mesh_drop_repeats(mesh, NULL);
}

/* An edge of one face alone. It is listed at both of its ends. */
typedef struct {
    uint32_t ends[2];
    uint32_t next[2]; /* at each end, from 1 */
    bool is_sewn;
} OpenEdge;

typedef struct {
    Mesh *mesh;
    List edges;
    uint32_t *heads; /* by vertex, from 1 */
} Rims;

static void rims_add(Rims *rims, uint32_t from, uint32_t to) {
    LIST_ADD(&rims->edges, OpenEdge) =
        (OpenEdge){.ends = {from, to}, .next = {rims->heads[from], rims->heads[to]}};
    rims->heads[from] = rims->heads[to] = (uint32_t)rims->edges.count;
}

static Rims rims_find(Mesh *mesh) {
    Rims rims = {.mesh = mesh, .heads = memory_new(mesh->vertex_count, sizeof(uint32_t))};
    MeshEdges edges = mesh_edges_find(mesh, NULL);
    for (size_t side = 0; side < 3 * mesh->triangle_count; side++) {
        if (edges.uses[side] == 1) {
            rims_add(&rims, side_from(mesh, side), side_to(mesh, side));
        }
    }
    mesh_edges_free(&edges);
    return rims;
}

static void rims_free(Rims *rims) {
    free(rims->edges.items);
    free(rims->heads);
}

/* Points within a reach of each other share a cell of 2 reaches in one of 8 staggered lattices. */
static uint32_t *near_vertices_match(const Rims *rims, float reach) {
    const Mesh *mesh = rims->mesh;
    uint32_t *into = memory_new(mesh->vertex_count, sizeof *into);
    uint32_t *open = memory_new(mesh->vertex_count, sizeof *open);
    size_t count = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        into[v] = v;
        open[count] = v;
        count += rims->heads[v] > 0;
    }
    for (int lattice = 0; lattice < 8; lattice++) {
        const Vec3 shift =
            vec3(lattice & 1 ? 0.5f : 0, lattice & 2 ? 0.5f : 0, lattice & 4 ? 0.5f : 0);
        MeshKey *keys = memory_new(count, sizeof *keys);
        for (size_t i = 0; i < count; i++) {
            const Vec3 at = vec3_step(shift, mesh->positions[into[open[i]]], 0.5f / reach);
            keys[i] = (MeshKey){{(uint32_t)floor_to_int(at.x), (uint32_t)floor_to_int(at.y),
                                 (uint32_t)floor_to_int(at.z)}};
        }
        uint32_t *first = keys_match(keys, count);
        for (size_t i = 0; i < count; i++) {
            into[open[i]] = into[open[first[i]]];
        }
        free(first);
    }
    free(open);
    return into;
}

static bool lies_between(const Mesh *mesh, uint32_t from, uint32_t vertex, uint32_t to,
                         float reach) {
    const Vec3d origin = vec3_widened(mesh->positions[from]);
    const Vec3d along = vec3d_sub(vec3_widened(mesh->positions[to]), origin);
    const Vec3d at = vec3d_sub(vec3_widened(mesh->positions[vertex]), origin);
    const double share = vec3d_dot(at, along) / vec3d_dot(along, along);
    return share > 0 && share < 1 && vec3d_length(vec3d_step(at, along, -share)) < (double)reach;
}

/* The open edge at `from` that ends at `to`, or if `reach` is given, on the way there. */
static OpenEdge *rims_follow(const Rims *rims, uint32_t from, uint32_t to, float reach) {
    for (uint32_t link = rims->heads[from]; link;) {
        OpenEdge *edge = (OpenEdge *)rims->edges.items + link - 1;
        const int end = edge->ends[1] == from;
        const uint32_t other = edge->ends[!end];
        if (!edge->is_sewn &&
            (reach > 0 ? lies_between(rims->mesh, from, other, to, reach) : other == to)) {
            return edge;
        }
        link = edge->next[end];
    }
    return NULL;
}

/* Where two open edges leave a vertex along one line, a triangle without area joins them. Its third
 * edge is open in turn, so a crack closes as a zip does. */
static void cracks_stitch(Rims *rims, float reach) {
    Mesh *mesh = rims->mesh;
    List triangles = {mesh->triangles, mesh->triangle_count, mesh->triangle_count};
    for (size_t before = 0; before < triangles.count;) {
        before = triangles.count;
        for (size_t i = 0; i < 2 * rims->edges.count; i++) {
            OpenEdge *edge = (OpenEdge *)rims->edges.items + i / 2;
            const uint32_t from = edge->ends[i % 2];
            const uint32_t to = edge->ends[!(i % 2)];
            OpenEdge *shorter = edge->is_sewn ? NULL : rims_follow(rims, from, to, reach);
            if (!shorter) {
                continue;
            }
            const uint32_t middle = shorter->ends[shorter->ends[0] == from];
            LIST_ADD(&triangles, Triangle) = (Triangle){{edge->ends[1], edge->ends[0], middle}};
            edge->is_sewn = shorter->is_sewn = true;
            OpenEdge *rest = rims_follow(rims, middle, to, 0);
            if (rest) {
                rest->is_sewn = true;
            } else {
                rims_add(rims, i % 2 ? to : middle, i % 2 ? middle : to);
            }
        }
    }
    mesh->triangles = triangles.items;
    mesh->triangle_count = triangles.count;
}

void mesh_weld(Mesh *mesh, float reach) {
    vertices_merge(mesh, vectors_match(mesh->positions, mesh->vertex_count));
    Rims rims = rims_find(mesh);
    if (rims.edges.count) {
        vertices_merge(mesh, near_vertices_match(&rims, reach));
        rims_free(&rims);
        rims = rims_find(mesh);
        cracks_stitch(&rims, reach);
    }
    rims_free(&rims);
}
