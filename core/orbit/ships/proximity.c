/* How near parts are to each other and to the ground. */
#include "orbit/collide/broad.h"
#include "orbit/ships/voyage.h"

PlacedConvex part_placed(const Voyage *voyage, int part, Vec3d at) {
    const Mount *mount = &voyage->rigging->mounts[part];
    const Stance stance =
        stance_within(&(Stance){at, voyage->motes[mount->rigid].axes}, &mount->stance);
    return (PlacedConvex){&voyage->armada->parts[part].shape, stance.at, stance.axes};
}

/* Its point that lies lowest; those of its rims; and those farthest in each direction of a cube's
 * corners, edges and faces, so that it has several to stand on. */
static int points_choose(const PlacedConvex *part, Vec3d down, Vec3d points[PROBES_MOST]) {
    const Convex *shape = part->shape;
    const Vec3d own = basis_into(&part->axes, down);
    const Vec3d side = vec3d_unit(vec3d(own.x, own.y, 0));
    const double rounding = convex_rounding(shape);
    int count = 0;
    points[count++] = convex_core_support(shape, own);
    points[count++] = convex_core_support(shape, vec3d(side.x, side.y, 0.01));
    points[count++] = convex_core_support(shape, vec3d(side.x, side.y, -0.01));
    for (int cell = 0; cell < 27 && rounding == 0; cell++) {
        const int x = cell % 3 - 1;
        const int y = cell / 3 % 3 - 1;
        const int z = cell / 9 - 1;
        const Vec3d half = shape->half;
        if (cell != 13) {
            points[count++] = shape->kind == CONVEX_BOX
                                  ? vec3d(x * half.x, y * half.y, z * half.z)
                                  : convex_core_support(shape, vec3d(x, y, z));
        }
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        points[kept] = points[i];
        int same = 0;
        while (same < kept && vec3d_chord2(points[same], points[kept]) > 0) {
            same++;
        }
        kept += same == kept;
    }
    for (int i = 0; i < kept; i++) {
        points[i] =
            vec3d_add(part->at, basis_out_of(&part->axes, vec3d_step(points[i], own, rounding)));
    }
    return kept;
}

/* No more than the gap between the body and a ball; the ground is asked only if it may be under
 * `margin`. */
static LandfallGap ball_gap(const Voyage *voyage, int body, Vec3d center, double radius,
                            double margin) {
    const double reach = firmament_reach(voyage->firmament, voyage->loomings, body);
    LandfallGap gap = {.gap_m = reach > 0 ? vec3d_length(center) - reach : HUGE_VAL};
    if (gap.gap_m - radius < margin) {
        gap = firmament_gap(voyage->firmament, voyage->loomings, body, center);
    }
    gap.gap_m -= radius;
    return gap;
}

int part_probe(const Voyage *voyage, int part, int body, double margin,
               GroundProbe probes[PROBES_MOST]) {
    const Mount *mount = &voyage->rigging->mounts[part];
    const Vec3d center = mote_from_body(voyage, mount->rigid, body).at;
    const PlacedConvex placed = part_placed(voyage, part, vec3d(0, 0, 0));
    const LandfallGap middle =
        ball_gap(voyage, body, vec3d_add(center, placed.at), mount->reach, margin);
    if (!(middle.gap_m < margin)) {
        return 0;
    }
    Vec3d points[PROBES_MOST];
    const int count = points_choose(&placed, vec3d_scale(middle.normal, -1), points);
    for (int i = 0; i < count; i++) {
        probes[i] = (GroundProbe){points[i], firmament_gap(voyage->firmament, voyage->loomings,
                                                           body, vec3d_add(center, points[i]))};
    }
    return count;
}

double rigid_rough_clearance(const Voyage *voyage, int rigid, int body, double margin) {
    return ball_gap(voyage, body, mote_from_body(voyage, rigid, body).at,
                    voyage->rigging->rigids[rigid].reach, margin)
        .gap_m;
}

double rigid_clearance(const Voyage *voyage, int rigid, int body, double most) {
    const Rigid *whole = &voyage->rigging->rigids[rigid];
    const double rough = rigid_rough_clearance(voyage, rigid, body, most);
    if (!(rough < mind(most, whole->reach))) {
        return mind(rough, most);
    }
    for (int i = whole->first_part; i >= 0; i = voyage->rigging->mounts[i].next_part) {
        GroundProbe probes[PROBES_MOST];
        const int count = part_probe(voyage, i, body, most, probes);
        for (int k = 0; k < count; k++) {
            most = mind(most, probes[k].ground.gap_m);
        }
    }
    return most;
}

void rigids_pair(Voyage *voyage, double time, double acceleration) {
    voyage->envelopes.count = 0;
    for (int i = 0; i < voyage->rigging->rigid_count; i++) {
        const Orbiter apart = motes_apart(voyage, 0, i);
        const double swept = time * (vec3d_length(apart.velocity) + 0.5 * acceleration * time);
        const double radius = voyage->rigging->rigids[i].reach * (1 + CONTACT_SKIN) + swept;
        LIST_ADD(&voyage->envelopes, Envelope) = (Envelope){apart.at, mind(radius, SYSTEM_LARGEST)};
    }
    envelopes_pair(voyage->envelopes.items, voyage->rigging->rigid_count, &voyage->pairs);
    EnvelopePair *pairs = voyage->pairs.items;
    size_t kept = 0;
    for (size_t i = 0; i < voyage->pairs.count; i++) {
        if (!rigids_are_linked(voyage, pairs[i].first, pairs[i].second)) {
            pairs[kept++] = pairs[i];
        }
    }
    voyage->pairs.count = kept;
}

void parts_pair(Voyage *voyage, int first, int second, const double *margin, PartsVisit *visit,
                void *context) {
    const Rigging *rigging = voyage->rigging;
    const Mount *mounts = rigging->mounts;
    const Vec3d apart = motes_apart(voyage, first, second).at;
    for (int a = rigging->rigids[first].first_part; a >= 0; a = mounts[a].next_part) {
        PartsPair pair = {{a}, {part_placed(voyage, a, vec3d(0, 0, 0))}, apart};
        const Vec3d from_second = vec3d_sub(pair.placed[0].at, apart);
        if (vec3d_length(from_second) - mounts[a].reach - rigging->rigids[second].reach > *margin) {
            continue;
        }
        const Vec3d seen = basis_into(&voyage->motes[second].axes, from_second);
        for (int b = rigging->rigids[second].first_part; b >= 0; b = mounts[b].next_part) {
            const double near = mounts[a].reach + mounts[b].reach + *margin;
            if (vec3d_chord2(seen, mounts[b].stance.at) < near * near) {
                pair.parts[1] = b;
                pair.placed[1] = part_placed(voyage, b, apart);
                visit(voyage, &pair, context);
            }
        }
    }
}

const Meeting *meeting_find(const List *meetings, int part, int other, int ground) {
    const Meeting *all = meetings->items;
    for (size_t i = 0; i < meetings->count; i++) {
        if (all[i].part == part && all[i].other == other && all[i].ground == ground) {
            return &all[i];
        }
    }
    return NULL;
}
