/* Recognises an encoding by its mark, or by where ASCII text has its zero bytes. */
#include "base/encoding.h"

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

static char *utf8_put(char *out, uint32_t point) {
    const int extra = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(extra ? 0xff80u >> extra | point >> 6 * extra : point);
    for (int i = extra - 1; i >= 0; i--) {
        *out++ = (char)(0x80 | (point >> 6 * i & 0x3f));
    }
    return out;
}

static bool is_utf8(const uint8_t *in, size_t size) {
    int awaited = 0;
    for (size_t i = 0; i < size; i++) {
        if (((in[i] & 0xc0) == 0x80) != (awaited > 0) || in[i] > 0xf4) {
            return false;
        }
        awaited = awaited ? awaited - 1 : (in[i] >= 0xc0) + (in[i] >= 0xe0) + (in[i] >= 0xf0);
    }
    return awaited == 0;
}

static char *from_utf16(char *out, const uint8_t *in, size_t size, size_t high_byte) {
    uint32_t lead = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        const uint32_t unit = (uint32_t)in[i + high_byte] << 8 | in[i + 1 - high_byte];
        if ((unit & 0xfc00) == 0xd800) {
            lead = unit;
        } else if ((unit & 0xfc00) == 0xdc00) {
            out = utf8_put(out, 0x10000 + ((lead & 0x3ff) << 10 | (unit & 0x3ff)));
        } else if (i > 0 || unit != 0xfeff) {
            out = utf8_put(out, unit);
        }
    }
    return out;
}

char *text_decode(const void *bytes, size_t size, size_t *length) {
    const uint8_t *in = bytes;
    char *text = memory_new(2 * size + 1, 1);
    char *end = text;
    if (size >= 2 && ((in[0] == 0xff && in[1] == 0xfe) || (in[0] && !in[1]))) {
        end = from_utf16(text, in, size, 1);
    } else if (size >= 2 && ((in[0] == 0xfe && in[1] == 0xff) || (!in[0] && in[1]))) {
        end = from_utf16(text, in, size, 0);
    } else if (is_utf8(in, size)) {
        const size_t mark = size >= 3 && memcmp(in, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        end = mempcpy(text, in + mark, size - mark);
    } else {
        for (size_t i = 0; i < size; i++) {
            end = utf8_put(end, in[i]);
        }
    }
    *length = (size_t)(end - text);
    return text;
}

/* The bytes of the character that begins there, or 0 if none does. The second byte's range rules
 * out overlong forms, surrogates and what lies past Unicode. */
static int character_bytes(const uint8_t *in) {
    const int bytes = 1 + (in[0] >= 0xc0) + (in[0] >= 0xe0) + (in[0] >= 0xf0);
    int least = in[0] == 0xe0 ? 0xa0 : in[0] == 0xf0 ? 0x90 : 0x80;
    int most = in[0] == 0xed ? 0x9f : in[0] == 0xf4 ? 0x8f : 0xbf;
    for (int i = 1; i < bytes; i++, least = 0x80, most = 0xbf) {
        if (in[i] < least || in[i] > most) {
            return 0;
        }
    }
    return in[0] < 0x80 || (in[0] >= 0xc2 && in[0] <= 0xf4) ? bytes : 0;
}

void text_mend(char *text) {
    while (*text) {
        const int bytes = character_bytes((const uint8_t *)text);
        if (bytes == 0) {
            *text++ = '?';
        }
        text += bytes;
    }
}

void text_disarm(char *text) {
    for (uint8_t *at = (uint8_t *)text; *at; at++) {
        if (*at < ' ' || *at == 0x7f || (at[0] == 0xc2 && at[1] < 0xa0)) {
            *at = '?';
        }
    }
    text_mend(text);
}

bool text_begins_plainly(const void *bytes, size_t size) {
    const uint8_t *in = bytes;
    return size < 2 || (in[0] && in[0] < 0x80 && in[1]);
}
