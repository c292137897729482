/* The part of text.h that goes character by character. */
#include "bench/text/text.h"

#include "core/portable.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { LONGEST_CHARACTER = 4, LAST_CODE_POINT = 0x10ffff };

/* A byte that starts no character is taken as one invalid character of its own. */
typedef struct {
    wchar_t code;
    size_t bytes;
    bool valid;
} character;

/* Text goes into SVG files, and XML forbids U+FFFE and U+FFFF. */
static bool xml_allows(wchar_t code) { return code <= LAST_CODE_POINT && code != 0xfffe && code != 0xffff; }

/* `text` is not empty. */
static character first_character(const char *text) {
    wchar_t code = 0;
    mbstate_t state = {0};
    const size_t bytes = mbrtowc(&code, text, strnlen(text, LONGEST_CHARACTER), &state);
    if (bytes > LONGEST_CHARACTER || !xml_allows(code)) return (character){.bytes = 1};
    return (character){code, bytes, true};
}

bool text_is_utf8(const char *text) {
    while (*text) {
        const character c = first_character(text);
        if (!c.valid) return false;
        text += c.bytes;
    }
    return true;
}

enum { KEEP = -1, DROP = 0 };

/* `replacement` gives KEEP, DROP, or the one byte to write in a character's place. */
static void replace_characters(char *text, int (*replacement)(character c)) {
    char *out = text;
    while (*text) {
        const character c = first_character(text);
        const int replaced_by = replacement(c);
        if (replaced_by == KEEP) {
            memmove(out, text, c.bytes);
            out += c.bytes;
        } else if (replaced_by != DROP) {
            *out = (char)replaced_by;
            out++;
        }
        text += c.bytes;
    }
    *out = 0;
}

static int printable_replacement(character c) {
    if (!c.valid) return '?';
    return iswcntrl((wint_t)c.code) ? ' ' : KEEP;
}

void text_make_plain(char *text) { replace_characters(text, printable_replacement); }

static int typewriter_replacement(character c) {
    static const wchar_t no_break_spaces[] = L"\u00a0\u2007\u202f"; /* the spaces that iswspace leaves out */
    static const wchar_t hyphens[] = L"\u2010\u2011";
    static const wchar_t invisibles[] = L"\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff";
    if (!c.valid) return KEEP;
    if (iswspace((wint_t)c.code) || wcschr(no_break_spaces, c.code)) return ' ';
    if (wcschr(hyphens, c.code)) return '-';
    if (wcschr(invisibles, c.code)) return DROP;
    return KEEP;
}

void text_undo_typography(char *text) {
    replace_characters(text, typewriter_replacement);
    const char *start = text + strspn(text, " ");
    size_t length = strlen(start);
    while (length && start[length - 1] == ' ') length--;
    memmove(text, start, length);
    text[length] = 0;
}

size_t text_width(const char *text) {
    size_t width = 0;
    while (*text) {
        const character c = first_character(text);
        const int columns = c.valid ? wcwidth(c.code) : -1;
        width += columns < 0 ? 1 : (size_t)columns;
        text += c.bytes;
    }
    return width;
}

char *text_shorten(const char *text, size_t width) {
    const size_t whole = text_width(text);
    if (whole <= width) return must(strdup(text));
    const size_t half = width / 2;
    const char *head_end = text;
    while (whole - text_width(head_end) < half) head_end += first_character(head_end).bytes;
    const char *tail = head_end;
    while (*tail && text_width(tail) >= half) tail += first_character(tail).bytes;
    return text_format("%.*s\u2026%s", (int)(head_end - text), text, tail);
}
