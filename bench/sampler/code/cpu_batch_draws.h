/* The draws of one stream, read from its lane of a batch. A sample that runs past the batch's end goes on in
 * a second batch, which is made for its stream alone. */

/* Any word may turn out to start a uniform, so each row has one ready. */
typedef struct {
    pibench_table table;
    pibench_real_row uniforms[PIBENCH_TABLE_ROWS];
    uint32_t rows; /* that have been made */
} pibench_batch;

/* Normals that were made ahead from one lane's words. Pair i starts i pairs after row `from`. */
typedef struct {
    pibench_real_row first, second;
    uint32_t from;
} pibench_pairs;

/* What the draws seldom need. It is apart so that an rng can stay in registers. */
typedef struct {
    uint64_t seed, stream;
    const pibench_batch *batch; /* the one being read */
    uint32_t lane;
    /* Other calls between normals shift where a pair starts, so each shift has its own. */
    pibench_pairs pairs[PIBENCH_PAIR_WORDS];
    pibench_batch overflow;
} pibench_supply;

typedef struct {
    pibench_supply *supply;
    const uint32_t *words; /* the lane's place in the first row */
    const real *uniforms;
    size_t row, rows;
    bool has_spare;
    real spare;
} rng;

/* The table's start has been set. */
static __attribute__((noinline)) void pibench_fill_batch(pibench_batch *b, uint64_t seed, uint32_t rows) {
    pibench_make_words(&b->table, seed, rows);
    for (uint32_t row = 0; row + PIBENCH_UNIFORM_WORDS <= rows; row++)
        pibench_row_of_uniforms(&b->table.rows[row], &b->uniforms[row]);
    b->rows = rows;
}

PIBENCH_INLINE void pibench_read_lane(rng *r, const pibench_batch *b, uint32_t lane, uint32_t first_row) {
    r->supply->batch = b;
    r->supply->lane = lane;
    for (int i = 0; i < PIBENCH_PAIR_WORDS; i++) r->supply->pairs[i].from = b->rows; /* none are made */
    r->words = &b->table.rows[0].lane[lane];
    r->uniforms = &b->uniforms[0].lane[lane];
    r->row = first_row;
    r->rows = b->rows;
}

/* Makes the words that follow `row`, and returns the row of the first. */
static __attribute__((noinline)) uint32_t pibench_fill_overflow(pibench_supply *s, uint32_t row) {
    rng_state state;
    pibench_state_at(&s->batch->table, s->lane, row, &state);
    for (uint32_t lane = 0; lane < PIBENCH_LANES; lane++)
        pibench_set_lane(&s->overflow.table, lane, &state, s->stream);
    pibench_fill_batch(&s->overflow, s->seed, PIBENCH_OVERFLOW_WORDS);
    return pibench_first_row(&state);
}

/* Moves past so many words, and returns the row of the first. */
PIBENCH_INLINE size_t pibench_take_words(rng *r, uint32_t count) {
    if (__builtin_expect(r->row + count > r->rows, false)) {
        const uint32_t first_row = pibench_fill_overflow(r->supply, r->row);
        pibench_read_lane(r, &r->supply->overflow, 0, first_row);
    }
    r->row += count;
    return r->row - count;
}

PIBENCH_INLINE uint32_t bits(rng *r) {
    const size_t row = pibench_take_words(r, 1);
    return pibench_bits_of(r->words[row * PIBENCH_LANES]);
}

PIBENCH_INLINE real uniform(rng *r) {
    const size_t row = pibench_take_words(r, PIBENCH_UNIFORM_WORDS);
    return r->uniforms[row * PIBENCH_LANES];
}

/* Pairs that would pass the batch's end are never read, so any words will do for them. */
static __attribute__((noinline)) void pibench_make_pairs(pibench_pairs *pairs, const uint32_t *words,
                                                         size_t row, size_t rows) {
    pibench_word_row turned[PIBENCH_PAIR_WORDS]; /* with a pair in each lane */
#pragma GCC unroll 4
    for (uint32_t i = 0; i < PIBENCH_PAIR_WORDS; i++) {
        pibench_words gathered = {0};
#pragma GCC unroll 16
        for (uint32_t pair = 0; pair < PIBENCH_LANES; pair++)
            gathered[pair] = words[min_u64(row + pair * PIBENCH_PAIR_WORDS + i, rows - 1) * PIBENCH_LANES];
        turned[i].all = gathered;
    }
    pibench_rows_of_normals(turned, &pairs->first, &pairs->second);
    pairs->from = row;
}

PIBENCH_INLINE real normal(rng *r) {
    if (r->has_spare) {
        r->has_spare = false;
        return r->spare;
    }
    const size_t row = pibench_take_words(r, PIBENCH_PAIR_WORDS);
    pibench_pairs *pairs = &r->supply->pairs[row % PIBENCH_PAIR_WORDS];
    const bool made = row >= pairs->from && row < pairs->from + PIBENCH_LANES * PIBENCH_PAIR_WORDS;
    if (!made) pibench_make_pairs(pairs, r->words, row, r->rows);
    const size_t pair = (row - pairs->from) / PIBENCH_PAIR_WORDS;
    r->spare = pairs->second.lane[pair];
    r->has_spare = true;
    return pairs->first.lane[pair];
}
