/* JSON is read as people save it, and its errors say where. */
#include "base/json.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/test.h"

#include <stdlib.h>
#include <unistd.h>

static void assert_reads_as(const char *text, size_t size, const char *expected) {
    Json json = {0};
    Error error;
    cJSON *root = json_parse(&json, "a.json", text, size, &error);
    assert_ok(root, error);
    char *printed = cJSON_PrintUnformatted(root);
    assert_string_equal(printed, expected);
    cJSON_free(printed);
    cJSON_Delete(root);
    json_free(&json);
}

#define ASSERT_READS_AS(literal, expected) assert_reads_as(literal, sizeof(literal) - 1, expected)

static void ordinary_files_are_read(void **state) {
    (void)state;
    ASSERT_READS_AS("\xef\xbb\xbf{\"a\": 1}\r\n", "{\"a\":1}");
    ASSERT_READS_AS("// why\n{ \"a\": /* one */ [1, 2,], \"b\": \"//x\", }",
                    "{\"a\":[1,2],\"b\":\"//x\"}");
    ASSERT_READS_AS("\xff\xfe\"\0\xe9\0\x3d\xd8\x00\xde\"\0", "\"\xc3\xa9\xf0\x9f\x98\x80\"");
    ASSERT_READS_AS("\0[\0\x31\0]", "[1]");
    ASSERT_READS_AS("\"H\xf6he\"", "\"H\xc3\xb6he\"");
}

static void faults_are_refused_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"a\": 1,\n\"a\": 2}", "a.json:2: key \"a\" is given twice"},
        {"{\"a\": 1}\n,\"b\": 2}", "a.json:2: expected the end of the text"},
        {"[\r\r1e999]", "a.json:3: this number is too large"},
        {"{\r\n\"a\": [1,", "a.json:2: the text ends where a value should be"},
        {"{\"a\": 1\n \"b\": 2}", "a.json:2: expected ',' or '}'"},
        {"{a: 1}", "a.json:1: expected a key in double quotes"},
        {"[\"C:\\data\"]", "backslash"},
        {"[\"open,\n\"shut\"]", "a.json:1: this string is not closed"},
        {"[NaN]", "expected a value"},
        {"[,]", "expected a value"},
        {"", "the text ends"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Json json = {0};
        Error error;
        assert_null(json_parse(&json, "a.json", cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(error.kind, ERROR_INPUT);
        json_free(&json);
    }
}

static void nesting_stops_at_the_limit(void **state) {
    (void)state;
    char text[2 * JSON_MAX_DEPTH + 2];
    memset(text, '[', JSON_MAX_DEPTH + 1);
    memset(text + JSON_MAX_DEPTH + 1, ']', JSON_MAX_DEPTH + 1);
    Json json = {0};
    Error error;
    assert_null(json_parse(&json, "a.json", text, sizeof text, &error));
    assert_contains(error.message, "nested more than 64");
    cJSON *root = json_parse(&json, "a.json", text + 1, sizeof text - 2, &error);
    assert_ok(root, error);
    cJSON_Delete(root);
    json_free(&json);
}

static void printed_numbers_and_text_read_back_exactly(void **state) {
    (void)state;
    const double numbers[] = {0.1 + 0.2, 9007199254740991.0, 1e-300, -7};
    cJSON *root = cJSON_CreateObject();
    json_put(root, "a \"key\"\n", cJSON_CreateDoubleArray(numbers, COUNT_OF(numbers)));
    char *text = json_print(root);
    Json json = {0};
    Error error;
    cJSON *again = json_parse(&json, "", text, strlen(text), &error);
    assert_ok(again, error);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        assert_true(cJSON_GetNumberValue(
                        cJSON_GetArrayItem(json_member(again, "a \"key\"\n"), i)) == numbers[i]);
    }
    cJSON_Delete(again);
    cJSON_Delete(root);
    json_free(&json);
    free(text);
}

static void keys_lose_their_capitals_but_names_keep_them(void **state) {
    (void)state;
    static const char TEXT[] =
        "{\"Names\": {\"Top\": {\"From\": 1}, \"top\": 2}, \"A\": [{\"B_M\": \"C\"}]}";
    static const char TWICE[] = "[{\"seed\": 1,\n\"Seed\": 2}]";
    Json json = {0};
    Error error;
    cJSON *root = json_parse(&json, "a.json", TEXT, strlen(TEXT), &error);
    assert_ok(json_fold_keys(&json, root, "names", &error), error);
    char *printed = cJSON_PrintUnformatted(root);
    assert_string_equal(printed,
                        "{\"names\":{\"Top\":{\"from\":1},\"top\":2},\"a\":[{\"b_m\":\"C\"}]}");
    cJSON_free(printed);
    cJSON_Delete(root);
    root = json_parse(&json, "a.json", TWICE, strlen(TWICE), &error);
    assert_false(json_fold_keys(&json, root, "names", &error));
    assert_contains(error.message, "a.json:2: key \"Seed\" is given twice");
    cJSON_Delete(root);
    json_free(&json);
}

/* To look for the line's end from each string would take many minutes. */
static void the_longest_text_may_be_one_line(void **state) {
    (void)state;
    enum { ITEM_BYTES = 16, DEADLINE_S = 120 };
    char *text = memset(memory_new(JSON_MAX_BYTES, 1), ' ', JSON_MAX_BYTES);
    for (char *item = text; item < text + JSON_MAX_BYTES; item += ITEM_BYTES) {
        item[0] = item == text ? '[' : ',';
        item[1] = item[2] = '"';
    }
    text[JSON_MAX_BYTES - 1] = ']';
    Json json = {0};
    Error error;
    alarm(DEADLINE_S);
    cJSON *root = json_parse(&json, "a.json", text, JSON_MAX_BYTES, &error);
    alarm(0);
    assert_ok(root, error);
    assert_int_equal(cJSON_GetArraySize(root), JSON_MAX_BYTES / ITEM_BYTES);
    cJSON_Delete(root);
    json_free(&json);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_files_are_read),
        cmocka_unit_test(faults_are_refused_with_their_line),
        cmocka_unit_test(keys_lose_their_capitals_but_names_keep_them),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(the_longest_text_may_be_one_line),
        cmocka_unit_test(printed_numbers_and_text_read_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
