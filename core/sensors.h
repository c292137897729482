/* What the sensors of a card, or of several, have shown. */
#ifndef CORE_SENSORS_H
#define CORE_SENSORS_H

#include "core/portable.h"

/* Why a card runs below its clock. */
enum {
    THROTTLE_POWER = 1 << 0,
    THROTTLE_HARDWARE = 1 << 1,
    THROTTLE_SYNC_BOOST = 1 << 2,
    THROTTLE_THERMAL = 1 << 3,
    THROTTLE_POWER_BRAKE = 1 << 4,
    THROTTLE_OTHER = 1 << 5,
};

/* A number that cannot be read is NAN. It has no pointers, so it can travel between ranks. */
typedef struct {
    double clock_mhz, temperature_c, power_limit_w;
    bool throttle_known;
    unsigned throttle;
    bool shared; /* another process computes on the card */
} sensor_reading;

/* A reading in which nothing is known. */
sensor_reading sensors_unknown(void);
/* Makes `worst` show the lowest clock and limit of the two, the most heat, and every cause of throttling. */
void sensors_merge(sensor_reading *worst, const sensor_reading *other);

typedef struct {
    char text[64];
} throttle_words;

/* "" if it is unknown, "none", or the causes with spaces between. */
throttle_words sensors_name_throttle(const sensor_reading *reading);

#endif
