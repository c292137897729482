/* A turn of the lanes: the draws of a few samples in each lane, and then the samples themselves.
 *
 * A job's bits must not depend on how it is cut, though a vector exp rounds differently from a scalar one.
 * So every sample that keeps to the plan goes through the one loop in pibench_run_row, with all lanes in use.
 */

/* Where the lanes stand between two samples. */
typedef struct {
    pibench_real_row spare;
    uint32_t row;
    bool has_spare;
} pibench_place;

typedef struct {
    pibench_table table;
    pibench_draw_row draws[PIBENCH_TURN][PIBENCH_CALLS];
    pibench_place places[PIBENCH_TURN + 1]; /* before each sample, and after the last */
    pibench_real_row values[PIBENCH_TURN];
    pibench_word_row strayed;
} pibench_turn;

static real pibench_sample(rng *r);

PIBENCH_INLINE void pibench_run_lane(const pibench_draw_row *draws, size_t lane, real *value,
                                     uint32_t *strayed) {
    rng r = {(const real *)draws + lane, (const uint32_t *)draws + lane};
    *value = pibench_sample(&r);
    *strayed = r.strayed | (r.calls != PIBENCH_CALLS);
}

/* Runs one sample in each lane, and returns whether any strayed. There must be just one copy of this loop. */
static __attribute__((noinline, noclone, flatten)) bool
pibench_run_row(const pibench_draw_row *restrict draws, real *restrict values, uint32_t *restrict strayed) {
    uint32_t rows = 1;
    __asm__("" : "+r"(rows)); /* hides the loop's length, so that it is not unrolled into copies */
    const size_t lanes = (size_t)rows * PIBENCH_LANES;
    PIBENCH_ACROSS_LANES
    for (size_t lane = 0; lane < lanes; lane++) pibench_run_lane(draws, lane, &values[lane], &strayed[lane]);
    pibench_longs flags;
    __builtin_memcpy(&flags, strayed, sizeof flags);
    uint64_t any = 0;
    for (size_t i = 0; i < PIBENCH_LANES / 2; i++) any |= flags[i];
    return any;
}

PIBENCH_INLINE void pibench_make_sample_draws(const pibench_word_row *words, const pibench_place *before,
                                              pibench_draw_row *draws, pibench_place *after) {
    pibench_real_row spare;
    pibench_copy_row(&spare, &before->spare);
    uint32_t row = before->row;
    bool has_spare = before->has_spare;
    PIBENCH_ROLLED
    for (uint32_t call = 0; call < PIBENCH_CALLS; call++) {
        if (PIBENCH_BITS && PIBENCH_PLAN[call] == 'b') {
            pibench_row_of_bits(&words[row], &draws[call].words);
            row++;
        } else if (PIBENCH_UNIFORMS && (!PIBENCH_NORMALS || PIBENCH_PLAN[call] == 'u')) {
            pibench_row_of_uniforms(&words[row], &draws[call].reals);
            row += PIBENCH_UNIFORM_WORDS;
        } else if (has_spare) {
            pibench_copy_row(&draws[call].reals, &spare);
            has_spare = false;
        } else {
            pibench_rows_of_normals(&words[row], &draws[call].reals, &spare);
            row += PIBENCH_PAIR_WORDS;
            has_spare = true;
        }
    }
    pibench_copy_row(&after->spare, &spare);
    after->row = row;
    after->has_spare = has_spare;
}

/* The words that so many samples take from a stream. */
PIBENCH_INLINE uint32_t pibench_words_for(uint32_t samples, bool has_spare) {
    const uint32_t pairs = (samples * PIBENCH_NORMALS + 1 - has_spare) / 2;
    return samples * (PIBENCH_BITS + PIBENCH_UNIFORMS * PIBENCH_UNIFORM_WORDS) + pairs * PIBENCH_PAIR_WORDS;
}

/* The table's start and the first place have been set. Returns how many samples every lane drew before one
 * strayed, which `strayed` then marks. */
static __attribute__((noinline, noclone)) uint32_t pibench_run_turn(const sampler_args *args,
                                                                    uint32_t samples, pibench_turn *turn) {
    const pibench_place *start = &turn->places[0];
    pibench_make_words(&turn->table, args->seed, start->row + pibench_words_for(samples, start->has_spare));
    PIBENCH_ROLLED
    for (uint32_t i = 0; i < samples; i++)
        pibench_make_sample_draws(turn->table.rows, &turn->places[i], turn->draws[i], &turn->places[i + 1]);
    PIBENCH_ROLLED
    for (uint32_t i = 0; i < samples; i++) {
        const bool strayed = pibench_run_row(turn->draws[i], turn->values[i].lane, turn->strayed.lane);
        *args->heartbeat += 1;
        if (strayed) return i;
    }
    return samples;
}
