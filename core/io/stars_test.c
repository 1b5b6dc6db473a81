/* Reads catalogues in each published layout, and refuses bad ones by their line. */
#include "io/stars.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"

#include <stdio.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

static StarCatalog catalog_of(const char *text) {
    StarCatalog catalog;
    Error error;
    assert_ok(stars_decode("a", text, strlen(text), &catalog, &error), error);
    return catalog;
}

/* Each holds a red star at 6h, -0.5°, of magnitude 1.5 and 20 parsecs away; and then one at 18h,
 * with no distance or colour. */
static const char *const LAYOUTS[] = {
    /* HYG 2 */
    "StarID,HIP,HD,HR,Gliese,BayerFlamsteed,ProperName,RA,Dec,Distance,PMRA,PMDec,RV,Mag,AbsMag,"
    "Spectrum,ColorIndex,X,Y,Z,VX,VY,VZ\n"
    "0,,,,,,Sol,0,0,0.000004848,0,0,0,-26.73,4.85,G2V,0.656,0,0,0,0,0,0\n"
    "1,7,,, ,,,6,-0.5,20,1,1,, 1.5,0,K5III       , 1.500,0,20,0,0,0,0\n"
    "2,8,,,,,,18,30,10000000,1,1,,9,0,,,0,0,0,0,0,0\n",
    /* HYG 3 */
    "id,hip,hd,hr,gl,bf,proper,ra,dec,dist,pmra,pmdec,rv,mag,absmag,spect,ci,x,y,z,rarad,decrad\r\n"
    "0,,,,,,Sol,0.000000,0.000000,0.0000,0.00,0.00,0.0,-26.700,4.850,G2V,0.656,0.000005,0,0,0,0\r\n"
    "1,7,,,,,Luck's Star,6.000000,-0.500000,20.0000,1,1,0,1.500,0,\"C5,5\",1.500,0,20,0,1.57,0\r\n"
    "2,8,,,,,,18.000000,30.000000,100000.0000,1,1,0,9.000,0,,,0,0,0,4.71,0.52\r\n",
    /* HYG 4 */
    "\xef\xbb\xbf\"id\",\"proper\",\"ra\",\"dec\",\"dist\",\"mag\",\"absmag\",\"spect\",\"ci\"\n"
    "0,Sol,0.0,0.0,0.0,-26.7,4.85,G2V,0.656\n"
    "1,\"the \"\"red\"\",\nstar\",6.0,-0.5,20.0,1.5,0,\"\",1.5\n"
    "2,\"\",18.0,30.0,100000.0,9.0,0,\"\",",
    /* From a spreadsheet */
    "My stars\n\nCI;Mag;Dist;Dec;RA\n1,5;1,5;20;-0,5;6\n;;;;\nNA;9;NaN;30;18\n\n",
    "[{\"RA\": \"06h 00m 00.0s\", \"Dec\": \"-00° 30′ 00″\", \"V\": \"1.50\", \"K\": \"3800\", "
    "\"dist\": 20},\n {\"Dec\": \"+30:00:00\", \"RA\": 18, \"V\": 9, \"K\": null, \"N\": \"x\"}]"};

static void every_layout_gives_the_same_stars(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
        StarCatalog catalog = catalog_of(LAYOUTS[i]);
        assert_int_equal(catalog.count, 2);
        assert_true(catalog.has_distances);
        const CatalogStar *near = &catalog.stars[0];
        const CatalogStar *far = &catalog.stars[1];
        assert_between(vec3_length(vec3_sub(near->toward, vec3(0, 0.999962f, -0.008727f))), 0,
                       1e-5);
        assert_between(vec3_length(vec3_sub(far->toward, vec3(0, -0.866025f, 0.5f))), 0, 1e-5);
        assert_true(near->distance_pc == 20 && near->magnitude == 1.5f);
        assert_true(far->distance_pc == 0 && far->magnitude == 9 && far->kelvin == SUN_KELVIN);
        assert_between(near->kelvin, 3780, 3810);
        stars_free(&catalog);
    }
}

static void a_gzipped_catalogue_of_full_size_is_read_whole(void **state) {
    (void)state;
    enum { STARS = 120000, ROOM = 32 * STARS };
    char *text = memory_new(ROOM, 1);
    int length = sprintf(text, "id,ra,dec,mag\n");
    for (int n = 0; n < STARS; n++) {
        length += sprintf(text + length, "%d,%d.25,%d,%d\n", n, n % 24, n % 179 - 89, n % 13);
    }
    unsigned char *packed = memory_new(ROOM, 1);
    z_stream stream = {.next_in = (const Bytef *)text,
                       .avail_in = (uInt)length,
                       .next_out = packed,
                       .avail_out = ROOM};
    deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);

    StarCatalog plain = catalog_of(text);
    StarCatalog unpacked;
    Error error;
    assert_ok(stars_decode("a.gz", packed, stream.total_out, &unpacked, &error), error);
    assert_int_equal(unpacked.count, STARS);
    assert_false(unpacked.has_distances);
    assert_memory_equal(unpacked.stars, plain.stars, STARS * sizeof(CatalogStar));
    stars_free(&unpacked);
    assert_false(stars_decode("a.gz", packed, stream.total_out - 9, &unpacked, &error));
    assert_contains(error.message, "a.gz: its gzip data is damaged or cut off");
    stars_free(&unpacked);
    stars_free(&plain);
    free(packed);
    free(text);
}

