/* What the host keeps of the models that are on the device. */
#pragma once
#include "render/raster/raster.h"
#include "render/raster/stock_view.h"

typedef struct {
    int first_triangle, triangle_count;
    float error;
} StockLevel;

typedef struct {
    StockLevel levels[MAQUETTE_MOST_LEVELS];
    int level_count;    /* 0 if it has nothing to draw */
    Vec3d middle, half; /* of its box */
    Vec3 color;         /* its mean, by area */
} StockModel;

struct Stock {
    StockView view;
    StockModel *models;
};
