/* Stands in for NVML beside tests/fake/cudart.c. It numbers the cards in the opposite order to CUDA.
 * The card on bus 0x10 is healthy and draws 250 W. The one on 0x11 is hot, shared, and has no energy counter.
 * Both drive a desktop. OLD_DRIVER has only the older calls for throttling and temperature, which the other
 * build lacks. The environment may change the scene:
 *
 *   FAKE_THROTTLE  every card's throttle bits
 *   FAKE_MIG       the cards are cut into slices, and this many processes compute on the second card's ours;
 *                  with 0, that slice cannot be found */
#include "core/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUCCESS, INVALID_ARGUMENT = 2, NOT_SUPPORTED = 3, NOT_FOUND = 6, VERSION_MISMATCH = 25 };
enum { CLOCK_SM = 1, TEMPERATURE_GPU = 0, DESKTOP_PID = 100, CARD_COUNT = 2 };

typedef struct {
    const char *bus;
    unsigned clock, temperature, computing;
    unsigned long long throttle;
} card;

static const card cards[CARD_COUNT] = {{"0000:11:00.0", 900, 91, 3, 0x20 | 0x4},
                                       {"0000:10:00.0", 1500, 50, 2, 0x1 | 0x2}};

int nvmlInit_v2(void) { return SUCCESS; }

int nvmlDeviceGetHandleByPciBusId_v2(const char *bus, const card **found) {
    for (int i = 0; i < CARD_COUNT; i++) {
        if (strcmp(cards[i].bus, bus) != 0) continue;
        *found = &cards[i];
        return SUCCESS;
    }
    return NOT_FOUND;
}

#ifdef OLD_DRIVER

int nvmlDeviceGetCurrentClocksThrottleReasons(const card *c, unsigned long long *bits) {
    *bits = c->throttle;
    return SUCCESS;
}

int nvmlDeviceGetTemperature(const card *c, int sensor, unsigned *degrees) {
    *degrees = c->temperature;
    return sensor == TEMPERATURE_GPU ? SUCCESS : INVALID_ARGUMENT;
}

#else

typedef struct {
    unsigned pid;
    unsigned long long memory;
    unsigned instances[2];
} process;

typedef struct {
    unsigned version;
    int sensor, degrees;
} temperature;

static const card *const hot_card = &cards[0];
static card slice;

int nvmlDeviceGetCurrentClocksEventReasons(const card *c, unsigned long long *bits) {
    const char *chosen = getenv("FAKE_THROTTLE");
    *bits = chosen ? strtoull(chosen, NULL, 0) : c->throttle;
    return SUCCESS;
}

int nvmlDeviceGetClockInfo(const card *c, int clock, unsigned *mhz) {
    *mhz = c->clock;
    return clock == CLOCK_SM ? SUCCESS : INVALID_ARGUMENT;
}

int nvmlDeviceGetTemperatureV(const card *c, temperature *asked) {
    enum { VERSION_1 = 0x100000c };
    if (asked->version != VERSION_1) return VERSION_MISMATCH;
    asked->degrees = (int)c->temperature;
    return asked->sensor == TEMPERATURE_GPU ? SUCCESS : INVALID_ARGUMENT;
}

int nvmlDeviceGetEnforcedPowerLimit(const card *c, unsigned *milliwatts) {
    *milliwatts = 300000;
    return c == hot_card ? NOT_SUPPORTED : SUCCESS;
}

int nvmlSystemGetDriverVersion(char *text, unsigned size) {
    snprintf(text, size, "999.1.2");
    return SUCCESS;
}

int nvmlDeviceGetTotalEnergyConsumption(const card *c, unsigned long long *millijoules) {
    *millijoules = (unsigned long long)(10 * clock_now_s()) * 25000;
    return c == hot_card ? NOT_SUPPORTED : SUCCESS;
}

int nvmlDeviceGetMigMode(const card *c, unsigned *current, unsigned *pending) {
    (void)c;
    *current = getenv("FAKE_MIG") != NULL;
    *pending = *current;
    return SUCCESS;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, const card **found) {
    const char *computing = getenv("FAKE_MIG");
    if (!computing || strcmp(uuid, "MIG-01000000-0000-0000-0000-000000000000") != 0) return NOT_FOUND;
    slice.computing = (unsigned)strtoul(computing, NULL, 10);
    *found = &slice;
    return slice.computing ? SUCCESS : NOT_FOUND;
}

int nvmlDeviceGetComputeRunningProcesses_v2(const card *c, unsigned *count, process *list) {
    *count = c->computing;
    for (unsigned i = 0; i < c->computing; i++) list[i] = (process){DESKTOP_PID + i};
    return SUCCESS;
}

int nvmlDeviceGetGraphicsRunningProcesses_v2(const card *c, unsigned *count, process *list) {
    *count = c == &slice ? 0 : 1;
    *list = (process){DESKTOP_PID};
    return SUCCESS;
}

#endif
