/* The CPU's loop for a sampler that may draw anything. A group of streams fills a batch together, and then
 * each stream in turn runs samples on its own lane of it. */

/* Returns false if the group has finished. Spare lanes repeat the last stream. */
static __attribute__((noinline)) bool pibench_fill_for_group(const sampler_args *args, uint32_t first,
                                                             pibench_batch *batch) {
    uint64_t most_left = 0;
    for (uint32_t lane = 0; lane < PIBENCH_LANES; lane++) {
        const uint32_t member = (uint32_t)min_u64(first + lane, args->streams - 1);
        pibench_set_lane(&batch->table, lane, &args->records[member].state, args->first_stream + member);
        most_left = max_u64(most_left, pibench_samples_left(args, member));
    }
    if (!most_left) return false;
    const uint64_t wanted = most_left * PIBENCH_USUAL_WORDS + PIBENCH_RESERVED_WORDS + PIBENCH_SKIPPED_MOST;
    pibench_fill_batch(batch, args->seed, (uint32_t)min_u64(wanted, PIBENCH_TABLE_WORDS));
    return true;
}

/* Runs at least one sample, and stops when the next might well run out of words. */
PIBENCH_INLINE void pibench_run_lane(const sampler_args *args, uint32_t member, const pibench_batch *batch,
                                     pibench_supply *supply, real (*draw_sample)(rng *)) {
    stream_record *record = &args->records[member];
    supply->seed = args->seed;
    supply->stream = args->first_stream + member;
    rng r = {supply, .has_spare = record->has_spare, .spare = (real)record->spare};
    pibench_read_lane(&r, batch, member % PIBENCH_LANES, pibench_first_row(&record->state));
    pibench_sums sums = pibench_load_sums(record, args);
    uint64_t position = args->first_point + record->drawn;
    const uint64_t end = position + pibench_samples_left(args, member);
    do {
        pibench_add(&sums, draw_sample(&r));
        position++;
        if (position % SAMPLES_IN_RUN == 0) pibench_end_run(&sums);
        *args->heartbeat += 1;
    } while (position < end && r.row + PIBENCH_RESERVED_WORDS <= r.rows);
    pibench_state_at(&supply->batch->table, supply->lane, r.row, &record->state);
    record->has_spare = r.has_spare;
    record->spare = r.has_spare ? r.spare : 0;
    pibench_save_sums(&sums, (uint32_t)(position - args->first_point), record);
}

PIBENCH_INLINE void pibench_run_streams(const sampler_args *args, real (*draw_sample)(rng *)) {
    pibench_batch batch;
    pibench_supply supply;
    for (uint32_t i = 0; i < args->streams; i++) args->records[i].drawn = 0;
    for (uint32_t first = 0; first < args->streams; first += PIBENCH_LANES) {
        const uint32_t end = (uint32_t)min_u64(first + PIBENCH_LANES, args->streams);
        while (pibench_fill_for_group(args, first, &batch)) {
            for (uint32_t member = first; member < end; member++)
                if (pibench_samples_left(args, member))
                    pibench_run_lane(args, member, &batch, &supply, draw_sample);
        }
    }
}
