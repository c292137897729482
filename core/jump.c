#include "core/jump.h"

#include <string.h>

/* The characteristic polynomial of XORWOW's register, less its leading x^160: what Berlekamp-Massey
 * finds for any one bit of the sequence. */
static const uint64_t xorwow_polynomial[3] = {0x0861003000060001, 0x0f3c003500062121, 0x00000f0e};

/* Horner's rule over the bits of b. */
static rng_jump xorwow_compose(const rng_jump *a, const rng_jump *b) {
    const uint64_t term[3] = {a->w[0] | (uint64_t)a->w[1] << 32, a->w[2] | (uint64_t)a->w[3] << 32, a->w[4]};
    uint64_t low = 0, middle = 0, high = 0;
    for (int bit = XORWOW_BITS - 1; bit >= 0; bit--) {
        const uint64_t reduce = 0 - (high >> 31 & 1), add = 0 - (uint64_t)(b->w[bit / 32] >> bit % 32 & 1);
        high = (high << 1 | middle >> 63) ^ (xorwow_polynomial[2] & reduce) ^ (term[2] & add);
        middle = (middle << 1 | low >> 63) ^ (xorwow_polynomial[1] & reduce) ^ (term[1] & add);
        low = low << 1 ^ (xorwow_polynomial[0] & reduce) ^ (term[0] & add);
    }
    return (rng_jump){{(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)middle, (uint32_t)(middle >> 32),
                       (uint32_t)high, a->w[5] + b->w[5]}};
}

/* Horner's rule again, where x^3 = cube[0] + cube[1] x + cube[2] x^2. */
static void cubic_multiply(const uint32_t *a, const uint32_t *b, const uint32_t *cube, uint32_t m,
                           uint32_t *product) {
    for (int i = 2; i >= 0; i--) {
        const uint32_t weights[3] = {1, product[2], b[i]};
        for (int k = 2; k >= 0; k--)
            product[k] = pibench_mrg_dot(weights, k ? product[k - 1] : 0, cube[k], a[k], m);
    }
}

rng_jump jump_compose(rng_id rng, const rng_jump *a, const rng_jump *b) {
    if (rng == RNG_XORWOW) return xorwow_compose(a, b);
    rng_jump product = {{0}};
    cubic_multiply(a->w, b->w, (const uint32_t[]){MRG_M1 - MRG_A13, MRG_A12, 0}, MRG_M1, product.w);
    cubic_multiply(a->w + 3, b->w + 3, (const uint32_t[]){MRG_M2 - MRG_A23, 0, MRG_A21}, MRG_M2,
                   product.w + 3);
    return product;
}

static void tabulate_xorwow_next(jump_tables *tables) {
    for (int bit = 0; bit < XORWOW_BITS; bit++) {
        rng_state unit = {{0}};
        unit.w[bit / 32] = 1u << bit % 32;
        const rng_state image = xorwow_jump(unit, &tables->power[RNG_XORWOW][XORWOW_STREAM_LOG2]);
        jump_row row = {0};
        memcpy(&row, image.w, sizeof image.w);
        for (int nibble = 0; nibble < 16; nibble++)
            if (nibble >> bit % 4 & 1) tables->xorwow_next[bit / 4][nibble] ^= row;
    }
}

jump_tables *jump_tables_make(void) {
    jump_tables *tables = allocate(1, sizeof *tables);
    tables->power[RNG_XORWOW][0] = (rng_jump){{2, 0, 0, 0, 0, XORWOW_WEYL}};
    tables->power[RNG_MRG32K3A][0] = (rng_jump){{0, 1, 0, 0, 1, 0}};
    for (rng_id rng = 0; rng < RNG_COUNT; rng++) {
        rng_jump *power = tables->power[rng];
        for (int k = 1; k < JUMP_POWERS && rng != RNG_PHILOX; k++)
            power[k] = jump_compose(rng, &power[k - 1], &power[k - 1]);
    }
    tabulate_xorwow_next(tables);
    return tables;
}

static int stream_log2(rng_id rng) { return rng == RNG_XORWOW ? XORWOW_STREAM_LOG2 : MRG_STREAM_LOG2; }

rng_jump jump_over_streams(const jump_tables *tables, rng_id rng, uint64_t streams) {
    rng_jump jump = {{1, 0, 0, rng == RNG_MRG32K3A, 0, 0}};
    for (; streams; streams &= streams - 1)
        jump = jump_compose(rng, &jump, &tables->power[rng][stream_log2(rng) + __builtin_ctzll(streams)]);
    return jump;
}

/* Takes steps x 2^log2 steps. */
static rng_state skip(const jump_tables *tables, rng_id rng, rng_state s, uint64_t steps, int log2) {
    for (; steps; steps &= steps - 1) {
        const rng_jump *jump = &tables->power[rng][log2 + __builtin_ctzll(steps)];
        s = rng == RNG_XORWOW ? xorwow_jump(s, jump) : mrg_jump(s, jump);
    }
    return s;
}

rng_state jump_ahead(const jump_tables *tables, const job *j, rng_state s, uint64_t points) {
    const uint64_t words = points * stream_words_per_point(j->rng, j->precision);
    if (j->rng != RNG_PHILOX) return skip(tables, j->rng, s, words, 0);
    s.w[0] += (uint32_t)(words / 4);
    return s;
}

rng_state jump_to(const jump_tables *tables, const job *j, uint64_t stream, uint64_t point) {
    if (j->rng == RNG_PHILOX)
        return philox_at(j->seed, stream, point * stream_words_per_point(j->rng, j->precision) / 4);
    const rng_state first = j->rng == RNG_XORWOW ? xorwow_seed(j->seed) : mrg_seed(j->seed);
    return jump_ahead(tables, j, skip(tables, j->rng, first, stream, stream_log2(j->rng)), point);
}
