#include "bench/report/conclusion.h"

#include "bench/report/words.h"
#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

/* Two honest estimates lie further apart than this many standard errors about once in 370 times. */
#define CHANCE_ERRORS 3.0

/* The rows, and what they are judged by. */
typedef struct {
    const row_list *rows;
    objective_id objective;
    uint64_t points;
    const char *math; /* that advice is given for */
} evidence;

static evidence evidence_of(const row_list *rows, objective_id objective) {
    evidence e = {rows, objective, best_points(rows), ""};
    bool found = false;
    for (size_t i = 0; i < rows->count; i++) {
        const row *r = rows->at[i];
        if (r->points != e.points) continue;
        if (!found || text_equal(r->math, "default")) e.math = r->math;
        found = true;
    }
    return e;
}

static double seconds_of(const evidence *e, const row *r) { return best_time(r, e->objective).median; }

static const row *best_launch(const evidence *e, int rng, int precision, const char *math) {
    row_list launches = {0};
    for (size_t i = 0; i < e->rows->count; i++) {
        const row *r = e->rows->at[i];
        if (r->rng == rng && r->precision == precision && text_equal(r->math, math))
            row_list_add(&launches, r);
    }
    const row *best = best_for(&launches, e->points, e->objective);
    free((void *)launches.at);
    return best;
}

/* In their joint standard errors. NAN if either has no estimate or no error. */
static double errors_apart(const row *a, const row *b) {
    return fabs(a->estimate - b->estimate) / hypot(a->std_error, b->std_error);
}

/* Whether the other generators agree with one another, and all disagree with this one. It takes two. */
static bool is_outvoted(const row *const bests[RNG_COUNT], int rng) {
    size_t against = 0;
    for (int other = 0; other < RNG_COUNT; other++) {
        if (other == rng || !bests[other]) continue;
        const bool disagrees = errors_apart(bests[rng], bests[other]) > CHANCE_ERRORS;
        if (!disagrees) return false;
        for (int third = 0; third < other; third++)
            if (third != rng && bests[third] && errors_apart(bests[other], bests[third]) > CHANCE_ERRORS)
                return false;
        against++;
    }
    return against >= 2;
}

/* The best launch of a generator whose estimate of a sampler is biased, or NULL. A weak generator can be
 * exactly as cuRAND's, and so pass verification, and yet not be random enough for some model. */
static const row *biased_generator(const evidence *e, int precision) {
    if (row_is_pi(e->rows->at[0])) return NULL;
    const row *bests[RNG_COUNT];
    for (int rng = 0; rng < RNG_COUNT; rng++) bests[rng] = best_launch(e, rng, precision, e->math);
    for (int rng = 0; rng < RNG_COUNT; rng++)
        if (bests[rng] && is_outvoted(bests, rng)) return bests[rng];
    return NULL;
}

/* Fills `ranked` with each unbiased generator's best launch, the quickest first. Returns how many there are.
 */
