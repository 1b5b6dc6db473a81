/* Builds a tree by halving the faces along the longest spread of their centres. */
#include "mesh/tree.h"

#include "base/memory.h"

#include <stdlib.h>

enum { LEAST_TASK_FACES = 1 << 13 };

typedef struct {
    float center[3];
    int face;
} Item;

typedef struct {
    Tree tree;
    TreeBox *boxes;
    Face *faces;
    const Face *given;
    Item *items;
} Building;

int tree_depth(int count) {
    int depth = 0;
    while (TREE_LEAF_FACES << depth < count) {
        depth++;
    }
    return depth;
}

size_t tree_words(int count) {
    return ((sizeof(TreeBox) * 2 << tree_depth(count)) + sizeof(Face) * (size_t)count) /
           sizeof(float);
}

static TreeBox boxes_join(TreeBox a, TreeBox b) {
    return (TreeBox){vec3_least(a.low, b.low), vec3_greatest(a.high, b.high)};
}

static int longest_axis(const Item *items, int count) {
    TreeBox box = {vec3_all(TREE_FAR), vec3_all(-TREE_FAR)};
    for (int i = 0; i < count; i++) {
        box = boxes_join(box, (TreeBox){vec3_from(items[i].center), vec3_from(items[i].center)});
    }
    const Vec3 size = vec3_sub(box.high, box.low);
    return size.x >= maxf(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
}

/* Hoare's selection: none before `middle` is then greater than any from it on. */
static void items_part(Item *items, int count, int middle, int axis) {
    for (int low = 0, high = count - 1; low < high;) {
        const float pivot = items[middle].center[axis];
        int i = low;
        int j = high;
        while (i <= j) {
            for (; items[i].center[axis] < pivot; i++) {
            }
            for (; items[j].center[axis] > pivot; j--) {
            }
            if (i <= j) {
                const Item held = items[i];
                items[i++] = items[j];
                items[j--] = held;
            }
        }
        low = j < middle ? i : low;
        high = middle < i ? j : high;
    }
}

static void node_build(const Building *building, int node, int height) {
    const int first = tree_first_face(&building->tree, node << height);
    const int count = tree_first_face(&building->tree, (node + 1) << height) - first;
    Item *items = building->items + first;
    TreeBox *boxes = building->boxes;
    if (height == 0) {
        boxes[node] = face_box(&building->given[items->face]);
        for (int i = 0; i < count; i++) {
            building->faces[first + i] = building->given[items[i].face];
            boxes[node] = boxes_join(boxes[node], face_box(&building->faces[first + i]));
        }
        return;
    }
    const int middle = tree_first_face(&building->tree, (2 * node + 1) << (height - 1));
    items_part(items, count, middle - first, longest_axis(items, count));
    if (count > LEAST_TASK_FACES) {
#pragma omp task
        node_build(building, 2 * node, height - 1);
        node_build(building, 2 * node + 1, height - 1);
#pragma omp taskwait
    } else {
        node_build(building, 2 * node, height - 1);
        node_build(building, 2 * node + 1, height - 1);
    }
    boxes[node] = boxes_join(boxes[2 * node], boxes[2 * node + 1]);
}

void tree_build(const Face *faces, int count, float *words, int *order) {
    const Tree tree = tree_in(words, count, tree_depth(count));
    const Building building = {.tree = tree,
                               .boxes = (TreeBox *)words,
                               .faces = (Face *)tree.faces,
                               .given = faces,
                               .items = memory_new((size_t)count, sizeof(Item))};
    for (int i = 0; i < count; i++) {
        const TreeBox box = face_box(&faces[i]);
        const Vec3 center = vec3_add(box.low, box.high);
        building.items[i] = (Item){{center.x, center.y, center.z}, i};
    }
    building.boxes[0] = (TreeBox){0};
#pragma omp parallel if (count > LEAST_TASK_FACES)
#pragma omp single
    node_build(&building, TREE_ROOT, tree.depth);
    for (int i = 0; i < count && order; i++) {
        order[i] = building.items[i].face;
    }
    free(building.items);
}
