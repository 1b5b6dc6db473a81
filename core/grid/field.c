/* Launches the field kernels. */
#include "grid/field.h"

#include "grid/field_kernel.h"

void field_fill(Device *device, float *to, float value, int count) {
    device_fill(device, to, float_bits(value), count);
}

float *field_new_filled(Device *device, float value, int count) {
    float *field = DEVICE_NEW(device, float, count);
    field_fill(device, field, value, count);
    return field;
}

float *field_new_copy(Device *device, const float *from, int count) {
    float *field = DEVICE_NEW(device, float, count);
    device_copy(device, field, from, count);
    return field;
}

void field_add(Device *device, float *to, const float *base, float scale, const float *term,
               float least, int count) {
    RUN_LIST(device, values_add, count, .to = to, .base = base, .term = term, .scale = scale,
             .least = least);
}

void field_scale(Device *device, float *field, float scale, float least, int count) {
    field_add(device, field, field, scale - 1, field, least, count);
}

void field_log10(Device *device, float *field, int count) {
    RUN_LIST(device, values_log, count, .field = field);
}

void field_resample(Device *device, float *to, Grid to_grid, const float *from, Grid from_grid) {
    const int mark = device_mark(device);
    const int width = to_grid.width;
    Resample pass = {.from = from, .from_width = from_grid.width, .edges = from_grid.edges};
    if (width != from_grid.width) {
        pass.to = DEVICE_NEW(device, float, width *from_grid.height);
        pass.from_size = from_grid.width;
        pass.to_size = width;
        device_run(device, width > from_grid.width ? &rows_enlarge : &rows_reduce, &pass, width,
                   from_grid.height);
        pass.from = pass.to;
        pass.from_width = width;
    }
    pass.to = to;
    pass.from_size = from_grid.height;
    pass.to_size = to_grid.height;
    if (pass.to_size == pass.from_size) {
        device_copy(device, to, pass.from, grid_cells(to_grid));
    } else {
        device_run(device, pass.to_size > pass.from_size ? &columns_enlarge : &columns_reduce,
                   &pass, width, pass.to_size);
    }
    device_release(device, mark);
}

void field_cut(Device *device, float *to, Window window, const float *from, Grid from_grid) {
    RUN_GRID(device, window_copy, window.width, window.height, .to = to, .from = from,
             .x = window.x, .y = window.y, .grid = from_grid);
}
