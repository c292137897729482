/* The CPU's plain loop: one stream after another, one draw at a time. */
PIBENCH_INLINE void pibench_run_streams(const sampler_args *args, real (*draw_sample)(rng *)) {
    for (uint32_t i = 0; i < args->streams; i++) {
        stream_record *record = &args->records[i];
        const uint32_t samples = args->points + (i < args->longer);
        rng r;
        pibench_load_rng(&r, record, args, args->first_stream + i);
        pibench_sums sums = pibench_load_sums(record, args);
        for (uint64_t position = args->first_point; position < args->first_point + samples; position++) {
            pibench_add(&sums, draw_sample(&r));
            if ((position + 1) % SAMPLES_IN_RUN == 0) pibench_end_run(&sums);
            *args->heartbeat += 1;
        }
        pibench_save_rng(&r, record);
        pibench_save_sums(&sums, samples, record);
    }
}
