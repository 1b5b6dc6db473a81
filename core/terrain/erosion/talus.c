/* Alternates between two buffers. */
#include "terrain/erosion/talus.h"

#include "terrain/erosion/talus_kernel.h"

void talus_settle(Device *device, const Terrain *terrain, Talus talus) {
    const int mark = device_mark(device);
    const int cells = grid_cells(terrain->grid);
    float *heights_m[2] = {terrain->fields[FIELD_HEIGHT], DEVICE_NEW(device, float, cells)};
    float *sediments_m[2] = {terrain->fields[FIELD_SEDIMENT], DEVICE_NEW(device, float, cells)};
    Ledger ledger = LEDGER_OF(terrain);
    const KeptLoop loop = {.steps = talus.sweeps, .is_paired = true};
    for (int sweep = 0; keeper_loop(talus.keeper, &loop, &sweep); sweep++) {
        ledger.sediment_m = sediments_m[(sweep + 1) % 2];
        RUN_CELLS(device, talus_sweep, terrain->grid, .to_m = heights_m[(sweep + 1) % 2],
                  .from_m = heights_m[sweep % 2], .sediment_m = sediments_m[sweep % 2],
                  .ledger = ledger, .graph = {terrain->grid}, .rock_slope = talus.rock_slope,
                  .loose_slope = talus.loose_slope, .rate = talus.rate,
                  .hardness = talus.hardness ? talus.hardness : heights_m[sweep % 2],
                  .masked = talus.hardness != NULL);
    }
    if (talus.sweeps % 2) {
        device_copy(device, heights_m[0], heights_m[1], cells);
        device_copy(device, sediments_m[0], sediments_m[1], cells);
    }
    device_release(device, mark);
}
