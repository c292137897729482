#if PIBENCH_XORWOW
typedef curandStateXORWOW_t curand_state;
#elif PIBENCH_PHILOX
typedef curandStatePhilox4_32_10_t curand_state;
#else
typedef curandStateMRG32k3a_t curand_state;
#endif

static void check_cuda(cudaError_t code) {
    if (code == cudaSuccess) return;
    fprintf(stderr, "%s\n", cudaGetErrorString(code));
    exit(1);
}

/* The seconds that the launches take on the card. */
template <class Launches> static double time_on_card(Launches launches) {
    cudaEvent_t start, end;
    check_cuda(cudaEventCreate(&start));
    check_cuda(cudaEventCreate(&end));
    check_cuda(cudaEventRecord(start));
    launches();
    check_cuda(cudaGetLastError());
    check_cuda(cudaEventRecord(end));
    check_cuda(cudaEventSynchronize(end));
    float milliseconds;
    check_cuda(cudaEventElapsedTime(&milliseconds, start, end));
    return 1e-3 * milliseconds;
}

/* A first run also loads the kernel and wakes the card, so this repeats for a tenth of a second. */
template <class Launches> static double time_when_warm(Launches launches) {
    double spent = time_on_card(launches), least;
    for (least = time_on_card(launches); spent < 0.1; spent += least)
        least = fmin(least, time_on_card(launches));
    return least;
}
