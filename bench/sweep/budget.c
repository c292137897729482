#include "bench/sweep/budget.h"

#include "bench/measure/energy.h"
#include "bench/sweep/winners.h"
#include "core/clock.h"

#include <math.h>

/* The CPU's rows of the standard preset take about this share of the time that a GPU's take. */
#define CPU_WEIGHT 0.22
#define SHORTEST_ONCE_S 0.1 /* however short time is, a quicker job is verified to its end */
#define WINNER_S 0.03       /* a row of pi's, without its energy */
/* A sampler's preset has fewer rows than pi's, of far longer jobs, which pi's caps would time only once. */
#define SAMPLER_WINNER_S 0.5
#define SAMPLER_CAP_FACTOR 4

effort budget_usual_effort(const preset *from, const device_info *info, const config *c,
                           bool verify_every_stream) {
    effort e = effort_default(info, verify_every_stream);
    const double cap_s = info->gpu ? from->gpu_cap_s : from->cpu_cap_s;
    if (cap_s) e.cap_s = cap_s;
    if (cap_s && c->job.sampler) e.cap_s *= SAMPLER_CAP_FACTOR;
    if (from->once_s) e.once_s = from->once_s;
    return e;
}

effort budget_share_effort(effort usual, double deadline_s, size_t shares) {
    const double share_s = fmax(deadline_s - clock_now_s(), 0) / (double)shares;
    effort e = usual;
    e.cap_s = fmin(usual.cap_s, share_s);
    e.once_s = fmin(usual.once_s, fmax(share_s, SHORTEST_ONCE_S));
    e.deadline_s = isinf(deadline_s) ? 0 : deadline_s;
    return e;
}

static double weight_of(const backend *b) { return b->info.gpu ? 1 : CPU_WEIGHT; }

double budget_device_deadline(const device_list *devices, size_t index, double deadline_s) {
    double weights = 0;
    for (size_t d = index; d < devices->count; d++) weights += weight_of(devices->at[d]);
    const double now_s = clock_now_s();
    return now_s + (deadline_s - now_s) * weight_of(devices->at[index]) / weights;
}

bool budget_measures_energy(const preset *from, const backend *b) {
    return from->energy && energy_can_be_measured(b);
}

double budget_winners_s(const plan *p, const device_list *devices, uint32_t index) {
    const backend *b = devices->at[index];
    if (!p->preset->repeats_best || !b->info.gpu) return 0;
    const double energy_s = budget_measures_energy(p->preset, b) ? ENERGY_COST_S : 0;
    return (WINNER_S + energy_s) * (double)winners_expected(p, index, false) +
           (SAMPLER_WINNER_S + energy_s) * (double)winners_expected(p, index, true);
}
