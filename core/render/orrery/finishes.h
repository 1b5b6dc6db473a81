/* The textures of parts that have no model. They are nearly grey, for a part's colour to tint. */
#pragma once
#include "orbit/ships/armada.h"

/* A texture repeats after so many panels each way. */
enum { FINISH_COUNT = FINISH_RADIATOR + 1, FINISH_PANELS = 4, FINISH_SIDE = 512 };

typedef struct {
    float gloss, metal, crinkle;
    Vec3 own;       /* the colour that a grey part takes */
    float gain;     /* 1 over the texture's usual lightness */
    bool is_framed; /* it is a sheet, which covers only a box's two broad faces */
    /* The lightness at a place that is counted in panels. */
    float (*pattern)(float x, float y);
} FinishLook;

extern const FinishLook FINISH_LOOKS[FINISH_COUNT];

/* As in a Coating. The caller frees them. */
uint8_t *finish_texels(PartFinish finish);

/* What multiplies those on a part. */
Vec3 finish_color(const ShipPart *part);
