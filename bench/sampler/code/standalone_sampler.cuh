#if !PIBENCH_PHILOX
/* States lie word by word in tiles of 32 streams, so that a warp's accesses coalesce. pibench_curand_init,
 * from <pibench/curand.cuh>, gives the same states many times faster. */
__global__ void pibench_seed(uint32_t *seeded) {
    const uint32_t stream = blockIdx.x * blockDim.x + threadIdx.x;
    if (stream >= STREAMS) return;
    curand_state s;
    curand_init(SEED, stream, 0, &s);
#if PIBENCH_XORWOW
    const uint32_t words[STATE_WORDS] = {s.v[0], s.v[1], s.v[2], s.v[3], s.v[4], s.d};
#else
    const uint32_t words[STATE_WORDS] = {s.s1[0], s.s1[1], s.s1[2], s.s2[0], s.s2[1], s.s2[2]};
#endif
    for (int k = 0; k < STATE_WORDS; k++)
        seeded[stream / 32 * 32 * STATE_WORDS + 32 * k + stream % 32] = words[k];
}
#endif

/* One launch takes at most so many samples of each stream. The next goes on from the streams' records. */
constexpr unsigned long long SAMPLES_IN_LAUNCH = 1 << 26;

static void pibench_draw_all(void (*kernel)(sampler_args), sampler_args args) {
    const unsigned long long each = POINTS / STREAMS;
    for (args.first_point = 0; args.first_point <= each; args.first_point += SAMPLES_IN_LAUNCH) {
        const bool last = each - args.first_point < SAMPLES_IN_LAUNCH;
        args.points = last ? each - args.first_point : SAMPLES_IN_LAUNCH;
        args.longer = last ? POINTS % STREAMS : 0;
        kernel<<<GRID, BLOCK, SHARED_BYTES>>>(args);
    }
}

static void pibench_estimate(void (*kernel)(sampler_args)) {
    sampler_args args = {.streams = STREAMS, .seed = SEED, .centre = CENTRE, .scale = SCALE};
    check_cuda(cudaMalloc(&args.records, STREAMS * sizeof(stream_record)));
#if PIBENCH_PHILOX
    for (uint32_t round = 0; round < 10; round++) {
        args.keys[round][0] = (uint32_t)SEED + round * 0x9e3779b9u;
        args.keys[round][1] = (uint32_t)(SEED >> 32) + round * 0xbb67ae85u;
    }
#else
    uint32_t *seeded;
    check_cuda(cudaMalloc(&seeded, (STREAMS + 32) * sizeof(rng_state)));
    pibench_seed<<<(STREAMS + 127) / 128, 128>>>(seeded);
    args.seeded = seeded;
#endif
    const double seconds = time_when_warm([&] { pibench_draw_all(kernel, args); });

    stream_record *records = new stream_record[STREAMS];
    check_cuda(cudaMemcpy(records, args.records, STREAMS * sizeof(stream_record), cudaMemcpyDeviceToHost));
    long double sum = 0, squares = 0;
    for (unsigned stream = 0; stream < STREAMS; stream++) {
        sum += record_sum(&records[stream]);
        squares += record_squares(&records[stream]);
    }
    delete[] records;
    const long double variance = (squares - sum * sum / POINTS) / (POINTS - 1);
    printf("estimate %.12Lg, standard error %.3Lg\n", CENTRE + sum / POINTS / SCALE,
           sqrtl(variance / POINTS) / SCALE);
    printf("%llu samples in %.4g ms: %.4g G samples a second\n", POINTS, 1e3 * seconds,
           1e-9 * POINTS / seconds);
    if (!std::isfinite(squares)) exit(1);
}
