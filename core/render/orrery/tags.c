/* Each tag tries the corners round its disc in turn. It fades out of one before it fades into the
 * next, by how near that corner is to a tag that already has its place. */
#include "render/orrery/captions.h"

#include "base/array.h"

/* In sizes of the letters. */
static const float PADDING = 0.55f, FADING_GAP = 0.22f, CROWDED_GAP = 0.35f;

/* A tag claims all its room once it is so opaque. */
static const float CLAIMING_OPACITY = 0.15f;

static const Dot CORNERS[] = {{1, -1}, {-1, -1}, {1, 1}, {-1, 1}};

static float rects_gap(Rect a, Rect b) {
    return maxf(maxf(a.left - b.left - b.width, b.left - a.left - a.width),
                maxf(a.top - b.top - b.height, b.top - a.top - a.height));
}

static float gap_within(Rect rect, Rect frame) {
    return minf(minf(rect.left - frame.left, frame.left + frame.width - rect.left - rect.width),
                minf(rect.top - frame.top, frame.top + frame.height - rect.top - rect.height));
}

static Rect corner_rect(const NameTag *tag, Dot corner, float size) {
    const float out = 0.7071f * tag->radius + PADDING * size;
    const float height = (1 + TEXT_DESCENT) * size;
    return (Rect){tag->at.x + (corner.x > 0 ? out : -out - tag->width),
                  tag->at.y + (corner.y > 0 ? out - 0.2f * size : 0.45f * size - out - height),
                  tag->width, height};
}

/* 0 or less where it is blocked, and 2 or more where it is free. */
static float corner_room(const NameTag *tags, const NameTag *tag, Rect rect, float size,
                         Rect within) {
    float room = gap_within(rect, within) / (FADING_GAP * size);
    for (const NameTag *other = tags; other < tag; other++) {
        const float own = maxf(rects_gap(rect, other->rect) / (FADING_GAP * size), 0);
        room = minf(room, own + 2 * (1 - saturate(other->opacity / CLAIMING_OPACITY)));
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
        float left = tag->presence * tag_apartness(tags, tag, size);
        tag->opacity = 0;
        for (int k = 0; k < COUNT_OF(CORNERS) && left > 0 && tag->opacity == 0; k++) {
            tag->rect = corner_rect(tag, CORNERS[k], size);
            const float room = corner_room(tags, tag, tag->rect, size, within);
            tag->opacity = left * smoothstep(1, 2, room);
            left *= smoothstep(1, 0, room);
        }
    }
}
