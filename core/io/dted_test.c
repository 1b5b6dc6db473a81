/* DTED, in the forms that GDAL does not write. */
#include "io/georeference.h"
#include "io/raster_fixture.h"

#include <math.h>

enum { LABEL_BYTES = 80, HEADER_BYTES = 3428, RECORD_BYTES = 18 };

typedef struct {
    unsigned char data[2 * LABEL_BYTES + HEADER_BYTES + 2 * RECORD_BYTES];
} Tape;

static void put_record(unsigned char *record, const uint16_t levels[3]) {
    int sum = record[0] = 0xaa;
    for (int y = 0; y < 3; y++) {
        sum += record[8 + 2 * y] = (unsigned char)(levels[y] >> 8);
        sum += record[9 + 2 * y] = (unsigned char)levels[y];
    }
    record[RECORD_BYTES - 2] = (unsigned char)(sum >> 8);
    record[RECORD_BYTES - 1] = (unsigned char)sum;
}

/* Two meridians 60 seconds apart, of three samples 30 seconds apart, after a tape's labels. */
static Tape example_tape(void) {
    static const char HEADER[] = "UHL10713000W0600000S06000300                   00020003";
    Tape tape = {"VOL1"};
    memcpy(tape.data + LABEL_BYTES, "HDR1", sizeof "HDR1");
    memcpy(tape.data + 2 * LABEL_BYTES, HEADER, sizeof HEADER);
    unsigned char *records = tape.data + 2 * LABEL_BYTES + HEADER_BYTES;
    put_record(records, (const uint16_t[]){300, 0x8007, 0xffff});
    put_record(records + RECORD_BYTES, (const uint16_t[]){4, 0xfffb, 6});
    return tape;
}

static void columns_from_the_south_become_rows_from_the_north(void **state) {
    (void)state;
    const Tape tape = example_tape();
    for (size_t skipped = 0; skipped <= 2 * LABEL_BYTES; skipped += LABEL_BYTES) {
        scratch_put("tile", tape.data + skipped, sizeof tape - skipped);
        Raster raster = example_load("tile", NULL);
        const float *z = raster.channels[0].samples;
        assert_true(isnan(z[0]) && z[1] == 6 && z[2] == -7 && z[3] == -5 && z[4] == 300);
        assert_true(raster.georeference->x.origin == -71.5);
        assert_between(raster.georeference->y.origin, -59.98334, -59.98333);
        assert_between(raster.cell_x_m, 930, 931);
        assert_between(raster.cell_y_m, 928, 929);
        raster_free(&raster);
    }
}

static void damage_is_refused(void **state) {
    (void)state;
    Tape tape = example_tape();
    scratch_put("a.dt0", tape.data, sizeof tape - 1);
    assert_raster_refused("a.dt0", NULL, "too short");
    scratch_put("a.dt0", tape.data, 3 * LABEL_BYTES);
    assert_raster_refused("a.dt0", NULL, "header is incomplete");
    tape.data[sizeof tape - 5]++;
    scratch_put("a.dt0", tape.data, sizeof tape);
    assert_raster_refused("a.dt0", NULL, "column 1 fails its checksum");
    tape.data[2 * LABEL_BYTES + strlen("UHL10713000")] = 'N';
    scratch_put("a.dt0", tape.data, sizeof tape);
    assert_raster_refused("a.dt0", NULL, "no size or place");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(columns_from_the_south_become_rows_from_the_north),
        scratch_test(damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
