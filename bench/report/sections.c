#include "bench/report/sections.h"

#include "bench/compare/problems.h"
#include "bench/report/answer.h"
#include "bench/report/cluster.h"
#include "bench/report/document.h"
#include "bench/report/findings.h"
#include "bench/report/glossary.h"
#include "bench/report/tables.h"
#include "bench/report/words.h"

#include <stdlib.h>

/* Devices that get advice and tables of their own. With more, nobody would read them, and the page would grow
 * without bound. */
enum { MOST_DESCRIBED = 64 };

typedef struct {
    const page *page;
    const scope *scope;
    const picture_list *drawn;
} writer;

/* Starts a fold that is named for the device, after `what`. */
static void fold_device(const writer *w, const char *what, const source *device) {
    char *name = scope_full_name(w->scope, device);
    char *summary = text_format("%s%s", what, name);
    document_fold(w->page, summary);
    free(summary);
    free(name);
}

static bool has_changes(const writer *w) { return w->scope->question == QUESTION_CHANGES; }
static void write_changes(const writer *w) { changes_write(w->page, &w->scope->changes, false); }

static bool has_model(const writer *w) { return w->scope->model != NULL; }

/* A sampler's conclusion is not here, but ends the page. */
static void write_device_advice(const writer *w, const source *device, bool is_in_answer) {
    const scope *s = w->scope;
    if (!is_in_answer) findings_write_speed(w->page, s, device);
    if (row_is_pi(s->model))
        findings_write_conclusion(w->page, s, device);
    else if (!is_in_answer)
        findings_write_choice(w->page, s, device);
    findings_write_launches(w->page, s, device);
    if (s->gpus.count == 1) findings_write_overtaking(w->page, s, device);
    page_paragraph(w->page, "The launch to use for each kernel and generator, chosen by %s:",
                   words_objective(s->objective));
    tables_write_advice(w->page, s, device);
}

static void write_folded_advice(const writer *w, source_set devices) {
    for (size_t i = 0; i < min_u64(devices.count, MOST_DESCRIBED); i++) {
        fold_device(w, "What to use on ", devices.at[i]);
        write_device_advice(w, devices.at[i], false);
        document_end_fold(w->page);
    }
}

static void write_advice(const writer *w) {
    const scope *s = w->scope;
    const source_set devices = scope_devices(s);
    if (devices.count == 1)
        write_device_advice(w, devices.at[0], answer_has_overview(s));
    else
        write_folded_advice(w, devices);
    if (s->gpus.count) write_folded_advice(w, s->cpus);
    if (devices.count > MOST_DRAWN)
        page_paragraph(w->page, "The charts below show the first %d of the %zu devices.", MOST_DRAWN,
                       devices.count);
}

static bool has_later_overview(const writer *w) {
    return !answer_has_overview(w->scope) && pictures_have(w->drawn, TOPIC_OVERVIEW);
}

static bool has_kernels(const writer *w) {
    return has_later_overview(w) || pictures_have(w->drawn, TOPIC_KERNELS);
}

static void write_kernels(const writer *w) {
    if (has_later_overview(w)) document_figures(w->page, w->drawn, TOPIC_OVERVIEW);
    document_figures(w->page, w->drawn, TOPIC_KERNELS);
}

static bool has_launch(const writer *w) { return pictures_have(w->drawn, TOPIC_LAUNCH); }
static void write_launch(const writer *w) { document_figures(w->page, w->drawn, TOPIC_LAUNCH); }

static bool has_size(const writer *w) { return pictures_have(w->drawn, TOPIC_SIZE); }
static void write_size(const writer *w) { document_figures(w->page, w->drawn, TOPIC_SIZE); }

static bool has_scaling(const writer *w) { return pictures_have(w->drawn, TOPIC_SCALING); }
static void write_scaling(const writer *w) { document_figures(w->page, w->drawn, TOPIC_SCALING); }

static bool has_samplers(const writer *w) { return scope_has_other_samplers(w->scope); }

