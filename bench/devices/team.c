#include "bench/devices/team.h"

#include "bench/devices/share.h"
#include "bench/text/text.h"
#include "core/clock.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* So that a member that slows holds the rest back by a few percent at most. */
enum { MOST_PARTS_PER_MEMBER = 16 };

typedef struct {
    backend *backend;
    uint64_t part_points; /* as in launch_info */
    double points_per_s;  /* in its last part; 0 before it has had one */
} member;

typedef struct {
    backend base;
    member members[MAX_MEMBERS];
    member_tally tallies[MAX_MEMBERS];
    share_rule rule;
    /* A sampler's records between two pieces. They pass through the host, so that any member can go on. */
    stream_record *held;
} team;

/* Who takes which units of one piece. */
typedef struct {
    uint32_t first_unit[MAX_MEMBERS], units_in_part[MAX_MEMBERS];
    atomic_uint next_unit; /* the first that nobody has taken */
} schedule;

static void name_member(const team *t, uint32_t index, error *err) {
    error_prefix(err, "member %u, %s", index + 1, t->members[index].backend->info.id);
}

static bool team_prepare(backend *self, const config *c, launch_info *launch, error *err) {
    team *t = (team *)self;
    const device_info *info = &self->info;
    if (!device_check_kernel(info, c, err)) return false;
    t->rule = (share_rule){.sharers = info->members,
                           .block = info->gpu ? (uint32_t)c->job.block : 1,
                           .multiprocessors = info->unlike ? 0 : info->multiprocessors / info->members,
                           .sampler = c->job.sampler};
    *launch = (launch_info){0};
    for (uint32_t i = 0; i < info->members; i++) {
        backend *b = t->members[i].backend;
        launch_info own;
        if (!b->prepare(b, c, &own, err)) {
            name_member(t, i, err);
            return false;
        }
        t->members[i] = (member){b, own.part_points};
        t->tallies[i] = (member_tally){.info = &b->info};
        t->rule.fill = (uint32_t)max_u64(t->rule.fill, own.fill);
        t->rule.busy_streams = (uint32_t)max_u64(t->rule.busy_streams, own.busy_streams);
        launch->grain = (uint32_t)max_u64(launch->grain, own.grain);
    }
    launch->fill = (uint32_t)min_u64((uint64_t)t->rule.fill * info->members, piece_most_streams(&c->job));
    return true;
}

/* By the members' last rates, or equal until all have one. */
static double fair_share(const team *t, uint32_t index) {
    const uint32_t count = t->base.info.members;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!t->members[i].points_per_s) return 1.0 / count;
        total += t->members[i].points_per_s;
    }
    return t->members[index].points_per_s / total;
}

/* A member takes its fair share in as many parts as are worth starting, so that the others can take over
 * what it does not reach. Where seeding is costly, that is one part. */
static void make_schedule(const team *t, const piece *p, schedule *s) {
    uint32_t next_unit = 0;
    for (uint32_t i = 0; i < t->base.info.members; i++) {
        const double share = fair_share(t, i);
        uint64_t parts = 1;
        if (!t->rule.busy_streams) {
            const uint64_t points = (uint64_t)(share * (double)piece_total_points(p));
            parts = clamp_u64(points / t->members[i].part_points, 1, MOST_PARTS_PER_MEMBER);
        }
        s->first_unit[i] = next_unit;
        s->units_in_part[i] = (uint32_t)ceil(share * SHARE_UNITS / (double)parts);
        next_unit += s->units_in_part[i];
    }
    s->next_unit = next_unit;
}

static void note_part(team *t, uint32_t index, const piece *part, double seconds) {
    const uint64_t points = piece_total_points(part);
    t->tallies[index].points += points;
    t->tallies[index].busy_s += seconds;
    /* A single point only times a launch. */
    if (points > 1) t->members[index].points_per_s = (double)points / seconds;
}

static bool run_member(team *t, uint32_t index, schedule *s, const piece_request *request, piece_result *sum,
                       error *err) {
    const uint32_t units = s->units_in_part[index];
    uint32_t from = s->first_unit[index];
    while (from < SHARE_UNITS) {
        const piece part =
            share_part(&t->rule, &request->piece, from, (uint32_t)min_u64(from + units, SHARE_UNITS));
        piece_result done;
        if (!share_run(&t->rule, t->members[index].backend, request, &part, &done, err)) {
            s->next_unit = SHARE_UNITS; /* so that the others take no more */
            name_member(t, index, err);
            return false;
        }
        piece_result_add_counts(sum, &done);
        sum->threads = (uint32_t)max_u64(sum->threads, done.threads);
        note_part(t, index, &part, done.wall_s);
        from = atomic_fetch_add(&s->next_unit, units);
    }
    return true;
}

