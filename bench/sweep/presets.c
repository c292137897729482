#include "bench/sweep/presets.h"

#include "bench/results/best.h"

#include <math.h>

const char *const preset_names[] = {"quick", "standard", "full", "scaling", NULL};

#define KERNEL [AXIS_KERNEL]
#define POINTS [AXIS_POINTS]
#define EACH [AXIS_POINTS_PER_THREAD]
#define GRID [AXIS_GRID]
#define BLOCK [AXIS_BLOCK]
#define THREADS [AXIS_THREADS]
#define PAIRS [AXIS_RNG] = ALL_GENERATORS, [AXIS_PRECISION] = "float,double"
#define BOTH_KERNELS KERNEL = "curand,tuned"

/* Threads, ranks and instruction sets that a machine lacks become the most that it has. */
// clang-format off
static const experiment hardware[] = {
    {EXPERIMENT_CORE, TIER_CORE, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, POINTS = TEXT_OF(CORE_GPU_POINTS)}},
    {EXPERIMENT_CORE, TIER_CORE, ON_BOTH, .axes = {PAIRS, POINTS = TEXT_OF(CORE_ANY_POINTS)}},
    {EXPERIMENT_CORE, TIER_CORE, ON_CPU, .axes = {PAIRS, KERNEL = "scalar", POINTS = "4e6", THREADS = "1"}},

    {EXPERIMENT_CORE, TIER_QUICK, ON_GPU, .axes = {PAIRS, KERNEL = "naive"}},
    {"block grid", TIER_QUICK, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, BLOCK = "64,256,1024", GRID = "1sm,4sm,16sm"}},
    {"grid", TIER_QUICK, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, BLOCK = "1024", GRID = "32"}},
    {"points", TIER_QUICK, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, GRID = "8sm", EACH = "1:4096:x16"}},
    {"waves", TIER_QUICK, ON_GPU, .axes = {KERNEL = "curand", BLOCK = "1024", GRID = "32:512:+32"}},
    {"size", TIER_QUICK, ON_GPU, .axes = {BOTH_KERNELS, POINTS = "1e3:1e9:x10"}},
    {"size", TIER_QUICK, ON_CPU, .axes = {POINTS = "1e3:1e8:x10"}},
    {"streams", TIER_QUICK, ON_CPU, .axes = {PAIRS, POINTS = "1e7", BLOCK = "1", GRID = "1:262144:x64"}},
    {"points", TIER_QUICK, ON_CPU, .axes = {PAIRS, GRID = "12", EACH = "1:4096:x16"}},
    {"threads", TIER_QUICK, ON_CPU, .axes = {POINTS = "1e8", THREADS = "1:4096:x2"}},
    {"error", TIER_QUICK, ON_BOTH, .axes = {POINTS = "1e3:1e7:x10", [AXIS_SEED] = "1:4"}},

    {"block grid", TIER_STANDARD, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, BLOCK = "32,64,96,128,192,256,384,512,768,1024",
                                                   GRID = "1sm,2sm,3sm,4sm,8sm,16sm"}},
    {"grid", TIER_STANDARD, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, BLOCK = "512,768,1024", GRID = "32,64"}},
    {"points", TIER_STANDARD, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, GRID = "8sm", EACH = "1:16384:x2"}},
    {"waves", TIER_STANDARD, ON_GPU, .axes = {KERNEL = "curand", BLOCK = "1024", GRID = "16:640:+8"}},
    {"size", TIER_STANDARD, ON_GPU, .axes = {BOTH_KERNELS, POINTS = "3e3:3e9:x10,1e10"}},
    {"size", TIER_STANDARD, ON_CPU, .axes = {POINTS = "3e3:3e8:x10,1e9"}},
    {"streams", TIER_STANDARD, ON_CPU, .axes = {PAIRS, POINTS = "1e7", BLOCK = "1", GRID = "1:262144:x8"}},
    {"points", TIER_STANDARD, ON_CPU, .axes = {PAIRS, GRID = "12", EACH = "1:4096:x4"}},
    {"threads", TIER_STANDARD, ON_CPU, .axes = {PAIRS, POINTS = "1e8", THREADS = "1:4096:x2"}},
    {"error", TIER_STANDARD, ON_GPU, .axes = {POINTS = "1e3:1e9:x10", [AXIS_SEED] = "1:8"}},
    {"error", TIER_STANDARD, ON_CPU, .axes = {POINTS = "1e3:1e8:x10", [AXIS_SEED] = "1:8"}},

    {"block grid", TIER_FULL, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, BLOCK = EVERY_BLOCK, GRID = EVERY_GRID}},
    {"size", TIER_FULL, ON_BOTH, .axes = {PAIRS, BOTH_KERNELS, POINTS = "1e3:1e9:x10"}},
    {"streams", TIER_FULL, ON_CPU, .axes = {PAIRS, POINTS = "1e7", BLOCK = "1", GRID = "1:1048576:x2"}},
    {"threads", TIER_FULL, ON_CPU, .axes = {PAIRS, POINTS = "1e8", THREADS = "1:64"}},
    {"isa", TIER_FULL, ON_CPU, .axes = {PAIRS, POINTS = "1e8", [AXIS_ISA] = "avx512,avx2,neon,generic"}},
    {"isa", TIER_FULL, ON_GPU, .axes = {PAIRS, [AXIS_PATH] = "fp64,integer"}},
    {0},
};

#define ALL_RANKS [AXIS_RANKS] = "1:1048576:x2"
static const experiment scaling[] = {
    {"strong", TIER_QUICK, ON_GPU, .axes = {ALL_RANKS, POINTS = "1e12"}},
    {"weak", TIER_QUICK, ON_GPU, .axes = {ALL_RANKS, POINTS = "1e11"}, .points_for_each_rank = true},
    {"strong", TIER_QUICK, ON_CPU, .axes = {ALL_RANKS, POINTS = "1e10"}},
    {"weak", TIER_QUICK, ON_CPU, .axes = {ALL_RANKS, POINTS = "1e9"}, .points_for_each_rank = true},
    {0},
};
// clang-format on

const preset *preset_get(preset_id id) {
    static const experiment command_line[] = {{"", TIER_QUICK, ON_BOTH, .axes = {0}}, {0}};
    /* The budgets leave room for start-up and the report within 10 s and 60 s. */
    static const preset presets[] = {
        [PRESET_NONE] = {command_line, INFINITY, TIER_QUICK, false, false},
        [PRESET_QUICK] = {hardware, 7.5, TIER_QUICK, true, false},
        [PRESET_STANDARD] = {hardware, 54, TIER_STANDARD, true, true},
        [PRESET_FULL] = {hardware, 900, TIER_FULL, true, true},
        [PRESET_SCALING] = {scaling, INFINITY, TIER_QUICK, .patient = true},
    };
    return &presets[id];
}
