/* A walker steps one stream as fast as the card allows, and gives the screen one word a coordinate.
 *
 *   Walker(args, state), state()     convert from and to the state of core/, between groups
 *   group(entries, words)            draws four points
 *   entry(state, i)                  what all streams share at the i-th entry from here on; a block
 *                                    computes `table` entries at a time, and a group uses `entries`
 *   chunk                            points between two checks of the screen
 *
 * Besides the pipes, the register file binds: an instruction issues in one cycle only if it reads at most
 * one even and one odd register. docs/speed.md has the counts. */
#pragma once

#include "kernels/screen.cuh"

/* A denormal double's low word is an integer, in units of 2^-1074, and FP64 units run denormals at full
 * speed. So they serve as a second integer multiplier, 53 bits wide. */
DEVICE double denormal(uint32_t low, uint32_t zero = 0) { return __hiloint2double(zero, low); }
DEVICE uint32_t low_word(double x) { return __double2loint(x); }

/* The integer pipe binds. With the Weyl counter in the table, adding it takes two operands, not three,
 * and so can go to the multiplier. */
template <precision_id Precision, bool Tabled> struct XorwowWalker {
    static constexpr bool wide = Precision == PRECISION_DOUBLE;
    static constexpr uint32_t chunk = wide ? 40 : 80, entries = Tabled ? 2 : 0, table = Tabled ? 480 : 0;
    using Tally = Screen<true, true>;
    rng_state s;

    /* All streams have the same counter, as the compiler can see when it comes from the arguments. */
    DEVICE XorwowWalker(const kernel_args &args, rng_state state) : s(state) { s.w[5] = args.origin.w[5]; }
    DEVICE rng_state state() const { return s; }
    DEVICE uint4 entry(uint32_t i) const {
        constexpr uint32_t step = XORWOW_WEYL << wide;
        const uint32_t counter = s.w[5] + 4 * step * i;
        return {counter + step, counter + 2 * step, counter + 3 * step, counter + 4 * step};
    }
    DEVICE uint32_t word(uint32_t counter) {
        if (wide) xorwow_next(&s);
        xorwow_next(&s);
        return s.w[4] + counter;
    }
    DEVICE void group(const uint4 *shared, uint32_t (&words)[8]) {
        const uint4 a = Tabled ? shared[0] : entry(0), b = Tabled ? shared[1] : entry(1);
        const uint32_t counters[8] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
#pragma unroll
        for (int i = 0; i < 8; i++) words[i] = word(counters[i]);
    }
};

/* The table holds the block's part of the first two rounds. With Fp64, a product's high word comes from a
 * multiply that rounds towards zero; its zero high word is carried along to pair up with the next input. */
template <precision_id Precision, bool Fp64> struct PhiloxWalker {
    static constexpr bool wide = Precision == PRECISION_DOUBLE;
    static constexpr uint32_t chunk = wide ? 16 : 64, entries = wide ? 4 : 2, table = 512;
    using Tally = Screen<!wide, true>;
    struct Word {
        uint32_t value, zero;
    };
    const kernel_args &args;
    rng_state s;
    philox_block own;

    DEVICE philox_block start(uint32_t block, uint32_t stream) const {
        const rng_state at = {
            {block, args.origin.w[1], stream, args.origin.w[3], args.origin.w[4], args.origin.w[5]}};
        return philox_rounds(&at, PHILOX_SEPARATE_ROUNDS);
    }
    DEVICE PhiloxWalker(const kernel_args &args, rng_state state)
        : args(args), s(state), own(start(0, s.w[2])) {
        own.a ^= start(0, 0).a;
        own.c ^= start(0, 0).c;
    }
    DEVICE rng_state state() const { return s; }
    DEVICE uint4 entry(uint32_t i) const {
        const philox_block x = start(s.w[0] + i, 0);
        return {x.a, x.b, x.c, 0};
    }
    static DEVICE Word multiply(Word x, uint32_t m, uint32_t *low) {
        if constexpr (Fp64) {
            const double high = __dmul_rz(denormal(x.value, x.zero), m * 0x1p-32);
            *low = x.value * m;
            return {low_word(high), (uint32_t)__double2hiint(high)};
        } else {
            return {philox_wide_multiply(x.value, m, low), 0};
        }
    }
    DEVICE philox_block finish(uint4 shared) const {
        Word a = {shared.x ^ own.a, shared.w}, c = {shared.z ^ own.c, 0};
        uint32_t b = shared.y, d = own.d;
#pragma unroll
        for (int round = PHILOX_SEPARATE_ROUNDS; round < PHILOX_ROUNDS; round++) {
            uint32_t low_a, low_c;
            const Word high_a = multiply(a, PHILOX_M0, &low_a), high_c = multiply(c, PHILOX_M1, &low_c);
            c = {high_a.value ^ d ^ args.keys[round][1], high_a.zero};
            a = {high_c.value ^ b ^ args.keys[round][0], high_c.zero};
            b = low_c;
            d = low_a;
        }
        return {a.value, b, c.value, d};
    }
    DEVICE void group(const uint4 *shared, uint32_t (&words)[8]) {
#pragma unroll
        for (uint32_t i = 0; i < entries; i++) {
            const philox_block x = finish(shared[i]);
            if constexpr (wide) { /* the unused words prune half of the last two rounds */
                words[2 * i] = x.b, words[2 * i + 1] = x.d;
            } else {
                words[4 * i] = x.a, words[4 * i + 1] = x.b, words[4 * i + 2] = x.c, words[4 * i + 3] = x.d;
            }
        }
        s.w[0] += entries;
    }
};

