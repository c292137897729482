#include "tests/support/exact.h"

#include "cpu/kernels.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t pick(uint64_t *state, uint64_t below) {
    *state ^= *state >> 12, *state ^= *state << 25, *state ^= *state >> 27;
    return (*state * 0x2545f4914f6cdd1d >> 1) % below;
}

uint64_t count_job(backend *b, const config *c, uint64_t piece_points) {
    error err = {0};
    launch_info launch;
    uint64_t hits = 0;
    piece_cursor cursor = {0};
    bool ok = b->prepare(b, c, &launch, &err);
    for (piece_request r = {0};
         ok && piece_next(&c->job, &cursor, (piece_size){piece_points, launch.fill, .grain = launch.grain},
                          &r.piece);) {
        piece_result result = {0};
        r.more = cursor.point != 0;
        ok = b->run(b, &r, &result, &err);
        hits += result.hits;
    }
    if (!ok && err.status != STATUS_UNFIT) puts(err.message);
    return ok ? hits : err.status == STATUS_UNFIT ? UINT64_MAX : UINT64_MAX - 1;
}

size_t check_known_counts(backend *b, config how, uint64_t most_points) {
    FILE *file = fopen("tests/data/curand-counts.csv", "r");
    size_t passed = 0, failed = 0;
    for (char line[200], *rest; file && (rest = fgets(line, sizeof line, file));) {
        const char *rng = strsep(&rest, ","), *precision = strsep(&rest, ",");
        job *j = &how.job;
        for (j->rng = 0; rng_names[j->rng] && strcmp(rng_names[j->rng], rng) != 0;) j->rng++;
        j->precision = !strcmp(precision, "double");
        uint64_t wanted, *const numbers[] = {&j->seed, &j->grid, &j->block, &j->points, &wanted};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) *numbers[i] = strtoull(strsep(&rest, ","), NULL, 0);
        if (j->rng == RNG_COUNT || j->points > most_points) continue;
        const uint64_t hits = count_job(b, &how, UINT64_C(1) << 34);
        if (hits != wanted)
            printf("%s %s %s %s, %" PRIu64 " x %" PRIu64 ": %" PRIu64 " hits, not %" PRIu64 "\n", b->info.id,
                   kernel_names[how.kernel], rng, precision, j->grid, j->block, hits, wanted);
        ++*(hits == wanted ? &passed : &failed);
    }
    if (file) fclose(file);
    return failed ? 0 : passed;
}

uint32_t count_state_on_cpu(const config *c, rng_state s, uint32_t points) {
    static jump_tables *tables;
    if (!tables) tables = jump_tables_make();
    return (uint32_t)cpu_kernels_for(c->isa)->tuned(
        &(cpu_task){tables, &c->job, {.streams = 1, .points = points}, s});
}

static uint32_t pick_word(uint64_t *random) { return (uint32_t)pick(random, UINT64_C(1) << 32); }

static uint64_t power_mod(uint64_t base, uint64_t exponent, uint64_t modulus) {
    uint64_t result = 1;
    for (; exponent; exponent /= 2, base = base * base % modulus)
        if (exponent % 2) result = result * base % modulus;
    return result;
}

/* Each of the next three solves for a state whose first words are `words`. */
static rng_state xorwow_giving(const uint32_t *words, uint64_t *random) {
    rng_state s = {{0, 0, 0, 0, pick_word(random), pick_word(random)}};
    for (uint32_t i = 0, last = s.w[4]; i < 4; i++) {
        const uint32_t entering = words[i] - s.w[5] - (i + 1) * XORWOW_WEYL;
        uint32_t t = entering ^ last ^ last << 4;
        for (int shift = 1; shift < 32; shift *= 2) t ^= t << shift;
        for (int shift = 2; shift < 32; shift *= 2) t ^= t >> shift;
        s.w[i] = t;
        last = entering;
    }
    return s;
}

static rng_state philox_giving(const uint32_t *words, uint64_t seed) {
    const uint32_t undo0 = (uint32_t)power_mod(PHILOX_M0, INT32_MAX, UINT64_C(1) << 32),
                   undo1 = (uint32_t)power_mod(PHILOX_M1, INT32_MAX, UINT64_C(1) << 32);
    philox_block x = {words[0], words[1], words[2], words[3]};
    for (int r = PHILOX_ROUNDS; r--;) {
        const uint32_t a = x.d * undo0, c = x.b * undo1;
        x = (philox_block){
            a, x.a ^ (uint32_t)((uint64_t)c * PHILOX_M1 >> 32) ^ philox_key0((uint32_t)seed, r), c,
            x.c ^ (uint32_t)((uint64_t)a * PHILOX_M0 >> 32) ^ philox_key1((uint32_t)(seed >> 32), r)};
    }
    return (rng_state){{x.a, x.b, x.c, x.d, (uint32_t)seed, (uint32_t)(seed >> 32)}};
}

