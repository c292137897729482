/* pibench report. */
#include "bench/cli/commands.h"

#include "bench/report/report.h"

#include <string.h>

bool command_report(const options *o, ranks *all, error *err) {
    (void)all;
    if (!o->files.count || !o->output || !strcmp(o->output, "-"))
        return fail(err, STATUS_USAGE, "report needs files and a folder: pibench report FILE... -o DIR");
    dataset d = {0};
    if (dataset_load(&d, &o->files, err) && report_write(&d, o->output, err)) {
        printf("%s/index.html\n", o->output);
        dataset_check_counts(&d, err);
    }
    dataset_free(&d);
    return !err->status;
}
