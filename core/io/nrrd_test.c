/* NRRDs come back as they were written, are read as other tools save them, and are refused when
 * they are not whole. */
#include "io/nrrd.h"

#include "base/array.h"
#include "base/json.h"
#include "base/memory.h"
#include "io/raster_fixture.h"

#include <stdio.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum { WIDE = 5, DEEP = 4, HIGH = 3, AREA = WIDE * DEEP, CELLS = AREA * HIGH };

#define TINY "NRRD0004\ndimension: 3\nsizes: 2 1 1\n"
#define TINY_TEXT TINY "type: float\nencoding: ascii\n"

/* Of a literal, which may hold zeros. */
#define BYTES(text) ((Bytes){.data = (unsigned char *)(text), .size = sizeof(text) - 1})

static Nrrd decoded(Bytes bytes) {
    Nrrd nrrd;
    Error error;
    assert_ok(nrrd_decode("a", &bytes, &nrrd, &error), error);
    return nrrd;
}

static void assert_pair(Bytes bytes, float first, float second) {
    Nrrd nrrd = decoded(bytes);
    assert_int_equal(nrrd_cell_count(&nrrd), 2);
    assert_between(nrrd.samples[0], first, first);
    assert_between(nrrd.samples[1], second, second);
    nrrd_free(&nrrd);
}

static float example_at(int part, int cell) {
    return (float)(1000 * part + cell) * -0.37f;
}

static const float *example_slice(void *context, int index) {
    float *slice = context;
    for (int i = 0; i < 3 * AREA; i++) {
        slice[i] = example_at(i / AREA, index * AREA + i % AREA);
    }
    return slice;
}

static Bytes example_written(int parts, bool gzip, char *recipe, char hash[HASH_TEXT_SIZE]) {
    const Nrrd layout = {.size = {WIDE, DEEP, HIGH},
                         .parts = parts,
                         .origin_m = {-0.1, 2e9, 3},
                         .steps_m = {{0.3, 0, 0}, {0, 0.3, 0}, {0, 0, 0.3}},
                         .content = "pull",
                         .unit = "m/s^2",
                         .recipe = recipe};
    float slice[3 * AREA];
    FileBatch *batch = file_batch_begin();
    Error error;
    assert_ok(nrrd_write(batch, "a.nrrd", &layout, (NrrdSource){example_slice, slice}, gzip, hash,
                         &error) &&
                  file_batch_commit(batch, &error),
              error);
    file_batch_end(batch);
    return scratch_get("a.nrrd");
}

static void what_is_written_reads_back_with_its_hash(void **state) {
    (void)state;
    for (int way = 0; way < 4; way++) {
        const int parts = way < 2 ? 1 : 3;
        char promised[HASH_TEXT_SIZE];
        char hash[HASH_TEXT_SIZE];
        Bytes bytes = example_written(parts, way % 2, NULL, promised);
        Nrrd nrrd = decoded(bytes);
        nrrd_hash(&nrrd, hash);
        assert_string_equal(hash, promised);
        assert_contains((const char *)bytes.data, hash);
        assert_true(nrrd.parts == parts && nrrd.size[0] == WIDE && nrrd.size[2] == HIGH);
        assert_true(nrrd.origin_m.x == -0.1 && nrrd.origin_m.y == 2e9 && nrrd.steps_m[1].y == 0.3);
        assert_string_equal(nrrd.unit, "m/s^2");
        for (int i = 0; i < parts * CELLS; i++) {
            assert_true(nrrd.samples[i] == example_at(i / CELLS, i % CELLS));
        }
        nrrd.size[1] = HIGH;
        nrrd.size[2] = DEEP;
        nrrd_hash(&nrrd, hash);
        assert_string_not_equal(hash, promised);
        nrrd_free(&nrrd);
        bytes_free(&bytes);
    }
}

static void a_recipe_stays_text_on_one_line_of_ascii(void **state) {
    (void)state;
    const char *words = "a\n\nencoding: gzip\r \\n \\\\ \"q\" := é ψ 😀\\";
    cJSON *preset = cJSON_CreateObject();
    cJSON_AddStringToObject(preset, "description", words);
    char *recipe = json_print(preset);
    char hash[HASH_TEXT_SIZE];
    Bytes bytes = example_written(1, false, recipe, hash);
    for (const char *at = (const char *)bytes.data; strncmp(at, "\n\n", 2) != 0; at++) {
        assert_true((*at >= ' ' || *at == '\n') && !(at[0] == '\\' && strchr("n\\", at[1])));
    }
    Nrrd nrrd = decoded(bytes);
    cJSON *again = cJSON_Parse(nrrd.recipe);
    assert_string_equal(json_text(again, "description"), words);
    cJSON_Delete(again);
    cJSON_Delete(preset);
    free(recipe);
    nrrd_free(&nrrd);
    bytes_free(&bytes);
}

