#include "bench/sampler/code/opaque.cuh"

template <class Model> PIBENCH_INLINE real pibench_draw_sample(rng *r) {
#if PIBENCH_IN_STEPS
    typename Model::pibench_path state;
    real value = 0;
    Model::pibench_start(&state, r);
    while (!Model::pibench_step(&state, r, &value)) continue;
    return value;
#else
    return Model::pibench_sample(r);
#endif
}

/* How many samples come before the end of a run, or of the piece. */
PIBENCH_INLINE uint32_t pibench_next_stretch(uint32_t position, uint32_t end) {
#if PIBENCH_DOUBLE || PIBENCH_FLAT /* these sum in double, and have no runs */
    return end - position;
#else
    return min(end - position, SAMPLES_IN_RUN - position % SAMPLES_IN_RUN);
#endif
}

PIBENCH_INLINE void pibench_end_run_if_due(pibench_sums *sums, uint32_t position) {
    if (position % SAMPLES_IN_RUN == 0) pibench_end_run(sums);
}

#if !PIBENCH_STEPS_APART
/* Whether a group may start here. After each group of a sampler whose draws are fixed, the stream has no
 * spare normal and no unused word. From such a place, the compiler can see where every draw of the next
 * stands. */
PIBENCH_INLINE bool pibench_is_aligned(const rng *r) {
#if PIBENCH_ALIGNED && PIBENCH_PHILOX
    return !r->has_spare && pibench_generator_is_aligned(&r->generator);
#elif PIBENCH_ALIGNED
    return !r->has_spare;
#else
    return true;
#endif
}

/* Draws groups while the stream is aligned, and returns how many samples are then left. */
template <class Model, uint32_t Group>
PIBENCH_INLINE uint32_t pibench_draw_groups(rng *r, pibench_sums *sums, uint32_t left) {
    if (left < Group || !pibench_is_aligned(r)) return left;
#pragma unroll 1
    do {
#if PIBENCH_ALIGNED
        r->has_spare = false; /* it is so already, but the compiler does not see it */
#if PIBENCH_PHILOX
        pibench_generator_note_aligned(&r->generator);
#endif
#endif
#pragma unroll
        for (uint32_t i = 0; i < Group; i++) pibench_add(sums, pibench_draw_sample<Model>(r));
        left -= Group;
    } while (left >= Group && pibench_is_aligned(r));
    return left;
}

/* Draws a stretch in groups of Group samples. The rest, and any group that is not aligned, go one by one. */
template <class Model, uint32_t Group>
PIBENCH_INLINE void pibench_draw_stretch(rng *r, pibench_sums *sums, uint32_t left) {
#pragma unroll 1
    while (left) {
        if (Group > 1 || PIBENCH_ALIGNED) left = pibench_draw_groups<Model, Group>(r, sums, left);
        const uint32_t rest = left > Group ? left - Group : 0;
#pragma unroll 1
        for (; left > rest; left--) pibench_add(sums, pibench_draw_sample<Model>(r));
    }
}

/* If the extra sample of a longer stream is drawn apart, the compiler sees that all threads take the same
 * turns of the loop. It can then keep the loop's constants in registers that a warp shares. */
template <class Model>
PIBENCH_INLINE void pibench_draw_samples(rng *r, pibench_sums *sums, uint32_t position, uint32_t samples,
                                         bool one_extra) {
    const uint32_t end = position + samples + (one_extra && !PIBENCH_EXTRA_APART);
#pragma unroll 1
    while (position != end) {
        const uint32_t stretch = pibench_next_stretch(position, end);
        pibench_draw_stretch<Model, Model::pibench_group>(r, sums, stretch);
        position += stretch;
        pibench_end_run_if_due(sums, position);
    }
    if (!one_extra || !PIBENCH_EXTRA_APART) return;
    pibench_add(sums, pibench_draw_sample<Model>(r));
    pibench_end_run_if_due(sums, end + 1);
}
#else
/* One loop over steps, so that a thread starts its next sample while its neighbours are still on theirs. */
template <class Model>
PIBENCH_INLINE void pibench_draw_samples(rng *r, pibench_sums *sums, uint32_t position, uint32_t samples,
                                         bool one_extra) {
    const uint32_t end = position + samples + one_extra;
    if (position == end) return;
    uint32_t left_in_stretch = pibench_next_stretch(position, end);
    uint32_t stretch_end = position + left_in_stretch;
    typename Model::pibench_path state;
    real value = 0;
    Model::pibench_start(&state, r);
#pragma unroll 1
    for (;;) {
        /* Opaque, so that all the ways out of a step meet at one place. That takes fewer branches. */
        const uint32_t finished = pibench_opaque(Model::pibench_step(&state, r, &value));
        if (finished) {
            pibench_add(sums, value);
            left_in_stretch--;
        }
        if (__builtin_expect(!left_in_stretch, false)) {
            pibench_end_run_if_due(sums, stretch_end);
            if (stretch_end == end) return;
            left_in_stretch = pibench_next_stretch(stretch_end, end);
            stretch_end += left_in_stretch;
        }
        if (finished) {
            value = 0;
            Model::pibench_start(&state, r);
        }
        /* Otherwise the compiler could make an inner loop of the unfinished steps again. */
        left_in_stretch = pibench_opaque(left_in_stretch);
    }
}
#endif

PIBENCH_INLINE stream_record pibench_first_record(const sampler_args &args, uint32_t index) {
    if (args.first_point) return args.records[index];
    stream_record record = {};
#if !PIBENCH_PHILOX
    const uint32_t *words = args.seeded + index / 32 * 32 * STATE_WORDS + index % 32;
    for (int k = 0; k < STATE_WORDS; k++) record.state.w[k] = words[32 * k];
#endif
    return record;
}

/* Each thread draws its stream's share of a piece. */
template <class Model> PIBENCH_INLINE void pibench_run_stream(const sampler_args &args) {
    const uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= args.streams) return;
    stream_record record = pibench_first_record(args, index);
    rng r;
    /* Written so that the compiler sees that a piece's streams share a high word. */
    const uint64_t stream = args.first_stream >> 32 << 32 | ((uint32_t)args.first_stream + index);
    pibench_load_rng(&r, &record, &args, stream);
    pibench_sums sums = pibench_load_sums(&record, &args);
    const bool one_extra = index < args.longer;
    pibench_draw_samples<Model>(&r, &sums, args.first_point % SAMPLES_IN_RUN, args.points, one_extra);
    pibench_save_rng(&r, &record);
    pibench_save_sums(&sums, args.points + one_extra, &record);
    args.records[index] = record;
}
