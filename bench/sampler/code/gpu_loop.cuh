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
    return min(end - position, SAMPLES_IN_RUN - position % SAMPLES_IN_RUN);
}

#if !PIBENCH_STEPS_APART
/* Whether a group may start here. After each group of a sampler whose draws are fixed, the stream has no
 * spare normal and no unused word. From such a place, the compiler can see where every draw of the next
 * stands. */
PIBENCH_INLINE bool pibench_is_aligned(const rng *r) {
#if PIBENCH_ALIGNED && PIBENCH_PHILOX
    return !r->has_spare && !r->generator.left;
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
        r->has_spare = false; /* they are so already, but the compiler does not see it */
#if PIBENCH_PHILOX
        r->generator.left = 0;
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

template <class Model>
PIBENCH_INLINE void pibench_draw_samples(rng *r, pibench_sums *sums, uint32_t position, uint32_t end) {
#pragma unroll 1
    while (position != end) {
        const uint32_t stretch = pibench_next_stretch(position, end);
        pibench_draw_stretch<Model, Model::pibench_group>(r, sums, stretch);
        position += stretch;
        if (position % SAMPLES_IN_RUN == 0) pibench_end_run(sums);
    }
}
#else
/* One loop over steps, so that a thread starts its next sample while its neighbours are still on theirs. */
template <class Model>
PIBENCH_INLINE void pibench_draw_steps(rng *r, pibench_sums *sums, uint32_t position, uint32_t end) {
    if (position == end) return;
    typename Model::pibench_path state;
    real value = 0;
    Model::pibench_start(&state, r);
#pragma unroll 1
    do {
        if (Model::pibench_step(&state, r, &value)) {
            pibench_add(sums, value);
            position++;
            if (__builtin_expect(position % SAMPLES_IN_RUN == 0, false)) pibench_end_run(sums);
            value = 0;
            if (position != end) Model::pibench_start(&state, r);
        }
        /* Otherwise the compiler would make an inner loop of the unfinished steps again. */
        asm volatile("" : "+r"(position));
    } while (position != end);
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
    const uint32_t samples = args.points + (index < args.longer);
    const uint32_t position = args.first_point % SAMPLES_IN_RUN;
#if PIBENCH_STEPS_APART
    pibench_draw_steps<Model>(&r, &sums, position, position + samples);
#else
    pibench_draw_samples<Model>(&r, &sums, position, position + samples);
#endif
    pibench_save_rng(&r, &record);
    pibench_save_sums(&sums, samples, &record);
    args.records[index] = record;
}
