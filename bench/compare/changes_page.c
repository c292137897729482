/* The words and the tables of before and after. */
#include "bench/compare/changes.h"

#include "bench/compare/edits.h"
#include "bench/compare/wording.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_DEVICE_TABLES = 4 }; /* a machine with more devices gets one line for each that changed */
enum { MOST_SECTIONS = 4 };      /* more later machines than this are told of together */
enum { SHORT_TABLE = 6 };        /* so few lines are shown even if nothing changed */
enum { DEVICE_WIDTH = 44 };      /* what the other columns leave of 100 */

/* The devices of one later machine. */
typedef struct {
    const device_change *at;
    size_t count;
} device_span;

static bool is_among(size_t machine, size_t wanted) {
    return wanted == CHANGES_EVERY_MACHINE || machine == wanted;
}

static const char *label_of(const changes *c, size_t machine) {
    return machine == CHANGES_EVERY_MACHINE ? "the set of later machines" : c->data->machines[machine].label;
}

static device_span devices_of(const changes *c, size_t machine) {
    device_span span = {c->devices, 0};
    for (size_t i = 0; i < c->device_count; i++) {
        if (!is_among(c->devices[i].other->machine, machine)) continue;
        if (!span.count) span.at = &c->devices[i];
        span.count++;
    }
    return span;
}

/* The comparisons that have one verdict: the largest change among them, and what they all share with it. */
typedef struct {
    size_t count;
    const work_change *largest;
    const source *largest_on;
    bool several_kernels, several_generators, several_precisions;
    bool several_sources; /* devices, or models on one device */
} verdict_group;

typedef struct {
    verdict_group whole; /* every comparison, whatever its verdict */
    verdict_group groups[RATIO_VERDICTS];
} verdict_tally;

static double size_of_change(const work_change *work) { return fabs(log(work->ratio.median)); }

static void add_to_group(verdict_group *group, const work_change *work, const source *device) {
    const work_change *largest = group->largest;
    group->count++;
    if (largest) {
        group->several_kernels |= work->kernel != largest->kernel;
        group->several_generators |= pair_rng(work->pair) != pair_rng(largest->pair);
        group->several_precisions |= pair_precision(work->pair) != pair_precision(largest->pair);
        group->several_sources |= device != group->largest_on;
    }
    if (largest && size_of_change(largest) >= size_of_change(work)) return;
    group->largest = work;
    group->largest_on = device;
}

static verdict_tally tally_verdicts(device_span devices) {
    verdict_tally tally = {0};
    for (size_t i = 0; i < devices.count; i++) {
        for (size_t k = 0; k < devices.at[i].work_count; k++) {
            const work_change *work = &devices.at[i].work[k];
            add_to_group(&tally.whole, work, devices.at[i].other);
            add_to_group(&tally.groups[work->verdict], work, devices.at[i].other);
        }
    }
    return tally;
}

/* What the group shares and the whole does not, which points to the cause: ", all with philox on desk gpu:0".
 */
static void say_in_common(char **text, const verdict_group *group, const verdict_group *whole,
                          const char *device) {
    const work_change *work = group->largest;
    char *shared = NULL;
    if (whole->several_generators && !group->several_generators)
        text_append(&shared, " with %s", rng_names[pair_rng(work->pair)]);
    if (whole->several_precisions && !group->several_precisions)
        text_append(&shared, " in %s", precision_names[pair_precision(work->pair)]);
    if (whole->several_kernels && !group->several_kernels)
        text_append(&shared, " in the %s kernel", kernel_names[work->kernel]);
    if (!group->several_sources) text_append(&shared, " on %s", device);
    if (shared) text_append(text, ", %s%s", group->count == 2 ? "both" : "all", shared);
    free(shared);
}

/* Goes on from "6 are slower". */
static void say_changes(char **text, const verdict_tally *tally, ratio_verdict verdict) {
    const verdict_group *group = &tally->groups[verdict];
    const work_change *largest = group->largest;
    char *device = wording_device(group->largest_on);
    if (group->count == 1) {
        text_append(text, ": ");
    } else {
        say_in_common(text, group, &tally->whole, device);
        text_append(text, ". The %s is ", verdict == RATIO_SLOWER ? "worst" : "best");
    }
    text_append(text, "%s%s", largest->part == TIMED_WHOLE_JOB ? "the whole job of " : "",
                wording_work(largest->kernel, largest->pair).text);
    if (group->count == 1 || group->several_sources) text_append(text, " on %s", device);
    text_append(text, ", which is %s", wording_change(largest->ratio.median).text);
    free(device);
}

static void say_verdict(char **text, const verdict_tally *tally, ratio_verdict verdict) {
    const size_t count = tally->groups[verdict].count;
    const char *name = verdict == RATIO_NO_DIFFERENCE ? "no different" : ratio_verdict_names[verdict];
    text_append(text, "%s %s %s", show_count(count).text, count == 1 ? "is" : "are", name);
    if (verdict == RATIO_SLOWER || verdict == RATIO_FASTER) say_changes(text, tally, verdict);
    text_append(text, ".");
}

