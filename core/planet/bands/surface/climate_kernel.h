/* The kernels of the climate layer. All but the last take the cells of a cube map as items. */
#pragma once
#include "device/kernel.h"
#include "planet/bands/surface/warmth.h"
#include "planet/cube_field.h"

/* The wind varies, so a cell's air comes from several others. */
enum { CLIMATE_SOURCES = 8 };

typedef struct {
    int side, count;
    float step_m;                /* how far the air moves in a step */
    float *ground_m;             /* over the sea; below 0 on it */
    int32_t *sources;            /* CLIMATE_SOURCES planes of cells' numbers */
    float *zone_deg;             /* the latitude whose weather it has */
    float *kept, *gained, *most; /* see climate_carry */
} Airflow;

typedef struct {
    Airflow air;
    const float *water_m;
    uint32_t seed;
    float spin; /* 1 as the Earth, or -1 */
    float inland_m;
} climate_winds_args;

typedef struct {
    Airflow air;
    const float *before;
    float *after;
} climate_carry_args;

typedef struct {
    Airflow air;
    const float *humidity;
    float *rain_m;
    float scale_m;
} climate_fall_args;

typedef struct {
    int side;
    const float *before;
    float *after;
} climate_spread_args;

typedef struct {
    Sites sites;
    CubeField rain_m; /* with no values on a dry world */
    Warmth warmth;
} band_climate_args;

extern const Kernel climate_winds, climate_carry, climate_fall, climate_spread, band_climate;
