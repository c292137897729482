#include "bench/report/findings.h"

#include "bench/report/conclusion.h"
#include "bench/report/crossover.h"
#include "bench/report/launches.h"
#include "bench/report/words.h"
#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

/* Writes the text, if there is any, and frees it. */
static void write_paragraph(const page *p, char *text) {
    if (text) page_paragraph(p, "%s", text);
    free(text);
}

/* In float, if the device has such rows. */
static const row *fastest_counting(const source *device) {
    const row *fastest = NULL;
    for (int precision = 0; precision < PRECISION_COUNT && !fastest; precision++)
        for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
            for (int rng = 0; rng < RNG_COUNT; rng++) {
                const row *r = best_of(&device->ok[kernel][pair_of(rng, precision)]);
                if (r && (!fastest || r->points_per_s > fastest->points_per_s)) fastest = r;
            }
    return fastest;
}

static void say_over_cpu(char **text, const scope *s, const source *gpu, const row *fastest) {
    const source *cpu = scope_cpu_beside(s, gpu);
    const row *rival = cpu ? source_rival_row(cpu, row_pair(fastest)) : NULL;
    if (!rival || scope_devices(s).count > 1) return;
    text_append(text, " That is %s times as fast as the tuned kernel on %s of ",
                show_figure(fastest->points_per_s / rival->points_per_s).text, words_launch(rival).text);
    if (cpu->machine == gpu->machine)
        text_append(text, "the CPU, %s.", rival->device_name);
    else
        text_append(text, "%s's CPU, %s.", cpu->label, rival->device_name);
    text_append(text, " That CPU counts %s in a job of %s.", words_rate(rival, rival->points_per_s).text,
                words_job_size(rival).text);
}

static void say_over_scalar(char **text, const source *cpu, const row *fastest) {
    const row *plain = best_of(&cpu->ok[KERNEL_SCALAR][row_pair(fastest)]);
    if (!plain || plain == fastest) return;
    text_append(text, " That is %s times as fast as plain C on %s.",
                show_figure(fastest->points_per_s / plain->points_per_s).text, words_launch(plain).text);
}

void findings_write_speed(const page *p, const scope *s, const source *device) {
    const row *fastest = fastest_counting(device);
    const shown device_words =
        device->gpu ? show("The GPU") : show("On %s, the CPU", words_launch(fastest).text);
    char *text = text_format("%s counts %s with the %s kernel and %s in %s.", device_words.text,
                             words_rate(fastest, fastest->points_per_s).text, kernel_names[fastest->kernel],
                             rng_names[fastest->rng], precision_names[fastest->precision]);
    if (device->gpu)
        say_over_cpu(&text, s, device, fastest);
    else
        say_over_scalar(&text, device, fastest);
    write_paragraph(p, text);
}

static bool leads_at_own_size(const generator_spans *found, const row *choice) {
    size_t span = 0;
    while (span + 1 < found->span_count && found->spans[span + 1].from <= (double)choice->points) span++;
    return found->spans[span].quickest->pair == row_pair(choice);
}

/* On a GPU, another launch may well have another winner. On a CPU, spans that contradict the choice are
 * noise. */
static void say_generators_by_size(char **text, const scope *s, const source *device, const row *choice) {
    generator_spans found = crossover_generators(s, device, choice->kernel, choice->precision);
    if (found.span_count > 1 && (device->gpu || leads_at_own_size(&found, choice))) {
        text_append(text, " The quickest generator depends on the size: ");
        if (found.lines.held & HOLD(DEFAULT_GRID))
            text_append(text, "at the default launch it is ");
        else if (device->gpu)
            text_append(text, "with %s it is ", words_launch(found.lines.example).text);
        else
            text_append(text, "with %s it is ", show_many(row_streams(found.lines.example), "stream").text);
        for (size_t i = 0; i < found.span_count; i++) {
            const char *generator = rng_names[pair_rng(found.spans[i].quickest->pair)];
            if (i + 1 == found.span_count)
                text_append(text, "and %s beyond that.", generator);
            else
                text_append(text, "%s up to about %s %s, ", generator,
                            show_rough(found.spans[i + 1].from).text, words_unit(choice));
        }
    }
    slice_free(&found.lines);
}

void findings_write_choice(const page *p, const scope *s, const source *device) {
    const row *choice = scope_choice(s, device);
    char *text =
        text_format("For %s with the %s kernel, use %s in %s with %s: %s takes %s.",
                    words_job_size(choice).text, kernel_names[choice->kernel], rng_names[choice->rng],
                    precision_names[choice->precision], words_launch(choice).text,
                    words_objective(s->objective), show_seconds(best_time(choice, s->objective).median).text);
    if (!row_is_pi(choice) && !isnan(choice->estimate))
        text_append(&text, " It gives the estimate %s.", words_estimate(choice).text);
    const row_list rows = scope_kernel_rows(s, device, choice->kernel);
    conclusion_say_only_launch(&text, &rows, s->objective);
    if (!conclusion_biased_row(&rows, s->objective, choice->precision))
        say_generators_by_size(&text, s, device, choice);
    write_paragraph(p, text);
    conclusion_write_bias(p, &rows, s->objective);
    free((void *)rows.at);
}

void findings_write_launches(const page *p, const scope *s, const source *device) {
    if (!device->gpu) return;
    const row *choice = scope_choice(s, device);
    const launches tried = launches_of(s, device, choice->kernel, row_pair(choice));
    size_t on_plateau = 0;
    const row *worst = tried.best;
    for (size_t i = 0; i < tried.rows.count; i++) {
        const row *r = tried.rows.at[i];
        if (launches_share(&tried, r) >= PLATEAU) on_plateau++;
        if (launches_share(&tried, r) < launches_share(&tried, worst)) worst = r;
    }
    if (tried.rows.count > 1)
        page_paragraph(
            p,
            "With %s and %s, %zu of the %s launches %s within 1%% of the best, by %s. The worst, %s, runs at "
            "%.0f%% of its speed.",
            pair_name(row_pair(choice)), launches_describe(&tried).text, on_plateau,
            show_count(tried.rows.count).text, on_plateau == 1 ? "is" : "are", words_objective(s->objective),
            words_launch(worst).text, 100 * launches_share(&tried, worst));
    free((void *)tried.rows.at);
}

/* "from about 6e6 points" */
static shown from_size(const overtaking *o, double points) {
    if (isnan(points)) return show("at no size");
    if (points <= o->least_points) return show("at every size that was measured");
    return show("from about %s %s%s", show_rough(points).text, words_unit(o->lines.example),
                points > o->most_points ? " (by extrapolation)" : "");
}

void findings_write_overtaking(const page *p, const scope *s, const source *device) {
    if (!device->gpu) return;
    overtaking o = crossover_overtaking(s, device);
    char *text = NULL;
    if (o.gpu)
        text_append(&text, "With %s and the %s kernel, the GPU finishes before the CPU %s.",
                    pair_name(o.gpu->pair), kernel_names[o.gpu->kernel], from_size(&o, o.warm_points).text);
    if (o.gpu && o.startup_s > 0 && !isnan(o.warm_points))
        text_append(&text, " With the %s that it takes to open the GPU, it does so %s.",
                    show_seconds(o.startup_s).text, from_size(&o, o.cold_points).text);
    write_paragraph(p, text);
    slice_free(&o.lines);
}

void findings_write_conclusion(const page *p, const scope *s, const source *device) {
    const row_list rows = scope_kernel_rows(s, device, source_advice_kernel(device));
    conclusion_write_by(p, &rows, s->objective);
    free((void *)rows.at);
}
