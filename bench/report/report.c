#include "bench/report/report.h"

#include "bench/report/gnuplot.h"
#include "bench/report/sections.h"
#include "bench/text/file.h"

#include <stdlib.h>

bool report_check(const dataset *d, error *err) {
    if (!dataset_check_no_wrong_row(d, err)) return false;
    return dataset_check_counts(d, err);
}

/* NULL if the results can be trusted. A check is there to find wrong devices, and its answer names them. */
static char *describe_distrust(const scope *s) {
    error wrong = {0};
    const bool only_checked = s->checked.count == s->data->source_count;
    const bool trusted = only_checked ? dataset_check_counts(s->data, &wrong) : report_check(s->data, &wrong);
    return trusted ? NULL : text_format("Do not trust these results: %s.", wrong.message);
}

static bool write_page(draft *files, page_style style, const scope *s, const picture_list *drawn,
                       const char *distrust, error *err) {
    const char *name = style == STYLE_HTML ? "index.html" : "report.md";
    const page p = {draft_create(files, name, "", err), style};
    if (!p.out) return false;
    sections_write(&p, s, drawn, distrust);
    return file_close(p.out, files->target, err);
}

static bool write_draft(draft *files, const scope *s, error *err) {
    picture_list drawn = {0};
    char *distrust = describe_distrust(s);
    bool ok = pictures_draw(s, files, &drawn, err);
    if (ok) ok = write_page(files, STYLE_MARKDOWN, s, &drawn, distrust, err);
    if (ok) ok = write_page(files, STYLE_HTML, s, &drawn, distrust, err);
    free(distrust);
    pictures_free(&drawn);
    return ok;
}

bool report_write(const dataset *d, const report_request *request, const char *folder, error *err) {
    static const report_request defaults = {NULL, OBJECTIVE_TOTAL};
    if (!request) request = &defaults;
    if (!gnuplot_is_present()) return fail(err, STATUS_FAILED, "gnuplot is " GNUPLOT_MISSING);

    scope s;
    scope_make(&s, d, request->prices, request->objective);
    draft files;
    bool ok = draft_open(&files, folder, err);
    if (ok) ok = write_draft(&files, &s, err);
    if (ok) ok = draft_publish(&files, err);
    draft_close(&files);
    scope_free(&s);
    return ok;
}
