/* How near parts are to each other and to the ground. */
#include "orbit/collide/broad.h"
#include "orbit/ships/cruise.h"

PlacedConvex part_placed(const Cruise *cruise, int part, Vec3d at) {
    const PartMount *mount = &cruise->rigging->mounts[part];
    const Emplacement emplacement = emplacement_within(
        &(Emplacement){at, cruise->motes[mount->rigid].axes}, &mount->emplacement);
    return (PlacedConvex){&cruise->armada->parts[part].shape, emplacement.at, emplacement.axes};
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
static LandfallGap ball_gap(const Cruise *cruise, int body, Vec3d center, double radius,
                            double margin) {
    const double reach = firmament_reach(cruise->firmament, cruise->loomings, body);
    LandfallGap gap = {.gap_m = reach > 0 ? vec3d_length(center) - reach : HUGE_VAL};
    if (gap.gap_m - radius < margin) {
        gap = firmament_gap(cruise->firmament, cruise->loomings, body, center);
    }
    gap.gap_m -= radius;
    return gap;
}

int part_probe(const Cruise *cruise, int part, int body, double margin,
               GroundProbe probes[PROBES_MOST]) {
    const PartMount *mount = &cruise->rigging->mounts[part];
    const Vec3d center = mote_from_body(cruise, mount->rigid, body).at;
    const PlacedConvex placed = part_placed(cruise, part, vec3d(0, 0, 0));
    const LandfallGap middle =
        ball_gap(cruise, body, vec3d_add(center, placed.at), mount->reach, margin);
    if (!(middle.gap_m < margin)) {
        return 0;
    }
    Vec3d points[PROBES_MOST];
    const int count = points_choose(&placed, vec3d_scale(middle.normal, -1), points);
    for (int i = 0; i < count; i++) {
        probes[i] = (GroundProbe){points[i], firmament_gap(cruise->firmament, cruise->loomings,
                                                           body, vec3d_add(center, points[i]))};
    }
    return count;
}

double rigid_rough_clearance(const Cruise *cruise, int rigid, int body, double margin) {
    return ball_gap(cruise, body, mote_from_body(cruise, rigid, body).at,
                    cruise->rigging->rigids[rigid].reach, margin)
        .gap_m;
}

double rigid_clearance(const Cruise *cruise, int rigid, int body, double most) {
    const Rigid *whole = &cruise->rigging->rigids[rigid];
    const double rough = rigid_rough_clearance(cruise, rigid, body, most);
    if (!(rough < mind(most, whole->reach))) {
        return mind(rough, most);
    }
    for (int i = whole->first_part; i >= 0; i = cruise->rigging->mounts[i].next_part) {
        GroundProbe probes[PROBES_MOST];
        const int count = part_probe(cruise, i, body, most, probes);
        for (int k = 0; k < count; k++) {
            most = mind(most, probes[k].ground.gap_m);
        }
    }
    return most;
}

void rigids_pair(Cruise *cruise, double time, double acceleration) {
    cruise->envelopes.count = 0;
    for (int i = 0; i < cruise->rigging->rigid_count; i++) {
        const Orbiter apart = motes_apart(cruise, 0, i);
        const double swept = time * (vec3d_length(apart.velocity) + 0.5 * acceleration * time);
        const double radius = cruise->rigging->rigids[i].reach * (1 + CONTACT_SKIN) + swept;
        LIST_ADD(&cruise->envelopes, Envelope) = (Envelope){apart.at, mind(radius, SYSTEM_LARGEST)};
    }
    envelopes_pair(cruise->envelopes.items, cruise->rigging->rigid_count, &cruise->pairs);
    EnvelopePair *pairs = cruise->pairs.items;
    size_t kept = 0;
    for (size_t i = 0; i < cruise->pairs.count; i++) {
        if (!rigids_are_linked(cruise, pairs[i].first, pairs[i].second)) {
            pairs[kept++] = pairs[i];
        }
    }
    cruise->pairs.count = kept;
}

void parts_pair(Cruise *cruise, int first, int second, const double *margin, PartsVisit *visit,
                void *context) {
    const Rigging *rigging = cruise->rigging;
    const PartMount *mounts = rigging->mounts;
    const Vec3d apart = motes_apart(cruise, first, second).at;
    for (int a = rigging->rigids[first].first_part; a >= 0; a = mounts[a].next_part) {
        PartsPair pair = {{a}, {part_placed(cruise, a, vec3d(0, 0, 0))}, apart};
        const Vec3d from_second = vec3d_sub(pair.placed[0].at, apart);
        if (vec3d_length(from_second) - mounts[a].reach - rigging->rigids[second].reach > *margin) {
            continue;
        }
        const Vec3d seen = basis_into(&cruise->motes[second].axes, from_second);
        for (int b = rigging->rigids[second].first_part; b >= 0; b = mounts[b].next_part) {
            const double near = mounts[a].reach + mounts[b].reach + *margin;
            if (vec3d_chord2(seen, mounts[b].emplacement.at) < near * near) {
                pair.parts[1] = b;
                pair.placed[1] = part_placed(cruise, b, apart);
                visit(cruise, &pair, context);
            }
        }
    }
}

const PartMeeting *meeting_find(const List *meetings, int part, int other, int ground) {
    const PartMeeting *all = meetings->items;
    for (size_t i = 0; i < meetings->count; i++) {
        if (all[i].part == part && all[i].other == other && all[i].ground == ground) {
            return &all[i];
        }
    }
    return NULL;
}
