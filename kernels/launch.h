/* What the host side, in C, knows of the device code. */
#ifndef KERNELS_LAUNCH_H
#define KERNELS_LAUNCH_H

#include "core/backend.h"
#include "core/philox.h"

/* Stream i of a piece is a jump of i / SEED_SPAN spans and then i % SEED_SPAN streams from its first. */
enum { SEED_SPAN = 1024, SEED_SPANS = PIECE_MAX_STREAMS / SEED_SPAN, SEED_BLOCK = 256 };

typedef struct {
    rng_jump streams[SEED_SPAN], spans[SEED_SPANS];
} seed_jumps;

/* The one argument of every seeding and counting kernel. */
typedef struct {
    struct piece piece;
    uint64_t seed;
    rng_state origin;                /* of the piece's first stream, for tuned kernels */
    uint32_t keys[PHILOX_ROUNDS][2]; /* Philox's round keys, which cost no registers here */
    uint32_t minus_one; /* as a literal, it would cost the MRG32k3a loop a NOT at every other step */
    const seed_jumps *jumps;
    void *states;
    uint32_t *stream_hits;                  /* or NULL */
    unsigned long long *total, *host_total; /* the latter is pinned */
    bool resume;                            /* `states` holds where the piece starts */
    bool keep;                              /* leave in `states` where it ends */
} kernel_args;

/* With no origin and no buffers yet. */
static inline kernel_args kernel_args_for(uint64_t seed, piece p) {
    kernel_args args = {p, seed};
    args.minus_one = ~0u;
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        args.keys[round][0] = philox_key0((uint32_t)seed, round);
        args.keys[round][1] = philox_key1((uint32_t)(seed >> 32), round);
    }
    return args;
}

typedef struct {
    const void *count;
    const void *seed;                  /* NULL where `count` seeds itself */
    const void *seed_far;              /* for a piece that starts past point 0 or past stream 2^32 - 1 */
    uint32_t seed_block, seed_streams; /* the threads in a block of `seed`, and the streams it seeds */
    size_t state_bytes;                /* of a stream */
} kernel_entry;

/* The one argument of the kernels that add a sampler's records up and deliver the result. */
typedef struct {
    stream_record *records;
    uint64_t first_stream;
    uint32_t streams;
    bool ended;                    /* the streams have drawn their last samples */
    sample_sums *sums, *host_sums; /* the latter is pinned */
} summing_args;

/* A block adds 16-bit digits in 32 bits, so it takes fewer than 2^15 records. */
enum { SUMMING_BLOCK = 1024, SUMMING_MOST_RECORDS = 1 << 14 };

#ifdef __cplusplus
extern "C" {
#endif
kernel_entry kernel_naive(const config *c, uint32_t multiprocessors);
kernel_entry kernel_curand(const config *c, uint32_t multiprocessors);
kernel_entry kernel_tuned(const config *c, uint32_t multiprocessors);
/* Takes no argument, and holds its stream for some tens of microseconds. */
const void *kernel_gate(void);
/* Moves `total` to the host, and zeroes it for the next piece. */
const void *kernel_deliver(void);
/* Only the seeding, which leaves a sampler's first states in tiles. */
kernel_entry kernel_sampler_seeding(const config *c);
/* Adds the records to `sums`, and clears each one's `drawn`, so that no record can count twice. */
const void *kernel_sum_records(void);
/* Moves `sums` to the host, and zeroes them for the next piece. It takes one block. */
const void *kernel_deliver_sums(void);
#ifdef __cplusplus
}
#endif

#endif
