/* Each square is cut along the diagonal that points more nearly to the middle of its face, which is
 * the shorter. Across a flat triangle, 1 over the distance along the face's axis is linear in u and
 * v, which gives the height of the mesh in any direction. */
#include "planet/globe.h"

#include <stdlib.h>
#include <string.h>

size_t globe_sample_count(int cells) {
    return CUBE_FACES * (size_t)(cells + 1) * (size_t)(cells + 1);
}

typedef struct {
    int face, x, y;
} Corner;

static size_t sample_of(int cells, Corner corner) {
    const int sample = (corner.face * (cells + 1) + corner.y) * (cells + 1) + corner.x;
    return (size_t)sample;
}

static Corner corner_of(int cells, size_t sample) {
    const int row = (int)sample / (cells + 1);
    return (Corner){row / (cells + 1), (int)sample % (cells + 1), row % (cells + 1)};
}

/* On a cube that reaches `cells` from its centre, so that every part is whole. */
static Vec3d corner_point(int cells, Corner corner) {
    return cube_out_of(corner.face, vec3d(2 * corner.x - cells, 2 * corner.y - cells, cells));
}

/* The first sample that lies where this one does. */
static size_t sample_first(int cells, size_t sample) {
    const Vec3d point = corner_point(cells, corner_of(cells, sample));
    const int face = cube_face_of(point);
    const Vec3d parts = cube_into(face, point);
    return sample_of(cells, (Corner){face, ((int)parts.x + cells) / 2, ((int)parts.y + cells) / 2});
}

static double distance_m(const Globe *globe, size_t sample) {
    return maxd(globe->radius_m + (double)globe->height_m[sample], 1);
}

static Vec3d position_m(const Globe *globe, size_t sample) {
    return vec3d_scale(vec3d_unit(corner_point(globe->cells, corner_of(globe->cells, sample))),
                       distance_m(globe, sample));
}

/* Whether the square is cut from its top left to its bottom right. */
static bool falls(int cells, Corner square) {
    return (2 * square.x < cells) == (2 * square.y < cells);
}

/* Their corners are samples. */
static void triangles_lay(int cells, Triangle *triangles) {
    for (int n = 0; n < CUBE_FACES * cells * cells; n++) {
        const Corner square = {n / cells / cells, n % cells, n / cells % cells};
        const uint32_t left = (uint32_t)sample_of(cells, square);
        const uint32_t below = left + (uint32_t)cells + 1;
        const bool is_falling = falls(cells, square);
        *triangles++ = (Triangle){{left, below, is_falling ? below + 1 : left + 1}};
        *triangles++ = (Triangle){{is_falling ? left : below, below + 1, left + 1}};
    }
}

/* By sample, the sum of the triangles' areas as vectors, kept at the first of each place. */
static void areas_add(const Globe *globe, const Mesh *mesh, const uint32_t *firsts, Vec3 *areas) {
    memset(areas, 0, sizeof *areas * globe_sample_count(globe->cells));
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *corners = mesh->triangles[t].corners;
        const Vec3d from = position_m(globe, corners[0]);
        const Vec3 area =
            vec3d_narrowed(vec3d_cross(vec3d_sub(position_m(globe, corners[1]), from),
                                       vec3d_sub(position_m(globe, corners[2]), from)));
        for (int k = 0; k < 3; k++) {
            areas[firsts[corners[k]]] = vec3_add(areas[firsts[corners[k]]], area);
        }
    }
}

static void vertices_fill(const Globe *globe, Mesh *mesh, const Vec3 *areas, uint32_t *vertices) {
    const int side = globe->cells + 1;
    for (size_t sample = 0; sample < globe_sample_count(globe->cells); sample++) {
        const size_t first = vertices[sample];
        if (first < sample && !mesh->uvs) {
            vertices[sample] = vertices[first];
            continue;
        }
        const size_t vertex = mesh->vertex_count++;
        vertices[sample] = (uint32_t)vertex;
        mesh->positions[vertex] = vec3d_narrowed(position_m(globe, first));
        mesh->normals[vertex] = vec3d_narrowed(vec3d_unit(vec3_widened(areas[first])));
        if (mesh->uvs) {
            const int row = (int)sample / side;
            mesh->uvs[vertex] = (Uv){((float)((int)sample % side) + 0.5f) / (float)side,
                                     ((float)row + 0.5f) / (float)(CUBE_FACES * side)};
        }
    }
}

bool globe_mesh(const Globe *globe, bool unfolded, Mesh *mesh, uint32_t *vertices, Error *error) {
    const size_t samples = globe_sample_count(globe->cells);
    *mesh = (Mesh){.triangle_count = (size_t)(2 * CUBE_FACES * globe->cells * globe->cells)};
    mesh->triangles = mesh_array_new(mesh->triangle_count, sizeof(Triangle), error);
    mesh->positions = mesh_array_new(samples, sizeof(Vec3), error);
    mesh->normals = mesh_array_new(samples, sizeof(Vec3), error);
    mesh->uvs = unfolded ? mesh_array_new(samples, sizeof(Uv), error) : NULL;
    Vec3 *areas = mesh_array_new(samples, sizeof(Vec3), error);
    const bool fits =
        mesh->triangles && mesh->positions && mesh->normals && areas && (mesh->uvs || !unfolded);
    if (fits) {
        for (size_t sample = 0; sample < samples; sample++) {
            vertices[sample] = (uint32_t)sample_first(globe->cells, sample);
        }
        triangles_lay(globe->cells, mesh->triangles);
        areas_add(globe, mesh, vertices, areas);
        vertices_fill(globe, mesh, areas, vertices);
        for (size_t t = 0; t < mesh->triangle_count; t++) {
            for (int k = 0; k < 3; k++) {
                mesh->triangles[t].corners[k] = vertices[mesh->triangles[t].corners[k]];
            }
        }
    }
    free(areas);
    return fits;
}

/* The length of (u, v, 1). */
static double corner_slant(int cells, Corner corner) {
    return vec3d_length(corner_point(cells, corner)) / cells;
}

static double nearness(const Globe *globe, Corner square, int dx, int dy) {
    const Corner corner = {square.face, square.x + dx, square.y + dy};
    return corner_slant(globe->cells, corner) / distance_m(globe, sample_of(globe->cells, corner));
}

double globe_error_m(const Globe *coarse, const Globe *fine) {
    double most_m = 0;
    for (size_t sample = 0; sample < globe_sample_count(fine->cells); sample++) {
        const Corner at = corner_of(fine->cells, sample);
        const double x = (double)at.x * coarse->cells / fine->cells;
        const double y = (double)at.y * coarse->cells / fine->cells;
        const Corner square = {at.face, mini((int)x, coarse->cells - 1),
                               mini((int)y, coarse->cells - 1)};
        /* Mirrored, so that the cut falls. */
        const int left = !falls(coarse->cells, square);
        const double s = left ? square.x + 1 - x : x - square.x;
        const double t = y - square.y;
        const double off_cut =
            s > t ? nearness(coarse, square, !left, 0) : nearness(coarse, square, left, 1);
        const double near = (1 - maxd(s, t)) * nearness(coarse, square, left, 0) +
                            mind(s, t) * nearness(coarse, square, !left, 1) + fabs(s - t) * off_cut;
        most_m =
            maxd(most_m, fabs(corner_slant(fine->cells, at) / near - distance_m(fine, sample)));
    }
    return most_m;
}
