/* The FMA is spelt out, so that every compiler rounds the same way and counts the same hits. */
#if PIBENCH_DOUBLE
__device__ unsigned hit(double x, double y) { return fma(x, x, y * y) <= 1; }
#else
__device__ unsigned hit(float x, float y) { return fmaf(x, x, y * y) <= 1; }
#endif

#if !PIBENCH_PHILOX
/* curand_init is slow, and needs many registers, so it has a kernel of its own. */
__global__ void seed(curand_state *states) {
    const unsigned stream = blockIdx.x * blockDim.x + threadIdx.x;
    if (stream >= STREAMS) return;
    curand_state state;
    curand_init(SEED, stream, 0, &state);
    states[stream] = state;
}
#endif

/* Draws this many points from a state that is held in registers. */
__device__ unsigned count_points(curand_state *state, unsigned points) {
    unsigned hits = 0;
#if PIBENCH_PHILOX && PIBENCH_DOUBLE
#pragma unroll 8
    for (unsigned point = 0; point < points; point++) {
        const double2 both = curand_uniform2_double(state);
        hits += hit(both.x, both.y);
    }
#elif PIBENCH_PHILOX
    /* Philox makes four numbers at a time, which are two points. */
#pragma unroll 8
    for (unsigned pair = 0; pair < points / 2; pair++) {
        const float4 two = curand_uniform4(state);
        hits += hit(two.x, two.y) + hit(two.z, two.w);
    }
#else
    /* The state's words change places at each draw, and are back in their registers after this many points.
     */
#if PIBENCH_XORWOW
#pragma unroll 40
#else
#pragma unroll 24
#endif
    for (unsigned point = 0; point < points; point++) {
#if PIBENCH_DOUBLE
        const double x = curand_uniform_double(state);
        const double y = curand_uniform_double(state);
#else
        const float x = curand_uniform(state);
        const float y = curand_uniform(state);
#endif
        hits += hit(x, y);
    }
#endif
    return hits;
}

constexpr unsigned long long POINTS_EACH = POINTS / STREAMS;
static_assert(POINTS_EACH < UINT_MAX, "a thread counts its hits in 32 bits");

__global__ void count(const curand_state *states, unsigned long long *total) {
    const unsigned stream = blockIdx.x * blockDim.x + threadIdx.x;
#if PIBENCH_PHILOX
    curand_state state;
    curand_init(SEED, stream, 0, &state); /* which is cheap for Philox */
#else
    curand_state state = states[stream];
#endif
    unsigned hits = count_points(&state, POINTS_EACH);
    const unsigned one_more = stream < POINTS % STREAMS;
#if PIBENCH_PHILOX && !PIBENCH_DOUBLE
    const unsigned left = POINTS_EACH % 2 + one_more;
    const float4 two = curand_uniform4(&state);
    if (left > 0) hits += hit(two.x, two.y);
    if (left > 1) hits += hit(two.z, two.w);
#else
    if (one_more) hits += count_points(&state, 1);
#endif

    /* One thread adds up the block's hits, so that few additions go to the card's memory. */
    __shared__ unsigned block_hits[BLOCK];
    block_hits[threadIdx.x] = hits;
    __syncthreads();
    if (threadIdx.x != 0) return;
    unsigned long long sum = 0;
    for (unsigned i = 0; i < BLOCK; i++) sum += block_hits[i];
    atomicAdd(total, sum);
}

int main() {
    curand_state *states = nullptr;
#if !PIBENCH_PHILOX
    check_cuda(cudaMalloc(&states, STREAMS * sizeof(curand_state)));
    seed<<<(STREAMS + 127) / 128, 128>>>(states);
#endif
    unsigned long long *total, hits;
    check_cuda(cudaMalloc(&total, sizeof hits));
    const double seconds = time_when_warm([&] {
        check_cuda(cudaMemsetAsync(total, 0, sizeof hits));
        count<<<GRID, BLOCK>>>(states, total);
    });
    check_cuda(cudaMemcpy(&hits, total, sizeof hits, cudaMemcpyDeviceToHost));
    printf("estimate %.12g, from %llu hits\n", 4.0 * hits / POINTS, hits);
    printf("%llu points in %.4g ms: %.4g G points a second\n", POINTS, 1e3 * seconds,
           1e-9 * POINTS / seconds);
}
