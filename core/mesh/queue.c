/* A binary heap that knows where each triangle is. */
#include "mesh/queue.h"

static bool comes_before(const Candidate *a, const Candidate *b) {
    return a->error_m > b->error_m || (a->error_m == b->error_m && a->triangle < b->triangle);
}

static void place_fill(Queue *queue, int place, Candidate candidate) {
    queue->heap[place] = candidate;
    queue->places[candidate.triangle] = place;
}

/* Moves the gap at `place` up or down to where the candidate belongs. */
static void gap_close(Queue *queue, int place, Candidate candidate) {
    const Candidate *heap = queue->heap;
    for (; place > 1 && comes_before(&candidate, &heap[place / 2]); place /= 2) {
        place_fill(queue, place, heap[place / 2]);
    }
    for (int child = 2 * place; child <= queue->count; child = 2 * place) {
        child += child < queue->count && comes_before(&heap[child + 1], &heap[child]);
        if (!comes_before(&heap[child], &candidate)) {
            break;
        }
        place_fill(queue, place, heap[child]);
        place = child;
    }
    place_fill(queue, place, candidate);
}

void queue_put(Queue *queue, Candidate candidate) {
    const int place = queue->places[candidate.triangle];
    gap_close(queue, place ? place : ++queue->count, candidate);
}

void queue_remove(Queue *queue, int triangle) {
    const int place = queue->places[triangle];
    if (!place) {
        return;
    }
    queue->places[triangle] = 0;
    const Candidate last = queue->heap[queue->count--];
    if (place <= queue->count) {
        gap_close(queue, place, last);
    }
}
