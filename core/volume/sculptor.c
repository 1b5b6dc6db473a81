/* Gathers pieces and their words, and uploads them. */
#include "volume/sculptor.h"

#include "base/memory.h"
#include "volume/shapes/overgrowth/hanging.h"

#include <stdlib.h>
#include <string.h>

/* A join narrower than this share of their height moves trees by less than their leaves do. */
static const float UNSEEN_JOIN = 0.06f;

static void *enlarged(void *old, size_t old_bytes, size_t bytes) {
    void *larger = memory_new(bytes + 1, 1);
    if (old) {
        memcpy(larger, old, old_bytes);
    }
    free(old);
    return larger;
}

void sculptor_add(Sculptor *sculptor, Piece piece) {
    const size_t bytes = (size_t)sculptor->count * sizeof piece;
    sculptor->pieces = enlarged(sculptor->pieces, bytes, bytes + sizeof piece);
    sculptor->bare_pieces = enlarged(sculptor->bare_pieces, bytes, bytes + sizeof piece);
    if (sculptor->capacity && sculptor->hangings) {
        device_upload(sculptor->device, sculptor->device_bare_pieces + sculptor->count, &piece,
                      sizeof piece);
    }
    if (sculptor->capacity) {
        device_upload(sculptor->device, sculptor->device_pieces + sculptor->count, &piece,
                      sizeof piece);
        sculptor->bounds =
            piece.op == OP_DIG
                ? sculptor->bounds
                : cuboid_join(sculptor->bounds, cuboid_grown(piece.bounds, piece.smooth_m));
    }
    sculptor->bare_pieces[sculptor->count] = piece;
    sculptor->pieces[sculptor->count++] = piece;
}

int sculptor_reserve(Sculptor *sculptor, int words) {
    const int place = sculptor->words;
    sculptor->words += words;
    sculptor->pool = enlarged(sculptor->pool, (size_t)place * sizeof(float),
                              (size_t)sculptor->words * sizeof(float));
    return place;
}

void sculptor_align(Sculptor *sculptor) {
    sculptor_reserve(sculptor, -sculptor->words & 3);
}

int sculptor_store(Sculptor *sculptor, const void *words, size_t bytes) {
    const int place = sculptor_reserve(sculptor, (int)(bytes / sizeof(float)));
    memcpy(sculptor->pool + place, words, bytes);
    return place;
}

/* Slopes that know nothing of each other add as squares. Earlier noise must keep its fine octaves
 * wherever the surface may now be. */
void sculptor_displace(Sculptor *sculptor, float reach_m, float slope) {
    sculptor->steepness = 1 + length2(sculptor->steepness - 1, slope);
    for (const Piece *piece = sculptor->pieces; piece < sculptor->pieces + sculptor->count;
         piece++) {
        if (piece->form == FORM_NOISE) {
            ((Swelling *)(void *)(sculptor->pool + piece->data))->slack_m += reach_m;
        }
    }
}

Cuboid sculptor_region(const Sculptor *sculptor) {
    return cuboid_is_empty(sculptor->bounds) ? voxels_bounds(sculptor->design->voxels)
                                             : sculptor->bounds;
}

Datum sculptor_datum(const Sculptor *sculptor) {
    const Piece *first = sculptor->pieces;
    if (sculptor->count && piece_is_ball(first)) {
        return (Datum){first->center_m, first->size_m.x, first->form == FORM_BODY};
    }
    const Cuboid box = sculptor_region(sculptor);
    return (Datum){vec3_mix(box.low, box.high, 0.5f), maxf(cuboid_radius_m(box), 1e-4f), false};
}

static Piece body_piece(const Design *design) {
    const float radius_m = (float)design->body.radius_m;
    return (Piece){.form = FORM_BODY,
                   .bounds = cuboid_around(vec3(0, 0, -radius_m), vec3_all(radius_m)),
                   .density_kg_m3 = design->body.density_kg_m3,
                   .albedo = vec3_from(design->body.color),
                   .center_m = vec3(0, 0, -radius_m),
                   .axes = axes_turned(0),
                   .size_m = vec3_all(radius_m)};
}

static Piece *pieces_upload(const Sculptor *sculptor, const Piece *pieces) {
    Piece *there =
        device_alloc_zeros(sculptor->device, sculptor->capacity * (int)(sizeof(Piece) / 4));
    if (sculptor->count) {
        device_upload(sculptor->device, there, pieces, (size_t)sculptor->count * sizeof(Piece));
    }
    return there;
}

void sculptor_begin(Sculptor *sculptor, Device *device, const Design *design, int spare) {
    *sculptor =
        (Sculptor){.device = device, .design = design, .steepness = 1, .bounds = cuboid_none()};
    if (design->is_bubble) {
        sculptor_add(sculptor, body_piece(design));
    }
    for (const ShapeLayer *shape = design->shapes; shape < design->shapes + design->shape_count;
         shape++) {
        device_step(device, shape->layer->id);
        if (shape->type->piece) {
            Piece piece = shape->type->piece(shape->params);
            piece.seed = shape->seed;
            sculptor_add(sculptor, piece);
        } else {
            shape->type->add(shape, sculptor);
        }
        sculptor->bounds = shape_bounds(shape, sculptor->bounds);
    }
    sculptor->capacity = sculptor->count + spare + 1;
    sculptor->device_pieces = pieces_upload(sculptor, sculptor->pieces);
    sculptor->device_bare_pieces = sculptor->hangings
                                       ? pieces_upload(sculptor, sculptor->bare_pieces)
                                       : sculptor->device_pieces;
    sculptor->device_pool = device_alloc_zeros(device, sculptor->words + 1);
    if (sculptor->words) {
        device_upload(device, sculptor->device_pool, sculptor->pool,
                      (size_t)sculptor->words * sizeof(float));
    }
}

void sculptor_end(Sculptor *sculptor) {
    free(sculptor->pieces);
    free(sculptor->bare_pieces);
    free(sculptor->pool);
    hangings_free(sculptor->hangings);
}

/* A later piece that moves the surface of trees, or blends with it, does so by their distance. */
static bool has_likely(const Sculptor *sculptor) {
    float widest_m = SCULPTURE_FAR_M;
    bool has = true;
    for (int i = 0; i < sculptor->count && has; i++) {
        const Piece *piece = &sculptor->pieces[i];
        has = piece->form >= FORM_NOISE ? widest_m == SCULPTURE_FAR_M : piece->smooth_m <= widest_m;
        if (piece->form == FORM_TREES) {
            widest_m =
                minf(widest_m, UNSEEN_JOIN * PIECE_WORDS(Strewing, piece, sculptor->pool)->top_m);
        }
    }
    return has;
}

Sculpture sculptor_on_host(const Sculptor *sculptor) {
    return (Sculpture){sculptor->pieces, sculptor->pool, sculptor->count, sculptor->steepness,
                       has_likely(sculptor)};
}

Sculpture sculptor_on_device(const Sculptor *sculptor) {
    return (Sculpture){sculptor->device_pieces, sculptor->device_pool, sculptor->count,
                       sculptor->steepness, has_likely(sculptor)};
}

Sculpture sculptor_bare_on_host(const Sculptor *sculptor) {
    Sculpture bare = sculptor_on_host(sculptor);
    bare.pieces = sculptor->bare_pieces;
    return bare;
}

Sculpture sculptor_bare_on_device(const Sculptor *sculptor) {
    Sculpture bare = sculptor_on_device(sculptor);
    bare.pieces = sculptor->device_bare_pieces;
    return bare;
}
