#include "core/sensors.h"

#include <math.h>
#include <stdio.h>

sensor_reading sensors_unknown(void) {
    return (sensor_reading){.clock_mhz = NAN, .temperature_c = NAN, .power_limit_w = NAN};
}

void sensors_merge(sensor_reading *worst, const sensor_reading *other) {
    worst->clock_mhz = fmin(worst->clock_mhz, other->clock_mhz);
    worst->temperature_c = fmax(worst->temperature_c, other->temperature_c);
    worst->power_limit_w = fmin(worst->power_limit_w, other->power_limit_w);
    worst->throttle_known |= other->throttle_known;
    worst->throttle |= other->throttle;
    worst->shared |= other->shared;
}

throttle_words sensors_name_throttle(const sensor_reading *reading) {
    static const char *const names_by_bit[] = {"power",   "hardware",    "sync-boost",
                                               "thermal", "power-brake", "other"};
    if (!reading->throttle_known) return (throttle_words){""};
    if (!reading->throttle) return (throttle_words){"none"};
    throttle_words words;
    size_t used = 0;
    for (size_t bit = 0; bit < COUNT_OF(names_by_bit); bit++) {
        if (!(reading->throttle >> bit & 1)) continue;
        const char *space = used ? " " : "";
        used +=
            (size_t)snprintf(words.text + used, sizeof words.text - used, "%s%s", space, names_by_bit[bit]);
    }
    return words;
}
