/* Stands in for the device code. */
#include "tests/fake/card.h"

#include "cpu/kernels.h"
#include "kernels/launch.h"
#include "kernels/sampler_load.h"

#include <stdlib.h>
#include <string.h>

typedef enum { GATE, SEED_GROUPS, COUNT, DELIVER, SEED_TILES, SAMPLE, SUM_RECORDS, DELIVER_SUMS } role;

typedef struct {
    role role;
    kernel_id kernel;
    int pair;
    sampler_function *sampler;
} fake_kernel;

/* Pi keeps one state for each group of streams, and the CPU's kernel steps on from that to the rest. */
enum { GROUP = 32, MOST_SAMPLER_KERNELS = 1000 };

static jump_tables *tables;
__attribute__((constructor)) static void make_tables(void) { tables = jump_tables_make(); }

static const fake_kernel *kernel_for(role what, const config *c) {
    static fake_kernel kernels[FAKE_MOST_CARDS][DELIVER_SUMS + 1][KERNEL_COUNT][PAIR_COUNT];
    const int pair = pair_of(c->job.rng, c->job.precision);
    fake_kernel *k = &kernels[fake_current_card()][what][c->kernel][pair];
    *k = (fake_kernel){what, c->kernel, pair};
    return k;
}

static kernel_entry pi_entry(const config *c, uint32_t multiprocessors) {
    (void)multiprocessors;
    const bool seeds_itself = c->kernel == KERNEL_NAIVE || c->job.rng == RNG_PHILOX;
    const void *seed = seeds_itself ? NULL : kernel_for(SEED_GROUPS, c);
    return (kernel_entry){kernel_for(COUNT, c), seed, seed, 128, 128, sizeof(rng_state) / GROUP + 1};
}

kernel_entry kernel_naive(const config *c, uint32_t multiprocessors) { return pi_entry(c, multiprocessors); }
kernel_entry kernel_curand(const config *c, uint32_t multiprocessors) { return pi_entry(c, multiprocessors); }
kernel_entry kernel_tuned(const config *c, uint32_t multiprocessors) { return pi_entry(c, multiprocessors); }

kernel_entry kernel_sampler_seeding(const config *c) {
    if (c->job.rng == RNG_PHILOX) return (kernel_entry){0};
    const void *seed = kernel_for(SEED_TILES, c);
    return (kernel_entry){NULL, seed, seed, 128, 128, sizeof(rng_state)};
}

static const fake_kernel gate = {GATE}, deliver = {DELIVER}, sum_records = {SUM_RECORDS},
                         deliver_sums = {DELIVER_SUMS};
const void *kernel_gate(void) { return &gate; }
const void *kernel_deliver(void) { return &deliver; }
const void *kernel_sum_records(void) { return &sum_records; }
const void *kernel_deliver_sums(void) { return &deliver_sums; }

/* NVRTC has really compiled the code, but the CPU's plain version is what runs. */
const void *sampler_load(const config *c, const sampler_gpu_code *code, error *err) {
    static fake_kernel kernels[MOST_SAMPLER_KERNELS];
    static _Atomic size_t count;
    (void)code;
    const config plain = {c->job, KERNEL_SCALAR, cpu_best_isa(), .draws_alone = c->draws_alone};
    sampler_function *function = c->job.sampler->compiler->for_cpu(&plain, err);
    if (!function) return NULL;
    fake_kernel *k = &kernels[count++];
    *k = (fake_kernel){SAMPLE, c->kernel, pair_of(c->job.rng, c->job.precision), function};
    return k;
}

bool fake_needs_many_registers(const void *kernel) {
    const fake_kernel *k = kernel;
    return k->role == COUNT && k->kernel == KERNEL_NAIVE;
}

static bool has_bug(const char *name) {
    const char *bug = getenv("FAKE_BUG");
    return bug && !strcmp(bug, name);
}

/* As the tuned kernels do it: from the origin, with the tables and the round keys that they are given. */
static rng_state state_from_origin(rng_id rng, const kernel_args *args, uint32_t stream) {
    rng_state s = args->origin;
    if (rng == RNG_PHILOX) {
        s.w[2] += stream;
        for (int round = 0; round < PHILOX_ROUNDS; round++) {
            s.w[4] += args->keys[round][0] ^ philox_key0(args->origin.w[4], round);
            s.w[5] += args->keys[round][1] ^ philox_key1(args->origin.w[5], round);
        }
        return s;
    }
    const rng_jump *over_spans = &args->jumps->spans[stream / SEED_SPAN];
    const rng_jump *over_streams = &args->jumps->streams[stream % SEED_SPAN];
    if (rng == RNG_XORWOW) return xorwow_jump(xorwow_jump(s, over_spans), over_streams);
    return mrg_jump(mrg_jump(s, over_spans), over_streams);
}

static rng_state first_state(const fake_kernel *k, const kernel_args *args, uint32_t stream) {
    const job j = job_default(k->pair, args->seed, 1);
    if (k->kernel == KERNEL_TUNED) return state_from_origin(j.rng, args, stream);
    return jump_to(tables, &j, args->piece.first_stream + stream, args->piece.first_point);
}

static void seed_groups(const fake_kernel *k, const kernel_args *args) {
    rng_state *states = args->states;
    for (uint32_t stream = 0; stream < args->piece.streams; stream += GROUP)
        states[stream / GROUP] = first_state(k, args, stream);
}

