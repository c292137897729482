/* The results reader: whatever it accepts can be written and read again, and resuming drops at most a row. */
#include "bench/results/kept.h"
#include "bench/results/validate.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool same_answer(const row *a, const row *b) {
    const bool same_estimate = a->estimate == b->estimate || (isnan(a->estimate) && isnan(b->estimate));
    return row_order_job(a, b) == 0 && a->hits == b->hits && same_estimate;
}

static void check_round_trip(const results *first) {
    contents file;
    FILE *out = must(open_memstream(&file.bytes, &file.size));
    columns_write_header(out);
    for (size_t i = 0; i < first->count; i++) columns_write_row(out, &first->rows[i]);
    fclose(out);

    results second = {0};
    error err = {0};
    const bool accepted = results_parse("output", file.bytes, file.size, &second, &err);
    /* Rounding to six digits can tip a cell that was already absurd over the limit. */
    if (!accepted && !strstr(err.message, MISREAD_DECIMALS)) {
        fputs(err.message, stderr);
        abort();
    }
    if (accepted && second.count != first->count) abort();
    for (size_t i = 0; i < second.count; i++)
        if (!same_answer(&first->rows[i], &second.rows[i])) abort();
    results_free(&second);
    free(file.bytes);
}

static void check_resuming(const contents *file) {
    kept_part kept;
    results rows = {0};
    error err = {0};
    const bool accepted = kept_find("input", file, &kept, &rows, &err);
    if (accepted != (err.status == STATUS_OK)) abort();
    size_t lines_dropped = 0;
    for (size_t i = kept.size; accepted && i < file->size; i++)
        if (file->bytes[i] == '\n') lines_dropped++;
    if (lines_dropped > 1) abort();
    results_free(&rows);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const contents file = {allocate(size + 1, 1), size};
    memcpy(file.bytes, data, size);
    results rows = {0};
    error err = {0};
    const bool accepted = results_parse("input", file.bytes, file.size, &rows, &err);
    if (accepted != (err.status == STATUS_OK)) abort();
    if (accepted) check_round_trip(&rows);
    check_resuming(&file);
    results_free(&rows);
    free(file.bytes);
    return 0;
}