static const char *overall_relation(const verdict_tally *tally) {
    const bool any_slower = tally->groups[RATIO_SLOWER].count > 0;
    const bool any_faster = tally->groups[RATIO_FASTER].count > 0;
    if (any_slower && any_faster) return "is partly slower and partly faster than";
    if (any_slower) return "is slower than";
    if (any_faster) return "is faster than";
    return tally->groups[RATIO_UNCERTAIN].count ? "is not clearly different from" : "is as fast as";
}

char *changes_sentence(const changes *c, size_t machine) {
    static const ratio_verdict order[] = {RATIO_SLOWER, RATIO_FASTER, RATIO_UNCERTAIN, RATIO_NO_DIFFERENCE};
    const char *baseline = c->data->machines[0].label;
    const char *later = label_of(c, machine);
    const verdict_tally tally = tally_verdicts(devices_of(c, machine));
    if (!tally.whole.count)
        return text_format("%s has nothing that can be compared with %s.", later, baseline);

    char *text = machine ? text_format("%s %s %s.", later, overall_relation(&tally), baseline)
                         : text_format("The devices of %s are compared with one another.", later);
    text_append(&text, " Of %s, ", show_many(tally.whole.count, "comparison").text);
    const char *opening = "";
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (!tally.groups[order[i]].count) continue;
        text_append(&text, "%s", opening);
        say_verdict(&text, &tally, order[i]);
        opening = " Another ";
    }
    return text;
}

void changes_write_differences(const page *p, const changes *c, size_t machine, bool all) {
    text_list items = {0};
    for (size_t i = 0; i < c->difference_count; i++) {
        const machine_difference *found = &c->differences[i];
        if (!is_among(found->first->machine, machine)) continue;
        char *where = found->device_count > 1 ? must(strdup(show_many(found->device_count, "device").text))
                                              : wording_hardware(found->first);
        text_list_add(
            &items, text_format("%s: from %s to %s, on %s", found->what, found->before, found->after, where));
        free(where);
    }
    const char *baseline = c->data->machines[0].label;
    const char *later = label_of(c, machine);
    if (items.count && machine) page_paragraph(p, "What differs from %s to %s:", baseline, later);
    if (items.count && !machine) page_paragraph(p, "What differs between the devices:");
    if (!items.count && machine)
        page_paragraph(p, "The files record no change of hardware, driver, toolkit, version or power limit.");
    wording_write_list(p, &items, all);
}

static void add_ratio(table *t, interval ratio) {
    if (isnan(ratio.median))
        table_add(t, "");
    else
        table_addf(t, "%s (%s)", wording_ratio(ratio.median).text, wording_range(ratio).text);
}

/* What a reader needs to be told about the lines of a table. */
typedef struct {
    bool without_counting, tuned_double, neighbours;
} table_notes;

static void add_work(table *t, table_notes *notes, const device_change *device, const work_change *work) {
    const bool has_gpu = device->base->gpu || device->other->gpu;
    const bool one_time = !has_gpu && work->whole_job.median == work->counting.median;
    table_add(t, kernel_names[work->kernel]);
    table_add(t, pair_name(work->pair));
    add_ratio(t, work->counting);
    add_ratio(t, one_time ? (interval){NAN, NAN, NAN} : work->whole_job);
    table_add(t, ratio_verdict_names[work->verdict]);

    const bool other_hardware = !text_equal(work->lead.base->device_name, work->lead.other->device_name);
    const bool tuned_double = work->kernel == KERNEL_TUNED && pair_precision(work->pair) == PRECISION_DOUBLE;
    if (tuned_double && has_gpu && other_hardware && row_is_pi(work->lead.base)) notes->tuned_double = true;
    if (isnan(work->counting.median)) notes->without_counting = true;
    if (work->verdict == RATIO_UNCERTAIN && work->noise.neighbours > 0) notes->neighbours = true;
}

static void write_notes(const page *p, table_notes notes) {
    if (notes.without_counting)
        page_paragraph(p, "Where only one side times seeding apart, only whole jobs are compared.");
    if (notes.tuned_double) page_paragraph(p, WORDING_TUNED_DOUBLE);
    if (notes.neighbours)
        page_paragraph(
            p,
            "On a shared host, other users can take %.0f%% of a CPU's speed unseen. A smaller change is "
            "sure only if it shows in many rows of one kernel and not in the rest.",
            100 * (1 - NEIGHBOURS_LEAVE));
}

static void write_caption(const page *p, const device_change *device, size_t left_out) {
    char *caption = text_format("%s against %s", device->other->name, device->base->name);
    if (!device->work_count)
        text_append(&caption, ": they have no job in common.");
    else if (left_out == device->work_count)
        text_append(&caption, ": no difference in %s.", show_many(left_out, "comparison").text);
    else if (left_out)
        text_append(&caption, ", with 95%% intervals, leaving out %zu with no difference:", left_out);
    else
        text_append(&caption, ", with 95%% intervals:");
    page_paragraph(p, "%s", caption);
    free(caption);
}