static rng_state mrg_giving(const uint32_t *words, uint64_t *random) {
    rng_state s;
    for (int k = 0; k < STATE_WORDS; k++) s.w[k] = (uint32_t)pick(random, MRG_M2);
    rng_state ahead = s;
    mrg_next(&ahead);
    mrg_next(&ahead);
    const uint64_t m = MRG_M1, undo = power_mod(MRG_A13, m - 2, m);
    for (int i = 2; i--;)
        s.w[i] = (uint32_t)(((uint64_t)MRG_A12 * s.w[i + 1] + 2 * m - words[i] - ahead.w[4 + i] + m) % m *
                            undo % m);
    return s;
}

/* Two points within `reach` of the circle, with coordinates of 53 bits. Some lie along an axis. */
static rng_state state_near_circle(const job *j, double reach, uint64_t *random) {
    uint32_t words[4];
    const bool wide = stream_words_per_point(j->rng, j->precision) == 4;
    double angle = 0, radius = 0;
    for (size_t i = 0; i < (wide ? 2 : 4); i++) {
        if (i % 2 == 0) {
            angle = ldexp((double)pick(random, 1 << 30), pick(random, 8) ? -30 : -42) * PI / 2;
            if (pick(random, 2)) angle = PI / 2 - angle;
            radius = 1 + reach * (ldexp((double)pick(random, 1 << 30), -29) - 1);
        }
        const double u = fmin(radius * (i % 2 ? sin(angle) : cos(angle)), 1 - 0x1p-53);
        const uint64_t bits = (uint64_t)ldexp(u, 53);
        if (wide) {
            words[2 * i] = pick_word(random) << 21 | (uint32_t)(bits & 0x1fffff);
            words[2 * i + 1] = (uint32_t)((bits ^ words[2 * i]) >> 21);
        } else {
            words[i] = j->rng == RNG_MRG32K3A ? (uint32_t)clamp_u64((uint64_t)(u / MRG_NORM), 1, MRG_M1)
                                              : (uint32_t)(bits >> 21);
        }
    }
    return j->rng == RNG_XORWOW   ? xorwow_giving(words, random)
           : j->rng == RNG_PHILOX ? philox_giving(words, j->seed)
                                  : mrg_giving(words, random);
}

/* Proves that the state was solved for rightly, so that the check cannot pass on ordinary points. */
static bool starts_near_circle(const job *j, rng_state s) {
    const philox_block x = philox_rounds(&s, PHILOX_ROUNDS);
    uint32_t words[4] = {x.a, x.b, x.c, x.d};
    for (int i = 0; i < 4 && j->rng != RNG_PHILOX; i++)
        words[i] = j->rng == RNG_XORWOW ? xorwow_next(&s) : mrg_next(&s);
    const bool wide = stream_words_per_point(j->rng, j->precision) == 4;
    return fabs(hypot(words[wide], words[1 + 2 * wide]) * 0x1p-32 - 1) < 0x1p-17;
}

size_t check_circle(state_counter *count, config how, int cases) {
    static const double reaches[] = {0, 0x1p-50, 0x1p-31, 0x1p-24, 0x1p-22, 0x1p-20, 0x1p-18};
    uint64_t random = 7;
    size_t passed = 0, failed = 0;
    for (int pair = 0; pair < PAIR_COUNT; pair++)
        for (int i = 0; i < cases; i++) {
            how.job = job_default(pair, pick(&random, UINT64_MAX), 1);
            const rng_state s = state_near_circle(&how.job, reaches[(size_t)i % COUNT_OF(reaches)], &random);
            const uint32_t points = i % 2 ? 4 : 96;
            rng_state copy = s;
            if (how.job.rng == RNG_PHILOX && s.w[0] > UINT32_MAX - points) continue; /* no piece carries */
            const bool ok =
                starts_near_circle(&how.job, s) &&
                count(&how, s, points) == stream_count(how.job.rng, how.job.precision, &copy, points);
            if (!ok && failed < 5)
                printf("%s, case %d beside the circle, was miscounted\n", pair_name(pair), i);
            ++*(ok ? &passed : &failed);
        }
    return failed ? 0 : passed;
}
