/* Which of a sampler's loops are found for unrolling. */
#include "tests/support/samplers.h"

#include "bench/sampler/outline.h"

/* `wanted` has the counter of each loop, in order. Every loop is written "for (i". */
static void assert_loops(const char *text, const char *wanted) {
    char found[16] = "";
    loop_search search = {text};
    while (outline_next_drawing_loop(&search)) strncat(found, search.loop + strlen("for ("), 1);
    assert_string_equal(found, wanted);
}

TEST(only_innermost_loops_that_draw) {
    assert_loops("real sample(rng *const g) { for (i;;) { for (j;;) x += normal(g); } for (k;;) x++; }", "j");
    assert_loops("real sample(rng *r) { for (i;;) a[i] = normal(r); }", "");
    assert_loops("real sample(rng *r) { if (x) for (i;;) f(r); else for (j;;) f(r); }", "ij");
}

TEST(not_in_comments_strings_or_macros) {
    assert_loops("real sample(rng *r) { /* for (i;;) f(r); */ puts(\"for (j;;) f(r);\");\n"
                 "#define LOOP \\\n for (k;;) f(r);\n}",
                 "");
}

TEST(a_loop_in_a_called_function_is_an_inner_loop) {
    assert_loops("real day(rng *r) { for (h;;) x += normal(r); }\n"
                 "real scaled(rng *r) { return 2 * day(r); }\n"
                 "real once(rng *r) { return exp(normal(r)); }\n"
                 "real sample(rng *r) { for (d;;) x += day(r); for (s;;) scaled(r); for (o;;) once(r); }",
                 "ho");
    assert_loops("real endless(rng *r) { return endless(r); } real sample(rng *r) { for (i;;) endless(r); }",
                 "i");
}

RUN_TESTS(T(only_innermost_loops_that_draw), T(not_in_comments_strings_or_macros),
          T(a_loop_in_a_called_function_is_an_inner_loop))
