#include "bench/cluster/team.h"

#include "bench/text/text.h"
#include "core/clock.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS_PER_MEMBER = 16 };

typedef struct {
    backend base;
    backend *members[MAX_MEMBERS];
    member_tally tallies[MAX_MEMBERS];
    launch_info launch; /* the most demanding member's */
    uint32_t grain;
} team;

/* In a team of both kinds, a member that lacks the kernel runs its own best. */
static bool team_prepare(backend *self, const config *c, launch_info *launch, error *err) {
    team *t = (team *)self;
    t->launch = (launch_info){0};
    for (uint32_t i = 0; i < self->info.members; i++) {
        backend *b = t->members[i];
        config own = *c;
        if (b->info.gpu != self->info.gpu) own.kernel = KERNEL_TUNED;
        t->tallies[i] = (member_tally){.info = &b->info};
        if (!b->prepare(b, &own, launch, err)) {
            error_prefix(err, "member %u, %s", i + 1, b->info.id);
            return false;
        }
        t->launch.fill = (uint32_t)max_u64(t->launch.fill, launch->fill);
        t->launch.part_points = max_u64(t->launch.part_points, launch->part_points);
    }
    t->grain = self->info.gpu ? (uint32_t)c->job.block : 1;
    *launch = t->launch;
    launch->fill = (uint32_t)min_u64((uint64_t)launch->fill * self->info.members, PIECE_MAX_STREAMS);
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

static bool team_run(backend *self, const piece_request *request, piece_result *result, error *err) {
    team *t = (team *)self;
    const piece *p = &request->piece;
    const uint32_t count = self->info.members;
    const uint32_t parts = count * (uint32_t)clamp_u64(piece_total_points(p) / count / t->launch.part_points,
                                                       1, PARTS_PER_MEMBER);
    if (request->stream_hits) memset(request->stream_hits, 0, p->streams * sizeof *request->stream_hits);
    atomic_uint next = count;
    uint64_t hits = 0;
    uint32_t threads = 0;
    const double start = clock_now_s();
#pragma omp parallel for num_threads(count) schedule(static, 1) reduction(+ : hits) reduction(max : threads)
    for (uint32_t i = 0; i < count; i++) {
        error own = {0};
        for (uint32_t index = i; index < parts && !own.status; index = next++) {
            const piece part = piece_part(p, index, parts, t->launch.fill, t->grain);
            piece_result done;
            if (!team_run_part(t->members[i], request, &part, &done, &own)) next = parts;
            hits += done.hits;
            threads = (uint32_t)max_u64(threads, done.threads);
            t->tallies[i].points += piece_total_points(&part);
            t->tallies[i].busy_s += done.wall_s;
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
    for (uint32_t i = 0; i < count; i++) t->members[i] = members[i];
    omp_set_max_active_levels(2); /* a CPU member has threads of its own */
    return &t->base;
}
