/* Linear light to sRGB, with the same result on every system. */
#pragma once
#include <stdint.h>

typedef struct {
    float least_light[UINT8_MAX + 1]; /* that rounds to each level */
} SrgbTable;

void srgb_fill_table(SrgbTable *table);

/* To 16 bits, clamped. */
uint16_t srgb_encode_deep(float light);

/* Clamps to 0 and 255. NaN is 0. */
static inline uint8_t srgb_encode(const SrgbTable *table, float light) {
    int level = 0;
    for (int step = (UINT8_MAX + 1) / 2; step > 0; step /= 2) {
        level += light >= table->least_light[level + step] ? step : 0;
    }
    return (uint8_t)level;
}
