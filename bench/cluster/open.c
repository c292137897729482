#include "bench/cluster/open.h"

#include "bench/cluster/team.h"
#include "bench/text/number.h"
#include "cpu/cpu.h"
#include "kernels/gpu.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_CPU, NAME_GPU, NAME_GPUS };
#define GPU_PREFIX "gpu:"

static bool add_member(const char *name, text_list *members, error *err) {
    static const char *const names[] = {"cpu", "gpu", "gpus", NULL};
    uint64_t index = 0;
    const bool numbered = !strncasecmp(name, GPU_PREFIX, strlen(GPU_PREFIX));
    const int kind = numbered ? NAME_GPU : text_find(names, name);
    if (kind < 0 || (numbered && number_parse(name + strlen(GPU_PREFIX), &index)))
        return fail(err, STATUS_USAGE,
                    "not a device; write cpu, gpu, gpu:N, gpus, or a team such as gpu:0+gpu:1");
    if (kind == NAME_CPU) return text_list_add(members, text_format("cpu"));

    error why = {0};
    const uint32_t count = gpu_count(&why);
    if (!count) return fail(err, STATUS_USAGE, "%s", why.message);
    if (index >= count)
        return fail(err, STATUS_USAGE, "the last GPU here is gpu:%u; pibench info lists them", count - 1);
    for (uint32_t i = (uint32_t)index; i < (kind == NAME_GPUS ? count : index + 1); i++)
        text_list_add(members, text_format(GPU_PREFIX "%u", i));
    return true;
}

static size_t cpu_members(const text_list *members) {
    size_t count = 0;
    for (size_t i = 0; i < members->count; i++) count += !strcmp(members->items[i], "cpu");
    return count;
}

bool open_members(const char *name, text_list *members, error *err) {
    text_list parts = text_split(name, '+');
    bool ok = true;
    for (size_t i = 0; i < parts.count && ok; i++) ok = add_member(parts.items[i], members, err);
    text_list_free(&parts);
    if (ok && members->count > MAX_MEMBERS)
        ok = fail(err, STATUS_USAGE, "a team has at most %d members", MAX_MEMBERS);
    if (!ok) error_prefix(err, "--device '%.100s'", name);
    return ok;
}

static backend *open_member(const char *name, uint32_t threads, error *err) {
    if (!strcmp(name, "cpu")) return cpu_open(threads);
    backend *b = gpu_open((uint32_t)strtoul(name + strlen(GPU_PREFIX), NULL, 10), err);
    if (!b) error_prefix(err, "%s", name);
    return b;
}

backend *open_device(const char *name, uint32_t cores, error *err) {
    text_list names = {0};
    backend *members[MAX_MEMBERS];
    uint32_t count = 0;
    bool ok = open_members(name, &names, err);
    const uint32_t threads = (uint32_t)max_u64(cores / max_u64(cpu_members(&names), 1), 1);
    while (ok && count < names.count &&
           (ok = (members[count] = open_member(names.items[count], threads, err))))
        count++;
    text_list_free(&names);
    if (ok) return count == 1 ? members[0] : team_open(members, count);
    while (count--) members[count]->close(members[count]);
    return NULL;
}
