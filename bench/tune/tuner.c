#include "bench/tune/tuner.h"

#include "bench/results/experiments.h"
#include "bench/tune/compiling.h"
#include "core/clock.h"

#include <math.h>
#include <stdlib.h>

/* Events add the same few microseconds to every launch, so only the whole job's reported time must be free of
 * them. Past this they are within a tie. */
#define EVENTS_MATTER_S 5e-3
#define WARM_UP_SHARE 0.05 /* of the budget */
/* Jobs of a millisecond or so to warm up with: pi's points for each multiprocessor, and default sizes of a
 * sampler. */
enum { WARM_UP_PI_POINTS = 1 << 22, WARM_UP_DEFAULT_SIZES = 4 };
#define LONGEST_SAMPLER_TRIAL_S 5e-3 /* long enough to tell a tie, and leaves time for many launches */
static const effort whole_job_effort = {.cap_s = 0.05, .once_s = 0.05};

/* What the device has shown of a candidate's longest job. */
typedef struct {
    driver driver;
    timings times;
    bool verified;
} history;

typedef struct {
    meter *meter;
    backend *card;
    tuning *tuning;
    history *histories;
    double points_per_s; /* as last seen, which spares each candidate a cautious first piece */
    error *err;
} tuner;

static config with_launch(const config *base, const candidate *launch, uint64_t points) {
    config c = *base;
    c.job.grid = launch->grid;
    c.job.block = launch->block;
    c.job.points = points;
    return c;
}

/* Starts the driver anew, but keeps the answer that it has, which the next run must repeat. */
static bool restart(tuner *self, driver *d, const config *c) {
    const driver before = *d;
    if (!driver_start(d, self->card, c, self->err)) return false;
    d->points_per_s = self->points_per_s;
    d->answered = before.answered;
    d->answer = before.answer;
    return true;
}

static bool verify(tuner *self, history *h) {
    h->verified = meter_verify(self->meter, &h->driver, self->tuning->request.verify_every_stream, self->err);
    return h->verified;
}

static bool run_trial(void *context, size_t index, uint64_t points, bool kept, trial *result) {
    tuner *self = context;
    const tuning *t = self->tuning;
    const config c = with_launch(&t->config, &t->candidates.at[index], points);
    const bool same_job_again = kept && self->histories[index].driver.config.job.points == points;
    history h = same_job_again ? self->histories[index] : (history){0};
    const double events_matter_s = points == t->config.job.points ? EVENTS_MATTER_S : 0;
    run_times times;
    if (!restart(self, &h.driver, &c)) return false;
    if (!timing_whole_job(&h.driver, (pass){0}, events_matter_s, &times, self->err)) return false;
    *result = (trial){times.setup_s, times.count_s, times.total_s};
    if (!kept) return true;
    self->points_per_s = fmax(self->points_per_s, h.driver.points_per_s);
    timings_add(&h.times, &times);
    if (t->request.verify_every_row && !h.verified) {
        if (!verify(self, &h)) return false;
    }
    self->histories[index] = h;
    return true;
}

static double read_clock(void *context) {
    (void)context;
    return clock_now_s();
}

static bool warm_up(tuner *self) {
    const tuning *t = self->tuning;
    const job *j = &t->config.job;
    const uint64_t points = j->sampler ? j->sampler->facts.default_points * WARM_UP_DEFAULT_SIZES
                                       : (uint64_t)self->card->info.multiprocessors * WARM_UP_PI_POINTS;
    config c = t->config;
    c.job.points = min_u64(points, j->points);
    c.job.block = DEFAULT_BLOCK;
    c.job.grid = job_default_grid(c.job.points, DEFAULT_BLOCK);
    driver d = {0};
    run_times unused;
    if (!restart(self, &d, &c)) return false;
    if (!timing_whole_job(&d, (pass){0}, INFINITY, &unused, self->err)) return false;
    if (!meter_warm_up(self->meter, &d, WARM_UP_SHARE * t->request.budget_s, self->err)) return false;
    self->points_per_s = d.points_per_s;
    return true;
}

