/* A back end counts pieces on a device, a team of devices or a set of ranks. It never prints or exits. */
#ifndef CORE_BACKEND_H
#define CORE_BACKEND_H

#include "core/piece.h"
#include "core/sampler.h"
#include "core/sensors.h"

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

/* What the GPU's compiler is told about a sampler. 0 leaves each choice to pibench. */
typedef struct {
    uint32_t unroll; /* the samples, and the turns of the sampler's own loops, in one turn of the code */
    uint32_t register_cap; /* for each thread */
} compile_choices;

/* A job and the way to count it. A device ignores what is not for its kind. */
typedef struct config {
    struct job job;
    kernel_id kernel;
    isa_id isa;
    gpu_path_id path;
    uint32_t threads; /* 0: all that the device has */
    uint32_t ranks;   /* 0: all */
    compile_choices compile;
    bool draws_alone; /* run pibench's own test of the draws in place of the job's sampler */
} config;

/* Whether both have one kernel, sampler, math mode, generator and precision. */
bool config_same_kernel(const config *a, const config *b);
/* Whether they also have one instruction set, path and set of choices, and so run the same code. */
bool config_same_code(const config *a, const config *b);
/* The profile of what a sampler's configuration runs. */
const sampler_profile *config_profile(const config *c);

#define KERNEL_BIT(kernel) (1u << (kernel))

/* Numbers that are unknown or have no meaning for the device are 0, and texts are empty. */
typedef struct {
    char id[512];   /* "gpu:0", "cpu", "gpu:0+gpu:1" */
    char name[128]; /* the model */
    bool gpu;       /* it is a GPU, or has one among its members */
    bool has_cpu;   /* it is the CPU, or has it among its members */
    bool unlike;    /* its members are of different models, and so may round a sampler differently */
    bool events;    /* count_s and setup_s come from a clock of their own, apart from wall_s */
    unsigned pi_kernels, sampler_kernels; /* a KERNEL_BIT for each kernel that it runs */
    uint32_t members, ranks;
    uint32_t threads;
    isa_id isa;       /* the best */
    gpu_path_id path; /* the best */
    uint32_t multiprocessors, warps_per_multiprocessor, max_block, fp64_ratio;
    bool watchdog;
    char capability[16], code[48], toolkit[16], bus_id[24], uuid[48];
    char driver_cuda[16]; /* the newest CUDA that the driver serves */
    char driver[80];      /* its own version where NVML tells it, and otherwise the same as driver_cuda */
    double startup_s;     /* opening it, less the next */
    double telemetry_startup_s; /* which a user's own program would not pay */
} device_info;

bool device_runs(const device_info *info, kernel_id kernel, bool for_sampler);
/* The same as an error, with STATUS_UNFIT. */
bool device_check_kernel(const device_info *info, const config *c, error *err);

/* How a device will run a configuration. */
typedef struct {
    uint32_t fill;  /* the fewest streams in a piece that keep the device as busy as the whole job would */
    uint32_t grain; /* a stream is cut only at multiples of this many points, a power of two */
    uint64_t part_points; /* the fewest points in a piece that are worth what it costs to start */
    /* If not 0, seeding is so costly that devices which share a job should each take whole streams, provided
     * that each gets this many. */
    uint32_t busy_streams;
    uint32_t nodes;                           /* that the working ranks are on; 0 without ranks */
    uint32_t registers, resident_blocks;      /* the latter on each multiprocessor */
    uint32_t suggested_block, suggested_grid; /* cudaOccupancyMaxPotentialBlockSize's answer */
    double occupancy, waves;
    char limit[32]; /* what caps resident_blocks */
    uint32_t spill_bytes;
    char compiled_with[48];
} launch_info;

/* The records of a range of a sampler's streams. */
typedef struct {
    uint64_t first_stream;
    uint32_t streams;
    stream_record *records;
} stream_window;

/* The part of a window that lies within a piece's streams. It may be empty. */
stream_window stream_window_within(const stream_window *window, const piece *p);

enum { MAX_WINDOWS = 4 };

typedef struct {
    struct piece piece;
    bool fresh;            /* seed anew, even if the device still holds these streams' states */
    bool more;             /* the next piece will continue these streams */
    bool wall_only;        /* time nothing but wall_s, so that no event is in its way */
    uint32_t *stream_hits; /* pi: receives each stream's count, which slows the counting; or NULL */
    /* A sampler's piece that starts past point 0 goes on from `start`, if that has records, and otherwise
     * from the last piece. Afterwards the windows receive the records of the piece's streams. */
    stream_window start;
    stream_window windows[MAX_WINDOWS];
} piece_request;

typedef struct {
    uint64_t hits;
    double count_s, wall_s;
    double setup_s;   /* 0 if no seeding was done apart from counting */
    uint32_t threads; /* of the CPU, that really ran */
    sample_sums sums; /* a sampler's, in place of `hits` */
} piece_result;

/* Adds up what was counted, and leaves the times alone. */
void piece_result_add_counts(piece_result *sum, const piece_result *part);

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

    /* A back end that cannot do one of the rest leaves it NULL. */

    /* Compiles what `prepare` would for a sampler. Several threads may do so at once. */
    bool (*compile)(const backend *self, const config *c, error *err);
    /* Merges its cards' sensors into `worst`. Looking for other processes takes milliseconds. */
    void (*read_sensors)(backend *self, bool look_for_processes, sensor_reading *worst);
    /* A card's energy counter, or NAN. Another thread may read it during `run`. */
    double (*read_energy_j)(const backend *self);
};

sensor_reading backend_read_sensors(backend *b, bool look_for_processes);

#endif
