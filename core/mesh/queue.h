/* The triangles that stray too far, with the worst first. Ties go to the lower number. */
#pragma once
#include "mesh/delaunay.h"

typedef struct {
    double error_m;
    int triangle;
    Site site; /* where it strays most */
} Candidate;

/* All zero is empty. */
typedef struct {
    int count;
    Candidate heap[DELAUNAY_MAX_TRIANGLES + 1]; /* from 1, where the worst is */
    int places[DELAUNAY_MAX_TRIANGLES];         /* of each triangle in the heap, or 0 */
} Queue;

/* Takes the place of any earlier candidate of its triangle. */
void queue_put(Queue *queue, Candidate candidate);

/* Does nothing if the triangle has none. */
void queue_remove(Queue *queue, int triangle);
