/* The results reader: whatever it accepts can be written and read again. */
#include "bench/results/reader.h"
#include "bench/results/columns.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    setlocale(LC_CTYPE, "C.UTF-8");
    char *bytes = memcpy(allocate(size + 1, 1), data, size), *text;
    results first = {0}, second = {0};
    error err = {0};
    if (results_parse("input", bytes, size, &first, &err) != (err.status == STATUS_OK)) abort();
    FILE *out = must(open_memstream(&text, &size));
    columns_write_header(out);
    for (size_t i = 0; i < first.count && !err.status; i++) columns_write_row(out, &first.rows[i]);
    fclose(out);
    if (!err.status && (!results_parse("output", text, size, &second, &err) || second.count != first.count)) {
        fputs(err.message, stderr);
        abort();
    }
    for (size_t i = 0; i < second.count; i++)
        if (row_order_job(&first.rows[i], &second.rows[i]) || first.rows[i].hits != second.rows[i].hits)
            abort();
    results_free(&first);
    results_free(&second);
    free(bytes);
    free(text);
    return 0;
}