static size_t rank_generators(const evidence *e, int precision, const row *ranked[RNG_COUNT]) {
    const row *biased = biased_generator(e, precision);
    size_t count = 0;
    for (int rng = 0; rng < RNG_COUNT; rng++) {
        const row *best = best_launch(e, rng, precision, e->math);
        if (!best || best == biased) continue;
        size_t place = count;
        for (; place > 0 && seconds_of(e, ranked[place - 1]) > seconds_of(e, best); place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = best;
        count++;
    }
    return count;
}

static const row *quickest_in(const evidence *e, int precision) {
    const row *ranked[RNG_COUNT];
    return rank_generators(e, precision, ranked) ? ranked[0] : NULL;
}

const row *conclusion_choice(const row_list *ok_rows, objective_id objective) {
    if (!ok_rows->count) return NULL;
    const evidence e = evidence_of(ok_rows, objective);
    const row *in_float = quickest_in(&e, PRECISION_FLOAT);
    return in_float ? in_float : quickest_in(&e, PRECISION_DOUBLE);
}

/* "takes 1.45 times as long" */
static shown how_long(const evidence *e, const row *r, const row *base) {
    if (words_is_tie(r, seconds_of(e, r), seconds_of(e, base))) return show("takes about as long");
    return show("takes %s times as long", show_figure(seconds_of(e, r) / seconds_of(e, base)).text);
}

/* Goes on from an opening such as "In double, ". */
static void say_generators(char **text, const evidence *e, int precision) {
    const row *ranked[RNG_COUNT];
    const size_t count = rank_generators(e, precision, ranked);
    if (!count) return;
    const row *best = ranked[0];
    const objective_id timed = best->total.median > 0 ? e->objective : OBJECTIVE_COUNT;
    text_append(text, "use %s with %s: %s takes %s.", rng_names[best->rng], words_launch(best).text,
                words_objective(timed), show_seconds(seconds_of(e, best)).text);
    for (size_t i = 1; i < count; i++)
        text_append(text, "%s%s %s", i == 1 ? " By comparison, " : ", and ", rng_names[ranked[i]->rng],
                    how_long(e, ranked[i], best).text);
    if (count > 1) text_append(text, ".");
}

/* Whether a GPU's launch is the only one that was measured, and so is not known to be a good one. */
static bool is_only_launch(const evidence *e, const row *choice) {
    if (!row_is_gpu(choice) || text_has_word(choice->experiment, EXPERIMENT_BEST)) return false;
    for (size_t i = 0; i < e->rows->count; i++) {
        const row *r = e->rows->at[i];
        const bool same_job = r->points == choice->points && row_pair(r) == row_pair(choice);
        if (same_job && row_order_launch(r, choice) != 0) return false;
    }
    return true;
}

static void say_only_launch(char **text, const evidence *e, const row *choice) {
    if (is_only_launch(e, choice))
        text_append(text, " No other launch was measured; pibench tune may find a quicker one.");
}

void conclusion_say_only_launch(char **text, const row_list *ok_rows, objective_id objective) {
    const evidence e = evidence_of(ok_rows, objective);
    say_only_launch(text, &e, conclusion_choice(ok_rows, objective));
}

static void write_bias(const page *p, const evidence *e, const row *biased) {
    const row *ranked[RNG_COUNT];
    const size_t count = rank_generators(e, biased->precision, ranked);
    char *text =
        text_format("Do not use %s in %s for this model: its estimate, %s, looks biased.",
                    rng_names[biased->rng], precision_names[biased->precision], words_estimate(biased).text);
    text_append(&text, " The other generators agree with one another, and not with it:");
    for (size_t i = 0; i < count; i++)
        text_append(&text, "%s %s gives %s", i ? ", and" : "", rng_names[ranked[i]->rng],
                    words_estimate(ranked[i]).text);
    page_paragraph(p, "%s.", text);
    free(text);
}

const row *conclusion_biased_row(const row_list *ok_rows, objective_id objective, int precision) {
    const evidence e = evidence_of(ok_rows, objective);
    return biased_generator(&e, precision);
}

void conclusion_write_bias(const page *p, const row_list *ok_rows, objective_id objective) {
    const evidence e = evidence_of(ok_rows, objective);
    for (int precision = 0; precision < PRECISION_COUNT; precision++) {
        const row *biased = biased_generator(&e, precision);
        if (biased) write_bias(p, &e, biased);
    }
}

static void write_generators(const page *p, const evidence *e, const row *choice) {
    char *sampler = words_sampler(choice);
    char *text = text_format("For %s of %s in %s, with the %s kernel", words_job_size(choice).text, sampler,
                             precision_names[choice->precision], kernel_names[choice->kernel]);
    if (*e->math && !text_equal(e->math, "default")) text_append(&text, " and %s math", e->math);
    text_append(&text, ", ");
    say_generators(&text, e, choice->precision);
    if (choice->precision == PRECISION_FLOAT && quickest_in(e, PRECISION_DOUBLE)) {
        text_append(&text, " In double, ");
        say_generators(&text, e, PRECISION_DOUBLE);
    }
    say_only_launch(&text, e, choice);
    page_paragraph(p, "%s", text);
    free(text);
    free(sampler);
}

/* Pi's estimates are checked against pi itself, so this is only for samplers. */
static void say_estimates(char **text, const row *a, const row *b) {
    if (row_is_pi(a) || isnan(a->estimate) || isnan(b->estimate)) return;
    const double difference = fabs(a->estimate - b->estimate);
    const double joint_error = hypot(a->std_error, b->std_error);
    if (difference == 0) {
        text_append(text, " Both give the same estimate, %s.", words_estimate(a).text);
        return;
    }
    const char *verdict = difference > CHANCE_ERRORS * joint_error
                              ? "differ by more than their errors explain"
                              : "agree within their errors";
    if (isnan(joint_error)) verdict = "have no errors to judge them by";
    text_append(text, " Their estimates, %s and %s, %s.", words_estimate(a).text, words_estimate(b).text,
                verdict);
}

/* What the rough way saves over the careful one, each at its own best launch. */
static void say_saving(char **text, const evidence *e, const row *rough, const char *rough_name,
                       const row *careful, const char *careful_name) {
    const double rough_s = seconds_of(e, rough);
    const double careful_s = seconds_of(e, careful);
    if (rough_s >= careful_s || words_is_tie(rough, rough_s, careful_s))
        text_append(text, "%s saves nothing over %s: it takes %s against %s.", rough_name, careful_name,
                    show_seconds(rough_s).text, show_seconds(careful_s).text);
    else
        text_append(text, "%s saves %.0f%% of the time: %s takes %s times as long.", rough_name,
                    100 * (1 - rough_s / careful_s), careful_name, show_figure(careful_s / rough_s).text);
    say_estimates(text, rough, careful);
}

static void write_precision(const page *p, const evidence *e, const row *choice) {
    const row *in_double = best_launch(e, choice->rng, PRECISION_DOUBLE, e->math);
    if (!in_double || in_double == choice || in_double == biased_generator(e, PRECISION_DOUBLE)) return;
    char *text = text_format("With %s, ", rng_names[choice->rng]);
    say_saving(&text, e, choice, "float", in_double, "double");
    if (row_is_pi(choice) && choice->kernel == KERNEL_TUNED)
        text_append(&text, " That is not the cost of double arithmetic, since the tuned kernel decides most "
                           "double points in float.");
    if (choice->rng == RNG_MRG32K3A)
        text_append(&text, " This generator's doubles have only 32 random bits.");
    page_paragraph(p, "%s", text);
    free(text);
}

static void write_math(const page *p, const evidence *e, const row *choice) {
    if (!text_equal(e->math, "default")) return;
    const row *fast = best_launch(e, choice->rng, choice->precision, "fast");
    const row *strict = best_launch(e, choice->rng, choice->precision, "strict");
    if (!fast && !strict) return;
    char *text = text_format("With %s in %s, ", rng_names[choice->rng], precision_names[choice->precision]);
    if (fast) say_saving(&text, e, fast, "fast math", choice, "default math");
    if (fast && strict) text_append(&text, " Beside strict math, ");
    if (strict) say_saving(&text, e, choice, "default math", strict, "strict math");
    page_paragraph(p, "%s", text);
    free(text);
}

static void write_resources(const page *p, const row *choice) {
    if (choice->registers == UNKNOWN) return;
    char *text =
        text_format("With %s in %s, each thread uses %s", rng_names[choice->rng],
                    precision_names[choice->precision], show_many(choice->registers, "register").text);
    if (choice->spill_bytes == 0)
        text_append(&text, " and spills nothing to memory");
    else if (choice->spill_bytes != UNKNOWN)
        text_append(&text, " and spills %s to memory", show_many(choice->spill_bytes, "byte").text);
    text_append(&text, ".");
    if (!isnan(choice->occupancy)) {
        text_append(&text, " Occupancy is %.0f%%", 100 * choice->occupancy);
        const bool limited = choice->occupancy < 1 && *choice->occupancy_limit;
        if (limited) text_append(&text, ", limited by %s", choice->occupancy_limit);
        text_append(&text, ".");
    }
    page_paragraph(p, "%s", text);
    free(text);
}

void conclusion_write_by(const page *p, const row_list *ok_rows, objective_id objective) {
    const row *choice = conclusion_choice(ok_rows, objective);
    if (!choice) return;
    const evidence e = evidence_of(ok_rows, objective);
    write_generators(p, &e, choice);
    conclusion_write_bias(p, ok_rows, objective);
    write_precision(p, &e, choice);
    write_math(p, &e, choice);
    write_resources(p, choice);
}

void conclusion_write(const page *p, const row_list *ok_rows) {
    conclusion_write_by(p, ok_rows, OBJECTIVE_TOTAL);
}
