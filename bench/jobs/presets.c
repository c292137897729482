#include "bench/jobs/presets.h"

#include "bench/results/experiments.h"

#include <math.h>

const char *const preset_names[] = {"quick", "standard", "full", "scaling", NULL};

#define LISTED_GENERATOR(id, name) "," name
#define ALL_GENERATORS (&GENERATORS(LISTED_GENERATOR)[1])

#define KERNEL [AXIS_KERNEL]
#define POINTS [AXIS_POINTS]
#define EACH [AXIS_POINTS_PER_THREAD]
#define GRID [AXIS_GRID]
#define BLOCK [AXIS_BLOCK]
#define THREADS [AXIS_THREADS]
#define PAIRS [AXIS_RNG] = ALL_GENERATORS, [AXIS_PRECISION] = "float,double"
#define FLOATS [AXIS_RNG] = ALL_GENERATORS, [AXIS_PRECISION] = "float"
#define FAST_MATH [AXIS_MATH] = "fast" /* it changes only float arithmetic */
#define BOTH_KERNELS KERNEL = "curand,tuned"

/* Threads, ranks and instruction sets that a machine lacks become the most that it has. */
// clang-format off
static const experiment pi_hardware[] = {
    {EXPERIMENT_CORE, TIER_CORE, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, POINTS = TEXT_OF(CORE_GPU_POINTS)}},
    {EXPERIMENT_CORE, TIER_CORE, ON_BOTH, .axes = {PAIRS, POINTS = TEXT_OF(CORE_ANY_POINTS)}},
    {EXPERIMENT_CORE, TIER_CORE, ON_CPU, .axes = {PAIRS, KERNEL = "scalar", POINTS = "4e6", THREADS = "1"}},

    {EXPERIMENT_CORE, TIER_QUICK, ON_GPU, .axes = {PAIRS, KERNEL = "naive"}},
    {"block grid", TIER_QUICK, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, BLOCK = "64,256,1024", GRID = "1sm,4sm,16sm"}},
    {"grid", TIER_QUICK, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, BLOCK = "1024", GRID = "32"}},
    {"points", TIER_QUICK, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, GRID = "8sm", EACH = "1:4096:x16"}},
    {"waves", TIER_QUICK, ON_GPU, .axes = {KERNEL = "curand", BLOCK = "1024", GRID = "32:512:+32"}},
    {"warps", TIER_QUICK, ON_GPU, .axes = {BOTH_KERNELS, BLOCK = "32,33,64,100,128,256,1024"}},
    {"size", TIER_QUICK, ON_GPU, .axes = {FLOATS, BOTH_KERNELS, POINTS = "1e3:1e9:x10"}},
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
    {"warps", TIER_STANDARD, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, BLOCK = "32,33,64,96,100,128,129,192,256,512,1024"}},
    {"size", TIER_STANDARD, ON_GPU, .axes = {FLOATS, BOTH_KERNELS, POINTS = "3e3:3e9:x10,1e10"}},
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

/* 1e6 stands for the sampler's default size, which suits the CPU. A GPU takes 1,000 times that, and its many
 * launches a tenth of that again. Both math modes get the same launches, so that neither is favoured. */
#define QUICK_MAP BOTH_KERNELS, POINTS = "1e8", BLOCK = "128,512", GRID = "2sm,8sm"
#define STANDARD_MAP BOTH_KERNELS, POINTS = "1e8", BLOCK = "128:1024:x2", GRID = "1sm:8sm:x2"
#define FULL_MAP BOTH_KERNELS, POINTS = "1e8", BLOCK = "64:1024:+64", GRID = EVERY_GRID
static const experiment sampler_hardware[] = {
    {EXPERIMENT_CORE, TIER_CORE, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, POINTS = "1e9"}},
    {EXPERIMENT_CORE, TIER_CORE, ON_BOTH, .axes = {PAIRS, POINTS = "1e6"}},
    {EXPERIMENT_CORE, TIER_CORE, ON_CPU, .axes = {PAIRS, KERNEL = "scalar", POINTS = "1e5", THREADS = "1"}},
    {EXPERIMENT_CORE, TIER_CORE, ON_GPU, .axes = {FLOATS, FAST_MATH, BOTH_KERNELS, POINTS = "1e9"}},
    {EXPERIMENT_CORE, TIER_CORE, ON_CPU, .axes = {FLOATS, FAST_MATH, POINTS = "1e6"}},

    {"block grid", TIER_QUICK, ON_GPU, .axes = {PAIRS, QUICK_MAP}},
    {"block grid", TIER_QUICK, ON_GPU, .axes = {FLOATS, FAST_MATH, QUICK_MAP}},
    {"size", TIER_QUICK, ON_GPU, .axes = {FLOATS, BOTH_KERNELS, POINTS = "1e3:1e8:x10"}},
    {"size", TIER_QUICK, ON_CPU, .axes = {FLOATS, POINTS = "1e3:1e6:x10"}},
    {"threads", TIER_QUICK, ON_CPU, .axes = {POINTS = "1e6", THREADS = "1:4096:x2"}},

    {"block grid", TIER_STANDARD, ON_GPU, .axes = {PAIRS, STANDARD_MAP}},
    {"block grid", TIER_STANDARD, ON_GPU, .axes = {FLOATS, FAST_MATH, STANDARD_MAP}},
    {"warps", TIER_STANDARD, ON_GPU, .axes = {BOTH_KERNELS, POINTS = "1e8", BLOCK = "32,33,64,100,128,256,512,1024"}},
    {"size", TIER_STANDARD, ON_GPU, .axes = {FLOATS, BOTH_KERNELS, POINTS = "1e9"}},
    {"size", TIER_STANDARD, ON_CPU, .axes = {FLOATS, POINTS = "3e3:3e6:x10"}},
    {"threads", TIER_STANDARD, ON_CPU, .axes = {FLOATS, POINTS = "1e6", THREADS = "1:4096:x2"}},

    {"block grid", TIER_FULL, ON_GPU, .axes = {PAIRS, FULL_MAP}},
    {"block grid", TIER_FULL, ON_GPU, .axes = {FLOATS, FAST_MATH, FULL_MAP}},
    {"size", TIER_FULL, ON_GPU, .axes = {PAIRS, BOTH_KERNELS, POINTS = "1e3:1e9:x10"}},
    {"threads", TIER_FULL, ON_CPU, .axes = {PAIRS, POINTS = "1e6", THREADS = "1:4096:x2"}},
    {"isa", TIER_FULL, ON_CPU, .axes = {PAIRS, POINTS = "1e6", [AXIS_ISA] = "avx512,avx2,neon,generic"}},
    {"isa", TIER_FULL, ON_GPU, .axes = {PAIRS, POINTS = "1e9", [AXIS_PATH] = "fp64,integer"}},
    {0},
};

