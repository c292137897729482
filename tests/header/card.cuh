/* What the programs that try the seeding header on a card share. */
#pragma once

#include "tests/header/cases.h"

#include <cstdlib>

#define MUST(call) must_succeed(call, #call)

inline void must_succeed(cudaError_t status, const char *call) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "%s: %s\n", call, cudaGetErrorString(status));
    exit(EXIT_FAILURE);
}

/* An array on the card, whose bytes start as UNWRITTEN. */
template <class T> struct card_array {
    enum { UNWRITTEN = 0xa5 };
    T *data = nullptr;

    explicit card_array(size_t count) {
        MUST(cudaMalloc(&data, count * sizeof(T)));
        MUST(cudaMemset(data, UNWRITTEN, count * sizeof(T)));
    }
    card_array(const card_array &) = delete;
    ~card_array() { cudaFree(data); }
};

template <class State>
static __global__ void find_difference(const State *a, const State *b, unsigned count, unsigned *first) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && !same_state(a[i], b[i])) atomicMin(first, i);
}

/* The first index at which two arrays of states differ, or `count`. */
template <class State> static unsigned first_difference(const State *a, const State *b, unsigned count) {
    const unsigned block = 256;
    const card_array<unsigned> found(1);
    unsigned first = count;
    MUST(cudaGetLastError());
    MUST(cudaMemcpy(found.data, &first, sizeof first, cudaMemcpyHostToDevice));
    find_difference<<<count / block + 1, block>>>(a, b, count, found.data);
    MUST(cudaGetLastError());
    MUST(cudaMemcpy(&first, found.data, sizeof first, cudaMemcpyDeviceToHost));
    return first;
}
