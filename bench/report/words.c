#include "bench/report/words.h"

#include "bench/compare/ratio.h"
#include "bench/compare/wording.h"

#include <inttypes.h>
#include <math.h>

enum { DOUBLE_DIGITS = 15 };
enum { MOST_DECIMALS = 9 }; /* more zeros than this are harder to read than an exponent */

const char *words_unit(const row *r) { return row_is_pi(r) ? "points" : "samples"; }

shown words_job_size(const row *r) { return show("%s %s", show_size(r->points).text, words_unit(r)); }

const char *words_objective(objective_id objective) {
    return objective == OBJECTIVE_TOTAL ? "the whole job" : "counting";
}

rate_scale words_rate_scale(double per_s) {
    if (per_s >= 1e9) return (rate_scale){1e9, "G "};
    if (per_s >= 1e6) return (rate_scale){1e6, "M "};
    if (per_s >= 1e3) return (rate_scale){1e3, "k "};
    return (rate_scale){1, ""};
}

shown words_rate(const row *r, double per_s) {
    const rate_scale scale = words_rate_scale(per_s);
    return show("%s %s%s/s", show_figure(per_s / scale.factor).text, scale.prefix, words_unit(r));
}

static shown with_ranks(const row *r, shown launch) {
    if (r->ranks == UNKNOWN || r->ranks <= 1) return launch;
    return show("%s on %" PRIu64 " ranks", launch.text, r->ranks);
}

static bool has_grid(const row *r) { return row_is_gpu(r) || r->threads == UNKNOWN; }

shown words_launch(const row *r) {
    if (!has_grid(r)) return with_ranks(r, show_many(r->threads, "thread"));
    return with_ranks(r,
                      show("%s of %s", show_many(r->grid, "block").text, show_many(r->block, "thread").text));
}

shown words_launch_briefly(const row *r) {
    if (has_grid(r)) return with_ranks(r, show("%" PRIu64 " x %" PRIu64, r->grid, r->block));
    const shown threads = show_many(r->threads, "thread");
    /* The scalar kernel's rows name an instruction set too, but it uses no vectors. */
    if (r->kernel == KERNEL_SCALAR || !*r->isa) return with_ranks(r, threads);
    return with_ranks(r, show("%s, %.12s", threads.text, r->isa));
}

bool words_is_tie(const row *r, double seconds, double other_s) {
    const double share = ratio_least_noise(row_is_gpu(r));
    return fmax(seconds, other_s) <= (1 + share) * fmin(seconds, other_s);
}

shown words_estimate(const row *r) {
    if (!(r->std_error > 0)) return show("%.*g", DOUBLE_DIGITS, r->estimate);
    /* The error gets two digits, and the estimate goes down to the same place. */
    const double places_above_error = floor(log10(fabs(r->estimate))) - floor(log10(r->std_error));
    const int digits = (int)fmin(fmax(places_above_error, 0) + 2, DOUBLE_DIGITS);
    const int decimals = 1 - (int)floor(log10(r->std_error));
    const bool reads_plainly = decimals > 0 && decimals <= MOST_DECIMALS && digits < DOUBLE_DIGITS;
    if (reads_plainly) return show("%.*f +/- %.*f", decimals, r->estimate, decimals, r->std_error);
    return show("%#.*g +/- %#.2g", digits, r->estimate, r->std_error);
}

shown words_date(const row *r) { return show("%.*s", (int)strcspn(r->date, "T"), r->date); }

void words_add_once(text_list *names, const char *name) {
    if (*name && !text_list_has(names, name)) text_list_add(names, must(strdup(name)));
}

char *words_join_first(const text_list *names, size_t most) {
    if (!names->count) return text_format("%s", "");
    if (names->count <= most) return wording_join(names);
    char *text = NULL;
    for (size_t i = 0; i < most; i++) text_append(&text, "%s%s", i ? ", " : "", names->items[i]);
    text_append(&text, " and %zu more", names->count - most);
    return text;
}

char *words_sampler(const row *r) {
    if (!*r->defines) return text_format("%s", r->sampler);
    return text_format("%s (%s)", r->sampler, r->defines);
}
