/* pibench info. */
#include "bench/cli/commands.h"

#include "bench/report/gnuplot.h"
#include "bench/results/reader.h"
#include "bench/text/number.h"
#include "bench/version.h"
#include "cpu/cpu.h"
#include "cpu/host.h"
#include "cpu/kernels.h"
#include "kernels/gpu.h"

#include <math.h>

static void print_fact(const char *name, const char *value) {
    if (*value) printf("  %-20s%s\n", name, value);
}

static void print_card(const device_info *card, const sensor_reading *reading) {
    printf("%s  %s\n", card->id, card->name);
    print_fact("compute capability", card->capability);
    print_fact("code it will run", card->code);
    print_fact("multiprocessors",
               show("%u, of %u warps each", card->multiprocessors, card->warps_per_multiprocessor).text);
    print_fact("largest block", show("%u threads", card->max_block).text);
    print_fact(
        "FP64",
        show("1/%u of FP32, so tuned takes the %s path", card->fp64_ratio, gpu_path_names[card->path]).text);
    print_fact("power limit", show_unit(reading->power_limit_w, " W").text);
    print_fact("display watchdog", card->watchdog ? "on" : "off");
    print_fact("bus id", card->bus_id);
    const bool version_known = !text_equal(card->driver, card->driver_cuda);
    print_fact("driver", version_known ? show("%.40s, for %s", card->driver, card->driver_cuda).text
                                       : card->driver_cuda);
    print_fact("toolkit", card->toolkit);
}

static void print_open_card(backend *card) {
    const sensor_reading reading = backend_read_sensors(card, false);
    print_card(&card->info, &reading);
    if (!reading.throttle_known && isnan(reading.clock_mhz))
        print_fact("telemetry", "none: the driver's libnvidia-ml.so.1 is missing or does not know the card");
}

static void print_gpu(uint32_t index) {
    error problem = {0};
    backend *card = gpu_open(index, &problem);
    if (card) {
        print_open_card(card);
        card->close(card);
        return;
    }
    device_info described;
    const sensor_reading nothing = sensors_unknown();
    if (gpu_describe(index, &described, &problem)) print_card(&described, &nothing);
    printf("  gpu:%u cannot be used: %s\n", index, problem.message);
}

static void print_cpu(void) {
    backend *cpu = cpu_open(host_cores());
    printf("cpu  %s\n", cpu->info.name);
    print_fact("threads", show("%u", cpu->info.threads).text);
    printf("  %-19s", "instruction sets");
    for (isa_id isa = ISA_BEST + 1; isa < ISA_COUNT; isa++)
        if (cpu_kernels_for(isa)) printf(" %s", isa_names[isa]);
    putchar('\n');
    cpu->close(cpu);
}

static void print_program(bool with_mpi) {
    printf("pibench %s, built with %s\n", PIBENCH_VERSION, PIBENCH_COMPILER);
    print_fact("MPI", with_mpi ? "yes" : "no; make mpi builds pibench-mpi");
    print_fact("gnuplot", gnuplot_is_present() ? "found" : GNUPLOT_MISSING);
    text_list references = results_references();
    for (size_t i = 0; i < references.count; i++)
        print_fact(i ? "" : "built-in results", references.items[i]);
    text_list_free(&references);
}

bool command_info(const options *o, ranks *all, error *err) {
    (void)o;
    const gpu_survey gpus = gpu_look();
    for (uint32_t i = 0; i < gpus.count; i++) print_gpu(i);
    if (!gpus.count) printf("%s: %s\n", gpus.absent ? "no GPU" : "the GPU cannot be used", gpus.why.message);
    print_cpu();
    print_program(all);
    return !err->status;
}
