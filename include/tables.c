/* Prints the end of include/pibench/curand.cuh: its tables, worked out from the two recurrences.
 * `make header-tables` puts them in place, and a test checks that they are there. */
#include "core/jump.h"

#include <stdio.h>
#include <stdlib.h>

/* These are the sizes of the header's tables, which are not there yet when this program is needed. */
enum { DIGIT_BITS = 7, DIGITS = 1 << DIGIT_BITS, MAP_ROWS = XORWOW_BITS + DIGITS };
enum { MRG_PLACES = 3, MRG_STREAM_BITS = 51, XORWOW_STREAM_BITS = 64 };

/* How a table is written: jumps in a line, and the text round each line and each jump. */
typedef struct {
    int jumps_per_line;
    const char *line_open, *line_close, *jump_open, *jump_close;
} layout;

static const layout map_layout = {4, "PIBENCH_ROWS(", ")", "", ""};
static const layout xorwow_layout = {4, "", "", "{", "}"};
static const layout mrg_layout = {3, "", "", "{{", "}}"};

static void print_table(const char *name, rng_id rng, const layout *how, const rng_jump *jumps, int count) {
    const int words = rng == RNG_XORWOW ? XORWOW_WORDS : STATE_WORDS;
    printf("{ /* %s */\n", name);
    for (int i = 0; i < count; i++) {
        const int column = i % how->jumps_per_line;
        printf("%s%s", column == 0 ? how->line_open : ", ", how->jump_open);
        for (int k = 0; k < words; k++) printf("%s0x%08x", k ? "," : "", jumps[i].w[k]);
        printf("%s", how->jump_close);
        if (column == how->jumps_per_line - 1 || i == count - 1) printf("%s,\n", how->line_close);
    }
    printf("},\n");
}

/* The jumps of 0, 1, 2 and more times 2^log2 steps. */
static void print_multiples(const char *name, const jump_tables *tables, rng_id rng, int log2, int count) {
    rng_jump jumps[MAP_ROWS] = {jump_over_streams(tables, rng, 0)};
    for (int i = 1; i < count; i++) jumps[i] = jump_compose(rng, &jumps[i - 1], &tables->power[rng][log2]);
    print_table(name, rng, rng == RNG_XORWOW ? &map_layout : &mrg_layout, jumps, count);
}

/* The jumps of 1, 2, 4 and more steps. */
static void print_powers(const jump_tables *tables, rng_id rng, int count) {
    rng_jump jumps[XORWOW_STREAM_LOG2 + XORWOW_STREAM_BITS] = {tables->power[rng][0]};
    for (int k = 1; k < count; k++) jumps[k] = jump_compose(rng, &jumps[k - 1], &jumps[k - 1]);
    print_table("power", rng, rng == RNG_XORWOW ? &xorwow_layout : &mrg_layout, jumps, count);
}

static void open_function(const char *generator) {
    printf("\nPIBENCH_DEVICE const pibench_%s_tables *pibench_%s_table(void) {\n", generator, generator);
    printf("    static const pibench_%s_tables table = {\n", generator);
}

static void close_function(void) { printf("    };\n    return &table;\n}\n"); }

int main(void) {
    jump_tables *tables = jump_tables_make();

    open_function("xorwow");
    print_multiples("digit_map", tables, RNG_XORWOW, DIGIT_BITS, MAP_ROWS);
    print_multiples("subsequence_map", tables, RNG_XORWOW, XORWOW_STREAM_LOG2, MAP_ROWS);
    print_powers(tables, RNG_XORWOW, XORWOW_STREAM_LOG2 + XORWOW_STREAM_BITS);
    close_function();

    open_function("mrg");
    printf("{\n");
    for (int place = 0; place < MRG_PLACES; place++)
        print_multiples("digit", tables, RNG_MRG32K3A, MRG_STREAM_LOG2 + place * DIGIT_BITS, DIGITS);
    printf("},\n");
    print_powers(tables, RNG_MRG32K3A, MRG_STREAM_LOG2 + MRG_STREAM_BITS);
    close_function();

    printf("// clang-format on\n\n#endif /* PIBENCH_CURAND_CUH */\n");
    free(tables);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
