#include "cpu/host.h"

#include "core/backend.h"

#include <limits.h>
#include <math.h>
#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first two numbers of a file. A missing one, or "max", reads as 0. */
static void read_numbers(const char *folder, const char *name, double *numbers) {
    char path[2 * PATH_MAX], line[64] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (file && !fgets(line, sizeof line, file)) line[0] = 0;
    if (file) fclose(file);
    numbers[0] = strtod(line, &rest);
    numbers[1] = strtod(rest, NULL);
}

static double group_quota(const char *folder) {
    double limit[2], period[2];
    read_numbers(folder, "cpu.max", limit);
    if (limit[0] > 0 && limit[1] > 0) return limit[0] / limit[1];
    read_numbers(folder, "cpu.cfs_quota_us", limit);
    read_numbers(folder, "cpu.cfs_period_us", period);
    return limit[0] > 0 && period[0] > 0 ? limit[0] / period[0] : INFINITY;
}

double host_quota(const char *cgroup_file, const char *mount) {
    double quota = INFINITY;
    FILE *file = fopen(cgroup_file, "r");
    if (!file) return quota;
    /* Lines read "id:controllers:path". Version 2 names no controllers, and mounts at the top. */
    for (char line[PATH_MAX / 2], folder[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *path = strsep(&rest, "\n");
        if (!path || (*controllers && !strstr(controllers, "cpu"))) continue;
        snprintf(folder, sizeof folder, "%s/%s%s", mount, controllers, path);
        for (; strlen(folder) > strlen(mount); *strrchr(folder, '/') = 0)
            quota = fmin(quota, group_quota(folder));
    }
    fclose(file);
    return quota;
}

uint32_t host_cores(void) { return host_cores_shared(1, 1); }

/* The first number of OMP_NUM_THREADS, or 0. OpenMP's own answer does not tell whether the user chose it. */
static uint32_t threads_asked_for(void) {
    const char *text = getenv("OMP_NUM_THREADS");
    const long threads = text ? strtol(text, NULL, 10) : 0;
    return threads > 0 ? (uint32_t)min_u64((uint64_t)threads, MAX_THREADS) : 0;
}

void host_drop_bad_thread_count(void) {
    if (!threads_asked_for()) unsetenv("OMP_NUM_THREADS");
}

bool host_binds_threads(void) { return omp_get_proc_bind() != omp_proc_bind_false; }

static void add_cores_of_place(int place, cpu_set_t *cores) {
    const int count = omp_get_place_num_procs(place);
    int *ids = allocate((size_t)count, sizeof *ids);
    omp_get_place_proc_ids(place, ids);
    for (int i = 0; i < count; i++) CPU_SET((size_t)ids[i], cores);
    free(ids);
}

void host_unbind_thread(void) {
    if (!host_binds_threads()) return;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    for (int place = 0; place < omp_get_num_places(); place++) add_cores_of_place(place, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

uint32_t host_cores_shared(uint32_t on_mask, uint32_t on_quota) {
    const uint32_t asked = threads_asked_for();
    if (asked) return asked;
    /* OpenMP remembers the mask from before it bound this thread to a core. A quota is rounded down, since
     * a thread that overdraws it stalls them all. */
    const double cores = fmin((double)omp_get_num_procs() / on_mask,
                              host_quota("/proc/self/cgroup", "/sys/fs/cgroup") / on_quota);
    return (uint32_t)clamp_u64((uint64_t)cores, 1, MAX_THREADS);
}

void host_leave_core(int core) {
    cpu_set_t allowed;
    if (sched_getcpu() != core || sched_getaffinity(0, sizeof allowed, &allowed)) return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)core, &others);
    if (!sched_setaffinity(0, sizeof others, &others)) sched_setaffinity(0, sizeof allowed, &allowed);
}

void host_cpu_name(const char *cpuinfo_file, char *name, size_t size) {
    char model[96] = "", family[16] = "", number[16] = "", maker[16] = "", part[16] = "", line[256];
    FILE *file = fopen(cpuinfo_file, "r");
    while (file && fgets(line, sizeof line, file) && line[0] != '\n') {
        sscanf(line, "model name : %95[^\n]", model);
        sscanf(line, "cpu family : %15s", family);
        sscanf(line, "model : %15s", number);
        sscanf(line, "CPU implementer : %15s", maker);
        sscanf(line, "CPU part : %15s", part);
    }
    if (file) fclose(file);
    /* Virtual machines give many generations one name with no number in it. */
    if (part[0])
        snprintf(name, size, "Arm (implementer %s, part %s)", maker, part);
    else if (number[0] && !strpbrk(model, "0123456789"))
        snprintf(name, size, "%s (family %s, model %s)", model, family, number);
    else
        snprintf(name, size, "%s", model[0] ? model : "CPU");
}
