/* Runs pieces of the pi job on one card. */
#ifndef KERNELS_PI_RUN_H
#define KERNELS_PI_RUN_H

#include "kernels/card.h"

/* Start it zeroed. */
typedef struct {
    config config;
    kernel_entry kernel;
    card_buffer stream_hits, total;
    unsigned long long *host_total; /* pinned */
    piece held;                     /* the streams whose states the card holds, and the point they stand at */
} gpu_pi;

bool gpu_pi_prepare(gpu_pi *pi, card *c, const device_info *info, const config *how, launch_info *launch,
                    error *err);
bool gpu_pi_run(gpu_pi *pi, card *c, const piece_request *request, piece_result *result, error *err);
void gpu_pi_free(gpu_pi *pi);

#endif