/* A kernel that loads states draws from wherever they were left, rightly or not. */
static void count_pi(const fake_kernel *k, const kernel_args *args) {
    static int launches[FAKE_MOST_CARDS];
    const job j = job_default(k->pair, args->seed, 1);
    const bool loads = k->kernel == KERNEL_NAIVE ? args->resume : j.rng != RNG_PHILOX;
    rng_state *states = args->states;
    if (args->stream_hits) memset(args->stream_hits, 0, args->piece.streams * sizeof *args->stream_hits);
    for (uint32_t stream = 0; stream < args->piece.streams; stream += GROUP) {
        const piece group =
            piece_streams(&args->piece, stream, (uint32_t)min_u64(GROUP, args->piece.streams - stream));
        const rng_state origin = loads ? states[stream / GROUP] : first_state(k, args, stream);
        uint32_t *hits = args->stream_hits ? args->stream_hits + stream : NULL;
        *args->total += cpu_kernels_for(cpu_best_isa())->tuned(&(cpu_task){tables, &j, group, origin, hits});
        if (args->keep) states[stream / GROUP] = jump_ahead(tables, &j, origin, group.points);
    }
    const int card = fake_current_card();
    if (card != fake_setting("FAKE_WRONG", -1) || args->piece.streams == 1) return;
    launches[card]++;
    if (launches[card] == 30) *args->total += 1;
}

static uint32_t *tile_word(const uint32_t *tiles, uint32_t stream, int word) {
    return (uint32_t *)tiles + stream / 32 * 32 * STATE_WORDS + 32 * word + stream % 32;
}

static void seed_tiles(const fake_kernel *k, const kernel_args *args) {
    rng_state s = {{0}};
    for (uint32_t stream = 0; stream < args->piece.streams; stream++) {
        const bool jumps_too_far = has_bug("wrong-jump") && stream >= SEED_SPAN;
        s = stream % GROUP ? jump_next_stream(tables, pair_rng(k->pair), s)
                           : first_state(k, args, stream + jumps_too_far);
        for (int word = 0; word < STATE_WORDS; word++) *tile_word(args->states, stream, word) = s.w[word];
    }
}

static void run_sampler(const fake_kernel *k, sampler_args args) {
    if (has_bug("dropped-warp") && args.streams > 32) args.streams -= 32;
    for (uint32_t stream = 0; stream < args.streams; stream++) {
        stream_record *record = &args.records[stream];
        if (has_bug("lost-spare")) record->has_spare = false;
        if (args.first_point) continue;
        *record = (stream_record){0};
        const uint32_t source = has_bug("shared-stream") ? stream / 2 * 2 : stream;
        for (int word = 0; word < STATE_WORDS && pair_rng(k->pair) != RNG_PHILOX; word++)
            record->state.w[word] = *tile_word(args.seeded, source, word);
    }
    volatile uint64_t heartbeat = 0;
    args.heartbeat = &heartbeat;
    k->sampler(&args);
}

static void add_records(const summing_args *args) {
    for (uint32_t i = 0; i < args->streams; i++) {
        sample_sums_add(args->sums, args->first_stream + i, &args->records[i], args->ended);
        args->records[i].drawn = 0;
    }
}

static double slowness(int pair) {
    const char *slow = getenv("FAKE_SLOW");
    const bool this_card =
        slow && (!strcmp(slow, "all") || fake_setting("FAKE_SLOW", 0) == fake_current_card());
    const bool this_pair = fake_setting("FAKE_SLOW_PAIRS", -1) >> pair & 1;
    return this_card && this_pair ? 1 + fake_setting("FAKE_SLOW_BY", 25) / 100.0 : 1;
}

/* Blocks go round the multiprocessors, and each needs 512 threads to be busy. */
static double counting_ms(const fake_kernel *k, uint32_t grid, uint32_t block, const piece *p) {
    const double busiest = (double)(divide_up(grid, FAKE_MULTIPROCESSORS) * block);
    const double points_each = (double)piece_total_points(p) / p->streams;
    const double point_ms = 4e-6 * (1 + k->pair) / (k->kernel == KERNEL_TUNED ? 2 : 1);
    return 0.004 + fmax(busiest, 512) * points_each * point_ms * slowness(k->pair);
}

double fake_launch(const void *kernel, uint32_t grid, uint32_t block, const void *args) {
    const double seeding_ms_per_stream = 1e-4;
    const fake_kernel *k = kernel;
    const kernel_args *pi = args;
    const sampler_args *sampling = args;
    const summing_args *summing = args;
    switch (k->role) {
    case SEED_GROUPS: seed_groups(k, pi); return seeding_ms_per_stream * pi->piece.streams;
    case SEED_TILES: seed_tiles(k, pi); return seeding_ms_per_stream * pi->piece.streams;
    case COUNT: count_pi(k, pi); return counting_ms(k, grid, block, &pi->piece);
    case SAMPLE:
        run_sampler(k, *sampling);
        return counting_ms(k, grid, block,
                           &(piece){0, 0, sampling->streams, sampling->points, sampling->longer});
    case SUM_RECORDS: add_records(summing); break;
    case DELIVER:
        *pi->host_total = *pi->total;
        *pi->total = 0;
        break;
    case DELIVER_SUMS:
        *summing->host_sums = *summing->sums;
        *summing->sums = (sample_sums){0};
        break;
    case GATE: break;
    }
    return 0;
}
