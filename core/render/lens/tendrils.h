/* Sorts the forms of a story's vines into a tree. */
#pragma once
#include "orbit/vines/vinery.h"
#include "render/lens/tendril_tree.h"

/* As they were last sought. It allocates the tree, and joins to `bounds` what holds them. */
TendrilTree tendril_tree_new(Device *device, const Vinery *vinery, Cuboid *bounds);
