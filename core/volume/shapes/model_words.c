/* Mends a mesh, and measures the lattice about it from coarse to fine. */
#include "volume/shapes/model_words.h"

#include "base/memory.h"
#include "mesh/union.h"

#include <float.h>
#include <string.h>

enum {
    HEAD_WORDS = sizeof(ModelHead) / sizeof(float),
    COARSEST_STRIDE = 8,
    ROOM_STEPS = 3,
    /* With so few faces the tree is quick at any distance. */
    MOST_EXACT_FACES = 64,
};

/* Places nearer than this share of the model's half size are one, as six decimals leave them. */
static const float SLACK = 3e-6f;
/* A node this many of the coarser cells from the surface takes its value from them. */
static const float MEASURED_CELLS = 2.5f;
/* Past this share of its volume, the caps of a model's holes pass through its own surface. */
static const double MOST_EVERTED = 0.05;

/* Brings the mesh within 1 of the origin, scaling by a power of two. Returns the slack. */
static float mesh_normalise(Mesh *mesh, Vec3 *middle, float *unit) {
    TreeBox box = {vec3_all(FLT_MAX), vec3_all(-FLT_MAX)};
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const Vec3 at = mesh->positions[mesh->triangles[i / 3].corners[i % 3]];
        box = (TreeBox){vec3_least(box.low, at), vec3_greatest(box.high, at)};
    }
    *middle = vec3_mix(box.low, box.high, 0.5f);
    const Vec3 half = vec3_sub(box.high, *middle);
    const float reach = maxf(maxf(half.x, half.y), maxf(half.z, 1e-30f));
    const float offset = maxf(maxf(fabsf(middle->x), fabsf(middle->y)), fabsf(middle->z));
    int exponent;
    frexpf(reach, &exponent);
    *unit = ldexpf(1, exponent);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        const Vec3 at = vec3_least(vec3_greatest(mesh->positions[v], box.low), box.high);
        mesh->positions[v] = vec3_scale(vec3_sub(at, *middle), 1 / *unit);
    }
    return maxf(SLACK * reach, FLT_EPSILON * offset) / *unit;
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static bool solid_make(Mesh *mesh, const char *name, float slack, Union *solid, Error *error) {
    Shells shells;
    bool is_solid = shells_make(mesh, slack, &shells, error);
    if (is_solid) {
        *solid = union_make(&shells, slack);
        is_solid = (solid->volume > 0 &&
                    !(shells.holes && solid->everted_volume > MOST_EVERTED * solid->volume)) ||
                   FAIL_INPUT(error, "is an open sheet that cannot be closed, since a cap would "
                                     "pass through it; give it sides and a base");
    }
    if (!is_solid) {
        error_locate(error, "%s", name);
    }
    if (is_solid && shells.holes) {
        notice("%s: is open; closed %d hole%s", name, shells.holes, plural(shells.holes));
    }
    if (is_solid && shells.sheets) {
        notice("%s: left out %d sheet%s without volume, of %d triangle%s", name, shells.sheets,
               plural(shells.sheets), shells.sheet_faces, plural(shells.sheet_faces));
    }
    if (is_solid && solid->cavities) {
        notice("%s: has %d shell%s within another, taken as hollow", name, solid->cavities,
               plural(solid->cavities));
    }
    shells_free(&shells);
    return is_solid;
}

/* More faces get a finer lattice, since the tree slows with the distance counted in faces. */
static void lattice_lay(ModelHead *head, const TreeBox *box, int faces) {
    const Vec3 half = vec3_greatest(box->high, vec3_scale(box->low, -1));
    const float cells = clampf(sqrtf((float)faces) / 7, 32, 128);
    head->step = 2 * maxf(maxf(half.x, half.y), half.z) / cells;
    head->exact = faces > MOST_EXACT_FACES ? head->step : 1e6f;
    const float halves[3] = {half.x, half.y, half.z};
    for (int k = 0; k < 3; k++) {
        const float steps = 2 * (halves[k] / head->step + ROOM_STEPS);
        head->cells[k] = COARSEST_STRIDE * (int)ceilf(steps / COARSEST_STRIDE);
    }
    head->reach = vec3_scale(
        vec3((float)head->cells[0], (float)head->cells[1], (float)head->cells[2]), head->step / 2);
    head->room = vec3_sub(head->reach, half);
}