static void every_type_is_read_in_either_order(void **state) {
    (void)state;
#define RAW(type, endian, data)                                                                    \
    BYTES(TINY "encoding: raw\ntype: " type "\nendian: " endian "\n\n" data)
    assert_pair(RAW("signed char", "big", "\xfe\x0a"), -2, 10);
    assert_pair(RAW("uint8", "big", "\xfe\x0a"), 254, 10);
    assert_pair(RAW("short", "big", "\xff\xfe\x01\x00"), -2, 256);
    assert_pair(RAW("unsigned short", "little", "\xfe\xff\x01\x00"), 65534, 1);
    assert_pair(RAW("int32_t", "little", "\xfe\xff\xff\xff\0\0\1\0"), -2, 65536);
    assert_pair(RAW("uint", "big", "\x80\0\0\0\0\0\0\3"), 0x1p31f, 3);
    assert_pair(RAW("long long", "big", "\x80\0\0\0\0\0\0\0\0\0\0\0\0\0\0\7"), -0x1p63f, 7);
    assert_pair(RAW("uint64", "little", "\0\0\0\0\0\0\0\x80\7\0\0\0\0\0\0\0"), 0x1p63f, 7);
    assert_pair(RAW("FLOAT", "big", "\x3f\xc0\0\0\xc0\0\0\0"), 1.5f, -2);
    assert_pair(RAW("double", "little", "\0\0\0\0\0\0\xf8\x3f\0\0\0\0\0\0\0\xc0"), 1.5f, -2);
}

static void headers_are_read_as_other_tools_save_them(void **state) {
    (void)state;
    assert_pair(
        BYTES("NRRD0001\r\n# by hand: yes\r\nType: uchar\r\ndimension:  3 \r\nsizes: 2 1 1\r\n"
              "type:=mine\r\na:b:=c\r\nmeasurement frame: (1,0,0)\r\nencoding: raw\r\n\r\n\n\r"),
        '\n', '\r');
    assert_pair(BYTES(TINY_TEXT "\n1.5e1,\r\n\t-2\n\n"), 15, -2);
    assert_pair(BYTES(TINY "type: uchar\nencoding: raw\nlineskip: 1\nbyte skip: 2\n\nx\nabcd"), 'c',
                'd');
    assert_pair(BYTES(TINY "type: uchar\nencoding: raw\nbyte skip: -1\n\nabcde"), 'd', 'e');
    scratch_put("my data.raw", "\3\4", 2);
    assert_pair(BYTES(TINY "type: uchar\nencoding: raw\ndata file: my data.raw\n"), 3, 4);
    Nrrd nrrd = decoded(BYTES(TINY_TEXT "\nnan 1e300"));
    assert_true(isnan(nrrd.samples[0]) && isnan(nrrd.samples[1]));
    nrrd_free(&nrrd);
}

static void places_become_metres(void **state) {
    (void)state;
    Nrrd bare = decoded(BYTES(TINY_TEXT "\n1 2"));
    assert_true(!bare.states_steps && bare.origin_m.x == -0.5 && bare.steps_m[2].z == 1);
    Nrrd spaced = decoded(BYTES(TINY_TEXT "spacings: 2 3 nan\nunits: \"km\" \"km\" \"\"\n\n1 2"));
    assert_true(spaced.origin_m.x == -1000 && spaced.steps_m[1].y == 3000 &&
                spaced.steps_m[2].z == 1);
    Nrrd turned = decoded(BYTES(TINY_TEXT "space directions: (0, 500, 0) (-250,0,0) (0,0,125)\n"
                                          "space units: \"mm\" \"mm\" \"mm\"\n"
                                          "space origin: (1000,0,-2000)\n\n1 2"));
    assert_true(turned.steps_m[0].y == 0.5 && turned.steps_m[1].x == -0.25 &&
                turned.origin_m.z == -2);
    assert_true(turned.states_length_unit && !bare.states_length_unit);
    nrrd_free(&bare);
    nrrd_free(&spaced);
    nrrd_free(&turned);
}

static void the_parts_of_vectors_may_lie_along_any_axis(void **state) {
    (void)state;
#define VECTORS "NRRD0005\ndimension: 4\ntype: int\nencoding: text\n"
    const Bytes files[] = {
        BYTES(VECTORS "sizes: 3 2 2 1\n\n0 4 8 1 5 9 2 6 10 3 7 11"),
        BYTES(VECTORS "sizes: 2 3 2 1\nkinds: space list space space\n\n0 1 4 5 8 9 2 3 6 7 10 11"),
        BYTES(VECTORS "sizes: 2 2 1 3\nspace directions: (1,0,0) (0,1,0) (0,0,1) none\n\n"
                      "0 1 2 3 4 5 6 7 8 9 10 11")};
    for (int k = 0; k < COUNT_OF(files); k++) {
        Nrrd nrrd = decoded(files[k]);
        assert_true(nrrd.parts == 3 && nrrd.size[0] == 2 && nrrd.size[1] == 2 && nrrd.size[2] == 1);
        for (int i = 0; i < 12; i++) {
            assert_between(nrrd.samples[i], i, i);
        }
        nrrd_free(&nrrd);
    }
}

