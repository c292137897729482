#include "bench/compare/wording.h"

#include <stdlib.h>

#define MANY_TIMES 2.0 /* beyond this factor, a third decimal and a percentage both stop helping */

shown wording_work(int kernel, int pair) { return show("%s %s", kernel_names[kernel], pair_name(pair)); }

static shown show_factor(double ratio) {
    return ratio > 1 / MANY_TIMES && ratio < MANY_TIMES ? show("%.3f", ratio) : show_figure(ratio);
}

shown wording_ratio(double ratio) { return show("%sx", show_factor(ratio).text); }

shown wording_range(interval ratio) {
    return show("%s to %s", show_factor(ratio.low).text, show_factor(ratio.high).text);
}

shown wording_change(double ratio) {
    if (ratio >= MANY_TIMES) return show("%s times as fast", show_figure(ratio).text);
    if (ratio < 1 / MANY_TIMES) return show("%s times as slow", show_figure(1 / ratio).text);
    if (ratio >= 1) return show("%.1f%% faster", 100 * (ratio - 1));
    return show("%.1f%% slower", 100 * (1 - ratio));
}

static char *with_bus_id(const char *name, const source *s) {
    const char *bus_id = s->first->bus_id;
    if (!*bus_id || strstr(name, bus_id)) return must(strdup(name));
    return text_format("%s (%s)", name, bus_id);
}

char *wording_device(const source *s) { return with_bus_id(s->name, s); }

char *wording_hardware(const source *s) { return with_bus_id(s->device, s); }

char *wording_join(const text_list *items) {
    char *text = must(strdup(""));
    for (size_t i = 0; i < items->count; i++) {
        const char *separator = i + 1 == items->count ? " and " : ", ";
        text_append(&text, "%s%s", i ? separator : "", items->items[i]);
    }
    return text;
}

static void write_terminal_list(FILE *out, char *const *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fputs("- ", out);
        page_wrap(out, items[i], 2);
        fputc('\n', out);
    }
    fputc('\n', out);
}

static void write_marked_up_list(const page *p, char *const *items, size_t count) {
    char *lines = NULL;
    for (size_t i = 0; i < count; i++) text_append(&lines, "%s%s", i ? "\n" : "", items[i]);
    page_list(p, lines);
    free(lines);
}

void wording_write_list(const page *p, text_list *items, bool all) {
    size_t count = items->count;
    if (!all && count > LONGEST_LIST + 1) {
        free(items->items[LONGEST_LIST]);
        items->items[LONGEST_LIST] =
            text_format("%s more, which pibench compare --all lists", show_count(count - LONGEST_LIST).text);
        count = LONGEST_LIST + 1;
    }
    if (count && p->style == STYLE_TERMINAL)
        write_terminal_list(p->out, items->items, count);
    else if (count && p->style != STYLE_CSV)
        write_marked_up_list(p, items->items, count);
    text_list_free(items);
}

void wording_add_cell(const page *p, table *t, const char *text, size_t width) {
    char *cell = p->style == STYLE_TERMINAL ? text_shorten(text, width) : must(strdup(text));
    table_add(t, cell);
    free(cell);
}
