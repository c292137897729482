#include "bench/cluster/team.h"

#include "bench/text/text.h"
#include "core/clock.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS_PER_MEMBER = 16, UNITS = 1 << 16 };

typedef struct {
    backend base;
    backend *members[MAX_MEMBERS];
    member_tally tallies[MAX_MEMBERS];
    uint64_t part_points[MAX_MEMBERS];
    double points_per_s[MAX_MEMBERS]; /* in the member's last part; 0 before it has had one */
    uint32_t fill, grain;
} team;

/* In a team of both kinds, a member that lacks the kernel runs its own best. */
static bool team_prepare(backend *self, const config *c, launch_info *launch, error *err) {
    team *t = (team *)self;
    t->fill = 0;
    for (uint32_t i = 0; i < self->info.members; i++) {
        backend *b = t->members[i];
        config own = *c;
        if (b->info.gpu != self->info.gpu) own.kernel = KERNEL_TUNED;
        t->tallies[i] = (member_tally){.info = &b->info};
        if (!b->prepare(b, &own, launch, err)) {
            error_prefix(err, "member %u, %s", i + 1, b->info.id);
            return false;
        }
        t->fill = (uint32_t)max_u64(t->fill, launch->fill);
        t->part_points[i] = launch->part_points;
        t->points_per_s[i] = 0;
    }
    t->grain = self->info.gpu ? (uint32_t)c->job.block : 1;
    *launch =
        (launch_info){.fill = (uint32_t)min_u64((uint64_t)t->fill * self->info.members, PIECE_MAX_STREAMS)};
    return true;
}

bool team_run_part(backend *b, const piece_request *whole, const piece *part, piece_result *result,
                   error *err) {
    *result = (piece_result){0};
    if (!piece_total_points(part)) return true;
    uint32_t *own = whole->stream_hits ? allocate(part->streams, sizeof *own) : NULL;
    const bool ok =
        b->run(b, &(piece_request){*part, .fresh = true, .wall_only = true, .stream_hits = own}, result, err);
    for (uint32_t i = 0; own && i < part->streams; i++)
        __atomic_fetch_add(&whole->stream_hits[part->first_stream - whole->piece.first_stream + i], own[i],
                           __ATOMIC_RELAXED);
    free(own);
    return ok;
}

/* A member's fair share follows its last rate. It takes that in as many parts as are worth starting, so that
 * the others can take over what it does not reach. `starts` are those of the first parts, and then of the
 * rest. */
static void size_parts(const team *t, uint64_t points, uint32_t *sizes, uint32_t *starts) {
    const uint32_t count = t->base.info.members;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) total += t->points_per_s[i] ? t->points_per_s[i] : NAN;
    for (uint32_t i = 0; i < count; i++) {
        const double share = isnan(total) ? 1.0 / count : t->points_per_s[i] / total;
        const uint64_t parts =
            clamp_u64((uint64_t)(share * (double)points) / t->part_points[i], 1, PARTS_PER_MEMBER);
        sizes[i] = (uint32_t)ceil(share * UNITS / (double)parts);
        starts[i + 1] = starts[i] + sizes[i];
    }
}

static bool team_run(backend *self, const piece_request *request, piece_result *result, error *err) {
    team *t = (team *)self;
    const piece *p = &request->piece;
    const uint32_t count = self->info.members;
    uint32_t sizes[MAX_MEMBERS] = {0}, starts[MAX_MEMBERS + 1] = {0};
    size_parts(t, piece_total_points(p), sizes, starts);
    if (request->stream_hits) memset(request->stream_hits, 0, p->streams * sizeof *request->stream_hits);
    atomic_uint next = starts[count];
    uint64_t hits = 0;
    uint32_t threads = 0;
    const double start = clock_now_s();
#pragma omp parallel for num_threads(count) schedule(static, 1) reduction(+ : hits) reduction(max : threads)
    for (uint32_t i = 0; i < count; i++) {
        error own = {0};
        for (uint32_t from = starts[i]; from < UNITS && !own.status;
             from = atomic_fetch_add(&next, sizes[i])) {
            const piece part = piece_span(p, from, (uint32_t)min_u64(from + sizes[i], UNITS), UNITS, count,
                                          t->fill, t->grain);
            piece_result done;
            if (!team_run_part(t->members[i], request, &part, &done, &own)) next = UNITS;
            hits += done.hits;
            threads = (uint32_t)max_u64(threads, done.threads);
            t->tallies[i].points += piece_total_points(&part);
            t->tallies[i].busy_s += done.wall_s;
            if (done.wall_s && piece_total_points(&part) > 1)
                t->points_per_s[i] = (double)piece_total_points(&part) / done.wall_s;
        }
#pragma omp critical
        if (own.status)
            error_set(err, own.status, "member %u, %s: %s", i + 1, t->members[i]->info.id, own.message);
    }
    const double seconds = clock_now_s() - start;
    *result = (piece_result){
        .hits = hits, .count_s = seconds, .wall_s = seconds, .threads = self->info.gpu ? 0 : threads};
    return !err->status;
}

static void team_close(backend *self) {
    team *t = (team *)self;
    for (uint32_t i = 0; i < self->info.members; i++) t->members[i]->close(t->members[i]);
    free(t);
}

static device_info describe(backend *const *members, uint32_t count) {
    uint32_t lead = 0; /* the first GPU, if there is one */
    while (lead + 1 < count && !members[lead]->info.gpu) lead++;
    device_info info = members[lead]->info;
    char *id = text_format("%s", ""), *models = text_format("%s", "");
    bool alike = true;
    info.multiprocessors = 0;
    for (uint32_t i = 0; i < count; i++) {
        const device_info *member = &members[i]->info;
        text_append(&id, "%s%s", i ? "+" : "", member->id);
        text_append(&models, "%s%s", i ? " + " : "", member->name);
        alike &= !strcmp(member->name, info.name);
        info.multiprocessors += member->multiprocessors;
    }
    snprintf(info.id, sizeof info.id, "%s", id);
    if (alike)
        snprintf(info.name, sizeof info.name, "%u x %.110s", count, members[0]->info.name);
    else
        snprintf(info.name, sizeof info.name, "%s", models);
    free(id);
    free(models);
    info.members = count;
    info.events = false;
    info.bus_id[0] = info.uuid[0] = 0;
    return info;
}

backend *team_open(backend *const *members, uint32_t count) {
    team *t = allocate(1, sizeof *t);
    t->base = (backend){describe(members, count), t->tallies, team_prepare, team_run, team_close};
    for (uint32_t i = 0; i < count; i++) t->members[i] = members[i], t->tallies[i].info = &members[i]->info;
    omp_set_max_active_levels(2); /* a CPU member has threads of its own */
    return &t->base;
}
