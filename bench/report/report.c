#include "bench/report/report.h"

#include "bench/report/charts.h"
#include "bench/report/findings.h"
#include "bench/report/folder.h"
#include "bench/report/gnuplot.h"
#include "bench/report/summary.h"
#include "bench/text/escape.h"
#include "bench/text/file.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_PICTURE = 1 << 26 };

static bool write_chart(draft *out, const chart *c, const plot *p, error *err) {
    FILE *data = draft_create(out, c->name, ".dat", err);
    if (data) plot_write_data(data, p);
    FILE *script = data && file_close(data, out->target, err) ? draft_create(out, c->name, ".gp", err) : NULL;
    if (!script) return false;
    plot_write_variables(script, p, c->name, c->heading);
    fputs(file_builtin(show("scripts/%s.gp", c->name).text), script);
    text_list_add(&out->names, text_format("%s.svg", c->name));
    text_list_add(&out->names, text_format("%s.png", c->name));
    return file_close(script, out->target, err);
}

static bool draw_charts(draft *out, const dataset *d, text_list *drawn, error *err) {
    FILE *frame = draft_create(out, "frame", ".gp", err);
    if (frame) fputs(file_builtin("scripts/frame.gp"), frame);
    bool ok = frame && file_close(frame, out->target, err);
    for (const chart *c = charts; c->name && ok; c++) {
        plot p = {0};
        c->fill(c, d, &p);
        if (p.count) ok = write_chart(out, c, &p, err) && text_list_add(drawn, text_format("%s", c->name));
        plot_free(&p);
    }
    return ok && gnuplot_draw(out->path, drawn, err);
}

/* In an image, an SVG can run no script and fetch nothing. */
static void embed_picture(FILE *out, const draft *from, const char *name, const char *suffix, error *err) {
    char *path = text_format("%s/%s%s", from->path, name, suffix);
    contents file;
    fputs("\"data:image/svg+xml,", out);
    if (file_read(path, LARGEST_PICTURE, &file, err)) escape_url(out, file.bytes);
    fputc('"', out);
    free(file.bytes);
    free(path);
}

static void write_figures(const page *p, const draft *from, const text_list *drawn, error *err) {
    size_t next = 0;
    for (const chart *c = charts; next < drawn->count; c++) {
        if (strcmp(c->name, drawn->items[next]) != 0) continue;
        next++;
        fputs("<section>\n", p->out);
        page_heading(p, "%s", c->heading);
        page_paragraph(p, "%s", c->reading);
        fputs("<picture><source media=\"screen and (max-width: 640px)\" srcset=", p->out);
        embed_picture(p->out, from, c->name, "-phone.svg", err);
        fprintf(p->out, ">\n<img alt=\"%s\" src=", c->heading);
        embed_picture(p->out, from, c->name, ".svg", err);
        fputs("></picture>\n</section>\n", p->out);
    }
}

/* `drawn` is NULL for Markdown, which has no pictures. */
static bool write_page(draft *out, const dataset *d, const text_list *drawn, error *err) {
    const page p = {draft_create(out, drawn ? "index" : "report", drawn ? ".html" : ".md", err),
                    drawn ? STYLE_HTML : STYLE_MARKDOWN};
    if (!p.out) return false;
    if (drawn)
        fprintf(p.out,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>pibench report</title>\n<style>\n%s</style>\n<h1>pibench report</h1>\n",
                file_builtin("scripts/report.css"));
    else
        fputs("# pibench report\n\n", p.out);
    page_heading(&p, "Findings");
    findings_write(&p, d);
    page_heading(&p, "Best launches");
    summary_write_best(&p, d, NULL);
    page_paragraph(
        &p, "curand is what your own code gets, so advice comes from it. tuned is what the hardware can do. "
            "This measures arithmetic, not memory, tensor cores or interconnect.");
    if (drawn) write_figures(&p, out, drawn, err);
    page_heading(&p, "Machines and versions");
    summary_write_machines(&p, d);
    if (drawn) fputs("</html>\n", p.out);
    return file_close(p.out, out->target, err) && !err->status;
}

bool report_write(const dataset *d, const char *folder, error *err) {
    if (!gnuplot_is_present()) return fail(err, STATUS_FAILED, "gnuplot is " GNUPLOT_MISSING);
    draft out;
    text_list drawn = {0};
    const bool ok = draft_open(&out, folder, err) && draw_charts(&out, d, &drawn, err) &&
                    write_page(&out, d, NULL, err) && write_page(&out, d, &drawn, err) &&
                    draft_publish(&out, err);
    text_list_free(&drawn);
    draft_close(&out);
    return ok;
}
