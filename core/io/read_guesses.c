/* Tells the user what was guessed in reading, and how to overrule it. */
#include "io/read.h"

void guesses_add(Decoding *all, const Decoding *one) {
    all->used_range |= one->used_range;
    all->lost_color |= one->lost_color;
    all->read_indices |= one->read_indices;
    all->swapped_bytes |= one->swapped_bytes;
    all->unscaled_top = one->unscaled_top ? one->unscaled_top : all->unscaled_top;
    all->recognised = one->recognised ? one->recognised : all->recognised;
    nodata_add(&all->canvas.sieve, &one->canvas.sieve);
}

void guesses_tell(const Decoding *done, const char *name, const ReadOptions *user) {
    if (done->recognised) {
        notice("%s: its colours look like heights packed as %s, and are read so; "
               "--channel R reads the red alone",
               name, done->recognised->name);
    }
    if (done->lost_color) {
        notice("%s: is in colour; its red channel is read as heights, and --channel picks another",
               name);
    }
    if (done->read_indices) {
        notice("%s: has a palette of colours; their indices are read as heights", name);
    }
    if (done->swapped_bytes) {
        notice("%s: is far smoother as big-endian, and is read so; "
               "--input-format r16 reads it as little-endian",
               name);
    }
    if (done->unscaled_top) {
        notice("%s: states no range of heights, so its levels 0 to %d are read as metres; "
               "--input-range MIN:MAX gives one",
               name, done->unscaled_top);
    }
    if (user->range_m.given && !done->used_range) {
        notice("%s: holds no integer heights, so --input-range does not apply", name);
    }
    nodata_tell(&done->canvas.sieve, name);
}
