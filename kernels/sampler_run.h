/* Runs pieces of a user's sampler on one card. */
#ifndef KERNELS_SAMPLER_RUN_H
#define KERNELS_SAMPLER_RUN_H

#include "kernels/card.h"
#include "kernels/device.h"

/* Start it zeroed. */
typedef struct {
    config config;
    uint32_t multiprocessors;
    device_kernel kernel;
    kernel_entry seeding;
    card_buffer records, sums;
    sample_sums *host_sums; /* pinned */
    piece seeded;           /* the streams whose first states the card holds */
    double last_wall_s;     /* of a piece of this configuration */
    struct loaded_kernel *loaded;
    size_t loaded_count;
} gpu_sampler;

/* Any thread may call it. */
bool gpu_sampler_compile(const device_info *info, const config *how, sampler_gpu_code *code, error *err);
bool gpu_sampler_prepare(gpu_sampler *s, card *c, const device_info *info, const config *how,
                         launch_info *launch, error *err);
bool gpu_sampler_run(gpu_sampler *s, card *c, const piece_request *request, piece_result *result, error *err);
void gpu_sampler_free(gpu_sampler *s);

#endif
