#include "bench/report/answer.h"

#include "bench/report/cluster.h"
#include "bench/report/document.h"
#include "bench/report/findings.h"
#include "bench/report/words.h"

#include <stdlib.h>

enum {
    MOST_IN_TITLE = 4,  /* names; more would push the answer off a phone's first screen */
    MOST_UNHEALTHY = 20 /* in the answer's table; the one under "Details" has all */
};

/* "NVIDIA H100 80GB HBM3 (before and after)", or only the models if there are several. The caller frees it.
 */
static char *name_hardware(source_set devices) {
    text_list models = {0};
    text_list labels = {0};
    for (size_t i = 0; i < devices.count; i++) {
        words_add_once(&models, devices.at[i]->first->device_name);
        /* The labels of many hosts would say nothing. */
        if (labels.count <= MOST_IN_TITLE) words_add_once(&labels, devices.at[i]->label);
    }
    char *text = words_join_first(&models, MOST_IN_TITLE);
    char *joined_labels = words_join_first(&labels, MOST_IN_TITLE);
    if (!models.count)
        text_append(&text, "%s", joined_labels);
    else if (models.count == 1 && labels.count <= MOST_IN_TITLE)
        text_append(&text, " (%s)", joined_labels);
    free(joined_labels);
    text_list_free(&models);
    text_list_free(&labels);
    return text;
}

char *answer_title(const scope *s) {
    source_set every = source_set_of_all(s->data);
    source_set devices = s->model ? scope_devices(s) : every;
    if (s->checked.count) devices = s->checked;
    char *hardware = name_hardware(devices);
    char *sampler = words_sampler(s->model ? s->model : every.at[0]->first);
    char *title = s->checked.count ? text_format("pibench check: %s", hardware)
                                   : text_format("pibench: %s on %s", sampler, hardware);
    free(sampler);
    free(hardware);
    free((void *)every.at);
    return title;
}

/* "on 2027-01-04", or "from 2027-01-04 to 2027-02-01", after a space. Empty if no row has a date. */
static shown show_dates(const dataset *d) {
    const row *first = NULL;
    const row *last = NULL;
    for (const source *device = d->sources; device < d->sources + d->source_count; device++) {
        const row *r = device->first;
        if (!*r->date) continue;
        if (!first || text_order(r->date, first->date) < 0) first = r;
        if (!last || text_order(r->date, last->date) > 0) last = r;
    }
    if (!first || !last) return show("%s", "");
    if (text_equal(words_date(first).text, words_date(last).text))
        return show(" on %s", words_date(first).text);
    return show(" from %s to %s", words_date(first).text, words_date(last).text);
}

static uint64_t count_model_rows(const scope *s) {
    uint64_t rows = 0;
    for (size_t i = 0; i < s->gpus.count; i++) rows += s->gpus.at[i]->sorted.count;
    for (size_t i = 0; i < s->cpus.count; i++) rows += s->cpus.at[i]->sorted.count;
    return rows;
}

void answer_write_introduction(const page *p, const scope *s) {
    const shown dates = show_dates(s->data);
    const shown runs = show_many(count_model_rows(s), "configuration");
    if (s->checked.count)
        page_paragraph(
            p,
            "pibench check loaded each device with a Monte Carlo estimate of pi%s, and verified its "
            "counts. Here each device's speed is set against the median of its model in these files.",
            dates.text);
    else if (!s->model)
        page_paragraph(p, "No row in these files is ok, so there is no speed to report.");
    else if (row_is_pi(s->model))
        page_paragraph(
            p,
            "pibench timed a Monte Carlo estimate of pi in %s%s. It tests random numbers and arithmetic, "
            "not memory; for advice on your own model, measure that with --sampler.",
            runs.text, dates.text);
    else
        page_paragraph(
            p,
            "pibench timed the sampler %s in %s%s. The advice here holds for this model, at the sizes "
            "that it names.%s",
            scope_devices(s).at[0]->model, runs.text, dates.text,
            scope_has_other_samplers(s) ? " The other models are under Samplers, below." : "");
}

static void write_cluster(const page *p, const scope *s, const picture_list *drawn) {
    const cluster c = cluster_judge(s);
    const size_t unhealthy = c.count - c.with_health[HEALTH_OK];
    cluster_write_answer(p, &c);
    document_figures(p, drawn, TOPIC_CLUSTER);
    cluster_write_table(p, s, &c, min_u64(unhealthy, MOST_UNHEALTHY));
    if (unhealthy > MOST_UNHEALTHY)
        page_paragraph(p, "The other %zu are at the top of the table under Details.",
                       unhealthy - MOST_UNHEALTHY);
    free(c.devices);
}

/* The sentences come again with each machine's tables, so that the chart can be on the first screen. */
static void write_changes(const page *p, const scope *s, const picture_list *drawn) {
    for (size_t machine = 1; machine < s->data->machine_count; machine++) {
        char *sentence = changes_sentence(&s->changes, machine);
        page_paragraph(p, "%s", sentence);
        free(sentence);
        changes_write_differences(p, &s->changes, machine, false);
    }
    document_figures(p, drawn, TOPIC_RIVALS);
}

bool answer_has_overview(const scope *s) { return s->question == QUESTION_MACHINE && !s->checked.count; }

void answer_write(const page *p, const scope *s, const picture_list *drawn) {
    if (s->checked.count) write_cluster(p, s, drawn);
    if (s->question == QUESTION_RANKING) {
        document_style(p, "ranking");
        ranking_write(p, s->ranking);
        document_end_style(p);
        document_figures(p, drawn, TOPIC_RIVALS);
    }
    if (s->question == QUESTION_CHANGES) write_changes(p, s, drawn);
    if (!answer_has_overview(s)) return;
    const source_set devices = scope_devices(s);
    if (devices.count == 1) {
        findings_write_speed(p, s, devices.at[0]);
        findings_write_choice(p, s, devices.at[0]);
    }
    document_figures(p, drawn, TOPIC_OVERVIEW);
}
