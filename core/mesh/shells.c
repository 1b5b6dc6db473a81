/* A part whose edges are each used as often one way as the other, and which has a volume, is sound
 * and stays whole. Any other is split where more than two faces meet; each patch is wound one way,
 * and its holes are capped by fans about their middles. A fan may fold over itself in a concave
 * hole, but the folds cancel in the winding number. */
#include "mesh/shells.h"

#include "base/list.h"
#include "base/memory.h"
#include "mesh/corners.h"
#include "mesh/forest.h"
#include "mesh/weld.h"

/* A patch with a hole of this share of its own area is a sheet. A hemisphere has a half. */
static const double SHEET_OPENING = 0.8;
/* Open edges are welded from further off than other places are told apart. */
static const float WELD_SLACKS = 2;

typedef struct {
    double area, volume, widest_hole;
    int faces, holes;
    int shell; /* or -1 */
} ShellPatch;

typedef struct {
    Mesh *mesh;
    double slack;
    uint32_t *groups; /* the patch of each triangle */
    ShellPatch *patches;
    int patch_count;
    List faces, owners;
} Mending;

static void patch_add(ShellPatch *patch, Face face) {
    patch->area += vec3d_length(face_normal(&face)) / 2;
    patch->volume += face_volume(&face);
    patch->faces++;
}

static bool patch_is_flat(const ShellPatch *patch, double slack) {
    return fabs(patch->volume) <= patch->area * slack;
}

/* For each triangle, whether its part is other than sound. NULL if all are sound. */
static bool *flaws_find(const Mesh *mesh, const MeshEdges *edges, double slack) {
    const uint32_t count = (uint32_t)mesh->triangle_count;
    const Forest forest = forest_new(count);
    for (uint32_t side = 0; side < 3 * count; side++) {
        forest_join(&forest, side / 3, edges->first[side] / 3, false);
    }
    ShellPatch *parts = memory_new(count, sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        ShellPatch *part = &parts[forest_root(&forest, i)];
        patch_add(part, triangle_face(mesh, i));
        part->holes |= edges->excess[3 * i] | edges->excess[3 * i + 1] | edges->excess[3 * i + 2];
    }
    bool *is_flawed = memory_new(count, sizeof *is_flawed);
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        const ShellPatch *part = &parts[forest_root(&forest, i)];
        is_flawed[i] = part->holes || patch_is_flat(part, slack);
        any |= is_flawed[i];
    }
    free(parts);
    forest_free(&forest);
    if (!any) {
        free(is_flawed);
    }
    return any ? is_flawed : NULL;
}

/* Numbers the patches, and winds each as its first triangle is. False if one cannot be. */
static bool patches_wind(Mending *mending, const MeshEdges *edges, const bool *is_flawed) {
    Mesh *mesh = mending->mesh;
    const uint32_t count = (uint32_t)mesh->triangle_count;
    const Forest forest = forest_new(count);
    bool has_two_sides = true;
    for (uint32_t side = 0; side < 3 * count; side++) {
        const uint32_t first = edges->first[side];
        if (side != first && (edges->uses[first] == 2 || !is_flawed || !is_flawed[side / 3])) {
            has_two_sides &= forest_join(&forest, side / 3, first / 3, edges->excess[first] != 0);
        }
    }
    mending->groups = memory_new(count, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t root = forest_root(&forest, i);
        const bool is_turned = forest_is_turned(&forest, i);
        mending->groups[i] = root == i ? (uint32_t)mending->patch_count++ : mending->groups[root];
        const uint32_t *v = mesh->triangles[i].corners;
        mesh->triangles[i] = (Triangle){{v[0], v[1 + is_turned], v[2 - is_turned]}};
    }
    forest_free(&forest);
    return has_two_sides;
}

static void face_keep(Mending *mending, uint32_t patch, Face face) {
    LIST_ADD(&mending->faces, Face) = face;
    LIST_ADD(&mending->owners, int) = (int)patch;
    patch_add(&mending->patches[patch], face);
}

/* The loop runs as the faces beside it do. One without area is a crack, and is not counted. */
static void hole_cap(Mending *mending, uint32_t patch, const uint32_t *loop, size_t count) {
    const Vec3 *positions = mending->mesh->positions;
    Vec3d sum = {0};
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec3d from = vec3_widened(positions[loop[i]]);
        const Vec3d to = vec3_widened(positions[loop[(i + 1) % count]]);
        const double step = sqrt(vec3d_chord2(from, to));
        sum = vec3d_step(sum, vec3d_add(from, to), step / 2);
        length += step;
    }
    const Vec3 middle = vec3d_narrowed(vec3d_scale(sum, 1 / length));
    ShellPatch *own = &mending->patches[patch];
    const ShellPatch before = *own;
    Vec3d normal = {0};
    for (size_t i = 0; i < count; i++) {
        const Face face = {middle, positions[loop[(i + 1) % count]], positions[loop[i]]};
        normal = vec3d_add(normal, face_normal(&face));
        face_keep(mending, patch, face);
    }
    own->holes += own->area - before.area > length * mending->slack;
    own->widest_hole = maxd(own->widest_hole, vec3d_length(normal) / 2);
    own->area = before.area;
    own->faces = before.faces;
}

typedef struct {
    uint32_t to, patch;
    uint32_t next; /* from the same vertex, from 1 */
} RimEdge;