static void make_rows(const tuner *self) {
    tuning *t = self->tuning;
    recorder *texts = meter_recorder(self->meter);
    const sensor_reading conditions = meter_read_conditions(self->meter, self->card);
    t->rows = allocate(t->candidates.count, sizeof *t->rows);
    for (size_t i = 0; i < t->candidates.count; i++) {
        if (!t->candidates.at[i].points) continue;
        const driver *d = &self->histories[i].driver;
        row *made = &t->rows[i];
        *made = record_start(texts, &self->card->info, &d->config);
        made->experiment = EXPERIMENT_SEARCH;
        record_answer(made, &d->config, &d->answer);
        record_launch(texts, made, &d->launch);
        record_timings(made, &self->histories[i].times);
        record_conditions(texts, made, &conditions);
        row_derive(made);
    }
}

/* Leaves the search's own row as the recommendation if there is no time for this. */
static void run_whole_job(tuner *self) {
    tuning *t = self->tuning;
    effort e = whole_job_effort;
    e.deadline_s = t->request.whole_job_deadline_s;
    e.verify_every_stream = t->request.verify_every_stream;
    if (e.deadline_s && clock_now_s() + t->seconds > e.deadline_s) return;
    error outcome = {0};
    row made;
    if (meter_measure(self->meter, self->card, &t->config, &e, &made, &outcome)) {
        t->recommendation = made;
        t->seconds = t->request.objective == OBJECTIVE_TOTAL ? made.total.median : made.time.median;
        t->verified = true;
    } else if (outcome.status != STATUS_OUT_OF_TIME) {
        error_take(self->err, &outcome);
    }
}

static bool is_ok_or_stopped(const error *err) { return !err->status || err->status == STATUS_STOPPED; }

static void settle_on(tuner *self, const candidate *best) {
    tuning *t = self->tuning;
    t->best = (size_t)(best - t->candidates.at);
    t->config = with_launch(&t->config, best, t->config.job.points);
    t->seconds = samples_interval(&best->estimates).median;
    history *h = &self->histories[t->best];
    make_rows(self);
    t->recommendation = t->rows[t->best];
    t->verified = h->verified;
    if (!self->err->status && t->config.job.sampler && !tuning_ran_whole_job(t)) run_whole_job(self);
    if (!self->err->status && !t->verified) t->verified = verify(self, h);
    t->recommendation.experiment = EXPERIMENT_SEARCH " " EXPERIMENT_BEST;
    t->found = is_ok_or_stopped(self->err);
}

static void run_search(tuner *self, double deadline_s) {
    tuning *t = self->tuning;
    const job *j = &t->config.job;
    search_goal goal = {j->points, t->request.objective, deadline_s - clock_now_s()};
    if (j->sampler) {
        goal.draws = job_profile(j)->draws + 1;
        goal.most_points = (uint64_t)ceil(LONGEST_SAMPLER_TRIAL_S * self->points_per_s);
    }
    self->histories = allocate(t->candidates.count, sizeof *self->histories);
    const search_device device = {run_trial, read_clock, self};
    const candidate *best = search_launches(t->candidates.at, t->candidates.count, &goal, &device);
    meter_note_busy(self->meter, self->card);
    if (best && is_ok_or_stopped(self->err)) settle_on(self, best);
    free(self->histories);
}

bool tuner_takes(const device_info *info, error *err) {
    if (info->events) return true;
    return fail(err, STATUS_USAGE,
                "a launch is tuned on one GPU, and %s is not one; name one with --device gpu:N", info->id);
}

static bool tune(tuner *self) {
    tuning *t = self->tuning;
    const double deadline_s = clock_now_s() + t->request.budget_s;
    if (!warm_up(self)) return false;
    if (!compiling_choose(self->card, &t->config, &t->request.blocks, self->points_per_s, self->err))
        return false;
    if (!candidates_list(&t->candidates, self->card, &t->config, &t->request.grids, &t->request.blocks,
                         self->err))
        return false;
    run_search(self, deadline_s);
    return !self->err->status;
}

bool tuner_run(meter *m, backend *card, const tune_request *request, tuning *result, error *err) {
    *result = (tuning){.request = *request, .config = request->config};
    if (!tuner_takes(&card->info, err)) return false;
    tuner self = {m, card, result, .err = err};
    if (tune(&self)) return true;
    if (err->status != STATUS_USAGE && err->status != STATUS_STOPPED) error_prefix(err, "%s", card->info.id);
    return false;
}

void tuning_free(tuning *t) {
    free(t->candidates.at);
    free(t->rows);
}

bool tuning_ran_whole_job(const tuning *t) { return t->recommendation.points == t->config.job.points; }
