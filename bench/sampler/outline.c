#include "bench/sampler/outline.h"

#include "bench/text/text.h"

#include <ctype.h>

typedef struct {
    const char *start;
    size_t length; /* 0 at the end of the text */
} token;

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

static const char *skip_blanks_and_comments(const char *at) {
    for (;;) {
        at += strspn(at, " \t\n\v\f");
        if (text_starts_with(at, "//")) {
            at += strcspn(at, "\n");
        } else if (text_starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static size_t quoted_length(const char *start) {
    size_t length = 1;
    while (start[length] && start[length] != *start && start[length] != '\n') {
        const bool escape = start[length] == '\\' && start[length + 1];
        length += escape ? 2 : 1;
    }
    return start[length] ? length + 1 : length;
}

static token next_token(const char **at) {
    token found = {skip_blanks_and_comments(*at)};
    if (*found.start == '"' || *found.start == '\'') found.length = quoted_length(found.start);
    while (is_word_character(*found.start) && is_word_character(found.start[found.length])) found.length++;
    if (!found.length && *found.start) found.length = 1;
    *at = found.start + found.length;
    return found;
}

static bool token_is(token t, const char *text) {
    return t.length == strlen(text) && text_starts_with(t.start, text);
}

static bool same_token(token a, token b) {
    return a.length && a.length == b.length && !strncmp(a.start, b.start, a.length);
}

/* To the end of a preprocessor's line, which a backslash or a comment may continue. */
static const char *skip_directive(const char *at) {
    while (*at && *at != '\n') {
        if (text_starts_with(at, "//")) return at + strcspn(at, "\n");
        const char *comment_end = text_starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (comment_end)
            at = comment_end + 2;
        else if (*at == '"')
            at += quoted_length(at);
        else
            at += text_starts_with(at, "\\\n") ? 2 : 1;
    }
    return at;
}

static token next_code_token(const char **at) {
    token found = next_token(at);
    while (token_is(found, "#")) {
        *at = skip_directive(*at);
        found = next_token(at);
    }
    return found;
}

/* After an opening bracket of any kind, to just past its partner. */
static void skip_brackets(const char **at) {
    for (int depth = 1; depth > 0;) {
        const token t = next_code_token(at);
        if (!t.length) return;
        if (strchr("([{", *t.start)) depth++;
        if (strchr(")]}", *t.start)) depth--;
    }
}

bool outline_next(const char **at, declaration *found) {
    token t = next_code_token(at);
    if (!t.length) return false;
    *found = (declaration){.start = t.start, .is_typedef = token_is(t, "typedef")};
    token before = {t.start, 0};
    while (t.length && !token_is(t, ";")) {
        if (token_is(t, "=")) found->has_initialiser = true;
        const bool names_function =
            token_is(t, "(") && !found->has_initialiser && !token_is(before, "__attribute__");
        if (names_function && !found->name_length) {
            found->name = before.start;
            found->name_length = before.length;
        }
        found->has_body = token_is(t, "{") && found->name_length && !found->has_initialiser;
        if (strchr("([{", *t.start)) skip_brackets(at);
        if (found->has_body) break;
        before = t;
        t = next_code_token(at);
    }
    return true;
}

bool outline_defines_function(const char *text, const char *name) {
    declaration found;
    while (outline_next(&text, &found))
        if (found.has_body && token_is((token){found.name, found.name_length}, name)) return true;
    return false;
}

bool outline_uses_word(const char *text, const char *word) {
    if (!strstr(text, word)) return false;
    for (token t = next_token(&text); t.length; t = next_token(&text))
        if (token_is(t, word)) return true;
    return false;
}

static bool is_opening_bracket(token t) { return t.length == 1 && strchr("([{", *t.start); }

/* After a loop's heading, to the end of its block or of its first simple statement. */
static const char *end_of_body(const char *at) {
    for (token t = next_code_token(&at); t.length && !token_is(t, ";"); t = next_code_token(&at)) {
        if (is_opening_bracket(t)) skip_brackets(&at);
        if (token_is(t, "{")) break;
    }
    return at;
}

typedef struct {
    const char *start, *end;
} span;

/* Just the body. It is empty if the text defines no such function. */
static span body_of_function(const char *text, token name) {
    declaration found;
    while (outline_next(&text, &found)) {
        if (!found.has_body || !same_token((token){found.name, found.name_length}, name)) continue;
        return (span){strchr(found.name, '{'), text};
    }
    return (span){text, text};
}

/* Looks in the functions that `code` calls too. Recursion would have no end, so only so many calls are
 * followed. */
// NOLINTNEXTLINE(misc-no-recursion): calls_to_follow bounds it
static bool has_loop(const char *text, span code, int calls_to_follow) {
    token before = {code.start, 0};
    while (code.start < code.end) {
        const token t = next_code_token(&code.start);
        if (token_is(t, "for") || token_is(t, "while")) return true;
        const bool follow = calls_to_follow && token_is(t, "(") && is_word_character(*before.start);
        if (follow && has_loop(text, body_of_function(text, before), calls_to_follow - 1)) return true;
        before = t;
    }
    return false;
}

/* `at` is just past the word `for`. */
static bool is_innermost_drawing_loop(const loop_search *search) {
    enum { CALLS_TO_FOLLOW = 3 }; /* as deep as a sampler's helpers usually go */
    const span loop = {search->at, end_of_body(search->at)};
    bool draws = false;
    for (const char *at = loop.start; at < loop.end;) {
        const token t = next_code_token(&at);
        if (token_is(t, "[")) return false;
        draws |= same_token(t, (token){search->stream, search->stream_length});
    }
    return draws && !has_loop(search->text, loop, CALLS_TO_FOLLOW);
}

/* `at` is just past the word `rng`. */
static void note_stream_name(loop_search *search) {
    const char *at = search->at;
    token name = next_code_token(&at);
    while (token_is(name, "*") || token_is(name, "const") || token_is(name, "restrict"))
        name = next_code_token(&at);
    search->stream = name.start;
    search->stream_length = name.length;
}

bool outline_next_drawing_loop(loop_search *search) {
    if (!search->at) search->at = search->text;
    for (token t = next_code_token(&search->at); t.length; t = next_code_token(&search->at)) {
        if (token_is(t, "rng")) note_stream_name(search);
        if (!token_is(t, "for") || !is_innermost_drawing_loop(search)) continue;
        search->loop = t.start;
        return true;
    }
    return false;
}
