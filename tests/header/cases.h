/* Arguments for curand_init, and the comparison of its states, for the host and for a card. */
#pragma once

#include "include/pibench/curand.cuh"

#include <cstdint>
#include <cstdio>
#include <random>
#include <type_traits>
#include <vector>

#ifdef __CUDACC__
#define BOTH __host__ __device__ inline
#else
#define BOTH inline
#endif

template <class State> BOTH bool same_spare_normals(const State &a, const State &b) {
    return a.boxmuller_flag == b.boxmuller_flag && a.boxmuller_flag_double == b.boxmuller_flag_double &&
           a.boxmuller_extra == b.boxmuller_extra && a.boxmuller_extra_double == b.boxmuller_extra_double;
}

BOTH bool same_words(const unsigned *a, const unsigned *b, int count) {
    for (int k = 0; k < count; k++)
        if (a[k] != b[k]) return false;
    return true;
}

BOTH bool same_words(uint4 a, uint4 b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }

BOTH bool same_state(const curandStateXORWOW_t &a, const curandStateXORWOW_t &b) {
    return a.d == b.d && same_words(a.v, b.v, 5) && same_spare_normals(a, b);
}

BOTH bool same_state(const curandStateMRG32k3a_t &a, const curandStateMRG32k3a_t &b) {
    return same_words(a.s1, b.s1, 3) && same_words(a.s2, b.s2, 3) && same_spare_normals(a, b);
}

BOTH bool same_state(const curandStatePhilox4_32_10_t &a, const curandStatePhilox4_32_10_t &b) {
    return same_words(a.ctr, b.ctr) && same_words(a.output, b.output) && a.key.x == b.key.x &&
           a.key.y == b.key.y && a.STATE == b.STATE && same_spare_normals(a, b);
}

/* A subsequence that curand_init can be asked for, and that must give the same state. For MRG32k3a, it gives
 * zeros from 2^51 to 2^56 - 1, and reads beyond its tables after that. */
template <class State> BOTH uint64_t defined_subsequence(uint64_t subsequence) {
    const uint64_t mrg_last = (UINT64_C(1) << 56) - 1;
    const bool undefined = std::is_same<State, curandStateMRG32k3a_t>::value && subsequence > mrg_last;
    return undefined ? mrg_last : subsequence;
}

struct init_case {
    uint64_t seed, subsequence, offset;
};

/* Numbers of every length, with few, half or most of their bits set. */
inline uint64_t random_argument(std::mt19937_64 &random) {
    const uint64_t a = random(), b = random(), c = random(), d = random();
    const uint64_t shapes[] = {0, a, a, a & b, a & b & c & d, a | b | c};
    const uint64_t bits = shapes[random() % std::size(shapes)];
    return random() % 8 == 0 ? bits : bits >> random() % 64;
}

/* Arguments that reach every entry of the header's tables and both sides of every power of two, and then
 * random ones. */
inline std::vector<init_case> init_cases(size_t random_cases) {
    std::mt19937_64 random(20270104);
    std::vector<init_case> cases;
    /* Seeds that MRG32k3a treats apart, that zero it, and that give multiples of its moduli. */
    const uint64_t mrg_salt = 0xaaaaaaaa55555555,
                   mrg_moduli = uint64_t(PIBENCH_MRG_M1) << 32 | PIBENCH_MRG_M2;
    for (uint64_t seed : {uint64_t(0), ~uint64_t(0), mrg_salt, mrg_salt ^ mrg_moduli})
        for (uint64_t n : {uint64_t(0), uint64_t(1), uint64_t(12345), ~uint64_t(0)})
            cases.push_back({seed, n, n});

    std::vector<uint64_t> numbers;
    for (int bit = 0; bit < 64; bit++)
        for (int beside = -1; beside <= 1; beside++) numbers.push_back((UINT64_C(1) << bit) + beside);
    for (int place = 0; place < PIBENCH_MRG_PLACES; place++)
        for (uint64_t digit = 0; digit < 2 * PIBENCH_DIGITS; digit++)
            numbers.push_back(digit << place * PIBENCH_DIGIT_BITS);
    for (uint64_t n : numbers) {
        cases.push_back({random(), n, 0});
        cases.push_back({random(), 0, n});
    }

    for (size_t i = 0; i < random_cases; i++)
        cases.push_back({random_argument(random), random_argument(random), random_argument(random)});
    return cases;
}

/* Where an array of states starts: at ordinary places, and just before the subsequences wrap or run out. */
inline std::vector<init_case> array_cases(uint64_t count) {
    return {{1234, 0, 0},
            {0, 1000003, 77},
            {0x9e3779b97f4a7c15, 0x0001234567890abc, 0xfedcba9876543210},
            {5, (UINT64_C(1) << PIBENCH_MRG_SUBSEQUENCE_BITS) - count / 2, 0},
            {6, 0 - count / 2, 1}};
}

/* Says which arguments gave a wrong state, and returns 1 for adding to a count of failures. */
inline int report_wrong(const char *what, init_case c) {
    printf("%s is wrong for seed %#llx, subsequence %#llx and offset %#llx\n", what,
           (unsigned long long)c.seed, (unsigned long long)c.subsequence, (unsigned long long)c.offset);
    return 1;
}