#define ALL_RANKS [AXIS_RANKS] = "1:1048576:x2"
static const experiment pi_scaling[] = {
    {"strong", TIER_QUICK, ON_GPU, .axes = {ALL_RANKS, POINTS = "1e12"}},
    {"weak", TIER_QUICK, ON_GPU, .axes = {ALL_RANKS, POINTS = "1e11"}, .points_for_each_rank = true},
    {"strong", TIER_QUICK, ON_CPU, .axes = {ALL_RANKS, POINTS = "1e10"}},
    {"weak", TIER_QUICK, ON_CPU, .axes = {ALL_RANKS, POINTS = "1e9"}, .points_for_each_rank = true},
    {0},
};

static const experiment sampler_scaling[] = {
    {"strong", TIER_QUICK, ON_GPU, .axes = {ALL_RANKS, POINTS = "1e10"}},
    {"weak", TIER_QUICK, ON_GPU, .axes = {ALL_RANKS, POINTS = "1e9"}, .points_for_each_rank = true},
    {"strong", TIER_QUICK, ON_CPU, .axes = {ALL_RANKS, POINTS = "1e7"}},
    {"weak", TIER_QUICK, ON_CPU, .axes = {ALL_RANKS, POINTS = "1e6"}, .points_for_each_rank = true},
    {0},
};

static const experiment pi_command_line[] = {{"", TIER_QUICK, ON_BOTH, .axes = {0}}, {0}};
static const experiment sampler_command_line[] = {{"", TIER_QUICK, ON_BOTH, .axes = {POINTS = "1e6"}}, {0}};

static const experiment pi_tuning[] = {{"", TIER_QUICK, ON_GPU, .axes = {PAIRS, KERNEL = "curand"}}, {0}};
static const experiment sampler_tuning[] = {
    {"", TIER_QUICK, ON_GPU, .axes = {PAIRS, KERNEL = "tuned,curand", POINTS = "1e9"}},
    {"", TIER_QUICK, ON_GPU, .axes = {FLOATS, FAST_MATH, KERNEL = "tuned,curand", POINTS = "1e9"}},
    {0},
};

#define HARDWARE pi_hardware, sampler_hardware, .both_precisions = true, .repeats_best = true
/* The budgets leave room for start-up and the report within 10 s and 60 s. With over a thousand rows, each
 * gets little time; the scaling preset has a few, of a second or so each. */
static const preset presets[] = {
    [PRESET_QUICK] = {HARDWARE, .budget_s = 7.5, .last_tier = TIER_QUICK, .gpu_cap_s = 0.04, .cpu_cap_s = 0.3},
    [PRESET_STANDARD] = {HARDWARE, .budget_s = 54, .last_tier = TIER_STANDARD, .energy = true, .gpu_cap_s = 0.04, .cpu_cap_s = 0.3},
    [PRESET_FULL] = {HARDWARE, .budget_s = 900, .last_tier = TIER_FULL, .energy = true, .gpu_cap_s = 0.12, .cpu_cap_s = 0.9},
    [PRESET_SCALING] = {pi_scaling, sampler_scaling, INFINITY, TIER_QUICK, .gpu_cap_s = 5, .cpu_cap_s = 5, .once_s = 5},
    [PRESET_NONE] = {pi_command_line, sampler_command_line, INFINITY, TIER_QUICK},
    [PRESET_TUNE] = {pi_tuning, sampler_tuning, INFINITY, TIER_QUICK, .both_precisions = true},
};
// clang-format on

const preset *preset_get(preset_id id) { return &presets[id]; }

const experiment *preset_experiments(const preset *p, bool for_sampler) {
    return for_sampler ? p->for_samplers : p->for_pi;
}
