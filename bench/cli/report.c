/* pibench report. */
#include "bench/cli/commands.h"

#include "bench/report/report.h"
#include "bench/results/writer.h"

static bool report_loaded(const options *o, const dataset *d, error *err) {
    price_list prices = {0};
    const report_request request = {&prices, (objective_id)o->objective};
    bool written = prices_parse(&prices, d, &o->prices, err);
    if (written) written = report_write(d, &request, o->output, err);
    prices_free(&prices);
    if (!written) return false;
    printf("%s/index.html\n", o->output);
    return report_check(d, err);
}

bool command_report(const options *o, ranks *all, error *err) {
    (void)all;
    if (!o->files.count || !o->output || writer_path_is_stdout(o->output))
        return fail(err, STATUS_USAGE, "report needs files and a folder: pibench report FILE... -o DIR");
    dataset d = {0};
    bool ok = dataset_load_filtered(&d, &o->files, &o->filter, err);
    if (ok) ok = report_loaded(o, &d, err);
    dataset_free(&d);
    return ok;
}
