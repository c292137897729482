#include "bench/compare/edits.h"

#include <math.h>
#include <stdlib.h>

/* Honest estimates are this many standard errors apart once in 16,000 times. */
#define AGREEING_ERRORS 4
/* Float arithmetic can move an estimate by this share of itself, however many samples it has. */
#define ROUNDING_SHARE 1e-6
/* A variance is itself estimated, so a smaller change in it than this share is taken for none. */
#define SAME_VARIANCE 0.02

/* Above 1 if the estimates disagree. */
static double disagreement(match m) {
    const double apart = fabs(m.base->estimate - m.other->estimate);
    if (apart == 0) return 0;
    const double chance = AGREEING_ERRORS * hypot(m.base->std_error, m.other->std_error);
    return apart / (chance + ROUNDING_SHARE * fabs(m.base->estimate));
}

static double variance_of_a_sample(const row *r) { return r->std_error * r->std_error * (double)r->points; }

sampler_edit edits_examine(const device_change *device) {
    sampler_edit edit = {.estimates_agree = true, .variance_ratio = 1};
    double base_variance = 0;
    double other_variance = 0;
    for (size_t i = 0; i < device->work_count; i++) {
        const match lead = device->work[i].lead;
        if (!text_equal(lead.base->sampler_hash, lead.other->sampler_hash)) edit.text_differs = true;
        if (!edit.estimates.base || disagreement(lead) > disagreement(edit.estimates)) edit.estimates = lead;
        const double weight = (double)lead.base->points; /* a larger job knows its variance better */
        base_variance += weight * variance_of_a_sample(lead.base);
        other_variance += weight * variance_of_a_sample(lead.other);
    }
    if (edit.estimates.base && disagreement(edit.estimates) > 1) edit.estimates_agree = false;
    const bool both_vary = base_variance > 0 && other_variance > 0;
    if (both_vary && fabs(base_variance / other_variance - 1) > SAME_VARIANCE)
        edit.variance_ratio = base_variance / other_variance;
    return edit;
}

double edits_gain(const device_change *device) {
    const sampler_edit *edit = &device->edit;
    return edit->text_differs && edit->estimates_agree ? edit->variance_ratio : 1;
}

/* Of the kernel that is most like users' own code, as the geometric mean of its generators. */
static double time_for_a_sample(const device_change *device) {
    double sum = 0;
    size_t count = 0;
    while (count < device->work_count && device->work[count].kernel == device->work[0].kernel) {
        const work_change *work = &device->work[count];
        sum -= log(isnan(work->counting.median) ? work->whole_job.median : work->counting.median);
        count++;
    }
    return exp(sum / (double)count);
}

void edits_write(const page *p, const device_change *device) {
    const sampler_edit *edit = &device->edit;
    if (!edit->text_differs) return;
    const row *before = edit->estimates.base;
    const row *after = edit->estimates.other;
    char *text = text_format("The text of %s differs. On %s the estimates %s: %.8g +- %.2g before, and "
                             "%.8g +- %.2g now.",
                             device->other->model, device->other->device,
                             edit->estimates_agree ? "still agree" : "DO NOT AGREE", before->estimate,
                             before->std_error, after->estimate, after->std_error);
    const double sample_time = time_for_a_sample(device);
    text_append(
        &text,
        " With %s, a sample takes %s times as long and has %s times the variance, so reaching a given "
        "error takes %s times as long.",
        kernel_names[device->work[0].kernel], show_figure(sample_time).text,
        show_figure(1 / edit->variance_ratio).text, show_figure(sample_time / edit->variance_ratio).text);
    page_paragraph(p, "%s", text);
    free(text);
}
