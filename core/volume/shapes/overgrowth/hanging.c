/* Parts the vines from the rest of a growth. */
#include "volume/shapes/overgrowth/hanging.h"

#include "base/memory.h"

#include <stdlib.h>

Growth growth_sifted(const Growth *growth, bool keeps_vines) {
    Growth kept = growth_new(growth->knot_count + growth->trim_count);
    int *numbers = memory_new((size_t)growth->strand_count + 1, sizeof *numbers);
    for (int i = 0; i < growth->strand_count; i++) {
        Strand strand = growth->strands[i];
        strand.parent = strand.parent == NO_STRAND ? NO_STRAND : numbers[strand.parent];
        numbers[i] = (strand.kind == STRAND_VINE) == keeps_vines
                         ? growth_add_strand(&kept, strand, growth->knots + strand.first)
                         : NO_STRAND;
    }
    for (const Trim *trim = growth->trims; trim < growth->trims + growth->trim_count; trim++) {
        const int strand = trim->strand == NO_STRAND ? NO_STRAND : numbers[trim->strand];
        if (trim->strand == NO_STRAND ? !keeps_vines : strand != NO_STRAND) {
            growth_add_trim(&kept, strand, trim->sprig);
        }
    }
    free(numbers);
    return kept;
}

void hanging_add(Sculptor *sculptor, Hanging hanging) {
    Hanging **last = &sculptor->hangings;
    while (*last) {
        last = &(*last)->next;
    }
    *last = memory_new(1, sizeof **last);
    **last = hanging;
    sculptor->bare_pieces[hanging.piece].data = hanging.bare_data;
}

void hangings_free(Hanging *first) {
    while (first) {
        Hanging *next = first->next;
        growth_free(&first->vines);
        free(first);
        first = next;
    }
}