static void write_samplers(const writer *w) {
    const scope *s = w->scope;
    page_paragraph(w->page, "What is best for one model need not be best for another. For a page on one of "
                            "these, give pibench report its name with --sampler.");
    tables_write_samplers(w->page, s);
    document_figures(w->page, w->drawn, TOPIC_SAMPLERS);
    for (size_t i = 0; i < min_u64(s->samplers.count, MOST_DESCRIBED); i++) {
        const source *device = s->samplers.at[i];
        if (!scope_is_other_sampler(s, device)) continue;
        char *what = words_sampler(device->first);
        text_append(&what, " on ");
        fold_device(w, what, device);
        free(what);
        findings_write_conclusion(w->page, s, device);
        document_end_fold(w->page);
    }
}

static bool always(const writer *w) {
    (void)w;
    return true;
}

static void write_checked_table(const writer *w) {
    const cluster c = cluster_judge(w->scope);
    document_fold(w->page, show("Every checked %s", cluster_noun(&c)).text);
    cluster_write_table(w->page, w->scope, &c, c.count);
    document_end_fold(w->page);
    free(c.devices);
}

static void write_counting_tables(const writer *w, source_set devices) {
    for (size_t i = 0; i < min_u64(devices.count, MOST_DESCRIBED); i++) {
        fold_device(w, "The fastest counting on ", devices.at[i]);
        tables_write_counting(w->page, devices.at[i]);
        document_end_fold(w->page);
    }
}

static bool has_problems_in_details(const scope *s) {
    return s->checked.count || s->question == QUESTION_RANKING;
}

static void write_details(const writer *w) {
    const scope *s = w->scope;
    if (has_problems_in_details(s)) problems_write(w->page, s->data);
    if (s->checked.count) write_checked_table(w);
    write_counting_tables(w, s->gpus);
    write_counting_tables(w, s->cpus);
    if (s->checked.count == s->data->source_count) return;
    document_fold(w->page, "Machines and versions");
    tables_write_machines(w->page, s);
    document_end_fold(w->page);
}

static void write_glossary(const writer *w) { glossary_write(w->page, w->scope); }

static bool leads_with_sampler(const writer *w) { return has_model(w) && !row_is_pi(w->scope->model); }

static void write_conclusions(const writer *w) {
    const source_set devices = scope_drawn(scope_devices(w->scope));
    for (size_t i = 0; i < devices.count; i++) {
        char *name = scope_full_name(w->scope, devices.at[i]);
        if (devices.count > 1) document_subsection(w->page, name);
        free(name);
        findings_write_conclusion(w->page, w->scope, devices.at[i]);
    }
}

static const struct {
    const char *heading;
    bool (*applies)(const writer *w);
    void (*write)(const writer *w);
} sections[] = {
    {"What changed", has_changes, write_changes},
    {"What to use", has_model, write_advice},
    {"Kernels and generators", has_kernels, write_kernels},
    {"The launch", has_launch, write_launch},
    {"The size of the job", has_size, write_size},
    {"Scaling", has_scaling, write_scaling},
    {"Samplers", has_samplers, write_samplers},
    {"Details", always, write_details},
    {"Glossary", always, write_glossary},
    {"Conclusion", leads_with_sampler, write_conclusions},
};

static void write_contents(const writer *w) {
    const char *headings[COUNT_OF(sections)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!sections[i].applies(w)) continue;
        headings[count] = sections[i].heading;
        count++;
    }
    document_contents(w->page, headings, count);
}

/* The problems that qualify the answer. For a check they are the answer, and for a buyer the hosts' CPUs do
 * not matter; there the whole list is under "Details". */
static void write_caveats(const page *p, const scope *s) {
    const source_set devices = scope_devices(s);
    if (!has_problems_in_details(s))
        problems_write(p, s->data);
    else if (devices.count)
        problems_write_for(p, &devices, false);
}

void sections_write(const page *p, const scope *s, const picture_list *drawn, const char *distrust) {
    const writer w = {p, s, drawn};
    char *title = answer_title(s);
    document_begin(p, title);
    free(title);
    answer_write_introduction(p, s);
    if (distrust) document_warning(p, distrust);
    answer_write(p, s, drawn);
    write_caveats(p, s);
    write_contents(&w);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!sections[i].applies(&w)) continue;
        document_section(p, sections[i].heading);
        sections[i].write(&w);
    }
    document_end(p);
}
