#include "kernels/telemetry.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The part of NVML's interface in use, declared here so that building needs no nvml.h. 0 is success. */
enum { NVML_CLOCK_SM = 1, NVML_TEMPERATURE_GPU = 0, MAX_PROCESSES = 128 };
typedef struct {
    unsigned pid;
    unsigned long long memory;
    unsigned gpu_instance, compute_instance;
} nvml_process;
typedef int (*read_sensor)(void *device, int sensor, unsigned *value);
typedef int (*read_value)(void *device, unsigned *value);
typedef int (*read_counter)(void *device, unsigned long long *value);
typedef int (*list_processes)(void *device, unsigned *count, nvml_process *processes);

struct telemetry {
    void *library, *device;
    char driver[80];
};

#define FIND(type, t, name) ((t) ? (type)dlsym((t)->library, name) : NULL)

telemetry *telemetry_open(const device_info *card) {
    /* NVML starts threads of its own, so it stays mapped. */
    void *library = card->bus_id[0] ? dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_NODELETE) : NULL;
    if (!library) return NULL;
    telemetry *t = allocate(1, sizeof *t);
    t->library = library;
    int (*const init)(void) = FIND(int (*)(void), t, "nvmlInit_v2");
    int (*const find)(const char *, void **) =
        FIND(int (*)(const char *, void **), t, "nvmlDeviceGetHandleByPciBusId_v2");
    int (*const version)(char *, unsigned) = FIND(int (*)(char *, unsigned), t, "nvmlSystemGetDriverVersion");
    if (!init || !find || init() || find(card->bus_id, &t->device)) {
        telemetry_close(t);
        return NULL;
    }
    if (version && version(t->driver, sizeof t->driver)) t->driver[0] = 0;
    return t;
}

void telemetry_close(telemetry *t) {
    if (!t) return;
    int (*const shutdown)(void) = FIND(int (*)(void), t, "nvmlShutdown");
    if (shutdown) shutdown();
    dlclose(t->library);
    free(t);
}

static double sensor(const telemetry *t, const char *name, int which) {
    const read_sensor read = FIND(read_sensor, t, name);
    unsigned value;
    return read && !read(t->device, which, &value) ? (double)value : NAN;
}

static void read_throttle(const telemetry *t, char *text, size_t size) {
    /* The bits left out mean idle, or a clock that someone chose. */
    static const struct {
        unsigned long long bits;
        const char *name;
    } causes[] = {{0x4, "power"},
                  {0x8, "hardware"},
                  {0x10, "sync-boost"},
                  {0x20 | 0x40, "thermal"},
                  {0x80, "power-brake"}};
    read_counter read = FIND(read_counter, t, "nvmlDeviceGetCurrentClocksEventReasons");
    if (!read)
        read = FIND(read_counter, t, "nvmlDeviceGetCurrentClocksThrottleReasons"); /* before CUDA 12.2 */
    unsigned long long bits;
    if (!read || read(t->device, &bits)) return;
    size_t used = 0;
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (bits & causes[i].bits)
            used += (size_t)snprintf(text + used, size - used, "%s%s", used ? " " : "", causes[i].name);
    if (!used) snprintf(text, size, "none");
}

telemetry_reading telemetry_read(const telemetry *t) {
    const read_value limit = FIND(read_value, t, "nvmlDeviceGetEnforcedPowerLimit");
    unsigned milliwatts;
    telemetry_reading reading = {.clock_mhz = sensor(t, "nvmlDeviceGetClockInfo", NVML_CLOCK_SM),
                                 .temperature_c = sensor(t, "nvmlDeviceGetTemperature", NVML_TEMPERATURE_GPU),
                                 .power_limit_w =
                                     limit && !limit(t->device, &milliwatts) ? 1e-3 * milliwatts : NAN};
    read_throttle(t, reading.throttle, sizeof reading.throttle);
    return reading;
}

bool telemetry_is_throttled(const char *throttle) { return *throttle && strcmp(throttle, "none") != 0; }

void telemetry_merge(telemetry_reading *all, const telemetry_reading *one) {
    all->clock_mhz = fmin(all->clock_mhz, one->clock_mhz);
    all->temperature_c = fmax(all->temperature_c, one->temperature_c);
    all->power_limit_w = fmin(all->power_limit_w, one->power_limit_w);
    if (*one->throttle && !telemetry_is_throttled(all->throttle))
        memcpy(all->throttle, one->throttle, sizeof all->throttle);
}

const char *telemetry_driver(const telemetry *t) { return t ? t->driver : ""; }

static unsigned processes(const telemetry *t, const char *name, nvml_process *list) {
    const list_processes read = FIND(list_processes, t, name);
    unsigned count = MAX_PROCESSES;
    return read && !read(t->device, &count, list) ? count : 0;
}

/* Processes are counted, not matched with ours, because a container sees the host's process ids. One that
 * also draws belongs to the desktop. */
bool telemetry_is_shared(const telemetry *t) {
    nvml_process computing[MAX_PROCESSES], drawing[MAX_PROCESSES];
    const unsigned computers = processes(t, "nvmlDeviceGetComputeRunningProcesses_v2", computing);
    if (computers < 2) return false;
    const unsigned drawers = processes(t, "nvmlDeviceGetGraphicsRunningProcesses_v2", drawing);
    unsigned desktop = 0;
    for (unsigned i = 0; i < computers; i++)
        for (unsigned k = 0; k < drawers; k++) desktop += computing[i].pid == drawing[k].pid;
    return computers > desktop + 1;
}

double telemetry_energy_j(const telemetry *t) {
    const read_counter read = FIND(read_counter, t, "nvmlDeviceGetTotalEnergyConsumption");
    unsigned long long millijoules;
    return read && !read(t->device, &millijoules) ? 1e-3 * (double)millijoules : NAN;
}
