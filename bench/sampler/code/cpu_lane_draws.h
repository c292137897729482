/* The draws of a sampler whose calls are known beforehand. PIBENCH_PLAN has a letter for each call of a
 * sample: u for uniform, n for normal and b for bits. Every draw is made before the sample starts, so a call
 * is one load, and the compiler can run a sample in each lane.
 *
 * The plan is only what a trial saw. A sample that strays from it is noticed, and its value is thrown away.
 */
enum { PIBENCH_CALLS = sizeof PIBENCH_PLAN - 1 };

/* What one call gives in each lane. */
typedef union {
    pibench_real_row reals;
    pibench_word_row words;
} pibench_draw_row;

typedef struct {
    const real *reals;     /* the lane's place in the first call's row, as a real */
    const uint32_t *words; /* and as a word */
    uint32_t calls;
    uint32_t strayed;
} rng;

/* A sample that has strayed must still come to its end, which a rejection loop would not on constant draws.
 * So it gets made-up ones with the right distributions. */
static __attribute__((noinline, cold)) uint32_t pibench_made_up_bits(uint64_t call) {
    uint64_t z = call * 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (uint32_t)(z >> 32);
}

static __attribute__((noinline, cold)) real pibench_made_up_uniform(uint64_t call) {
    return (real)((pibench_made_up_bits(call) + 0.5) * 0x1p-32);
}

static __attribute__((noinline, cold)) real pibench_made_up_normal(uint64_t call) {
    const double radius = sqrt(-2 * log(pibench_made_up_uniform(call)));
    return (real)(radius * sin(2 * M_PI * pibench_made_up_uniform(~call)));
}

/* Counts a call, and notes if the plan has no such call there. */
PIBENCH_INLINE void pibench_count_call(rng *r, char kind, uint32_t planned_of_kind) {
    const bool all_alike = planned_of_kind == PIBENCH_CALLS;
    const bool planned = r->calls < PIBENCH_CALLS && (all_alike || PIBENCH_PLAN[r->calls] == kind);
    if (!planned) r->strayed = true;
    r->calls++;
}

PIBENCH_INLINE uint32_t bits(rng *r) {
    pibench_count_call(r, 'b', PIBENCH_BITS);
    return r->strayed ? pibench_made_up_bits(r->calls)
                      : r->words[(size_t)(r->calls - 1) * PIBENCH_LANES * PIBENCH_PARTS];
}

PIBENCH_INLINE real uniform(rng *r) {
    pibench_count_call(r, 'u', PIBENCH_UNIFORMS);
    return r->strayed ? pibench_made_up_uniform(r->calls) : r->reals[(size_t)(r->calls - 1) * PIBENCH_LANES];
}

PIBENCH_INLINE real normal(rng *r) {
    pibench_count_call(r, 'n', PIBENCH_NORMALS);
    return r->strayed ? pibench_made_up_normal(r->calls) : r->reals[(size_t)(r->calls - 1) * PIBENCH_LANES];
}
