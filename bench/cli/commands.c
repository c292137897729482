#include "bench/cli/commands.h"

// clang-format off
const command_spec command_specs[COMMAND_COUNT] = {
    [COMMAND_INFO] = {"info", "", command_info, "show the devices, their limits, and what is missing",
        "Lists each GPU and the CPU with their limits and versions, and says how to get what is missing.",
        "pibench info"},
    [COMMAND_RUN] = {"run", "", command_run, "estimate pi or run your sampler on each device, with times and speed-ups",
        "Runs one job on the first GPU and the CPU, or on the devices named. Every device must give the same count of pi, or for a sampler, the same estimate within rounding.",
        "pibench run\n"
        "pibench run --sampler examples/asian.c\n"
        "pibench run --rng philox --precision double --points 1e10\n"
        "pibench run --seed 42 --grid 1 --block 256 --points-per-thread 2e6"},
    [COMMAND_SWEEP] = {"sweep", "", command_sweep, "measure every combination of the axes into CSV",
        "Measures and verifies every combination, or a preset, on the first GPU, else the CPU. A preset takes one GPU "
        "of each model, and the CPU. Without -o the CSV goes to stdout.",
        "pibench sweep --block 32:1024:x2 --rng xorwow,philox -o blocks.csv\n"
        "pibench sweep --preset quick --label desk -o desk.csv --resume\n"
        "pibench sweep --preset full --dry-run"},
    [COMMAND_BENCH] = {"bench", "", command_bench, "measure this machine, draw the report and sum it up",
        "Sweeps a preset, standard by default, into a new file under results/, draws it into a folder of the same name "
        "under plots/, and sets the machine beside the reference results.",
        "pibench bench\n"
        "pibench bench --sampler examples/slab.c\n"
        "pibench bench --preset quick --label laptop --device cpu"},
    [COMMAND_REPORT] = {"report", " FILE... -o DIR", command_report, "draw charts and a page of findings",
        "Writes DIR/index.html and DIR/report.md, and each chart as SVG and PNG beside its data and gnuplot script. "
        "Several files overlay. A FILE may be - for stdin, or reference:NAME as pibench info lists them.",
        "pibench report desk.csv -o plots/desk\n"
        "pibench report desk.csv reference:h100 -o plots/both"},
    [COMMAND_COMPARE] = {"compare", " FILE FILE...", command_compare, "say which is faster, by how much, and how surely",
        "The first file is the baseline. Different hardware is compared by its best launch for each workload, and the "
        "same hardware row by row. A FILE may be - for stdin, or reference:NAME as pibench info lists them.",
        "pibench compare before.csv after.csv --device gpu --fail-if-slower 5%\n"
        "pibench compare reference:h100 desk.csv --price desk=1600 --format markdown"},
    [COMMAND_TUNE] = {"tune", "", command_tune, "find the best generator and launch for a job on a GPU",
        "Searches block and grid with the total work held fixed, in about a second for each generator and precision. "
        "For a sampler it also tries fast math, and what the compiler is told. "
        "--block and --grid bound the search. Ctrl-C gives the best so far.",
        "pibench tune --points 1e10 --rng philox --precision float\n"
        "pibench tune --sampler examples/heston.c\n"
        "pibench tune --sampler examples/heston.c --precision float --export cu >heston.cu"},
    [COMMAND_CHECK] = {"check", "", command_check, "load every GPU at once and name any that is slow or wrong",
        "Loads every GPU, or under pibench-mpi every rank, with all six pairs in turn, and checks each count against "
        "the CPU's. A node with no working GPU fails; the CPU is checked only with --device cpu. It does not test memory or interconnect.",
        "pibench check --expect 1\n"
        "pibench check --duration 1m --against healthy.csv"},
    [COMMAND_SPEED] = {"speed", "", command_speed, "measure the tuned kernels against their baselines",
        "Prints tuned's speed over curand, curand_init and scalar, and how the CPU scales, each as a ratio in one run.",
        "pibench speed\n"
        "pibench speed --sampler examples/asian.c --device cpu"},
    [COMMAND_HELP] = {"help", " [COMMAND|sampler|man|completion]", command_help, "show help, the man page or bash completion",
        "Prints a command's help, the form of a sampler, the man page's source, or a completion script for bash.",
        "pibench help sweep"},
};
// clang-format on

command_id command_find(const char *name, error *err) {
    const char *names[COMMAND_COUNT + 1] = {0};
    for (command_id id = 0; id < COMMAND_COUNT; id++) names[id] = command_specs[id].name;
    const int index = text_choose(names, name, err);
    return index < 0 ? COMMAND_COUNT : (command_id)index;
}
