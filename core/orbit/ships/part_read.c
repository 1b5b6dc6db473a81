/* Reads a ship's parts: their shapes or models, their looks, and their copies. */
#include "base/digest.h"
#include "base/memory.h"
#include "io/maquette_read.h"
#include "orbit/ships/shipyard.h"
#include "stack/file_facts.h"
#include "stack/preset_file.h"

#include <string.h>

/* No side of a shape counts as less than this share of its reach, in judging gaps. */
static const double LEAST_SIZE = 0.1;

typedef struct {
    const char *name, *model, *hash;
    double mass, radius, length, scale, bounce, friction, rolling;
    ConvexKind shape;
    Vec3d size, position, rotation_deg, spin_deg, copy_step, copy_turn_deg;
    float color[3];
    PartFinish finish;
    int copies;
} PartKeys;

static const char *const SHAPES[] = {"box", "sphere", "capsule", "cylinder", "cone", NULL};
static const char *const FINISHES[] = {"paint", "metal", "foil", "solar", "radiator", NULL};

const Param PART_PARAMS[] = {
    PARAM(PartKeys, name, PARAM_TEXT, NULL, 0, 0, "", "Default: part-1, part-2 and so on."),
    PARAM(PartKeys, mass, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "", "Of each copy.",
          .required = true),
    PARAM(PartKeys, shape, PARAM_CHOICE, "\"box\"", 0, 0, "",
          "The round ones lie along z, and a cone's tip is at +z.", .choices = SHAPES),
    PARAM(PartKeys, size, PARAM_VECTOR, NULL, SHIP_LEAST, SHIP_MOST, "",
          "A box's sides. Default: 1 each."),
    PARAM(PartKeys, radius, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "",
          "Of a round shape. Default: 0.5."),
    PARAM(PartKeys, length, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "",
          "Of a capsule, a cylinder or a cone, from end to end. Default: four radii."),
    PARAM(PartKeys, model, PARAM_TEXT, NULL, 0, 0, "",
          "An OBJ file, in place of a shape. It collides as its convex hull."),
    PARAM(PartKeys, scale, PARAM_DOUBLE, NULL, SHIP_LEAST, SHIP_MOST, "",
          "The length of the model's unit. Default: 1."),
    PARAM(PartKeys, hash, PARAM_TEXT, NULL, 0, 0, "",
          "The hash that the model had; another earns a warning."),
    PARAM(PartKeys, position, PARAM_VECTOR, "[0, 0, 0]", -SHIP_MOST, SHIP_MOST, "",
          "Of the middle of its box, in the ship's axes."),
    PARAM(PartKeys, rotation_deg, PARAM_VECTOR, "[0, 0, 0]", -360, 360, "deg",
          "About the ship's x, then y, then z."),
    PARAM(PartKeys, spin_deg, PARAM_VECTOR, NULL, -SHIP_MOST, SHIP_MOST, "deg",
          "In a unit of time, about the ship's axes: it starts so turning against the ship, with "
          "all that is welded to it."),
    PARAM(PartKeys, copies, PARAM_INT, "1", 1, ARMADA_MOST_PARTS, "",
          "If more than one, they are named NAME-1, NAME-2 and so on."),
    PARAM(PartKeys, copy_turn_deg, PARAM_VECTOR, NULL, -360, 360, "deg",
          "Each copy is the one before, turned so about the ship's origin."),
    PARAM(PartKeys, copy_step, PARAM_VECTOR, NULL, -SHIP_MOST, SHIP_MOST, "",
          "Each copy is then moved by this."),
    PARAM(PartKeys, color, PARAM_COLOR, "\"#d8d8d4\"", 0, 1, "", "Of a shape."),
    PARAM(PartKeys, finish, PARAM_CHOICE, "\"paint\"", 0, 0, "", "Of a shape.",
          .choices = FINISHES),
    PARAM(PartKeys, bounce, PARAM_DOUBLE, "0.2", 0, 1, "",
          "The share of its closing speed that a hit gives back. Two parts take their mean."),
    PARAM(PartKeys, friction, PARAM_DOUBLE, "0.6", 0, 10, "",
          "Coulomb's coefficient. Two parts take their geometric mean."),
    PARAM(PartKeys, rolling, PARAM_DOUBLE, "0.02", 0, 1, "",
          "The coefficient with which the ground resists a round shape's rolling."),
    {0},
};

