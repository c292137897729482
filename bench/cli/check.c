/* pibench check. */
#include "bench/cli/commands.h"

#include "bench/check/check.h"
#include "bench/cli/setup.h"
#include "core/stop.h"

#include <math.h>

static shown show_change(double ratio) {
    if (isnan(ratio)) return (shown){""};
    const double tenths_of_percent = round(1000 * (ratio - 1));
    return tenths_of_percent == 0 ? show("0.0%%") : show("%+.1f%%", tenths_of_percent / 10);
}

static bool went_unjudged(const verdict *v) { return !v->fault.status && !verdict_judged_speed(v); }

static const char *verdict_word(const verdict *v) {
    static const char *const words[] = {
        [STATUS_OK] = "ok", [STATUS_FAILED] = "FAILED", [STATUS_WRONG] = "WRONG", [STATUS_SLOW] = "SLOW"};
    return went_unjudged(v) ? "counts ok" : words[v->fault.status];
}

static void print_verdicts(const page *p, const checkup *c) {
    table t = table_new(">#|verdict|host|device|bus id|>rate|>vs peers|>vs known");
    for (size_t i = 0; i < c->fleet.count; i++) {
        const verdict *v = &c->verdicts[i];
        table_addf(&t, "%zu", i);
        table_add(&t, verdict_word(v));
        table_add(&t, v->soak->host);
        table_add(&t, v->soak->info.id);
        table_add(&t, v->soak->info.bus_id);
        table_add(&t, show_rate(v->points_per_s).text);
        table_add(&t, show_change(v->over_peers).text);
        table_add(&t, show_change(v->over_known).text);
    }
    page_table(p, &t);
}

static void print_conditions(const page *p, const checkup *c) {
    table t = table_new(">#|model|>lowest clock|>most heat|throttling|>speed change");
    for (size_t i = 0; i < c->fleet.count; i++) {
        const soak_result *soak = c->verdicts[i].soak;
        if (!soak_device_was_found(&soak->info)) continue;
        table_addf(&t, "%zu", i);
        table_add(&t, soak->info.name);
        table_add(&t, show_unit(soak->reading.clock_mhz, " MHz").text);
        table_add(&t, show_unit(soak->reading.temperature_c, " C").text);
        table_add(&t, sensors_name_throttle(&soak->reading).text);
        table_add(&t, show_change(c->verdicts[i].change).text);
    }
    page_table(p, &t);
}

static void print_explanation(const page *p, const checkup *c) {
    size_t unjudged = 0, counted = 0;
    for (size_t i = 0; i < c->fleet.count; i++) {
        if (went_unjudged(&c->verdicts[i])) unjudged++;
        if (c->verdicts[i].fault.status != STATUS_FAILED) counted++;
    }
    if (unjudged && stop_is_asked())
        page_paragraph(p, "The speed of %s was not judged before the check was stopped.",
                       show_many(unjudged, "device").text);
    else if (unjudged)
        page_paragraph(
            p,
            "The speed of %s was not judged, for want of a working peer or known results of the same model. Give --against a file from pibench check or bench on a healthy one.",
            show_many(unjudged, "device").text);
    if (counted)
        page_paragraph(
            p, "Every count was checked against a replay on the CPU. The rate is the geometric mean of six "
               "pairs of generator and precision. A device is set against its peers and known results by its "
               "worst pair. The speed change is from the first third of the time to the last. Memory and "
               "interconnect were not tested.");
}

static bool check_all(command_setup *s, checkup *c, ranks *all, error *err) {
    const options *o = s->options;
    check_request request = {&o->devices,
                             &o->against,
                             all,
                             o->label,
                             .seed = DEFAULT_SEED,
                             .expected_devices = o->expect,
                             .duration_s = o->duration_s,
                             .tolerance = o->tolerance};
    if (!options_single(o, AXIS_POINTS, &request.points, err)) return false;
    if (!options_single(o, AXIS_SEED, &request.seed, err)) return false;
    if (!check_prepare(c, &request, err)) return false;
    if (!setup_output(s, o->output, err)) return false;
    if (!check_run(c, &s->notices, err)) return false;
    print_verdicts(&s->page, c);
    print_conditions(&s->page, c);
    print_explanation(&s->page, c);
    fflush(s->page.out);
    /* A faulty device outranks a full disk, but both are reported. */
    error unwritten = {0};
    check_write_rows(c, &s->out, &unwritten);
    check_conclude(c, &s->notices, err);
    if (unwritten.status && err->status) console_notice(&s->notices, "%s", unwritten.message);
    error_take(err, &unwritten);
    return !err->status;
}

bool command_check(const options *o, ranks *all, error *err) {
    command_setup s;
    checkup c = {0};
    setup_start(&s, o);
    check_all(&s, &c, all, err);
    check_free(&c);
    return setup_close(&s, err);
}
