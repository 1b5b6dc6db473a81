/* Each place wants a size of cell: so many pixels at its distance, and more the further it lies
 * outside the view, where only its shadow and its reflection show. That size changes slowly enough
 * from place to place that nine places stand for a tile. */
#include "render/orb/focus.h"

#include "base/memory.h"

#include <stdlib.h>

/* For each metre outside the view, and the most for each metre of distance. */
static const double CELL_OUTSIDE = 0.02;
static const double WIDEST_CELL = 0.02;

/* The ground is taken to rise and fall no faster than this from that under the camera. */
static const double STEEPEST = 0.6;

/* Ground beside the camera's foot may be nearer than that under it. */
static const double NEAREST_SHARE = 0.8;

/* A height field cannot show a tree from near by, and a camera must not be inside one. So between
 * these distances trees sink to thickets. */
static const double THICKETS_WITHIN_M = 30;
static const double TREES_BEYOND_M = 260;
static const double THICKET_SHARE = 0.012;

enum { SIDES = 4, COARSENING_HALVINGS = 10 };
enum { MOST_CAPACITY = 32768 };
enum { BROODS_AT_ONCE = 2048, BROODS_ALONE = 64 }; /* one thread weighs so few sooner than many */

typedef struct {
    const Focus *focus;
    Vec3d sides[SIDES]; /* of the view: their outward normals, in world space */
    double cell_a_metre;
    double horizon_m; /* the chord beyond which even the highest ground is hidden */
} Vista;

/* Each halving of the camera's height brings one more level, with about as many tiles as the last.
 * The numbers are a little over those counted at the usual angle of view. */
int focus_capacity(float cells_across, float height_in_radii) {
    const float tiles = cells_across / TILE_CELLS;
    const float levels = clampf(math_log2(8 + 8 / height_in_radii), 0, QUADTREE_DEEPEST);
    return floor_to_int(minf(levels * (15 + tiles * (8 + 1.7f * tiles)), MOST_CAPACITY));
}

/* The angle from a height to its horizon on a sphere at the lowest. */
static double dip_of(const Focus *focus, double height_m) {
    const double low_m = (double)focus->low_m;
    const double over_m = maxd(height_m - low_m, 0);
    const double radius_m = focus->radius_m + low_m;
    return precise_atan2(sqrt(over_m * (2 * radius_m + over_m)), radius_m);
}

static Vista vista_of(const Focus *focus) {
    const Camera *camera = focus->camera;
    Vista vista = {.focus = focus, .cell_a_metre = (double)(focus->cell_in_pixels * camera->pixel)};
    for (int i = 0; i < SIDES; i++) {
        const float half = 0.5f * camera->pixel * (float)(i < 2 ? camera->width : camera->height);
        const Vec3 out = vec3_scale(i < 2 ? camera->right : camera->up, i % 2 ? -1 : 1);
        vista.sides[i] = vec3d_unit(vec3_widened(vec3_step(out, camera->forward, -half)));
    }
    const double angle = dip_of(focus, focus->stance->eye_m) + dip_of(focus, (double)focus->high_m);
    vista.horizon_m = 2 * focus->radius_m * precise_sin(0.5 * angle);
    return vista;
}

typedef struct {
    double distance_m, cell_m;
} Want;

static Want want_at(const Vista *vista, Vec3d direction) {
    const Focus *focus = vista->focus;
    const Stance *stance = focus->stance;
    const Vec3d apart = basis_into(&stance->basis, vec3d_sub(direction, stance->basis.z));
    const Vec3d up = vec3d(apart.x, apart.y, apart.z + 1);
    const double chord_m = focus->radius_m * vec3d_length(apart);
    const double above_m = stance->eye_m - stance->ground_m;
    const double distance_m = sqrt(NEAREST_SHARE * NEAREST_SHARE * above_m * above_m +
                                   chord_m * chord_m * (1 + above_m / focus->radius_m));
    const Vec3d level_m =
        vec3d_step(vec3d(0, 0, -above_m), apart, focus->radius_m + stance->ground_m);
    const double rise_m = clampd((double)focus->high_m - stance->ground_m, 0, STEEPEST * chord_m);
    const double fall_m = clampd(stance->ground_m - (double)focus->low_m, 0, STEEPEST * chord_m);
    double outside_m = maxd(chord_m - vista->horizon_m, 0);
    for (int i = 0; i < SIDES; i++) {
        const double lean = vec3d_dot(vista->sides[i], up);
        outside_m = maxd(outside_m, vec3d_dot(vista->sides[i], level_m) +
                                        lean * (lean > 0 ? -fall_m : rise_m));
    }
    return (Want){distance_m,
                  mind(vista->cell_a_metre, WIDEST_CELL) * distance_m + CELL_OUTSIDE * outside_m};
}

