#include "bench/results/validate.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SHORTEST_TIME_S 1e-12 /* so that every rate is finite */

/* A number that has lost its decimal point is at least 1000 times too large. Noise, rounding and edits by
 * hand must not be taken for that, so a cell may be far past what the others suggest. It is allowed less if
 * it is a whole number, which a measurement hardly ever is, and a damaged one mostly. */
#define ALLOWED_FACTOR 500
#define ALLOWED_FACTOR_IF_WHOLE 10

/* The most that is usual, for cells that no other cell bears on. */
#define USUAL_DRIFT 1
#define USUAL_STARTUP_S 10
#define USUAL_CLOCK_MHZ 3000
#define USUAL_TEMPERATURE_C 100

bool validate_format(const row *r, error *err) {
    if (r->format == UNKNOWN || r->format == FORMAT_PI || r->format == FORMAT_SAMPLER) return true;
    return fail(err, STATUS_USAGE,
                "format %" PRIu64 " is unknown; this pibench reads formats %d and %d, so upgrade it",
                r->format, FORMAT_PI, FORMAT_SAMPLER);
}

static bool check_job(const row *r, error *err) {
    if (!r->grid || !r->block || !r->points || r->grid > JOB_MAX_STREAMS / r->block)
        return fail(err, STATUS_USAGE, "grid, block and points must be from 1 up, with at most 2^51 streams");
    if (r->format == FORMAT_PI && !row_is_pi(r))
        return fail(err, STATUS_USAGE,
                    "format 1 is for pi, but column sampler says '%.40s'; use the original file", r->sampler);
    if (r->format == FORMAT_SAMPLER && row_is_pi(r))
        return fail(err, STATUS_USAGE,
                    "format 2 is for a sampler, but column sampler names none; use the original file");
    return true;
}

static bool check_result(const row *r, error *err) {
    if (row_is_pi(r) && r->hits > r->points)
        return fail(err, STATUS_USAGE, "column hits: an ok row needs a count up to its points");
    if (!row_is_pi(r) && isnan(r->estimate))
        return fail(err, STATUS_USAGE, "column estimate: a sampler's ok row needs one");
    if (r->std_error < 0) return fail(err, STATUS_USAGE, "column std_error: it cannot be negative");
    if (isnan(r->time.median)) return fail(err, STATUS_USAGE, "column time_s: an ok row needs one");
    if (r->time.median < SHORTEST_TIME_S)
        return fail(err, STATUS_USAGE,
                    "column time_s: an ok row needs a time above 0; a spreadsheet may have rounded it");
    return true;
}

/* The most that rounding can have changed a number: half a unit of its last digit that is not 0. */
static double rounding_of(double value) {
    if (value == 0) return INFINITY;
    const shown scientific = show("%.*e", DBL_DIG - 1, value);
    const char *exponent = strchr(scientific.text, 'e');
    const char *decimals = strchr(scientific.text, '.') + 1;
    long places = exponent - decimals;
    while (places > 0 && decimals[places - 1] == '0') places--;
    return 0.5 * pow(10, (double)(strtol(exponent + 1, NULL, 10) - places));
}

/* Whether `a` is above `b` by more than rounding explains. False if either is unknown. */
static bool clearly_above(double a, double b) { return a > b && a - b > rounding_of(a) + rounding_of(b); }

static bool check_interval(const char *name, interval seconds, error *err) {
    if (clearly_above(seconds.median, seconds.high))
        return fail(err, STATUS_USAGE, "%s_s is %g, above %s_high_s of %g; " MISREAD_DECIMALS, name,
                    seconds.median, name, seconds.high);
    if (clearly_above(seconds.low, seconds.median))
        return fail(err, STATUS_USAGE, "%s_s is %g, below %s_low_s of %g; " MISREAD_DECIMALS, name,
                    seconds.median, name, seconds.low);
    return true;
}

/* The most that a cell should be, going by the rest of its row. */
typedef struct {
    const char *column;
    double value, most;
    const char *witness; /* what `most` comes from */
    bool may_stall;      /* a pause of the machine can stretch it without limit */
} expectation;

static bool is_far_too_large(const expectation *e) {
    if (isnan(e->most) || e->most == 0) return false;
    if (e->value > ALLOWED_FACTOR_IF_WHOLE * e->most && e->value == floor(e->value)) return true;
    return !e->may_stall && e->value > ALLOWED_FACTOR * e->most;
}

/* At least one block fits on each multiprocessor. Teams and ranks add up their cards' multiprocessors. */
static double most_waves(const row *r) {
    const bool several_cards = strchr(r->device, '+') || (r->ranks != UNKNOWN && r->ranks > 1);
    if (several_cards || r->multiprocessors == UNKNOWN || !r->multiprocessors) return (double)r->grid;
    return (double)divide_up(r->grid, r->multiprocessors);
}

static bool check_sizes(const row *r, error *err) {
    const double time_s = r->time.median;
    const double setup_s = r->setup.median;
    const double total_s = r->total.median;
    const double parts_s = isnan(setup_s) ? time_s : time_s + setup_s;
    const expectation expectations[] = {
        {"time_s", time_s, (double)r->points / r->points_per_s, "points and points_per_s"},
        {"time_s", time_s, total_s, "total_s"},
        {"setup_s", setup_s, total_s, "total_s"},
        {"total_s", total_s, parts_s, "time_s and setup_s", .may_stall = true},
        {"waves", r->waves, most_waves(r), "grid and multiprocessors"},
        {"power_w", r->power_w, r->power_limit_w, "power_limit_w"},
        {"power_w", r->power_w, r->energy_j / time_s, "energy_j and time_s"},
        {"energy_j", r->energy_j, r->power_w * time_s, "power_w and time_s"},
        {"drift", r->drift, USUAL_DRIFT, "a real device"},
        {"startup_s", r->startup_s, USUAL_STARTUP_S, "a real device"},
        {"clock_mhz", r->clock_mhz, USUAL_CLOCK_MHZ, "a real device"},
        {"temperature_c", r->temperature_c, USUAL_TEMPERATURE_C, "a real device"},
    };
    for (size_t i = 0; i < COUNT_OF(expectations); i++) {
        const expectation *e = &expectations[i];
        if (is_far_too_large(e))
            return fail(err, STATUS_USAGE, "%s is %g, far too large for %s; " MISREAD_DECIMALS, e->column,
                        e->value, e->witness);
    }
    return true;
}

bool validate_row(const row *r, error *err) {
    if (!check_job(r, err)) return false;
    if (r->status == ROW_OK && !check_result(r, err)) return false;
    if (!check_interval("time", r->time, err)) return false;
    if (!check_interval("setup", r->setup, err)) return false;
    if (!check_interval("total", r->total, err)) return false;
    if (r->occupancy > 1)
        return fail(err, STATUS_USAGE, "occupancy is %g, but is a share from 0 to 1; " MISREAD_DECIMALS,
                    r->occupancy);
    return check_sizes(r, err);
}
