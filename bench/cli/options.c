#include "bench/cli/options.h"

#include "bench/jobs/presets.h"
#include "bench/results/objective.h"

#define FOR(command) (1u << COMMAND_##command)
#define SWEEPS (FOR(SWEEP) | FOR(BENCH))
#define JOBS (FOR(RUN) | SWEEPS)
#define SEARCHES (JOBS | FOR(TUNE))
#define WRITERS (SEARCHES | FOR(CHECK))
#define READERS (FOR(COMPARE) | FOR(REPORT))
#define AT(field) offsetof(options, field)
#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

// clang-format off
const option_spec option_specs[] = {
    {"sampler", "FILES", SEARCHES | FOR(SPEED), VALUE_FILES, AT(samplers),
     "your own Monte Carlo code; pibench help sampler shows its form (pi, the built-in job)"},
    {"define", "NAME=VALUE", SEARCHES | FOR(SPEED), VALUE_EACH, AT(defines), "a macro for the sampler, as -D gives; may be repeated"},
    {"math", "LIST", JOBS | FOR(SPEED), VALUE_AXIS, AXIS_MATH,
     "for a sampler: default, fast, or strict, which never fuses a multiply and an add (default)"},
    {"math", "LIST", FOR(TUNE), VALUE_AXIS, AXIS_MATH, "for a sampler: default, fast or strict (default, and in float also fast)"},
    {"sample-timeout", "TIME", SEARCHES | FOR(SPEED), VALUE_SECONDS, AT(sample_timeout_s),
     "a sample that takes longer is taken for an endless loop", NULL, "10s"},
    {"device", "LIST", FOR(TUNE), VALUE_LIST, AT(devices), "gpu or gpu:N (the first GPU)"},
    {"device", "LIST", FOR(CHECK), VALUE_LIST, AT(devices), "cpu, gpu:N or gpus (every GPU)", CHOICES("cpu", "gpu", "gpus")},
    {"device", "LIST", JOBS | FOR(SPEED), VALUE_LIST, AT(devices),
     "cpu, gpu, gpu:N, or a team that shares each job: gpus, gpu:0+gpu:1", CHOICES("cpu", "gpu", "gpus")},
    {"kernel", "LIST", JOBS, VALUE_AXIS, AXIS_KERNEL, "naive, curand or tuned on a GPU; scalar or tuned on the CPU (tuned)"},
    {"kernel", "LIST", FOR(TUNE), VALUE_AXIS, AXIS_KERNEL, "naive, curand or tuned (curand for pi; tuned beside curand for a sampler)"},
    {"rng", "LIST", JOBS, VALUE_AXIS, AXIS_RNG, "the generator: xorwow, philox or mrg32k3a (xorwow)"},
    {"rng", "LIST", FOR(TUNE), VALUE_AXIS, AXIS_RNG, "the generator: xorwow, philox or mrg32k3a (all three)"},
    {"precision", "LIST", JOBS, VALUE_AXIS, AXIS_PRECISION, "float or double (float)"},
    {"precision", "LIST", FOR(TUNE), VALUE_AXIS, AXIS_PRECISION, "float or double (both)"},
    {"points", "LIST", JOBS, VALUE_AXIS, AXIS_POINTS,
     "points or samples in the whole job (1e9 for pi; for a sampler, about half a second on two cores)"},
    {"points", "LIST", FOR(TUNE), VALUE_AXIS, AXIS_POINTS,
     "points or samples in the whole job (1e9 for pi; for a sampler, 1,000 times what run takes)"},
    {"points", "N", FOR(CHECK), VALUE_AXIS, AXIS_POINTS, "points in each job (1e9 on a GPU; 1e8 on the CPU)"},
    {"points", "N", FOR(SPEED), VALUE_AXIS, AXIS_POINTS, "points in pi's job for counting on a GPU (1e10)"},
    {"points-per-thread", "LIST", JOBS, VALUE_AXIS, AXIS_POINTS_PER_THREAD, "points in each stream, in place of --points"},
    {"block", "LIST", JOBS, VALUE_AXIS, AXIS_BLOCK, "threads in a block (256)"},
    {"block", "LIST", FOR(TUNE), VALUE_AXIS, AXIS_BLOCK, "the threads in a block to try (32:1024:+32)"},
    {"grid", "LIST", JOBS, VALUE_AXIS, AXIS_GRID,
     "blocks; 4sm is four for each multiprocessor (follows from the points; 1024 with --points-per-thread)"},
    {"grid", "LIST", FOR(TUNE), VALUE_AXIS, AXIS_GRID,
     "the numbers of blocks to try; 4sm is four for each multiprocessor (1sm to 32sm, and whole waves)"},
    {"seed", "LIST", WRITERS | FOR(SPEED), VALUE_AXIS, AXIS_SEED, "a 64-bit number, or random (1234)"},
    {"threads", "LIST", JOBS, VALUE_AXIS, AXIS_THREADS, "CPU threads (OMP_NUM_THREADS, or all that may be used)"},
    {"isa", "LIST", JOBS, VALUE_AXIS, AXIS_ISA, "avx512, avx2, neon or generic (the widest)"},
    {"gpu-path", "LIST", SEARCHES, VALUE_AXIS, AXIS_PATH,
     "how tuned multiplies: fp64 or integer (fp64 on a card where it is fast)"},
    {"ranks", "LIST", JOBS, VALUE_AXIS, AXIS_RANKS, "how many of pibench-mpi's ranks work (all)"},
    {"preset", "NAME", SWEEPS, VALUE_CHOICE, AT(preset),
     "quick, standard, full, or scaling over MPI ranks; axes given replace the preset's", preset_names},
    {"budget", "TIME", SWEEPS | FOR(TUNE), VALUE_SECONDS, AT(budget_s), "the time to keep to, such as 30s or 5m"},
    {"verify", "HOW", SEARCHES, VALUE_CHOICE, AT(verify), "sample, or full to replay every stream on the CPU",
     CHOICES("sample", "full"), "sample"},
    {"objective", "WHAT", FOR(TUNE) | FOR(REPORT), VALUE_CHOICE, AT(objective), "total for the whole job, or count to leave seeding out",
     objective_names, "total"},
    {"export", "FORM", FOR(TUNE), VALUE_CHOICE, AT(export), 
     "print only the launch, as c or json; or a whole CUDA program, as cu", CHOICES("c", "json", "cu")},
    {"duration", "TIME", FOR(CHECK), VALUE_SECONDS, AT(duration_s), "how long to load the devices", NULL, "10s"},
    {"tolerance", "PERCENT", FOR(CHECK), VALUE_PERCENT, AT(tolerance), "how much slower a device may be", NULL, "5%"},
    {"against", "FILE", FOR(CHECK), VALUE_EACH, AT(against), "results of a healthy device, from check, sweep or bench"},
    {"expect", "N", FOR(CHECK), VALUE_COUNT, AT(expect), "fail with fewer than N different devices"},
    {"fail-if-slower", "PERCENT", FOR(COMPARE), VALUE_PERCENT, AT(slower_limit),
     "end with a verdict: exit 4 if anything is slower by more than this, 1 if work is missing, 5 if it is too noisy to tell"},
    {"device", "LIST", READERS, VALUE_LIST, AT(filter.devices), "use only the rows of these devices: cpu, gpu, gpu:N"},
    {"kernel", "LIST", READERS, VALUE_LIST, AT(filter.kernels), "use only the rows of these kernels"},
    {"rng", "LIST", READERS, VALUE_LIST, AT(filter.rngs), "use only the rows of these generators"},
    {"precision", "LIST", READERS, VALUE_LIST, AT(filter.precisions), "use only the rows of these precisions"},
    {"sampler", "LIST", READERS, VALUE_LIST, AT(filter.samplers), "use only the rows of these samplers: pi, asian.c"},
    {"price", "LABEL=N", READERS, VALUE_EACH, AT(prices), "a card's price, to rank by rate for the money; give it once for each label"},
    {"format", "FORM", FOR(COMPARE), VALUE_CHOICE, AT(format), "table, markdown or csv",
     CHOICES("table", "markdown", "csv"), "table"},
    {"all", NULL, FOR(COMPARE), VALUE_NONE, AT(all), "show the detail: every kernel, generator and matched row"},
    {"unmatched", NULL, FOR(COMPARE), VALUE_NONE, AT(unmatched), "list the rows that have no counterpart"},
    {"output", "FILE", WRITERS, VALUE_PATH, AT(output), "write CSV there; - is stdout", .letter = 'o'},
    {"output", "DIR", FOR(REPORT), VALUE_PATH, AT(output), "the folder to draw into", .letter = 'o'},
    {"label", "TEXT", WRITERS, VALUE_LABEL, AT(label), "the machine's name in reports (the file's name)"},
    {"force", NULL, WRITERS, VALUE_NONE, AT(force), "replace the file if it exists"},
    {"resume", NULL, SWEEPS, VALUE_NONE, AT(resume), "measure only what the file lacks"},
    {"dry-run", NULL, SWEEPS, VALUE_NONE, AT(dry_run), "list what would be measured, and estimate the time"},
    {"help", NULL, ~0u, VALUE_NONE, AT(help), "show this", .letter = 'h'},
    {0},
};
// clang-format on

const char *const *option_choices(const option_spec *spec) {
    return spec->type == VALUE_AXIS ? axis_kinds[spec->place].names : spec->choices;
}
