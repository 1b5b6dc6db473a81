/* A cut is another face's section by a face's plane, clipped to that face's three sides. */
#include "mesh/cuts.h"

static double plane_height(const CutPlane *plane, Vec3d at) {
    const Vec3d from = vec3d_sub(at, plane->at);
    return from.x * plane->normal.x + from.y * plane->normal.y + from.z * plane->normal.z;
}

/* Where the heights pass 0. */
static Vec3d crossing(Vec3d from, double from_height, Vec3d to, double to_height) {
    return vec3d_step(from, vec3d_sub(to, from), from_height / (from_height - to_height));
}

CutPlane plane_along(Vec3d normal, Vec3d from, Vec3d to) {
    return (CutPlane){from, vec3d_unit(vec3d_cross(normal, vec3d_sub(to, from)))};
}

bool cut_clip(Cut *cut, const CutPlane *plane, double slack) {
    const double from = plane_height(plane, cut->from);
    const double to = plane_height(plane, cut->to);
    if (maxd(from, to) <= slack) {
        return false;
    }
    if (mind(from, to) < 0) {
        *(from < 0 ? &cut->from : &cut->to) = crossing(cut->from, from, cut->to, to);
    }
    return vec3d_chord2(cut->from, cut->to) > slack * slack;
}

int polygon_clip(const Vec3d *corners, int count, const CutPlane *plane, Vec3d *kept) {
    int kept_count = 0;
    for (int k = 0; k < count; k++) {
        const Vec3d next = corners[(k + 1) % count];
        const double from = plane_height(plane, corners[k]);
        const double to = plane_height(plane, next);
        if (from >= 0) {
            kept[kept_count++] = corners[k];
        }
        if (from * to < 0) {
            kept[kept_count++] = crossing(corners[k], from, next, to);
        }
    }
    return kept_count;
}

/* The line in which a face passes through the plane, or rises from it. */
static bool face_section(const Face *face, const CutPlane *plane, double slack, Cut *cut) {
    const Vec3d at[3] = {vec3_widened(face->a), vec3_widened(face->b), vec3_widened(face->c)};
    double heights[3];
    for (int k = 0; k < 3; k++) {
        const double height = plane_height(plane, at[k]);
        heights[k] = fabs(height) > slack ? height : 0;
    }
    Vec3d ends[3];
    int count = 0;
    for (int k = 0; k < 3; k++) {
        const int next = (k + 1) % 3;
        if (heights[k] == 0) {
            ends[count++] = at[k];
        } else if (heights[k] * heights[next] < 0) {
            ends[count++] = crossing(at[k], heights[k], at[next], heights[next]);
        }
    }
    if (count == 2) {
        *cut = (Cut){.from = ends[0], .to = ends[1]};
    }
    return count == 2;
}

void cuts_find(const Overlap *overlap, int index, List *cuts) {
    const Tree *tree = &overlap->tree;
    const Face *face = &tree->faces[index];
    const Vec3d at[3] = {vec3_widened(face->a), vec3_widened(face->b), vec3_widened(face->c)};
    const CutPlane plane = {at[0], vec3d_unit(face_normal(face))};
    const CutPlane sides[3] = {plane_along(plane.normal, at[0], at[1]),
                               plane_along(plane.normal, at[1], at[2]),
                               plane_along(plane.normal, at[2], at[0])};
    const Vec3 margin = vec3_all((float)overlap->slack);
    TreeBox box = face_box(face);
    box = (TreeBox){vec3_sub(box.low, margin), vec3_add(box.high, margin)};
    cuts->count = 0;
    for (int leaf = tree_find(tree, TREE_ROOT, &box); leaf;
         leaf = tree_find(tree, tree_skip(leaf), &box)) {
        for (int i = tree_first_face(tree, leaf); i < tree_first_face(tree, leaf + 1); i++) {
            const TreeBox other = face_box(&tree->faces[i]);
            Cut cut;
            bool is_within = tree_boxes_meet(&box, &other) &&
                             face_section(&tree->faces[i], &plane, overlap->slack, &cut);
            for (int k = 0; k < 3 && is_within; k++) {
                is_within = cut_clip(&cut, &sides[k], overlap->slack);
            }
            if (is_within) {
                cut.shell = overlap->owners[i];
                LIST_ADD(cuts, Cut) = cut;
            }
        }
    }
}
