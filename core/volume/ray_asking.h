/* Steps by the shapes themselves: safely where something may be thin (Hart 1996; Keinert 2014), and
 * elsewhere by the secant, which may go into the matter and is then taken back. Valid as C and as
 * CUDA. */
#pragma once
#include "volume/ray_state.h"

/* A ray that has asked so often is grazing matter, and has met it. */
enum { SEARCH_MOST_ASKS = 600 };

/* It wearies from so many grazes to so many. */
enum { SEARCH_FRESH = 4, SEARCH_WEARIEST = 20 };

/* The longest step over smooth ground, in distances from it. */
#define SEARCH_BOLDEST 8.0f

/* And over very even ground, as a share of the way that it has come. */
#define SEARCH_EVEN_SHARE 0.05f

/* What the shapes said of a place, and what that adds to what they said of the last. */
typedef struct {
    float gap_m;
    float near_m, bold_m;
    float apart_m; /* from the last place outside matter */
    float descent;
    float swerve;  /* the change of that */
    float ahead_m; /* to the matter, by the secant */
    bool is_open;  /* no thin wall stands in the way of that, or none that so wide a beam would show
                    */
    bool is_graze;
} Answer;

INLINE bool answer_is_final(const Search *search, const Answer *answer) {
    const float size_m = fabsf(answer->gap_m);
    const int grazes = answer->is_graze ? mini(search->grazes, SEARCH_WEARIEST) - SEARCH_FRESH : 0;
    const float weary_m = search->weariness * (float)grazes * search_width_m(search);
    const bool is_pinned =
        answer->gap_m < 0 && (answer->apart_m < answer->near_m || search->cone > 0);
    /* Once two secants agree, the third's end needs no asking. */
    const bool is_foreseen =
        answer->is_open && search->out_gap_m > 0 && answer->descent > 0.1f &&
        size_m < 6 * answer->near_m &&
        size_m * answer->swerve < 0.5f * answer->near_m * answer->descent * answer->descent;
    return size_m < answer->near_m || (size_m < weary_m && answer->descent > 0) || is_foreseen ||
           is_pinned || search->asks >= SEARCH_MOST_ASKS;
}

/* Between a place outside matter and one within, by false position. */
INLINE void search_narrow(Search *search, const Answer *answer) {
    const float span_m = search->in_m - search->out_m;
    const float fall_m = search->out_gap_m > 0 ? search->out_gap_m - search->in_gap_m
                                               : maxf(answer->descent, 0.1f) * span_m;
    const float share = fmaf(search->in_gap_m, brisk_inverse(fall_m), 1);
    search->at_m = fmaf(span_m, clampf(share, 0.05f, 0.95f), search->out_m);
    search->has_met = span_m < answer->near_m;
}

/* Over ground that has been even, as far as the horizon, the steps may keep doubling. */
INLINE void search_advance(Search *search, const Answer *answer, float safe_m, float steepness,
                           float end_m) {
    const float gap_m = answer->gap_m;
    const float even_m = minf(
        minf(2 * answer->apart_m, gap_m * brisk_inverse(SEARCH_BOLDEST * answer->swerve + 1e-9f)),
        SEARCH_EVEN_SHARE * (search->before_m + search->at_m));
    const float secant_m = minf(answer->ahead_m, maxf(SEARCH_BOLDEST * gap_m, even_m));
    const float bold_m = maxf(safe_m, minf(secant_m, answer->bold_m));
    const float venture_m = 1.8f * gap_m * brisk_inverse(steepness + maxf(answer->descent, -0.4f));
    search->has_ventured = venture_m > 1.15f * bold_m && search->at_m + venture_m < end_m;
    search->at_m += search->has_ventured ? venture_m : bold_m;
}

/* Where the chart suspects something thin, the shapes tell how far off that is. */
INLINE Answer search_answer(const Search *search, const RaySolid *solid, Approach approach) {
    const float stride_m = SEARCH_STRIDE * solid->chart.box.cell_m;
    const float ahead_m = approach.bold_m < stride_m ? stride_m : 0;
    const Gaps gaps = sculpture_gaps(&solid->sculpture, approach.at_m,
                                     BLUR_IN_WIDTHS * search_width_m(search), ahead_m);
    const bool is_broad = gaps.thin_m > fabsf(gaps.distance_m);
    const float broad_m = is_broad ? minf(gaps.thin_m, ahead_m) : 0;
    Answer answer;
    answer.is_graze = approach.is_delicate && !is_broad;
    answer.gap_m = gaps.distance_m;
    answer.near_m = search_near_m(search, approach.at_m);
    answer.bold_m = maxf(approach.bold_m, broad_m * brisk_inverse(approach.steepness));
    answer.apart_m = search->at_m - search->out_m;
    answer.descent = search->out_gap_m > 0 && answer.apart_m > 0
                         ? (search->out_gap_m - answer.gap_m) * brisk_inverse(answer.apart_m)
                         : approach.descent;
    answer.swerve = fabsf(answer.descent - search->descent);
    answer.ahead_m = answer.gap_m * brisk_inverse(maxf(answer.descent, 1e-9f));
    answer.is_open = answer.bold_m > clampf(answer.ahead_m, 0, 0.5f * stride_m);
    return answer;
}

/* Takes a step or ends the search. */
INLINE void search_ask(Search *search, const RaySolid *solid, Approach approach, float end_m) {
    const Answer answer = search_answer(search, solid, approach);
    const float gap_m = answer.gap_m;
    const float ease = brisk_inverse(approach.steepness);
    const float safe_m = maxf(fabsf(gap_m), answer.near_m) * ease;
    search->asks++;
    search->descent = answer.descent;
    search->is_buried &= gap_m < answer.near_m && (search->out_gap_m <= 0 || answer.descent <= 0) &&
                         search->asks < SEARCH_MOST_ASKS;
    if (search->is_buried) {
        search->out_m = search->at_m;
        search->out_gap_m = maxf(gap_m, 0);
        search->at_m += maxf(safe_m, 4 * answer.near_m);
        return;
    }
    /* Any matter casts a shadow, whether it is the first or not. */
    const bool has_leapt = search->has_ventured && (gap_m >= 0 || search->cone <= 0) &&
                           answer.apart_m * approach.steepness > search->out_gap_m + maxf(gap_m, 0);
    search->has_ventured = false;
    search->grazes += answer.is_graze;
    if (has_leapt) {
        search->at_m = fmaf(search->out_gap_m, ease, search->out_m);
        return;
    }
    search_note_gap(search, gap_m);
    if (answer_is_final(search, &answer)) {
        const bool is_aimed = answer.descent > 0.1f && gap_m < 6 * answer.near_m;
        const bool is_trusted = gap_m < 0 || answer.is_open;
        search->at_m += is_aimed ? maxf(is_trusted ? answer.ahead_m : gap_m, -answer.apart_m) : 0;
        search->has_met = true;
        return;
    }
    if (gap_m < 0) {
        search->in_m = search->at_m;
        search->in_gap_m = gap_m;
    } else {
        search->out_m = search->at_m;
        search->out_gap_m = gap_m;
    }
    if (search->in_gap_m < 0) {
        search_narrow(search, &answer);
    } else {
        search_advance(search, &answer, safe_m, approach.steepness, end_m);
    }
}