static void write_device(const page *p, const device_change *device, bool all) {
    const bool every_line = all || device->work_count <= SHORT_TABLE;
    table t = table_new("kernel|generator|>speed of counting|>speed of whole job|verdict");
    table_notes notes = {0};
    size_t left_out = 0;
    for (size_t i = 0; i < device->work_count; i++) {
        if (every_line || device->work[i].verdict != RATIO_NO_DIFFERENCE)
            add_work(&t, &notes, device, &device->work[i]);
        else
            left_out++;
    }
    write_caption(p, device, left_out);
    page_table(p, &t);
    write_notes(p, notes);
}

typedef struct {
    const source *device;
    const work_change *work;
} outlier;

static int compare_outliers(const void *a, const void *b) {
    const outlier *first = a;
    const outlier *second = b;
    if (first->work->verdict != second->work->verdict)
        return (int)first->work->verdict - (int)second->work->verdict;
    const double first_size = size_of_change(first->work);
    const double second_size = size_of_change(second->work);
    if (first_size != second_size) return first_size > second_size ? -1 : 1;
    return order_of((uintptr_t)first->device, (uintptr_t)second->device);
}

/* One line for each of the devices that changed most, the slowest first. */
static void write_outliers(const page *p, device_span devices) {
    outlier *outliers = allocate(devices.count, sizeof *outliers);
    size_t count = 0;
    for (size_t i = 0; i < devices.count; i++) {
        const work_change *work = changes_most_notable(&devices.at[i]);
        if (!work || work->verdict == RATIO_NO_DIFFERENCE) continue;
        outliers[count] = (outlier){devices.at[i].other, work};
        count++;
    }
    qsort(outliers, count, sizeof *outliers, compare_outliers);

    table t = table_new("device|largest change in|>speed|verdict");
    for (size_t i = 0; i < count && i < LONGEST_LIST; i++) {
        const work_change *work = outliers[i].work;
        char *name = wording_device(outliers[i].device);
        wording_add_cell(p, &t, name, DEVICE_WIDTH);
        free(name);
        table_addf(&t, "%s%s", wording_work(work->kernel, work->pair).text,
                   work->part == TIMED_WHOLE_JOB ? ", whole job" : "");
        table_add(&t, wording_ratio(work->ratio.median).text);
        table_add(&t, ratio_verdict_names[work->verdict]);
    }
    if (count)
        page_paragraph(p, "%s of the %s that were compared %s out%s:", show_count(count).text,
                       show_many(devices.count, "device").text, count == 1 ? "stands" : "stand",
                       count > LONGEST_LIST ? "; these do most, and pibench compare --all lists the rest"
                                            : "");
    page_table(p, &t);
    free(outliers);
}

static void write_alone(const page *p, const changes *c, size_t machine, bool all) {
    text_list items = {0};
    for (size_t i = 0; i < c->alone.count; i++) {
        const counterpart *alone = &c->alone.at[i];
        if (!is_among(alone->machine, machine)) continue;
        char *name = wording_device(alone->base ? alone->base : alone->other);
        const char *lacking = c->data->machines[alone->base ? alone->machine : 0].label;
        text_list_add(&items, text_format("%s has no counterpart in %s.", name, lacking));
        free(name);
    }
    wording_write_list(p, &items, all);
}

void changes_write_edits(const page *p, const changes *c, size_t machine, bool all) {
    const device_span devices = devices_of(c, machine);
    for (size_t i = 0; i < devices.count; i++) {
        const device_change *device = &devices.at[i];
        if (!device->edit.text_differs) continue;
        bool model_told = false;
        for (size_t k = 0; k < i && !model_told; k++)
            model_told = devices.at[k].edit.text_differs &&
                         text_equal(devices.at[k].other->model, device->other->model) &&
                         devices.at[k].edit.estimates_agree == device->edit.estimates_agree;
        if (all || !model_told) edits_write(p, device);
    }
}

static void write_machine(const page *p, const changes *c, size_t machine, bool all) {
    const device_span devices = devices_of(c, machine);
    changes_write_edits(p, c, machine, all); /* first, since it says what the speeds are worth */
    char *sentence = changes_sentence(c, machine);
    page_paragraph(p, "%s", sentence);
    free(sentence);
    if (devices.count) changes_write_differences(p, c, machine, all);
    if (all || devices.count <= MOST_DEVICE_TABLES) {
        for (size_t i = 0; i < devices.count; i++) write_device(p, &devices.at[i], all);
    } else {
        write_outliers(p, devices);
    }
    write_alone(p, c, machine, all);
}

void changes_write(const page *p, const changes *c, bool all) {
    if (p->style == STYLE_CSV) return;
    const size_t later_machines = c->data->machine_count - 1;
    if (later_machines == 0) {
        write_machine(p, c, 0, all);
    } else if (later_machines > MOST_SECTIONS && !all) {
        write_machine(p, c, CHANGES_EVERY_MACHINE, all);
    } else {
        for (size_t machine = 1; machine <= later_machines; machine++) write_machine(p, c, machine, all);
    }
}
