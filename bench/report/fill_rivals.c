/* The charts that set devices against each other: the buyer's ranking, and before and after. */
#include "bench/report/fill.h"

#include "bench/compare/wording.h"
#include "bench/report/words.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_RANKED = 20,  /* cards; the table has all */
    MOST_CHANGED = 6,  /* devices, each a panel */
    NAME_WIDTH = 22,   /* leaves room for a bar on a phone */
    CAPTION_WIDTH = 48 /* fills a phone's width */
};

/* A card has the colour and the key that it has in the other charts, if it is in them. */
static void start_card_bar(const scope *s, plot *p, const source *card) {
    const source_set drawn = scope_drawn(scope_devices(s));
    for (size_t i = 0; i < drawn.count; i++) {
        if (drawn.at[i] != card) continue;
        fill_device_series(p, s, drawn, i, SERIES_BARS);
        return;
    }
    plot_series(p, SERIES_BARS, COLOUR_GREY, "");
}

static double best_figure(const ranking *r, ranked_figure figure) {
    double best = NAN;
    for (size_t i = 0; i < r->count; i++) best = fmax(best, r->cards[i].figures[figure]);
    return best;
}

static void add_cards(const scope *s, plot *p, ranked_figure figure, double factor) {
    const ranking *r = s->ranking;
    for (size_t i = 0; i < min_u64(r->count, MOST_RANKED); i++) {
        const ranked_card *card = &r->cards[i];
        char *name = text_shorten(card->name, NAME_WIDTH);
        const double y = plot_row(p, NOTE_ROW, name);
        free(name);
        const double value = card->figures[figure] / factor;
        start_card_bar(s, p, card->card);
        fill_row_dot(p, y, (interval){value}, show_figure(value).text);
    }
}

void fill_ranking(const scope *s, plot *p) {
    if (s->question != QUESTION_RANKING) return;
    const ranking *r = s->ranking;
    const rate_scale speed =
        words_rate_scale(fmax(best_figure(r, RANKED_FLOAT), best_figure(r, RANKED_DOUBLE)));
    plot_panel(p, "float: %s%s/s", speed.prefix, p->unit);
    add_cards(s, p, RANKED_FLOAT, speed.factor);
    plot_panel(p, "double: %s%s/s", speed.prefix, p->unit);
    add_cards(s, p, RANKED_DOUBLE, speed.factor);

    const rate_scale energy = words_rate_scale(best_figure(r, RANKED_PER_JOULE));
    plot_panel(p, "for the energy: %s%s a joule", energy.prefix, p->unit)->own_scale = true;
    add_cards(s, p, RANKED_PER_JOULE, energy.factor);
    plot_panel(p, "for the money: %% of the best")->own_scale = true;
    add_cards(s, p, RANKED_PER_PRICE, best_figure(r, RANKED_PER_PRICE) / 100);

    p->title = text_format("How they rank");
    p->subtitle = text_format("%s%s%s kernel, each at its best launch", r->model, *r->model ? "; " : "",
                              kernel_names[r->kernel]);
    p->reading = text_format("Longer is better.");
    if (r->count > MOST_RANKED) text_append(&p->reading, " The first %d are drawn.", MOST_RANKED);
}

static colour_id verdict_colour(ratio_verdict verdict) {
    switch (verdict) {
    case RATIO_SLOWER: return COLOUR_RED;
    case RATIO_FASTER: return COLOUR_GREEN;
    case RATIO_UNCERTAIN: return COLOUR_ORANGE;
    default: return COLOUR_GREY;
    }
}

static void add_changes_panel(plot *p, const device_change *device) {
    char *full = text_format("%s: %s", device->other->name, device->other->first->device_name);
    char *name = text_shorten(full, CAPTION_WIDTH);
    free(full);
    plot_panel(p, "%s", name);
    free(name);
    for (const work_change *work = device->work; work < device->work + device->work_count; work++) {
        const double y = plot_row(p, NOTE_ROW, wording_work(work->kernel, work->pair).text);
        plot_series(p, SERIES_SPOTS, verdict_colour(work->verdict), ratio_verdict_names[work->verdict]);
        const bool changed = work->verdict == RATIO_SLOWER || work->verdict == RATIO_FASTER;
        fill_row_dot(p, y, work->ratio, changed ? show("%+.0f%%", 100 * (work->ratio.median - 1)).text : "");
    }
    plot_note(p, NOTE_UPRIGHT, 1, 0, "");
}

/* The devices with the worst news come first. */
void fill_changes(const scope *s, plot *p) {
    if (s->question != QUESTION_CHANGES) return;
    static const ratio_verdict order[] = {RATIO_SLOWER, RATIO_FASTER, RATIO_UNCERTAIN, RATIO_NO_DIFFERENCE};
    const changes *c = &s->changes;
    size_t compared = 0;
    for (size_t k = 0; k < COUNT_OF(order); k++)
        for (size_t i = 0; i < c->device_count; i++) {
            const work_change *notable = changes_most_notable(&c->devices[i]);
            if (!notable || notable->verdict != order[k]) continue;
            if (compared < MOST_CHANGED) add_changes_panel(p, &c->devices[i]);
            compared++;
        }
    p->title = text_format("What became slower or faster");
    p->subtitle = text_format("the baseline is %s", s->data->machines[0].label);
    p->value_axis = text_format("times the baseline's speed");
    p->reading =
        text_format("Left of the dashed line is slower. Each mark is for counting or for the whole job, "
                    "whichever did worse, and its whisker is the 95%% interval.");
    if (compared > MOST_CHANGED)
        text_append(&p->reading, " Of %zu comparisons of devices, %d are drawn, the worst first.", compared,
                    MOST_CHANGED);
}
