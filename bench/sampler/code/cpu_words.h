/* A table of words, with a stream in each lane. Each generator's part supplies pibench_make_words, which
 * fills a table from its `start`, and pibench_state_at, which tells where a lane stands at any row. So words
 * can be made ahead of need, and those that go unused cost nothing but their making. */
enum {
    PIBENCH_SKIPPED_MOST = 3, /* Philox starts at a whole block, so a lane may not want its first rows */
    PIBENCH_TABLE_ROWS = PIBENCH_TABLE_WORDS + 2 * PIBENCH_SKIPPED_MOST,
};

typedef struct {
    pibench_word_row start[STATE_WORDS]; /* the words of each lane's rng_state */
    pibench_word_row streams[2];         /* the low and high words of each lane's stream number */
    pibench_word_row rows[PIBENCH_TABLE_ROWS];
#if PIBENCH_MRG32K3A
    /* The two components' sequences. Their first three rows are the start. */
    pibench_word_row components[2][3 + PIBENCH_TABLE_ROWS];
#endif
} pibench_table;

PIBENCH_INLINE void pibench_set_lane(pibench_table *t, uint32_t lane, const rng_state *state,
                                     uint64_t stream) {
#pragma GCC unroll 6
    for (int i = 0; i < STATE_WORDS; i++) t->start[i].lane[lane] = state->w[i];
    t->streams[0].lane[lane] = (uint32_t)stream;
    t->streams[1].lane[lane] = (uint32_t)(stream >> 32);
}

/* The row of the first word that a stream in this state will draw. */
PIBENCH_INLINE uint32_t pibench_first_row(const rng_state *state) {
    return PIBENCH_PHILOX ? state->w[0] % 4 : 0;
}

/* While a piece runs, a record's `drawn` counts its stream's samples so far. */
PIBENCH_INLINE uint32_t pibench_samples_left(const sampler_args *args, uint32_t member) {
    return args->points + (member < args->longer) - args->records[member].drawn;
}
