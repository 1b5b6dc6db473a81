/* The broad phase: which of many balls overlap. */
#pragma once
#include "base/list.h"
#include "math/precise.h"

typedef struct {
    Vec3d at;
    double radius;
} Envelope;

typedef struct {
    int first, second; /* the first is less */
} EnvelopePair;

/* Empties the list and fills it with EnvelopePairs, in rising order. Balls that touch count. */
void envelopes_pair(const Envelope *envelopes, int count, List *pairs);
