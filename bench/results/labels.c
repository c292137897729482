#include "bench/results/labels.h"

#include <stdlib.h>

static int order_by_device(const row *a, const row *b) {
    int order = text_order(a->label, b->label);
    if (!order) order = text_order(a->host, b->host);
    if (!order) order = text_order(a->uuid, b->uuid);
    if (!order) order = text_order(a->device, b->device);
    return order;
}

static int order_by_measurement(const row *a, const row *b) {
    int order = order_by_device(a, b);
    if (!order) order = row_order_setup(a, b);
    if (!order) order = text_order(a->experiment, b->experiment);
    return order;
}

/* Whether a row that has borrowed its label can be from the same run as the rows that own it. */
static bool fits_among(const row *r, const row_list *labelled) {
    const row_list same_device = row_list_find(labelled, r, order_by_device);
    if (!same_device.count) return true;
    if (!text_equal(same_device.at[0]->device_name, r->device_name)) return false;
    return row_list_find(&same_device, r, order_by_measurement).count == 0;
}

static const char *first_label(const results *file) {
    for (size_t i = 0; i < file->count; i++)
        if (*file->rows[i].label) return file->rows[i].label;
    return NULL;
}

static bool can_borrow_labels(const results *file) {
    row_list labelled = {0};
    for (size_t i = 0; i < file->count; i++)
        if (*file->rows[i].label) row_list_add(&labelled, &file->rows[i]);
    if (labelled.count < file->count) row_list_sort(&labelled, order_by_measurement);

    bool all_fit = labelled.count > 0;
    const char *above = first_label(file);
    for (size_t i = 0; all_fit && i < file->count; i++) {
        if (*file->rows[i].label) {
            above = file->rows[i].label;
            continue;
        }
        row borrower = file->rows[i];
        borrower.label = above;
        all_fit = fits_among(&borrower, &labelled);
    }
    free(labelled.at);
    return all_fit;
}

void labels_fill(results *file, const char *fallback) {
    const bool borrow = can_borrow_labels(file);
    const char *above = first_label(file);
    for (size_t i = 0; i < file->count; i++) {
        row *r = &file->rows[i];
        if (*r->label)
            above = r->label;
        else
            r->label = borrow ? above : fallback;
    }
}
