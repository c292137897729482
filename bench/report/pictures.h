/* Draws every chart that has meaning into a report's draft. */
#ifndef BENCH_REPORT_PICTURES_H
#define BENCH_REPORT_PICTURES_H

#include "bench/report/charts.h"
#include "bench/report/folder.h"

typedef struct {
    const chart *chart;
    chart_topic topic; /* its chart's, unless it stands in for the overview */
    char *title, *reading;
    char *wide_svg, *narrow_svg;
} picture;

typedef struct {
    picture *at;
    size_t count;
} picture_list;

/* Start `drawn` zeroed, and free it whatever the outcome. */
bool pictures_draw(const scope *s, draft *files, picture_list *drawn, error *err);
void pictures_free(picture_list *drawn);

bool pictures_have(const picture_list *drawn, chart_topic topic);

#endif