static void bad_catalogues_are_refused_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"x,y,z\n1,2,3\n", "a: has no column \"ra\""},
        {"ra,dec,absmag\n1,2,3\n", "a: has no column \"mag\""},
        {"ra,dec,mag,vmag\n1,2,3,4\n", "a:1: two columns"},
        {"ra,dec,mag\n", "a: has no star"},
        {"ra,dec,mag\n1,2,3\n101.3,2,3\n", "a:3: ra is \"101.3\", but must be hours"},
        {"ra,dec,mag\n1,-91,3\n", "a:2: dec is \"-91\""},
        {"ra,dec,mag\n1,10 75,3\n", "a:2: dec is \"10 75\""},
        {"ra,dec,mag\n1,--2,3\n", "a:2: dec is \"--2\""},
        {"ra,dec,mag\n12° 30′,2,3\n", "a:2: ra is"},
        {"ra,dec,mag\n1,2,bright\n", "a:2: mag is \"bright\""},
        {"ra,dec,mag\n1,2,1e999\n", "a:2: mag is \"1e999\""},
        {"ra,dec,mag,dist\n1,2,3,-4\n", "a:2: dist is \"-4\""},
        {"ra,dec,mag\n1,5,2,5,3,5\n", "a:2: has 6 fields, but the header has 3"},
        {"ra,dec,mag\r\n1,2,3\r\n4,5", "a:3: ends before its mag"},
        {"name,ra,dec,mag\n\"Vega,1,2,3\n", "a:2: a quote is not closed"},
        {"{\"layers\": []}", "a:1: a star catalogue in JSON is a list"},
        {"[\n{\"RA\": 1, \"Dec\": 2, \"V\": 3},\n7]", "a:3: expected a star"},
        {"[\n{\"RA\": [1], \"Dec\": 2, \"V\": 3}]", "a:2: \"RA\" must be a number or a string"},
        {"[{\"RA\": 1, \"Dec\": 2, \"V\": 3, \"K\": 4.2}]", "a:1: k is \"4.2\""},
        {"[{\"RA\": 1, \"Dec\": 2, ", "cut off"},
        {"[{\"name\": \"Vega\"}]", "a: has no star"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        StarCatalog catalog;
        Error error;
        assert_false(stars_decode("a", cases[i][0], strlen(cases[i][0]), &catalog, &error));
        assert_int_equal(error.kind, ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
        stars_free(&catalog);
    }
}

static void a_catalogue_cut_anywhere_is_read_or_refused(void **state) {
    (void)state;
    const bool was_muted = notice_mute(true);
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
        for (size_t size = 0; size < strlen(LAYOUTS[i]); size++) {
            StarCatalog catalog;
            Error error = {0};
            const bool read = stars_decode("a", LAYOUTS[i], size, &catalog, &error);
            assert_true(read ? catalog.count == 1 || catalog.count == 2
                             : error.kind == ERROR_INPUT);
            stars_free(&catalog);
        }
    }
    notice_mute(was_muted);
}

static void the_bright_star_catalogue_has_sirius_brightest(void **state) {
    (void)state;
    const char *data = getenv("TELLUS_TEST_DATA");
    if (!data) {
        skip();
    }
    char *path = text_new("%s/stars/bsc5-short.json", data);
    StarCatalog catalog;
    Error error;
    assert_ok(stars_read(path, &catalog, &error), error);
    assert_int_equal(catalog.count, 9096);
    assert_false(catalog.has_distances);
    const CatalogStar *best = catalog.stars;
    for (int n = 0; n < catalog.count; n++) {
        best = catalog.stars[n].magnitude < best->magnitude ? &catalog.stars[n] : best;
    }
    assert_between(best->magnitude, -1.461, -1.459);
    assert_between(vec3_length(vec3_sub(best->toward, vec3(-0.18745f, 0.93922f, -0.28763f))), 0,
                   1e-4);
    stars_free(&catalog);
    free(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_same_stars),
        cmocka_unit_test(a_gzipped_catalogue_of_full_size_is_read_whole),
        cmocka_unit_test(bad_catalogues_are_refused_with_their_line),
        cmocka_unit_test(a_catalogue_cut_anywhere_is_read_or_refused),
        cmocka_unit_test(the_bright_star_catalogue_has_sirius_brightest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
