/* One card as a back end. */
#include "kernels/gpu.h"

#include "core/clock.h"
#include "kernels/pi_run.h"
#include "kernels/sampler_run.h"
#include "kernels/telemetry.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    backend base;
    card card;
    telemetry *telemetry;
    bool runs_sampler; /* in the configuration last prepared */
    gpu_pi pi;
    gpu_sampler sampler;
} gpu;

static bool gpu_prepare(backend *self, const config *c, launch_info *launch, error *err) {
    gpu *g = (gpu *)self;
    if (!device_check_kernel(&self->info, c, err)) return false;
    if (!card_select(&g->card, err)) return false;
    g->runs_sampler = c->job.sampler;
    if (g->runs_sampler) return gpu_sampler_prepare(&g->sampler, &g->card, &self->info, c, launch, err);
    return gpu_pi_prepare(&g->pi, &g->card, &self->info, c, launch, err);
}

static bool gpu_run(backend *self, const piece_request *request, piece_result *result, error *err) {
    gpu *g = (gpu *)self;
    *result = (piece_result){0};
    if (!card_select(&g->card, err)) return false;
    if (g->runs_sampler) return gpu_sampler_run(&g->sampler, &g->card, request, result, err);
    return gpu_pi_run(&g->pi, &g->card, request, result, err);
}

static bool gpu_compile(const backend *self, const config *c, error *err) {
    config filled = *c;
    if (c->path == PATH_BEST) filled.path = self->info.path;
    sampler_gpu_code unused;
    return gpu_sampler_compile(&self->info, &filled, &unused, err);
}

static void gpu_read_sensors(backend *self, bool look_for_processes, sensor_reading *worst) {
    const sensor_reading own = telemetry_read(((gpu *)self)->telemetry, look_for_processes);
    sensors_merge(worst, &own);
}

static double gpu_read_energy_j(const backend *self) {
    return telemetry_energy_j(((const gpu *)self)->telemetry);
}

static void gpu_close(backend *self) {
    gpu *g = (gpu *)self;
    if (g->card.stream && card_select(&g->card, &(error){0})) {
        gpu_pi_free(&g->pi);
        gpu_sampler_free(&g->sampler);
    }
    card_close(&g->card);
    telemetry_close(g->telemetry);
    free(g);
}

static bool acquire(gpu *g, error *err) {
    device_info *info = &g->base.info;
    if (!gpu_describe((uint32_t)g->card.index, info, err)) return false;
    if (!card_open(&g->card, err)) return false;
    if (!device_describe_code(info, err)) return false;
    const double telemetry_start_s = clock_now_s();
    g->telemetry = telemetry_open(info);
    info->telemetry_startup_s = clock_now_s() - telemetry_start_s;
    const char *driver = telemetry_driver(g->telemetry);
    if (*driver) snprintf(info->driver, sizeof info->driver, "%s", driver);
    return true;
}

backend *gpu_open(uint32_t index, error *err) {
    gpu *g = allocate(1, sizeof *g);
    g->base = (backend){.prepare = gpu_prepare,
                        .run = gpu_run,
                        .close = gpu_close,
                        .compile = gpu_compile,
                        .read_sensors = gpu_read_sensors,
                        .read_energy_j = gpu_read_energy_j};
    g->card.index = (int)index;
    if (acquire(g, err)) return &g->base;
    gpu_close(&g->base);
    return NULL;
}
