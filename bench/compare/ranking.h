/* The buyer's question: which card is fastest, which gives most for the energy, and which for the money. */
#ifndef BENCH_COMPARE_RANKING_H
#define BENCH_COMPARE_RANKING_H

#include "bench/compare/match.h"
#include "bench/compare/prices.h"
#include "bench/text/page.h"

/* Each figure is the geometric mean of the generators, at the card's best launches. It is NAN if unknown. */
typedef enum {
    RANKED_FLOAT,     /* points a second */
    RANKED_DOUBLE,    /* the same; always NAN for pi's `tuned` on a GPU, which does little in double */
    RANKED_PER_JOULE, /* points for each joule */
    RANKED_PER_PRICE, /* points a second over the price */
    RANKED_FIGURES
} ranked_figure;

typedef struct {
    const source *card;
    char *name;        /* its label, with its device if the machine has several lines */
    size_t card_count; /* above 1 where the middle one stands for a rack's cards of one name */
    size_t place;      /* from 1; equal for a tie; 0 if it lacks the jobs that the others are ranked by */
    double figures[RANKED_FIGURES];
} ranked_card;

/* The cards that ran one model, the fastest first. All are measured by the same jobs. */
typedef struct {
    ranked_card *cards;
    size_t count;
    const char *model;           /* "" for pi */
    int kernel;                  /* curand if the cards have it */
    timed_part part;             /* counting, unless only some have seeding in their `time_s` */
    precision_id precision;      /* that the order, the energy and the price go by: float if they have it */
    uint64_t points[PAIR_COUNT]; /* the job of each pair; 0 for a pair that is not used */
} ranking;

/* One ranking for each model that has two lines or more. With fewer than two GPUs, a machine that has none is
 * ranked by its CPU. It points into its dataset. */
typedef struct {
    ranking *at;
    size_t count;
} ranking_list;

/* `prices` may be NULL. */
ranking_list ranking_make(const dataset *d, const price_list *prices);
void ranking_free(ranking_list *list);

/* Whether the files ask the buyer's question, and not what changed: there are prices, or a later machine has
 * a card that the first has not. */
bool ranking_is_wanted(const ranking_list *list, const price_list *prices);

/* Whether two of the ranking's figures are too close to tell apart. */
bool ranking_ties(const ranking *r, double a, double b);

/* The conclusion, in one sentence. The caller frees it. */
char *ranking_sentence(const ranking *r);
/* That sentence, the table, and what the table measures. */
void ranking_write(const page *p, const ranking *r);

#endif