/* Both MRG walkers give the screen first - second - 1 modulo 2^32. That is the output less 1, or plus 208
 * where it wrapped, and output x MRG_NORM is at most 209/2^32 above output/2^32: within the proof's 210. */
struct MrgIntegerWalker {
    static constexpr uint32_t chunk = 24, entries = 0, table = 0;
    using Tally = Screen<false, false>;
    rng_state s;

    DEVICE MrgIntegerWalker(const kernel_args &, rng_state state) : s(state) {}
    DEVICE rng_state state() const { return s; }
    DEVICE void group(const uint4 *, uint32_t (&words)[8]) {
#pragma unroll
        for (uint32_t &word : words) {
            mrg_next(&s);
            word = s.w[2] - s.w[5] - 1;
        }
    }
};

/* Each component takes four FP64 instructions, all exact but the quotient: every sum is an integer
 * below 2^53 in size.
 *
 * The quotient is sum x c rounded to an integer, where c is a double beside 1/m. For each c below,
 * |sum| |c - 1/m| < 1/m (0.45/m for the first component; 0.97/m and 0.85/m for the second), so the product
 * can cross an integer only when m divides the sum.
 *
 * In the first component that leaves m for 0 at times, which gives the same output. In the second it would
 * not, so the product must always err upwards, which needs the sum's sign. Holding values in turn as two
 * residues in [0, m) and two in [-m, 0) fixes it: the terms are two steps apart, so they never cancel.
 * Rounding down then gives the one range, and rounding up the other. */
struct MrgFp64Walker {
    static constexpr uint32_t chunk = 48, entries = 0, table = 0;
    using Tally = Screen<true, false>;
    const kernel_args &args;
    double a0, a1, a2, b0, b1, b2; /* between groups, b2 alone is negative */

    DEVICE MrgFp64Walker(const kernel_args &args, rng_state s)
        : args(args), a0(denormal(s.w[0])), a1(denormal(s.w[1])), a2(denormal(s.w[2])), b0(denormal(s.w[3])),
          b1(denormal(s.w[4])), b2(-denormal(MRG_M2 - s.w[5])) {}
    DEVICE rng_state state() const {
        return {
            {low_word(a0), low_word(a1), low_word(a2), low_word(b0), low_word(b1), MRG_M2 - low_word(b2)}};
    }
    DEVICE uint32_t word(bool last_negative, bool negative) {
        constexpr double m1 = MRG_M1, m2 = MRG_M2, above = 0x1.000059451f212p-32,
                         below = 0x1.000059451f211p-32;
        const double sum1 = fma(a1, (double)MRG_A12, a0 * -(double)MRG_A13);
        const double first = fma(__dmul_rd(sum1, 1 / m1), -m1, sum1);
        const double sum2 = fma(b2, (double)MRG_A21, b0 * -(double)MRG_A23);
        const double c = last_negative ? below : above;
        const double second = fma(negative ? __dmul_ru(sum2, c) : __dmul_rd(sum2, c), -m2, sum2);
        a0 = a1, a1 = a2, a2 = first, b0 = b1, b1 = b2, b2 = second;
        return negative ? low_word(first) + low_word(second) - MRG_M2 - 1
                        : low_word(first) - low_word(second) + args.minus_one;
    }
    DEVICE void group(const uint4 *, uint32_t (&words)[8]) {
#pragma unroll
        for (int i = 0; i < 8; i++) words[i] = word(i % 4 < 2, i % 4 == 0 || i % 4 == 3);
    }
};
