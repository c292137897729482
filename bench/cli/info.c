#include "bench/cli/commands.h"

#include "bench/report/gnuplot.h"
#include "bench/results/reader.h"
#include "bench/text/number.h"
#include "bench/version.h"
#include "cpu/cpu.h"
#include "cpu/host.h"
#include "cpu/kernels.h"
#include "kernels/gpu.h"

static void print_fact(const char *name, const char *value) {
    if (*value) printf("  %-20s%s\n", name, value);
}

static void print_limits(const device_info *card) {
    telemetry *t = telemetry_open(card);
    printf("%s  %s\n", card->id, card->name);
    print_fact("compute capability", card->capability);
    print_fact("code it will run", card->code);
    print_fact("multiprocessors",
               show("%u, of %u warps each", card->multiprocessors, card->warps_per_multiprocessor).text);
    print_fact("largest block", show("%u threads", card->max_block).text);
    print_fact(
        "FP64",
        show("1/%u of FP32, so tuned takes the %s path", card->fp64_ratio, gpu_path_names[card->path]).text);
    print_fact("power limit", show_unit(telemetry_read(t).power_limit_w, " W").text);
    print_fact("display watchdog", card->watchdog ? "on" : "off");
    print_fact("bus id", card->bus_id);
    print_fact("driver",
               show("%s%s%s", telemetry_driver(t), *telemetry_driver(t) ? ", for " : "", card->driver).text);
    print_fact("toolkit", card->toolkit);
    if (!t)
        print_fact("telemetry", "none: the driver's libnvidia-ml.so.1 is missing or does not know the card");
    telemetry_close(t);
}

static void print_gpu(uint32_t index) {
    error problem = {0};
    device_info card;
    backend *b = gpu_open(index, &problem);
    if (b || gpu_describe(index, &card, &problem)) print_limits(b ? &b->info : &card);
    if (b)
        b->close(b);
    else
        printf("  gpu:%u cannot be used: %s\n", index, problem.message);
}

static void print_cpu(void) {
    backend *b = cpu_open(host_cores());
    printf("cpu  %s\n", b->info.name);
    print_fact("threads", show("%u", b->info.threads).text);
    printf("  %-19s", "instruction sets");
    for (isa_id isa = ISA_BEST + 1; isa < ISA_COUNT; isa++)
        if (cpu_kernels_for(isa)) printf(" %s", isa_names[isa]);
    putchar('\n');
    b->close(b);
}

bool command_info(const options *o, ranks *all, error *err) {
    (void)o, (void)err;
    error why = {0};
    const uint32_t gpus = gpu_count(&why);
    for (uint32_t i = 0; i < gpus; i++) print_gpu(i);
    if (!gpus) printf("no GPU: %s\n", why.message);
    print_cpu();
    printf("pibench %s, built with %s\n", PIBENCH_VERSION, PIBENCH_COMPILER);
    print_fact("MPI", all ? "yes" : "no; make mpi builds pibench-mpi");
    print_fact("gnuplot", gnuplot_is_present() ? "found" : GNUPLOT_MISSING);
    text_list references = results_references();
    for (size_t i = 0; i < references.count; i++)
        print_fact(i ? "" : "built-in results", references.items[i]);
    text_list_free(&references);
    return true;
}