static float node_measure(const float *words, Vec3 place, int stride) {
    const ModelHead *head = (const ModelHead *)words;
    const ModelGuess guess =
        stride < COARSEST_STRIDE ? model_guess(words, place, 2 * stride) : (ModelGuess){0};
    const float far = MEASURED_CELLS * 2 * (float)stride;
    if (guess.least2 > far * far) {
        return guess.nearest < 0 ? -guess.least2 : guess.least2;
    }
    const Tree bare = model_tree(words, head->bare);
    const Tree closed = model_tree(words, head->closed);
    const Vec3 at = vec3_sub(vec3_scale(place, head->step), head->reach);
    const float gap2 = tree_gap2(&bare, at) / (head->step * head->step);
    const bool is_settled = gap2 + fabsf(guess.nearest) > guess.gap2 + 1 && guess.gap2 > 0;
    return (is_settled ? guess.nearest < 0 : tree_winding(&closed, at) > 0) ? -gap2 : gap2;
}

static void lattice_measure(float *words) {
    const ModelHead *head = (const ModelHead *)words;
    const int *cells = head->cells;
    for (int stride = COARSEST_STRIDE; stride >= 1; stride /= 2) {
#pragma omp parallel for schedule(dynamic)
        for (int z = 0; z <= cells[2]; z += stride) {
            for (int y = 0; y <= cells[1]; y += stride) {
                float *row = words + head->lattice + (z * (cells[1] + 1) + y) * (cells[0] + 1);
                for (int x = 0; x <= cells[0]; x += stride) {
                    if (stride == COARSEST_STRIDE || ((x | y | z) & stride)) {
                        row[x] = node_measure(words, vec3((float)x, (float)y, (float)z), stride);
                    }
                }
            }
        }
    }
}

static ModelTree tree_place(int count, size_t *words) {
    const ModelTree tree = {(int)*words, count, tree_depth(count)};
    *words += tree_words(count);
    return tree;
}

bool model_make(Mesh *mesh, const char *name, double scale_m, Model *model, Error *error) {
    *model = (Model){0};
    Vec3 middle;
    float unit;
    const float slack = mesh_normalise(mesh, &middle, &unit);
    Union solid = {0};
    if (!solid_make(mesh, name, slack, &solid, error)) {
        union_free(&solid);
        return false;
    }
    const double unit_m = (double)unit * scale_m;
    ModelHead head = {.middle_m = vec3d_narrowed(vec3d_scale(vec3_widened(middle), scale_m)),
                      .unit_m = (float)unit_m};
    size_t words = HEAD_WORDS;
    head.closed = tree_place(solid.closed_count, &words);
    head.bare = solid.bare ? tree_place(solid.bare_count, &words) : head.closed;
    lattice_lay(&head, (const TreeBox *)solid.closed + TREE_ROOT, head.bare.count);
    head.lattice = (int)words;
    model->word_count =
        head.lattice + (head.cells[0] + 1) * (head.cells[1] + 1) * (head.cells[2] + 1);
    model->words = memory_new((size_t)model->word_count, sizeof(float));
    model->volume_m3 = solid.volume * unit_m * unit_m * unit_m;
    memcpy(model->words, &head, sizeof head);
    memcpy(model->words + head.closed.start, solid.closed,
           tree_words(head.closed.count) * sizeof(float));
    if (solid.bare) {
        memcpy(model->words + head.bare.start, solid.bare,
               tree_words(head.bare.count) * sizeof(float));
    }
    union_free(&solid);
    lattice_measure(model->words);
    return true;
}

Cuboid model_bounds(const Model *model, const Axes *axes) {
    const ModelHead *head = (const ModelHead *)model->words;
    const Tree bare = model_tree(model->words, head->bare);
    const Vec3 *corners = &bare.faces->a;
    Cuboid bounds = cuboid_none();
    for (int i = 0; i < 3 * bare.count; i++) {
        const Vec3 at_m = axes_out_of(axes, vec3_step(head->middle_m, corners[i], head->unit_m));
        bounds = cuboid_join(bounds, (Cuboid){at_m, at_m});
    }
    return bounds;
}

void model_widen_exact(float *words, float reach_m) {
    ModelHead *head = (ModelHead *)words;
    head->exact = maxf(head->exact, reach_m / head->unit_m);
}
