/* Stands in for NVML beside tests/fake/cudart.c. It numbers the cards in the opposite order to CUDA.
 * The card on bus 0x10 is healthy and draws 250 W. The one on 0x11 is hot, shared, and has no energy counter.
 * Both drive a desktop. OLD_DRIVER has the throttle call's older name, and lacks most others.
 * FAKE_THROTTLE gives every card those throttle bits. */
#include "core/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUCCESS, NOT_SUPPORTED = 3, NOT_FOUND = 6 };

typedef struct {
    const char *bus;
    unsigned clock, temperature, computing;
    unsigned long long throttle;
} card;

typedef struct {
    unsigned pid;
    unsigned long long memory;
    unsigned instances[2];
} process;

static const card cards[] = {{"0000:11:00.0", 900, 91, 3, 0x20 | 0x4},
                             {"0000:10:00.0", 1500, 50, 2, 0x1 | 0x2}};

int nvmlInit_v2(void) { return SUCCESS; }

int nvmlDeviceGetHandleByPciBusId_v2(const char *bus, const card **found) {
    for (*found = cards; *found < cards + 2; ++*found)
        if (!strcmp((*found)->bus, bus)) return SUCCESS;
    return NOT_FOUND;
}

#ifdef OLD_DRIVER
int nvmlDeviceGetCurrentClocksThrottleReasons(const card *c, unsigned long long *bits) {
    return *bits = c->throttle, SUCCESS;
}
#else
int nvmlDeviceGetCurrentClocksEventReasons(const card *c, unsigned long long *bits) {
    const char *chosen = getenv("FAKE_THROTTLE");
    *bits = chosen ? strtoull(chosen, NULL, 0) : c->throttle;
    return SUCCESS;
}
int nvmlDeviceGetClockInfo(const card *c, int which, unsigned *mhz) {
    return *mhz = which == 1 ? c->clock : 1, SUCCESS;
}
int nvmlDeviceGetTemperature(const card *c, int which, unsigned *degrees) {
    return *degrees = c->temperature, which;
}
int nvmlDeviceGetEnforcedPowerLimit(const card *c, unsigned *mw) {
    return *mw = 300000, c == cards ? NOT_SUPPORTED : SUCCESS;
}
int nvmlSystemGetDriverVersion(char *text, unsigned size) { return snprintf(text, size, "999.1.2") < 0; }

int nvmlDeviceGetTotalEnergyConsumption(const card *c, unsigned long long *millijoules) {
    *millijoules = (unsigned long long)(10 * clock_now_s()) * 25000;
    return c == cards ? NOT_SUPPORTED : SUCCESS;
}

int nvmlDeviceGetComputeRunningProcesses_v2(const card *c, unsigned *count, process *list) {
    for (*count = 0; *count < c->computing; ++*count) list[*count] = (process){100 + *count};
    return SUCCESS;
}

int nvmlDeviceGetGraphicsRunningProcesses_v2(const card *c, unsigned *count, process *list) {
    (void)c;
    *list = (process){100};
    return *count = 1, SUCCESS;
}
#endif