/* Has the members start from the team's records, and leave theirs there. It takes the last window. */
static piece_request passing_records_on(team *t, const piece_request *asked) {
    const piece *p = &asked->piece;
    piece_request request = *asked;
    if (asked->more && !p->first_point) t->held = must(reallocarray(t->held, p->streams, sizeof *t->held));
    const stream_window held = {p->first_stream, p->streams, t->held};
    if (p->first_point) request.start = held;
    if (asked->more) request.windows[MAX_WINDOWS - 1] = held;
    return request;
}

static bool team_run(backend *self, const piece_request *asked, piece_result *result, error *err) {
    team *t = (team *)self;
    const uint32_t count = self->info.members;
    const piece_request request = t->rule.sampler ? passing_records_on(t, asked) : *asked;
    if (request.stream_hits) memset(request.stream_hits, 0, request.piece.streams * sizeof(uint32_t));
    schedule s;
    make_schedule(t, &request.piece, &s);
    *result = (piece_result){0};
    omp_set_dynamic(0);
    const double start_s = clock_now_s();
    /* Where threads are bound, `spread` gives each member cores of its own. Elsewhere it does nothing. */
#pragma omp parallel for num_threads(count) schedule(static, 1) proc_bind(spread)
    for (uint32_t i = 0; i < count; i++) {
        piece_result own = {0};
        error failure; /* not zeroed, as its message is long and this is timed */
        failure.status = STATUS_OK;
        if ((uint32_t)omp_get_num_threads() < count)
            error_set(&failure, STATUS_FAILED,
                      "a team of %u needs a thread for each member; raise OMP_THREAD_LIMIT", count);
        else
            run_member(t, i, &s, &request, &own, &failure);
#pragma omp critical(team_results)
        {
            piece_result_add_counts(result, &own);
            if (!self->info.gpu) result->threads = (uint32_t)max_u64(result->threads, own.threads);
            if (failure.status) error_take(err, &failure);
        }
    }
    result->wall_s = clock_now_s() - start_s;
    result->count_s = result->wall_s;
    return !err->status;
}

static bool team_compile(const backend *self, const config *c, error *err) {
    for (uint32_t i = 0; i < self->info.members; i++) {
        const backend *b = ((const team *)self)->members[i].backend;
        if (!b->compile) continue;
        if (!b->compile(b, c, err)) return false;
    }
    return true;
}

static void team_read_sensors(backend *self, bool look_for_processes, sensor_reading *worst) {
    for (uint32_t i = 0; i < self->info.members; i++) {
        const sensor_reading own =
            backend_read_sensors(((team *)self)->members[i].backend, look_for_processes);
        sensors_merge(worst, &own);
    }
}

static void team_close(backend *self) {
    team *t = (team *)self;
    for (uint32_t i = 0; i < self->info.members; i++) t->members[i].backend->close(t->members[i].backend);
    free(t->held);
    free(t);
}

static void name_team(device_info *info, backend *const *members, uint32_t count) {
    char *ids = NULL, *models = NULL;
    for (uint32_t i = 0; i < count; i++) {
        text_append(&ids, "%s%s", i ? "+" : "", members[i]->info.id);
        text_append(&models, "%s%s", i ? " + " : "", members[i]->info.name);
    }
    snprintf(info->id, sizeof info->id, "%s", ids);
    if (info->unlike)
        snprintf(info->name, sizeof info->name, "%s", models);
    else
        snprintf(info->name, sizeof info->name, "%u x %.110s", count, members[0]->info.name);
    free(ids);
    free(models);
}

/* What is not summed over the members is the first GPU's, if there is one. */
static device_info describe_team(backend *const *members, uint32_t count) {
    uint32_t lead = 0;
    while (lead + 1 < count && !members[lead]->info.gpu) lead++;
    device_info info = members[lead]->info;
    info.members = count;
    info.events = false;
    info.bus_id[0] = 0;
    info.uuid[0] = 0;
    info.multiprocessors = 0;
    for (uint32_t i = 0; i < count; i++) {
        const device_info *own = &members[i]->info;
        info.has_cpu |= own->has_cpu;
        info.unlike |= strcmp(own->name, members[0]->info.name) != 0;
        info.pi_kernels &= own->pi_kernels;
        info.sampler_kernels &= own->sampler_kernels;
        info.multiprocessors += own->multiprocessors;
    }
    name_team(&info, members, count);
    return info;
}

backend *team_open(backend *const *members, uint32_t count) {
    team *t = allocate(1, sizeof *t);
    t->base = (backend){.info = describe_team(members, count),
                        .members = t->tallies,
                        .prepare = team_prepare,
                        .run = team_run,
                        .close = team_close,
                        .compile = team_compile,
                        .read_sensors = team_read_sensors};
    for (uint32_t i = 0; i < count; i++) {
        t->members[i].backend = members[i];
        t->tallies[i].info = &members[i]->info;
    }
    omp_set_max_active_levels(2); /* a CPU member has threads of its own */
    return &t->base;
}
