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
#if PIBENCH_ALIGNED
/* Whether the stream has no spare normal and no unused word. It is true after every group of samples. */
PIBENCH_INLINE bool pibench_is_aligned(const rng *r) {
#if PIBENCH_PHILOX
    if (r->generator.left) return false;
#endif
    return !r->has_spare;
}

/* Changes nothing, but lets the compiler see where every draw of the next group stands. */
PIBENCH_INLINE void pibench_note_aligned(rng *r) {
#if PIBENCH_PHILOX
    r->generator.left = 0;
#endif
    r->has_spare = false;
}
#endif

/* Draws a stretch in groups of Group samples, and then the rest. */
template <class Model, uint32_t Group>
PIBENCH_INLINE void pibench_draw_stretch(rng *r, pibench_sums *sums, uint32_t left) {
#pragma unroll 1
    while (left) {
        if (Group > 1 || PIBENCH_ALIGNED) {
#pragma unroll 1
            for (; left >= Group; left -= Group) {
#if PIBENCH_ALIGNED
                if (!pibench_is_aligned(r)) break;
                pibench_note_aligned(r);
#endif
#pragma unroll
                for (uint32_t i = 0; i < Group; i++) pibench_add(sums, pibench_draw_sample<Model>(r));
            }
        }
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
    real value;
    bool finished = true;
    uint32_t left = pibench_next_stretch(position, end);
    position += left;
#pragma unroll 1
    for (;;) {
        if (finished) {
            value = 0;
            Model::pibench_start(&state, r);
        }
        finished = Model::pibench_step(&state, r, &value);
        if (finished) {
            pibench_add(sums, value);
            left--;
        }
        if (left) continue;
        if (position % SAMPLES_IN_RUN == 0) pibench_end_run(sums);
        if (position == end) return;
        left = pibench_next_stretch(position, end);
        position += left;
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
