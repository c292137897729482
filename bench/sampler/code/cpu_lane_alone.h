/* A stream with no others beside it would leave all lanes but one idle. So each lane takes a stretch of it,
 * one turn long, where the last lane's stretch will end. */

/* Every stretch must start as the first does: with no spare normal, and at the same row. */
PIBENCH_INLINE bool pibench_can_spread(const sampler_args *args, uint32_t member) {
    const bool whole_pairs = PIBENCH_TURN * PIBENCH_NORMALS % 2 == 0;
    const bool whole_blocks = !PIBENCH_PHILOX || pibench_words_for(PIBENCH_TURN, false) % 4 == 0;
    return whole_pairs && whole_blocks && !args->records[member].has_spare &&
           pibench_samples_left(args, member) >= PIBENCH_LANES * PIBENCH_TURN;
}

PIBENCH_INLINE void pibench_start_stretches(const sampler_args *args, uint32_t member, pibench_turn *turn) {
    rng_state state = args->records[member].state;
    const uint32_t first_row = pibench_first_row(&state);
    const uint32_t end_row = first_row + pibench_words_for(PIBENCH_TURN, false);
    turn->places[0] = (pibench_place){.row = first_row};
    PIBENCH_ROLLED
    for (uint32_t lane = 0; lane < PIBENCH_LANES; lane++)
        pibench_set_lane(&turn->table, lane, &state, args->first_stream + member);
    PIBENCH_ROLLED
    for (uint32_t lane = 1; lane < PIBENCH_LANES; lane++) {
        /* Philox's state is a count, which needs no words. */
        if (!PIBENCH_PHILOX) pibench_make_words(&turn->table, args->seed, end_row);
        pibench_state_at(&turn->table, lane - 1, end_row, &state);
        pibench_set_lane(&turn->table, lane, &state, args->first_stream + member);
    }
}

PIBENCH_INLINE void pibench_keep_stretches(const sampler_args *args, stream_record *record,
                                           const pibench_turn *turn) {
    pibench_sums sums = pibench_load_sums(record, args);
    uint32_t drawn = record->drawn;
    PIBENCH_ROLLED
    for (uint32_t lane = 0; lane < PIBENCH_LANES; lane++) {
        PIBENCH_ROLLED
        for (uint32_t i = 0; i < PIBENCH_TURN; i++) {
            pibench_add(&sums, turn->values[i].lane[lane]);
            drawn++;
            if ((args->first_point + drawn) % SAMPLES_IN_RUN == 0) pibench_end_run(&sums);
        }
    }
    pibench_save_sums(&sums, drawn, record);
    pibench_state_at(&turn->table, PIBENCH_LANES - 1, turn->places[PIBENCH_TURN].row, &record->state);
}

/* Goes as far as it can. It leaves a turn in which a sample strays to be drawn again. */
static void pibench_run_alone(const sampler_args *args, uint32_t member, pibench_turn *turn) {
    while (pibench_can_spread(args, member)) {
        pibench_start_stretches(args, member, turn);
        if (pibench_run_turn(args, PIBENCH_TURN, turn) < PIBENCH_TURN) return;
        pibench_keep_stretches(args, &args->records[member], turn);
    }
}
