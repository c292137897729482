/* A light reading of a sampler's C, with no preprocessing: its words, and its declarations at the top level.
 */
#ifndef BENCH_SAMPLER_OUTLINE_H
#define BENCH_SAMPLER_OUTLINE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *start;
    const char *name; /* of a function; otherwise NULL */
    size_t name_length;
    bool has_body;        /* it defines a function */
    bool has_initialiser; /* it defines a variable or a table */
    bool is_typedef;
} declaration;

/* Reads the declaration at or after `*at`, and moves that past it. Returns false at the end of the text. */
bool outline_next(const char **at, declaration *found);

bool outline_defines_function(const char *text, const char *name);
/* Whether the word stands anywhere outside comments and strings, macros included. */
bool outline_uses_word(const char *text, const char *word);

/* Start it with `text`, and the rest zeroed. */
typedef struct {
    const char *text, *at;
    const char *stream; /* the name of the last `rng *` that was declared */
    size_t stream_length;
    const char *loop; /* the word `for` of the loop that was found */
} loop_search;

/* Finds the next `for` loop that uses the stream and has neither a loop nor an array inside it. A loop in a
 * function that it calls counts too, since unrollings multiply. An array stays in registers only if its loop
 * is unrolled whole, which is for the compiler to decide. */
bool outline_next_drawing_loop(loop_search *search);

#endif
