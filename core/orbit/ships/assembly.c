/* Gathers a ship's welded parts into Rigids, and finds their centres and inertia. */
#include "orbit/ships/shipyard.h"

/* A part that no link names goes with the one before it; those before any link, with the next. */
static void unlinked_weld(Shipyard *yard, const Ship *ship) {
    bool has_link = yard->built[ship->first_part].is_linked;
    for (int i = ship->first_part + 1; i < ship->first_part + ship->part_count; i++) {
        if (!yard->built[i].is_linked || !has_link) {
            forest_join(&yard->welds, (uint32_t)i - 1, (uint32_t)i, false);
        }
        has_link |= yard->built[i].is_linked;
    }
}

/* In the ship's axes. */
static Vec3d part_center(const Shipyard *yard, int part) {
    return emplacement_point(&yard->built[part].emplacement, yard->built[part].spread.center);
}

/* About its centre, when it has those axes. */
static Basis part_inertia(const Shipyard *yard, int part, const Basis *axes) {
    const Vec3d *rows = yard->built[part].spread.inertia;
    Basis own;
    const Vec3d moments = inertia_resolve((Basis){rows[0], rows[1], rows[2]}, &own);
    const Basis principal = attitude_within(axes, &own);
    return inertia_of_moments(vec3d_scale(moments, yard->armada->parts[part].mass), &principal);
}

static void rigid_weigh(Shipyard *yard, Rigid *rigid) {
    const ShipPart *parts = yard->armada->parts;
    PartMount *mounts = yard->armada->rigging->mounts;
    for (int i = rigid->first_part; i >= 0; i = mounts[i].next_part) {
        rigid->mass += parts[i].mass;
        rigid->built.at =
            vec3d_step(rigid->built.at, vec3d_sub(part_center(yard, i), rigid->built.at),
                       parts[i].mass / rigid->mass);
        if (vec3d_length(yard->built[i].spin) > 0) {
            rigid->spin = yard->built[i].spin;
        }
    }
    Basis tensor = {0};
    for (int i = rigid->first_part; i >= 0; i = mounts[i].next_part) {
        const Vec3d arm = vec3d_sub(part_center(yard, i), rigid->built.at);
        tensor = inertia_add(tensor, inertia_of_point(parts[i].mass, arm));
        tensor = inertia_add(tensor, part_inertia(yard, i, &yard->built[i].emplacement.axes));
    }
    const Vec3d moments = inertia_resolve(tensor, &rigid->built.axes);
    /* Rounding may leave nothing of a needle's least moment. */
    const double least = 1e-13 * (moments.x + moments.y + moments.z);
    rigid->moments = vec3d(maxd(moments.x, least), maxd(moments.y, least), maxd(moments.z, least));
    for (int i = rigid->first_part; i >= 0; i = mounts[i].next_part) {
        PartMount *mount = &mounts[i];
        mount->emplacement = emplacement_seen_from(&rigid->built, &yard->built[i].emplacement);
        mount->center =
            basis_into(&rigid->built.axes, vec3d_sub(part_center(yard, i), rigid->built.at));
        rigid->inner = inertia_add(rigid->inner, part_inertia(yard, i, &mount->emplacement.axes));
        rigid->reach = maxd(rigid->reach, vec3d_length(mount->emplacement.at) + mount->reach);
        rigid->size = i == rigid->first_part ? mount->size : mind(rigid->size, mount->size);
    }
}

static void rigids_gather(Shipyard *yard, const Ship *ship) {
    Rigging *rigging = yard->armada->rigging;
    for (int i = ship->first_part; i < ship->first_part + ship->part_count; i++) {
        PartMount *root = &rigging->mounts[forest_root(&yard->welds, (uint32_t)i)];
        PartMount *mount = &rigging->mounts[i];
        if (root == mount) {
            mount->rigid = rigging->rigid_count++;
            mount->next_part = -1;
            rigging->rigids[mount->rigid] =
                (Rigid){.ship = yard->armada->parts[i].ship, .first_part = i};
        } else {
            mount->rigid = root->rigid;
            mount->next_part = root->next_part;
            root->next_part = i;
        }
    }
}

/* One within a Rigid can bear no load, and is dropped. */
static void links_mount(Rigging *rigging, int first_link) {
    int kept = first_link;
    for (int i = first_link; i < rigging->link_count; i++) {
        ShipLink link = rigging->links[i];
        int rigids[2];
        for (int end = 0; end < 2; end++) {
            rigids[end] = rigging->mounts[link.parts[end]].rigid;
            link.ends[end] =
                emplacement_seen_from(&rigging->rigids[rigids[end]].built, &link.ends[end]);
        }
        if (rigids[0] != rigids[1]) {
            rigging->links[kept++] = link;
        }
    }
    rigging->link_count = kept;
}

void ship_assemble(Shipyard *yard, int first_link) {
    Ship *ship = shipyard_ship(yard);
    Rigging *rigging = yard->armada->rigging;
    const int first = rigging->rigid_count;
    unlinked_weld(yard, ship);
    rigids_gather(yard, ship);
    double mass = 0;
    Vec3d center = {0};
    for (int i = first; i < rigging->rigid_count; i++) {
        Rigid *rigid = &rigging->rigids[i];
        rigid_weigh(yard, rigid);
        mass += rigid->mass;
        center = vec3d_step(center, vec3d_sub(rigid->built.at, center), rigid->mass / mass);
    }
    links_mount(rigging, first_link);
    for (int i = first; i < rigging->rigid_count; i++) {
        rigging->rigids[i].built.at = vec3d_sub(rigging->rigids[i].built.at, center);
    }
    for (int i = ship->first_part; i < ship->first_part + ship->part_count; i++) {
        const double apart = vec3d_length(vec3d_sub(yard->built[i].emplacement.at, center));
        ship->reach = maxd(ship->reach, apart + rigging->mounts[i].reach);
    }
}
