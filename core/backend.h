/* A back end counts pieces on a device, a team of devices or a set of ranks. It never prints or exits. */
#ifndef CORE_BACKEND_H
#define CORE_BACKEND_H

#include "core/piece.h"

typedef enum { KERNEL_SCALAR, KERNEL_NAIVE, KERNEL_CURAND, KERNEL_TUNED, KERNEL_COUNT } kernel_id;
/* ISA_BEST leaves the choice to the device. */
typedef enum { ISA_BEST, ISA_AVX512, ISA_AVX2, ISA_NEON, ISA_GENERIC, ISA_COUNT } isa_id;
typedef enum { PATH_BEST, PATH_FP64, PATH_INTEGER, PATH_COUNT } gpu_path_id;

/* Each ends with NULL. */
extern const char *const kernel_names[];
extern const char *const isa_names[];
extern const char *const gpu_path_names[];

typedef enum { ON_GPU = 1, ON_CPU = 2, ON_BOTH = 3 } device_kinds;

enum { MAX_THREADS = 4096, MAX_GPU_BLOCK = 1024 };

/* A job and the way to count it. A device ignores what is not for its kind. */
typedef struct {
    struct job job;
    kernel_id kernel;
    isa_id isa;
    gpu_path_id path;
    uint32_t threads; /* 0: all that the device has */
    uint32_t ranks;   /* 0: all */
} config;

/* Numbers that are unknown or have no meaning for the device are 0, and texts are empty. */
typedef struct {
    char id[512];   /* "gpu:0", "cpu", "gpu:0+gpu:1" */
    char name[128]; /* the model */
    bool gpu;
    bool events; /* count_s and setup_s come from a clock of their own, apart from wall_s */
    uint32_t members, ranks;
    uint32_t threads;
    isa_id isa;       /* the best */
    gpu_path_id path; /* the best */
    uint32_t multiprocessors, warps_per_multiprocessor, max_block, fp64_ratio;
    bool watchdog;
    char capability[16], code[48], driver[48], toolkit[16], bus_id[24], uuid[48];
    double startup_s;
} device_info;

/* How a device will run a configuration. */
typedef struct {
    uint32_t fill; /* the fewest streams in a piece that keep the device as busy as the whole job would */
    uint64_t part_points; /* the fewest points in a piece that are worth what it costs to start */
    uint32_t registers, resident_blocks;      /* the latter on each multiprocessor */
    uint32_t suggested_block, suggested_grid; /* cudaOccupancyMaxPotentialBlockSize's answer */
    double occupancy, waves;
    char limit[32]; /* what caps resident_blocks */
} launch_info;

typedef struct {
    struct piece piece;
    bool fresh;            /* seed anew, even if the device still holds these streams' states */
    bool more;             /* the next piece will continue these streams */
    bool wall_only;        /* time nothing but wall_s, so that no event is in its way */
    uint32_t *stream_hits; /* receives each stream's count, outside the timed region; or NULL */
} piece_request;

typedef struct {
    uint64_t hits;
    double count_s, wall_s;
    double setup_s;   /* 0 if no seeding was done apart from counting */
    uint32_t threads; /* of the CPU, that really ran */
} piece_result;

/* What one member of a team has done since `prepare`. */
typedef struct {
    const device_info *info;
    uint64_t points;
    double busy_s;
} member_tally;

typedef struct backend backend;
struct backend {
    device_info info;
    const member_tally *members; /* info.members of them for a team; otherwise NULL */
    /* Selects what `run` counts. Fails with STATUS_UNFIT if the device cannot take it. */
    bool (*prepare)(backend *self, const config *c, launch_info *launch, error *err);
    bool (*run)(backend *self, const piece_request *request, piece_result *result, error *err);
    void (*close)(backend *self);
};

#endif
