/* Draws maps as a sweep goes by. Those that look at neighbours lag a few rows behind it, in a ring
 * of the latest sites, so that memory grows only with the maps themselves. */
#include "planet/maps.h"

#include "planet/masks.h"

typedef struct {
    const Planet *planet;
    const MapChart *charts;
    int count, reach;
    Swath ring; /* allocated when the first batch, which is the largest, comes */
    int drawn, total;
} Drawing;

static int chart_reach(const MapChart *chart) {
    return chart->map ? chart->map->reach : 0;
}

int chart_plane_count(const MapChart *chart) {
    if (!chart->map || chart->map->content == RASTER_VALUES) {
        return 1;
    }
    return map_rule(chart->map)->kernel == &chart_weights ? PLANET_MATERIALS : 3;
}

void chart_allocate(Device *device, MapChart *chart, int cells) {
    for (int i = 0; i < chart_plane_count(chart); i++) {
        chart->planes[i] = DEVICE_NEW(device, float, cells);
    }
}

int charts_reach(const MapChart *charts, int count) {
    int reach = 0;
    for (int i = 0; i < count; i++) {
        reach = maxi(reach, chart_reach(&charts[i]));
    }
    return reach;
}

static void samples_draw(const Planet *planet, const MapChart *chart, Swath swath, int first,
                         int count) {
    Device *device = planet->device;
    const int mark = device_mark(device);
    Charting args = {
        .swath = swath, .first = first, .sea = planet->sea, .relief_m = planet->body.relief_m};
    for (int i = 0; i < chart_plane_count(chart); i++) {
        args.planes[i] = chart->planes[i];
    }
    if (chart->map) {
        args.gauge = map_rule(chart->map)->gauge;
    } else {
        double *weights = DEVICE_NEW(device, double, swath.sites.count);
        sites_weigh(planet, chart->mask, &swath.sites, 1, weights);
        args.weights = weights;
    }
    device_run(device, chart->map ? map_rule(chart->map)->kernel : &chart_mask, &args, count, 1);
    device_release(device, mark);
}

void chart_draw(const Planet *planet, const MapChart *chart, const Sites *sites, int count,
                int side, int border) {
    const Swath swath = {.sites = *sites,
                         .ring = -1,
                         .width = side,
                         .rows = side,
                         .border = border,
                         .radius_m = planet->body.radius_m};
    samples_draw(planet, chart, swath, 0, count);
}

static void ring_allocate(Drawing *drawing, int batch) {
    const int least = mini(batch + (2 * drawing->reach + 2) * drawing->ring.width, drawing->total);
    int count = PACK_MOST;
    while (count < least) {
        count *= 2;
    }
    drawing->ring.sites = sites_new(drawing->planet->device, count);
    drawing->ring.ring = count - 1;
}

static void batch_take(void *context, const Sites *sites, int first, int count) {
    Drawing *drawing = context;
    const int width = drawing->ring.width;
    const int end = first + count;
    if (drawing->reach > 0) {
        if (first == 0) {
            ring_allocate(drawing, count);
        }
        RUN_LIST(drawing->planet->device, swath_store, count, .swath = drawing->ring,
                 .batch = *sites, .first = first);
    }
    Swath batch = drawing->ring;
    batch.sites = *sites;
    batch.offset = first;
    batch.ring = -1;
    const int ready = end == drawing->total ? end : maxi(end / width - drawing->reach, 0) * width;
    for (const MapChart *chart = drawing->charts; chart < drawing->charts + drawing->count;
         chart++) {
        if (chart_reach(chart) > 0) {
            samples_draw(drawing->planet, chart, drawing->ring, drawing->drawn,
                         ready - drawing->drawn);
        } else {
            samples_draw(drawing->planet, chart, batch, first, count);
        }
    }
    drawing->drawn = ready;
}

void charts_draw(const Planet *planet, const MapChart *charts, int count, Layout layout,
                 int border) {
    Drawing drawing = {.planet = planet,
                       .charts = charts,
                       .count = count,
                       .reach = charts_reach(charts, count),
                       .ring = {.width = layout.width,
                                .rows = layout.kind == LAYOUT_PANELS ? layout.width : layout.height,
                                .border = border,
                                .is_globe = layout.kind == LAYOUT_EQUIRECT,
                                .radius_m = planet->body.radius_m},
                       .total = layout.width * layout.height};
    planet_sweep(planet, layout, batch_take, &drawing);
}
