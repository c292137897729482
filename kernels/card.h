/* One card's context, buffers and timed launches, which pi and samplers share. */
#ifndef KERNELS_CARD_H
#define KERNELS_CARD_H

#include "core/jump.h"
#include "kernels/faults.h"
#include "kernels/launch.h"

typedef struct {
    void *at;
    size_t bytes;
} card_buffer;

enum { EVENT_START, EVENT_SEEDED, EVENT_COUNTED, EVENT_COUNT };

/* Start it zeroed but for `index`, and close it whatever the outcome. */
typedef struct {
    int index;
    cudaStream_t stream;
    cudaEvent_t events[EVENT_COUNT];
    card_buffer states, jumps[RNG_COUNT];
    jump_tables *tables;
    bool stuck; /* a launch was given up on, so any call that waits for the card would never return */
} card;

bool card_open(card *c, error *err);
void card_close(card *c);
/* Makes it the calling thread's device, which the rest of these functions need. */
bool card_select(const card *c, error *err);

/* What the buffer held is lost if it must grow. */
bool card_reserve(card_buffer *buffer, size_t bytes, error *err);
/* Waits until the bytes have arrived. */
bool card_copy(const card *c, void *to, const void *from, size_t bytes, enum cudaMemcpyKind way, error *err);

/* Loads the seeding kernel, its tables, and room for the states of the job's largest piece. */
bool card_prepare_seeding(card *c, const config *how, const kernel_entry *kernel, error *err);
/* The arguments for seeding a piece. Pi's kernels need their buffers added. */
kernel_args card_arguments(const card *c, const config *how, const piece *p);

typedef struct {
    const void *kernel; /* NULL for a launch that is left out */
    uint64_t grid, block;
    void *args;
    size_t shared_bytes;
} card_launch;

card_launch card_seeding_launch(const kernel_entry *kernel, kernel_args *args);

/* The launches of one piece, in their order. */
typedef struct {
    card_launch seed, count, sum, deliver;
    bool with_events;
    double limit_s; /* if not 0, the launches may never end, and are given up on after so long */
} card_work;

/* Runs the launches and waits for them. */
bool card_run(card *c, const card_work *work, error *err);
/* Fills in setup_s and count_s from the last card_run's events. */
bool card_read_events(const card *c, const card_work *work, piece_result *result, error *err);

#endif
