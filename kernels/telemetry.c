#include "kernels/telemetry.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The part of NVML's interface in use, declared here so that building needs no nvml.h. 0 is success. */
enum { NVML_CLOCK_SM = 1, NVML_TEMPERATURE_GPU = 0, NVML_MIG_ENABLED = 1, MAX_PROCESSES = 128 };
typedef struct {
    unsigned pid;
    unsigned long long memory;
    unsigned gpu_instance, compute_instance;
} nvml_process;
typedef struct {
    unsigned version; /* the struct's size, with its version in the top byte */
    int sensor, degrees;
} nvml_temperature;
typedef int (*find_device)(const char *name, void **device);
typedef int (*read_mig_mode)(void *device, unsigned *current, unsigned *pending);
typedef int (*read_temperature)(void *device, nvml_temperature *temperature);
typedef int (*read_sensor)(void *device, int sensor, unsigned *value);
typedef int (*read_value)(void *device, unsigned *value);
typedef int (*read_counter)(void *device, unsigned long long *value);
typedef int (*list_processes)(void *device, unsigned *count, nvml_process *processes);

struct telemetry {
    void *library, *device;
    void *own_part; /* the device, or under MIG our slice of it; NULL if the slice was not found */
    char driver[80];
};

#define FIND(type, t, name) ((t) ? (type)dlsym((t)->library, name) : NULL)

/* Under MIG, the card's own list of processes covers every slice, and other slices take nothing from ours. */
static void *find_own_part(const telemetry *t, const device_info *card) {
    const read_mig_mode read_mode = FIND(read_mig_mode, t, "nvmlDeviceGetMigMode");
    unsigned current, pending;
    if (!read_mode || read_mode(t->device, &current, &pending) != 0) return t->device;
    if (current != NVML_MIG_ENABLED) return t->device;
    char name[sizeof card->uuid];
    snprintf(name, sizeof name, "MIG%s", card->uuid + strlen("GPU"));
    const find_device find = FIND(find_device, t, "nvmlDeviceGetHandleByUUID");
    void *slice;
    if (!find || find(name, &slice) != 0) return NULL;
    return slice;
}

telemetry *telemetry_open(const device_info *card) {
    /* NVML starts threads of its own, so it stays mapped. */
    void *library = card->bus_id[0] ? dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_NODELETE) : NULL;
    if (!library) return NULL;
    telemetry *t = allocate(1, sizeof *t);
    t->library = library;
    int (*const init)(void) = FIND(int (*)(void), t, "nvmlInit_v2");
    const find_device find = FIND(find_device, t, "nvmlDeviceGetHandleByPciBusId_v2");
    int (*const version)(char *, unsigned) = FIND(int (*)(char *, unsigned), t, "nvmlSystemGetDriverVersion");
    if (!init || !find || init() || find(card->bus_id, &t->device)) {
        telemetry_close(t);
        return NULL;
    }
    if (version && version(t->driver, sizeof t->driver)) t->driver[0] = 0;
    t->own_part = find_own_part(t, card);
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

/* CUDA 13 deprecates the older call, and older drivers lack the newer. */
static double temperature_c(const telemetry *t) {
    const read_temperature read = FIND(read_temperature, t, "nvmlDeviceGetTemperatureV");
    nvml_temperature temperature = {sizeof temperature | 1u << 24, NVML_TEMPERATURE_GPU};
    if (read && read(t->device, &temperature) == 0) return temperature.degrees;
    return sensor(t, "nvmlDeviceGetTemperature", NVML_TEMPERATURE_GPU);
}

static void read_throttle(const telemetry *t, sensor_reading *reading) {
    /* Idle, and clocks that someone or the display chose. */
    static const unsigned long long harmless = 0x1 | 0x2 | 0x100;
    static const struct {
        unsigned long long bit;
        unsigned causes;
    } known[] = {{0x4, THROTTLE_POWER},
                 {0x8, THROTTLE_HARDWARE},
                 {0x10, THROTTLE_SYNC_BOOST},
                 {0x20, THROTTLE_THERMAL},
                 {0x40, THROTTLE_THERMAL | THROTTLE_HARDWARE},
                 {0x80, THROTTLE_POWER_BRAKE}};
    read_counter read = FIND(read_counter, t, "nvmlDeviceGetCurrentClocksEventReasons");
    if (!read)
        read = FIND(read_counter, t, "nvmlDeviceGetCurrentClocksThrottleReasons"); /* before CUDA 12.2 */
    unsigned long long bits;
    if (!read || read(t->device, &bits)) return;
    reading->throttle_known = true;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (bits & known[i].bit) reading->throttle |= known[i].causes;
        bits &= ~known[i].bit;
    }
    if (bits & ~harmless) reading->throttle |= THROTTLE_OTHER;
}

const char *telemetry_driver(const telemetry *t) { return t ? t->driver : ""; }

static unsigned processes(const telemetry *t, const char *name, nvml_process *list) {
    const list_processes read = FIND(list_processes, t, name);
    unsigned count = MAX_PROCESSES;
    if (!read || !t->own_part) return 0;
    return read(t->own_part, &count, list) == 0 ? count : 0;
}

/* Processes are counted, not matched with ours, because a container sees the host's process ids. One that
 * also draws belongs to the desktop. */
static bool is_shared(const telemetry *t) {
    nvml_process computing[MAX_PROCESSES], drawing[MAX_PROCESSES];
    const unsigned computers = processes(t, "nvmlDeviceGetComputeRunningProcesses_v2", computing);
    if (computers < 2) return false;
    const unsigned drawers = processes(t, "nvmlDeviceGetGraphicsRunningProcesses_v2", drawing);
    unsigned desktop = 0;
    for (unsigned i = 0; i < computers; i++)
        for (unsigned k = 0; k < drawers; k++) desktop += computing[i].pid == drawing[k].pid;
    return computers > desktop + 1;
}

sensor_reading telemetry_read(const telemetry *t, bool look_for_processes) {
    sensor_reading reading = sensors_unknown();
    reading.clock_mhz = sensor(t, "nvmlDeviceGetClockInfo", NVML_CLOCK_SM);
    reading.temperature_c = temperature_c(t);
    const read_value read_limit = FIND(read_value, t, "nvmlDeviceGetEnforcedPowerLimit");
    unsigned milliwatts;
    if (read_limit && !read_limit(t->device, &milliwatts)) reading.power_limit_w = 1e-3 * milliwatts;
    read_throttle(t, &reading);
    reading.shared = look_for_processes && is_shared(t);
    return reading;
}

double telemetry_energy_j(const telemetry *t) {
    const read_counter read = FIND(read_counter, t, "nvmlDeviceGetTotalEnergyConsumption");
    unsigned long long millijoules;
    return read && !read(t->device, &millijoules) ? 1e-3 * (double)millijoules : NAN;
}