static void hull_make(Shipyard *yard, const Mesh *mesh, ShipPart *part) {
    const MeshBounds bounds = mesh_bounds(mesh);
    const Vec3d low = vec3_widened(bounds.low);
    const Vec3d high = vec3_widened(bounds.high);
    part->model_offset = vec3d_scale(vec3d_add(low, high), -0.5 * part->model_scale);
    Vec3d *points = shipyard_keep(yard, memory_new(CONVEX_MOST_POINTS, sizeof *points));
    const int count = convex_choose_points(mesh->positions, mesh->vertex_count, points);
    for (int i = 0; i < count; i++) {
        points[i] = vec3d_step(part->model_offset, points[i], part->model_scale);
    }
    part->shape = (Convex){CONVEX_HULL, vec3d_scale(vec3d_sub(high, low), 0.5 * part->model_scale),
                           points, count};
}

static bool model_load(Shipyard *yard, const ShipyardEntry *entry, const PartKeys *keys,
                       ShipPart *part) {
    const cJSON *name = json_member(entry->node, "model");
    const char *path = preset_file_path(yard->preset, name);
    Maquette *model = memory_new(1, sizeof *model);
    LIST_ADD(&yard->armada->rigging->models, Maquette *) = model;
    if (!maquette_read(path, model, yard->error)) {
        return shipyard_locate(yard, entry, "model");
    }
    maquette_simplify(model);
    uint64_t digest = mesh_digest(&model->levels[0].mesh);
    for (size_t i = 1; i < model->paths.count; i++) {
        const char *dressing = ((char **)model->paths.items)[i];
        uint64_t checksum;
        preset_file_add(yard->preset, dressing);
        digest = file_checksum(dressing, &checksum) ? digest_join(digest, checksum) : digest;
    }
    char hash[DIGEST_TEXT_SIZE];
    preset_file_stamp(entry->node, "hash", path, digest_print(hash, digest));
    /* That leaves out the model's normals, and where its materials and textures lie. */
    uint64_t facts;
    if (file_checksum(path, &facts)) {
        file_facts_note(yard->preset, name, facts);
    }
    part->model = model;
    part->model_scale = stated_or(keys->scale, 1);
    hull_make(yard, &model->levels[0].mesh, part);
    const double reach = convex_reach(&part->shape);
    return (reach >= SHIP_LEAST && reach <= SHIP_MOST) ||
           SHIPYARD_FAIL(yard, entry, "model", "%s reaches %g from its middle; check \"scale\"",
                         path, reach);
}

static bool is_round(const PartKeys *keys) {
    return !keys->model && keys->shape != CONVEX_BOX;
}

static const char *key_unsuited(const PartKeys *keys) {
    const bool is_box = !keys->model && keys->shape == CONVEX_BOX;
    return !is_box && !isnan(keys->size.x)                                             ? "size"
           : !is_round(keys) && !isnan(keys->radius)                                   ? "radius"
           : (!is_round(keys) || keys->shape == CONVEX_SPHERE) && !isnan(keys->length) ? "length"
           : !keys->model && !isnan(keys->scale)                                       ? "scale"
                                                                                       : NULL;
}

