/* What Linux says about the processors that this process may use. */
#ifndef CPU_HOST_H
#define CPU_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The cores of the affinity mask, or fewer if a container's quota allows fewer. Where OMP_NUM_THREADS is set,
 * it is the answer of both these functions, since it speaks of one process. */
uint32_t host_cores(void);
/* One process's part of them, at least 1, where this many divide the mask and the quota. */
uint32_t host_cores_shared(uint32_t on_mask, uint32_t on_quota);
/* Whether OpenMP ties each thread to a core, as under OMP_PROC_BIND. */
bool host_binds_threads(void);
/* Lets the calling thread use all of the process's cores. A thread that OpenMP did not start needs this,
 * since it inherits the one core to which its parent is tied. */
void host_unbind_thread(void);

/* The tightest CPU quota, in cores, of the groups in `cgroup_file` and their ancestors under `mount`.
 * Infinite if there is none. */
double host_quota(const char *cgroup_file, const char *mount);

/* Moves the calling thread off a core, if it is on that one and may use another. Its affinity is unchanged.
 */
void host_leave_core(int core);

void host_cpu_name(const char *cpuinfo_file, char *name, size_t size);

/* Call it before any use of OpenMP. LLVM's aborts if OMP_NUM_THREADS is empty, as a job script can leave it.
 */
void host_drop_bad_thread_count(void);

#endif
