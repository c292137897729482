#include "bench/report/pictures.h"

#include "bench/report/gnuplot.h"
#include "bench/report/plot_script.h"
#include "bench/report/words.h"
#include "bench/text/file.h"

#include <stdlib.h>

enum { LARGEST_PICTURE = 1 << 26 };

static bool write_frame(draft *files, error *err) {
    FILE *out = draft_create(files, "frame", ".gp", err);
    if (!out) return false;
    fputs(file_builtin("scripts/frame.gp"), out);
    return file_close(out, files->target, err);
}

static bool write_data(draft *files, const chart *c, const plot *p, error *err) {
    FILE *out = draft_create(files, c->name, ".dat", err);
    if (!out) return false;
    plot_write_data(out, p);
    return file_close(out, files->target, err);
}

static bool write_script(draft *files, const chart *c, const plot *p, error *err) {
    FILE *out = draft_create(files, c->name, ".gp", err);
    if (!out) return false;
    plot_write_variables(out, p, c->name);
    fputs(file_builtin(show("scripts/%s.gp", c->name).text), out);
    return file_close(out, files->target, err);
}

/* Writes the chart's data and script, unless it has nothing to show. */
static bool prepare_chart(const scope *s, const chart *c, draft *files, picture_list *drawn, error *err) {
    plot p = {.unit = s->model ? words_unit(s->model) : "points"};
    c->fill(s, &p);
    plot_finish(&p);
    if (p.series_count) {
        drawn->at = grow(drawn->at, drawn->count, sizeof *drawn->at);
        drawn->at[drawn->count] = (picture){c, c->topic, must(strdup(p.title)), must(strdup(p.reading))};
        drawn->count++;
        if (write_data(files, c, &p, err)) write_script(files, c, &p, err);
    }
    plot_free(&p);
    return !err->status;
}

/* Returns NULL on failure. */
static char *read_picture(const draft *files, const char *name, const char *suffix, error *err) {
    char *path = text_format("%s/%s%s", files->path, name, suffix);
    contents file;
    file_read(path, LARGEST_PICTURE, &file, err);
    free(path);
    return file.bytes;
}

static bool run_gnuplot(const draft *files, const picture_list *drawn, error *err) {
    text_list names = {0};
    for (size_t i = 0; i < drawn->count; i++) text_list_add(&names, must(strdup(drawn->at[i].chart->name)));
    const bool ok = gnuplot_draw(files->path, &names, err);
    text_list_free(&names);
    return ok;
}

bool pictures_draw(const scope *s, draft *files, picture_list *drawn, error *err) {
    if (!write_frame(files, err)) return false;
    for (const chart *c = charts; c->name; c++)
        if (!prepare_chart(s, c, files, drawn, err)) return false;
    /* A sweep of one kernel and generator has no overview, and is best answered by the axis that it varied.
     */
    if (drawn->count && drawn->at[0].topic > TOPIC_OVERVIEW) drawn->at[0].topic = TOPIC_OVERVIEW;
    if (!run_gnuplot(files, drawn, err)) return false;
    for (size_t i = 0; i < drawn->count; i++) {
        picture *p = &drawn->at[i];
        draft_adopt(files, p->chart->name, ".svg");
        draft_adopt(files, p->chart->name, ".png");
        p->wide_svg = read_picture(files, p->chart->name, ".svg", err);
        p->narrow_svg = read_picture(files, p->chart->name, "-phone.svg", err);
    }
    return !err->status;
}

void pictures_free(picture_list *drawn) {
    for (size_t i = 0; i < drawn->count; i++) {
        free(drawn->at[i].title);
        free(drawn->at[i].reading);
        free(drawn->at[i].wide_svg);
        free(drawn->at[i].narrow_svg);
    }
    free(drawn->at);
}

bool pictures_have(const picture_list *drawn, chart_topic topic) {
    for (size_t i = 0; i < drawn->count; i++)
        if (drawn->at[i].topic == topic) return true;
    return false;
}