static bool shape_make(Shipyard *yard, const ShipyardEntry *entry, const PartKeys *keys,
                       ShipPart *part) {
    const char *unsuited = key_unsuited(keys);
    if (unsuited) {
        return SHIPYARD_FAIL(yard, entry, unsuited,
                             "a %s has no \"%s\"; a box takes \"size\", a round \"shape\" takes "
                             "\"radius\" and \"length\", and a model takes \"scale\"",
                             keys->model ? "model" : SHAPES[keys->shape], unsuited);
    }
    if (keys->model) {
        return model_load(yard, entry, keys, part);
    }
    const double radius = stated_or(keys->radius, 0.5);
    const double half =
        keys->shape == CONVEX_SPHERE ? radius : 0.5 * stated_or(keys->length, 4 * radius);
    part->shape = (Convex){.kind = keys->shape, .half = {radius, radius, half}};
    if (keys->shape == CONVEX_BOX && !isnan(keys->size.x)) {
        part->shape.half = vec3d_scale(keys->size, 0.5);
    } else if (keys->shape == CONVEX_BOX) {
        part->shape.half = vec3d(0.5, 0.5, 0.5);
    }
    return keys->shape != CONVEX_CAPSULE || half >= radius ||
           SHIPYARD_FAIL(yard, entry, "length",
                         "a capsule's \"length\" includes its ends, so it must be %g or more",
                         2 * radius);
}

static const char *name_make(Shipyard *yard, const PartKeys *keys, int copy) {
    const Ship *ship = shipyard_ship(yard);
    return shipyard_keep(yard,
                         !keys->name ? text_new("%s/part-%d", ship->name, ship->part_count + 1)
                         : keys->copies > 1 ? text_new("%s/%s-%d", ship->name, keys->name, copy + 1)
                                            : text_new("%s/%s", ship->name, keys->name));
}

static bool part_add(Shipyard *yard, const ShipyardEntry *entry, const PartKeys *keys,
                     const ShipPart *part, const Emplacement *emplacement) {
    Armada *armada = yard->armada;
    Ship *ship = shipyard_ship(yard);
    for (int i = ship->first_part; i < armada->part_count; i++) {
        if (strcmp(armada->parts[i].name, part->name) == 0) {
            return SHIPYARD_FAIL(yard, entry, "name", "two parts are named \"%.160s\"; rename one",
                                 part->name);
        }
    }
    const int index = armada->part_count++;
    ship->part_count++;
    armada->parts[index] = *part;
    const Vec3d half = part->shape.half;
    const double reach = convex_reach(&part->shape);
    armada->rigging->mounts[index] =
        (PartMount){.reach = reach,
                    .size = maxd(mind(half.x, mind(half.y, half.z)), LEAST_SIZE * reach),
                    .bounce = keys->bounce,
                    .friction = keys->friction,
                    .rolling = is_round(keys) ? keys->rolling * half.x : 0};
    yard->built[index] =
        (BuiltPart){.emplacement = *emplacement,
                    .spread = convex_mass(&part->shape),
                    .spin = vec3d_scale(vector_or_zero(keys->spin_deg), PRECISE_DEGREE)};
    return true;
}

bool part_read(Shipyard *yard, const ShipyardEntry *entry) {
    PartKeys keys = {0};
    if (!shipyard_keys(yard, entry, PART_PARAMS, &keys)) {
        return false;
    }
    if (yard->armada->part_count + keys.copies > ARMADA_MOST_PARTS) {
        return SHIPYARD_FAIL(yard, entry, "copies", "the ships may have %d parts in all",
                             ARMADA_MOST_PARTS);
    }
    ShipPart part = {
        .ship = yard->armada->ship_count - 1, .mass = keys.mass, .finish = keys.finish};
    memcpy(part.color, keys.color, sizeof part.color);
    if (!shape_make(yard, entry, &keys, &part)) {
        return false;
    }
    const Emplacement step = {vector_or_zero(keys.copy_step),
                              attitude_of_angles(vector_or_zero(keys.copy_turn_deg))};
    Emplacement emplacement = {keys.position, attitude_of_angles(keys.rotation_deg)};
    for (int copy = 0; copy < keys.copies; copy++) {
        part.name = name_make(yard, &keys, copy);
        if (!part_add(yard, entry, &keys, &part, &emplacement)) {
            return false;
        }
        emplacement = emplacement_within(&step, &emplacement);
    }
    return true;
}