/* Takes an edge of the patch's rim that leaves the vertex out of its chain. NULL if none is left.
 */
static const RimEdge *rim_take(RimEdge *rim, uint32_t *link, uint32_t patch) {
    while (*link && rim[*link - 1].patch != patch) {
        link = &rim[*link - 1].next;
    }
    const RimEdge *edge = *link ? &rim[*link - 1] : NULL;
    *link = edge ? edge->next : 0;
    return edge;
}

/* As many of a rim's edges leave each vertex as reach it, so a walk ends only where it began. It
 * closes a hole whenever it meets its own path. */
static void holes_cap(Mending *mending) {
    const Mesh *mesh = mending->mesh;
    MeshEdges edges = mesh_edges_find(mesh, mending->groups);
    uint32_t *heads = memory_new(mesh->vertex_count, sizeof *heads);
    List rim = {0};
    for (size_t side = 0; side < 3 * mesh->triangle_count; side++) {
        const bool is_forward = edges.excess[side] > 0;
        const uint32_t from = (is_forward ? side_from : side_to)(mesh, side);
        const uint32_t to = (is_forward ? side_to : side_from)(mesh, side);
        for (int i = 0; i < abs(edges.excess[side]); i++) {
            LIST_ADD(&rim, RimEdge) = (RimEdge){to, mending->groups[side / 3], heads[from]};
            heads[from] = (uint32_t)rim.count;
        }
    }
    mesh_edges_free(&edges);
    uint32_t *path = memory_new(rim.count + 1, sizeof *path);
    uint32_t *places = memory_new(mesh->vertex_count, sizeof *places);
    for (uint32_t start = 0; start < mesh->vertex_count && rim.count; start++) {
        while (heads[start]) {
            const uint32_t patch = ((RimEdge *)rim.items)[heads[start] - 1].patch;
            uint32_t last = 0;
            path[0] = start;
            places[start] = 0;
            for (const RimEdge *edge; (edge = rim_take(rim.items, &heads[path[last]], patch));) {
                const uint32_t met = places[edge->to];
                if (met <= last && path[met] == edge->to) {
                    hole_cap(mending, patch, path + met, last - met + 1);
                    last = met;
                } else {
                    path[++last] = edge->to;
                    places[edge->to] = last;
                }
            }
        }
    }
    free(places);
    free(path);
    free(rim.items);
    free(heads);
}

/* Keeps the patches that enclose something, facing outwards. */
static void shells_gather(const Mending *mending, Shells *shells) {
    for (ShellPatch *patch = mending->patches; patch < mending->patches + mending->patch_count;
         patch++) {
        const bool is_sheet = patch_is_flat(patch, mending->slack) ||
                              patch->widest_hole > SHEET_OPENING * patch->area;
        const bool is_seen = patch->area > mending->slack * sqrt(patch->area);
        patch->shell = is_sheet ? -1 : shells->count++;
        shells->holes += is_sheet ? 0 : patch->holes;
        shells->sheets += is_sheet && is_seen;
        shells->sheet_faces += is_sheet && is_seen ? patch->faces : 0;
    }
    shells->faces = mending->faces.items;
    shells->owners = mending->owners.items;
    for (size_t i = 0; i < mending->faces.count; i++) {
        const ShellPatch *patch = &mending->patches[shells->owners[i]];
        if (patch->shell >= 0) {
            const Face face = shells->faces[i];
            shells->faces[shells->face_count] = patch->volume < 0 ? face_reversed(face) : face;
            shells->owners[shells->face_count++] = patch->shell;
        }
    }
}

bool shells_make(Mesh *mesh, float slack, Shells *shells, Error *error) {
    *shells = (Shells){0};
    Mending mending = {.mesh = mesh, .slack = (double)slack};
    mesh_weld(mesh, WELD_SLACKS * slack);
    MeshEdges edges = mesh_edges_find(mesh, NULL);
    bool *is_flawed = flaws_find(mesh, &edges, mending.slack);
    if (is_flawed) {
        /* The back of a two-sided face. */
        mesh_drop_repeats(mesh, is_flawed);
        mesh_edges_free(&edges);
        free(is_flawed);
        edges = mesh_edges_find(mesh, NULL);
        is_flawed = flaws_find(mesh, &edges, mending.slack);
    }
    for (size_t side = 0; side < 3 * mesh->triangle_count; side++) {
        shells->is_branched |= edges.uses[side] > 2;
    }
    const bool has_two_sides = patches_wind(&mending, &edges, is_flawed);
    mesh_edges_free(&edges);
    mending.patches = memory_new((size_t)mending.patch_count, sizeof(ShellPatch));
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        face_keep(&mending, mending.groups[i], triangle_face(mesh, i));
    }
    if (is_flawed) {
        holes_cap(&mending);
    }
    shells_gather(&mending, shells);
    free(is_flawed);
    free(mending.patches);
    free(mending.groups);
    if (!has_two_sides) {
        return FAIL_INPUT(error, "cannot be closed: its surface has only one side, as a Möbius "
                                 "strip has; remove the faces that twist it");
    }
    return shells->count > 0 ||
           FAIL_INPUT(error, "encloses no volume: it is %s; a shape model must be a closed surface",
                      shells->sheets > 1 ? "loose sheets or faces" : "flat, or an open sheet");
}

void shells_free(Shells *shells) {
    free(shells->faces);
    free(shells->owners);
    *shells = (Shells){0};
}
