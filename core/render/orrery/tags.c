/* A tag stands above its disc and to the right. As an earlier one comes near, it fades out there,
 * and then fades in on the opposite side. It claims a side before it shows on it, and keeps its
 * claim to the first, so that one tag's change does not set off a run of others. */
#include "render/orrery/captions.h"

/* In sizes of the letters. */
static const float PADDING = 0.5f, FADING_GAP = 0.35f, CROWDED_GAP = 0.3f, EDGE = 0.4f;

/* It keeps off so much of an earlier disc, but may stand that much nearer to it than to a tag. */
static const float KEPT_DOT = 0.4f, DOT_SLACK = 0.25f;

/* A tag claims all its room once so much of it is present. */
static const float CLAIMING_PRESENCE = 0.1f;

static float rects_gap(Rect a, Rect b) {
    return maxf(maxf(a.left - b.left - b.width, b.left - a.left - a.width),
                maxf(a.top - b.top - b.height, b.top - a.top - a.height));
}

/* At the edge of the picture it slides. */
static Rect side_rect(const NameTag *tag, int side, float size, Rect within) {
    const float out = 0.7071f * tag->radius + PADDING * size;
    const float height = (1 + TEXT_DESCENT) * size;
    const float left = tag->at.x + (side == 0 ? out : -out - tag->width);
    const float top = tag->at.y + (side == 0 ? -out - size : out);
    const float edge = EDGE * size;
    return (Rect){maxf(minf(left, within.width - edge - tag->width), edge),
                  maxf(minf(top, within.height - edge - height), edge), tag->width, height};
}

/* 0 where it is blocked, and 2 where it is free. */
static float side_room(const NameTag *tags, const NameTag *tag, int side, float size) {
    float room = 2;
    for (const NameTag *other = tags; other < tag; other++) {
        const float half = minf(other->radius, KEPT_DOT * size);
        const Rect dot = {other->at.x - half, other->at.y - half, 2 * half, 2 * half};
        for (int k = 0; k < TAG_SIDES; k++) {
            const float apart = rects_gap(tag->sides[side], other->sides[k]);
            const float gap = maxf(
                k == 0 ? minf(apart, rects_gap(tag->sides[side], dot) + DOT_SLACK * size) : apart,
                0);
            room = minf(room, gap / (FADING_GAP * size) + 2 * (1 - other->claims[k]));
        }
    }
    return room;
}

/* Two discs that have become one dot take one name. */
static float tag_apartness(const NameTag *tags, const NameTag *tag, float size) {
    float apartness = 1;
    for (const NameTag *other = tags; other < tag; other++) {
        const float apart =
            length2(tag->at.x - other->at.x, tag->at.y - other->at.y) + other->radius;
        apartness *= mix(1, smoothstep(1, 2, apart / (CROWDED_GAP * size)), other->presence);
    }
    return apartness;
}

void captions_arrange(NameTag *tags, int count, float size, Rect within) {
    for (NameTag *tag = tags; tag < tags + count; tag++) {
        float rooms[TAG_SIDES];
        for (int side = 0; side < TAG_SIDES; side++) {
            tag->sides[side] = side_rect(tag, side, size, within);
            rooms[side] = side_room(tags, tag, side, size);
        }
        const float presence = tag->presence * tag_apartness(tags, tag, size);
        tag->claims[0] = saturate(presence / CLAIMING_PRESENCE);
        tag->claims[1] = tag->claims[0] * saturate(2 - rooms[0]);
        tag->rect = tag->sides[rooms[0] < 1];
        tag->opacity =
            presence * (rooms[0] < 1 ? smoothstep(1, 0, rooms[0]) * smoothstep(0.5f, 2, rooms[1])
                                     : smoothstep(1, 2, rooms[0]));
    }
}
