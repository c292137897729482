/* The number, list and range parsers. */
#include "bench/jobs/axis.h"
#include "bench/text/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 60 }; /* a longer one would only hold more million-value ranges */

static void check_axis(axis_id id, const char *text) {
    const axis_kind *kind = &axis_kinds[id];
    axis parsed = {0};
    error err = {0};
    const bool accepted = axis_parse(id, text, &parsed, &err);
    if (accepted != (err.status == STATUS_OK)) abort();
    if (parsed.count > MAX_CONFIGURATIONS) abort();
    for (size_t i = 0; i < parsed.count; i++) {
        const uint64_t value = parsed.values[i].value;
        if (!kind->names && (value < kind->least || value > kind->most)) abort();
    }
    free(parsed.values);
}

/* Whatever is read can be written in digits and read again. */
static void check_number(const char *text) {
    uint64_t value;
    const char *problem = number_parse(text, &value);
    if (problem) return;
    uint64_t again;
    problem = number_parse(show("%" PRIu64, value).text, &again);
    if (problem || again != value) abort();
}

/* The first byte picks the axis. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    char *text = must(strndup((const char *)data + 1, min_u64(size - 1, LONGEST_TEXT)));
    check_axis(data[0] % AXIS_COUNT, text);
    check_number(text);
    free(text);
    return 0;
}
