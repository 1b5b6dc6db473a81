/* Sorts a story's beads into a tree. */
#pragma once
#include "device/device.h"
#include "orbit/bead.h"
#include "render/lens/bead_tree.h"

/* From beads on the device. It allocates the tree there, and joins to `bounds` what holds them. */
BeadTree bead_tree_new(Device *device, const Bead *beads, int count, Cuboid *bounds);
