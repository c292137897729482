/* Counts the pi job with Random123's Philox, as its user would write it, and with pibench's `tuned`, in turns
 * on one core. The two draw the same numbers, so their counts must be equal. `make speed-random123` runs it.
 */
#include "cpu/cpu.h"

#include <Random123/philox.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    STREAMS = 192, /* a whole number of every kernel's lanes */
    POINTS_IN_STREAM = 50000,
    RUNS = 21,
};

static float uniform_from(uint32_t word) { return (float)word * 0x1p-32f + 0x1p-33f; }

static double uniform_from_two(uint32_t first, uint32_t second) {
    return (double)(int64_t)(first ^ (uint64_t)second << 21) * 0x1p-53 + 0x1p-54;
}

static uint32_t is_hit(float x, float y) { return fmaf(x, x, y * y) <= 1; }

static philox4x32_ctr_t block_of(uint32_t stream, uint32_t block) {
    const philox4x32_ctr_t counter = {{block, 0, stream, 0}};
    const philox4x32_key_t key = {{DEFAULT_SEED, 0}};
    return philox4x32(counter, key);
}

static uint32_t count_in_float(uint32_t stream) {
    uint32_t hits = 0;
    for (uint32_t block = 0; block < POINTS_IN_STREAM / 2; block++) {
        const philox4x32_ctr_t words = block_of(stream, block);
        hits += is_hit(uniform_from(words.v[0]), uniform_from(words.v[1]));
        hits += is_hit(uniform_from(words.v[2]), uniform_from(words.v[3]));
    }
    return hits;
}

static uint32_t count_in_double(uint32_t stream) {
    uint32_t hits = 0;
    for (uint32_t block = 0; block < POINTS_IN_STREAM; block++) {
        const philox4x32_ctr_t words = block_of(stream, block);
        const double x = uniform_from_two(words.v[0], words.v[1]),
                     y = uniform_from_two(words.v[2], words.v[3]);
        hits += fma(x, x, y * y) <= 1;
    }
    return hits;
}

static uint64_t count_with_peer(precision_id precision) {
    uint64_t hits = 0;
    for (uint32_t stream = 0; stream < STREAMS; stream++)
        hits += precision == PRECISION_FLOAT ? count_in_float(stream) : count_in_double(stream);
    return hits;
}

/* Both sides run on the calling thread, so this leaves out only what other programs take. */
static double processor_time_s(void) { return (double)clock() / CLOCKS_PER_SEC; }

/* Prints each side's rate from its least time, since other work on the machine can only add to a time. */
static bool compare(backend *cpu, precision_id precision, error *err) {
    const uint64_t points = (uint64_t)STREAMS * POINTS_IN_STREAM;
    const config c = {{RNG_PHILOX, precision, DEFAULT_SEED, 1, STREAMS, points}, KERNEL_TUNED};
    const piece_request whole_job = {{.streams = STREAMS, .points = POINTS_IN_STREAM}};
    launch_info launch;
    if (!cpu->prepare(cpu, &c, &launch, err)) return false;
    double peer_s = INFINITY, tuned_s = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        const double start_s = processor_time_s();
        const uint64_t peer_hits = count_with_peer(precision);
        const double between_s = processor_time_s();
        piece_result tuned;
        if (!cpu->run(cpu, &whole_job, &tuned, err)) return false;
        if (peer_hits != tuned.hits) return fail(err, STATUS_WRONG, "Random123's count differs from tuned's");
        peer_s = fmin(peer_s, between_s - start_s);
        tuned_s = fmin(tuned_s, processor_time_s() - between_s);
    }
    const double billions = (double)points / 1e9;
    printf("%-10s%10.3f%8.3f%8.2f\n", precision_names[precision], billions / peer_s, billions / tuned_s,
           peer_s / tuned_s);
    return true;
}

int main(void) {
    backend *cpu = cpu_open(1);
    printf("G points a second with Philox, on one core of %s with %s\n\n", cpu->info.name,
           isa_names[cpu->info.isa]);
    printf("%-10s%10s%8s%8s\n", "precision", "Random123", "tuned", "ratio");
    error err = {0};
    for (precision_id precision = 0; precision < PRECISION_COUNT && !err.status; precision++)
        compare(cpu, precision, &err);
    cpu->close(cpu);
    if (err.status) fprintf(stderr, "random123_peer: %s\n", err.message);
    return err.status ? EXIT_FAILURE : EXIT_SUCCESS;
}
