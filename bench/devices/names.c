#include "bench/devices/names.h"

#include "bench/text/number.h"
#include "bench/text/text.h"

#include <string.h>

#define GPU_PREFIX "gpu:"

bool name_mentions_gpu(const char *name) { return strcasestr(name, "gpu"); }

static bool add_address(address_list *list, bool gpu, uint32_t index, error *err) {
    if (list->count == MAX_MEMBERS)
        return fail(err, STATUS_USAGE, "a team has at most %d members", MAX_MEMBERS);
    list->at[list->count] = (device_address){gpu, index};
    list->count++;
    return true;
}

static bool parse_card_number(const char *name, uint32_t *index) {
    if (strncasecmp(name, GPU_PREFIX, strlen(GPU_PREFIX)) != 0) return false;
    uint64_t number;
    const char *problem = number_parse(name + strlen(GPU_PREFIX), &number);
    if (problem) return false;
    *index = (uint32_t)min_u64(number, INT32_MAX);
    return true;
}

static bool parse_member(const char *name, uint32_t gpu_count, address_list *into, error *err) {
    if (!strcasecmp(name, "cpu")) return add_address(into, false, 0, err);
    if (!strcasecmp(name, "gpu")) return add_address(into, true, 0, err);
    if (!strcasecmp(name, "gpus")) {
        /* With no card this is gpu:0, whose opening then says why there is none. */
        for (uint32_t i = 0; i < max_u64(gpu_count, 1); i++)
            if (!add_address(into, true, i, err)) return false;
        return true;
    }
    uint32_t index;
    if (parse_card_number(name, &index)) return add_address(into, true, index, err);
    return fail(err, STATUS_USAGE,
                "not a device; write cpu, gpu, gpu:N, gpus, or a team such as gpu:0+gpu:1");
}

bool name_parse(const char *name, uint32_t gpu_count, address_list *into, error *err) {
    text_list members = text_split(name, '+');
    bool ok = true;
    for (size_t i = 0; i < members.count && ok; i++)
        ok = parse_member(members.items[i], gpu_count, into, err);
    text_list_free(&members);
    if (!ok) error_prefix(err, "--device '%.100s'", name);
    return ok;
}

uint32_t addresses_count_cpus(const address_list *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!list->at[i].gpu) count++;
    return count;
}