/* At the places of a tile's four children. */
typedef struct {
    float weights[5][5], sunk[5][5];
} Brood;

/* A level counts in full where its cells are as large as is wanted, and not at all at half that. */
static void brood_weigh(const Vista *vista, Tile parent, Brood *brood) {
    const double cells = level_cells(parent.level + 1);
    const double step = 0.5 * TILE_CELLS;
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 5; column++) {
            const Vec3d direction =
                cube_direction(parent.face, 2 * step * (4.0 * parent.x + column) / cells - 1,
                               2 * step * (4.0 * parent.y + row) / cells - 1);
            const double cell_m = 2 * vista->focus->radius_m / cells * cube_shrinking(direction);
            const Want want = want_at(vista, direction);
            brood->weights[row][column] = (float)saturated(2 * cell_m / want.cell_m - 1);
            brood->sunk[row][column] =
                (float)((1 - THICKET_SHARE) *
                        (1 - smoothstepd(THICKETS_WITHIN_M, TREES_BEYOND_M, want.distance_m)));
        }
    }
}

static Node node_new(Tile tile, int parent) {
    return (Node){.tile = tile, .parent = parent, .children = {NO_NODE, NO_NODE, NO_NODE, NO_NODE}};
}

/* False if the list is full. */
static bool children_add(NodeList *list, int parent, const Brood *brood) {
    const Tile tile = list->nodes[parent].tile;
    for (int quarter = 0; quarter < 4; quarter++) {
        Node child = node_new(
            (Tile){tile.face, tile.level + 1, 2 * tile.x + quarter % 2, 2 * tile.y + quarter / 2},
            parent);
        float most = 0;
        for (int k = 0; k < 9; k++) {
            const int row = quarter / 2 * 2 + k / 3;
            const int column = quarter % 2 * 2 + k % 3;
            child.weights[k] = brood->weights[row][column];
            child.sunk[k] = brood->sunk[row][column];
            most = maxf(most, child.weights[k]);
        }
        if (most > 0 && list->count == list->capacity) {
            return false;
        }
        if (most > 0) {
            list->nodes[parent].children[quarter] = list->count;
            list->nodes[list->count++] = child;
        }
    }
    return true;
}

static bool may_have_children(const Node *node) {
    float most = 0;
    for (int k = 0; k < 9; k++) {
        most = maxf(most, node->weights[k]);
    }
    return node->tile.level < QUADTREE_DEEPEST && most >= 0.5f;
}

/* False if they did not all fit. */
static bool nodes_choose(const Vista *vista, NodeList *list) {
    for (int face = 0; face < CUBE_FACES; face++) {
        list->nodes[face] = node_new((Tile){.face = face}, NO_NODE);
        for (int k = 0; k < 9; k++) {
            list->nodes[face].weights[k] = 1;
        }
    }
    list->count = CUBE_FACES;
    bool fits = true;
    Brood *broods = memory_new(BROODS_AT_ONCE, sizeof *broods);
    for (int first = 0; first < list->count && fits;) {
        const int count = mini(list->count - first, BROODS_AT_ONCE);
        const Node *parents = list->nodes + first;
#pragma omp parallel for schedule(static, 8) if (count > BROODS_ALONE)
        for (int i = 0; i < count; i++) {
            if (may_have_children(&parents[i])) {
                brood_weigh(vista, parents[i].tile, &broods[i]);
            }
        }
        for (int i = 0; i < count && fits; i++) {
            fits = !may_have_children(&parents[i]) || children_add(list, first + i, &broods[i]);
        }
        first += count;
    }
    free(broods);
    for (int i = list->count - 1; i >= 0; i--) {
        list->level_firsts[list->nodes[i].tile.level] = i;
    }
    list->level_count = list->nodes[list->count - 1].tile.level + 1;
    list->level_firsts[list->level_count] = list->count;
    return fits;
}

void focus_choose(const Focus *focus, NodeList *list) {
    Vista vista = vista_of(focus);
    if (nodes_choose(&vista, list)) {
        return;
    }
    double too_fine = vista.cell_a_metre;
    double enough = WIDEST_CELL;
    for (int halving = 0; halving < COARSENING_HALVINGS; halving++) {
        vista.cell_a_metre = sqrt(too_fine * enough);
        *(nodes_choose(&vista, list) ? &enough : &too_fine) = vista.cell_a_metre;
    }
    vista.cell_a_metre = enough;
    nodes_choose(&vista, list);
}