static void joined_gzip_members_are_one_stream(void **state) {
    (void)state;
    unsigned char file[256] = TINY "type: uchar\nencoding: gz\nbyte skip: 1\n\n";
    size_t size = strlen((char *)file);
    for (const char *member = "abc"; *member; member++) {
        z_stream stream = {.next_in = (const unsigned char *)member,
                           .avail_in = 1,
                           .next_out = file + size,
                           .avail_out = 64};
        deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        size += stream.total_out;
        deflateEnd(&stream);
    }
    assert_pair((Bytes){.data = file, .size = size}, 'b', 'c');
}

static void what_cannot_be_read_is_refused_by_its_cause(void **state) {
    (void)state;
#define SIZED(sizes, encoding)                                                                     \
    "NRRD0004\ndimension: 3\ntype: uchar\nsizes: " sizes "\nencoding: " encoding "\n\n1"
    static const char *const CASES[][2] = {
        {"P5\n1 1\n", "does not begin as NRRD"},
        {TINY "type: float\n\n", "no encoding field"},
        {TINY "type: block\nencoding: raw\n\n", "a:4: type is \"block\""},
        {TINY "type: float\nencoding: bzip2\n\n", "raw, gzip or ascii"},
        {TINY "type: float\nencoding: raw\n\n12345678", "no endian"},
        {"NRRD0004\ndimension: 2\nsizes: 2 1\ntype: float\nencoding: txt\n\n1 2", "a:2: dimension"},
        {TINY_TEXT "sizes: 1 1 1\n\n1", "a:6: gives sizes a second time"},
        {TINY_TEXT "1 2", "a:6: is no field"},
        {TINY_TEXT "\n1   ", "lacks 1 samples"},
        {TINY_TEXT "\n1 x", "\"x\" among its samples"},
        {TINY_TEXT "\n1,5 2,5", "more samples than"},
        {TINY_TEXT "space directions: (1,0,0) (2,0,0) (0,0,1)\n\n1 2", "span space"},
        {TINY_TEXT "space directions: (1,0) (0,1) none\n\n1 2", "span space"},
        {TINY_TEXT "spacings: 1 0 1\n\n1 2", "a length for each"},
        {TINY_TEXT "space origin: (nan,0,0)\n\n1 2", "one vector"},
        {TINY_TEXT "space units: \"ft\" \"ft\" \"ft\"\n\n1 2", "km, m, cm"},
        {TINY_TEXT "data file: s%03d.raw 1 9 1\n", "one file"},
        {TINY_TEXT "data file: gone.raw\n", "a: gone.raw: cannot read"},
        {SIZED("2 -1 1", "raw"), "from 1 to 16384"},
        {SIZED("99999999999999999999 1 1", "raw"), "from 1 to 16384"},
        {SIZED("16384 16384 16384", "raw"), "at most 1024³"},
        {SIZED("1024 1024 1024", "raw"), "need 1073741824 bytes"},
        {SIZED("1024 1024 1024", "gzip"), "is cut off"},
        {SIZED("1024 1024 1024", "ascii"), "is cut off"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const Bytes bytes = {.data = (unsigned char *)CASES[i][0], .size = strlen(CASES[i][0])};
        Nrrd nrrd;
        Error error;
        assert_false(nrrd_decode("a", &bytes, &nrrd, &error));
        assert_contains(error.message, CASES[i][1]);
    }
}

static void no_cut_is_read_and_no_damage_does_harm(void **state) {
    (void)state;
    for (int gzip = 0; gzip < 2; gzip++) {
        char hash[HASH_TEXT_SIZE];
        Bytes whole = example_written(3, gzip, "{}", hash);
        const size_t header = (size_t)(strstr((char *)whole.data, "\n\n") - (char *)whole.data);
        for (size_t at = 0; at < whole.size; at++) {
            Bytes cut = {.data = memcpy(memory_new(at + 1, 1), whole.data, at), .size = at};
            Nrrd nrrd;
            Error error;
            assert_false(nrrd_decode("a", &cut, &nrrd, &error));
            bytes_free(&cut);
            whole.data[at] ^= 0x11;
            if (nrrd_decode("a", &whole, &nrrd, &error) && gzip && at > header) {
                char found[HASH_TEXT_SIZE];
                nrrd_hash(&nrrd, found);
                assert_string_equal(found, hash);
            }
            whole.data[at] ^= 0x11;
            nrrd_free(&nrrd);
        }
        bytes_free(&whole);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(what_is_written_reads_back_with_its_hash),
                                       scratch_test(a_recipe_stays_text_on_one_line_of_ascii),
                                       scratch_test(every_type_is_read_in_either_order),
                                       scratch_test(headers_are_read_as_other_tools_save_them),
                                       scratch_test(places_become_metres),
                                       scratch_test(the_parts_of_vectors_may_lie_along_any_axis),
                                       scratch_test(joined_gzip_members_are_one_stream),
                                       scratch_test(what_cannot_be_read_is_refused_by_its_cause),
                                       scratch_test(no_cut_is_read_and_no_damage_does_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
