/* The freeze layer. It only loads a state; select.c keeps the layers above it from running. */
#include "stack/group.h"
#include "stack/state_file.h"

static const Param PARAMS[] = {{0}};

static void run_levels(const Pass *passes, int count) {
    const Raster *file = passes->files[0];
    const Grid base = passes->terrain->grid;
    if (device_is_live(passes->device) && count > 1 && file->width > base.width &&
        !raster_extra(file, FIELD_CHANNELS[FIELD_HEIGHT])) {
        notice("the frozen file holds no coarser levels, so later simulations may take another "
               "course; `gen --until ID --with-state` writes them");
    }
    state_import(passes, count, (StateImport){.with_levels = true});
}

const LayerType FREEZE_LAYER = {
    .name = "freeze",
    .help = "Stands in for all the layers above it, which then do not run.",
    .example = "{ 'type': 'freeze', 'file': 'valleys.exr' }",
    .params = PARAMS,
    .generates = true,
    .files = {{"file", "What `gen --until ID --with-state` wrote, relative to the preset.",
               .covers = true}},
    .run_levels = run_levels};
