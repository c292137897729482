/* The number, list and range parsers. */
#include "bench/sweep/axis.h"
#include "bench/text/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    char *text = must(strndup((const char *)data + 1, min_u64(size - 1, 60)));
    const axis_id id = data[0] % AXIS_COUNT;
    axis a = {0};
    error err = {0};
    if (axis_parse(id, text, &a, &err) != (err.status == STATUS_OK) || a.count > MAX_CONFIGURATIONS) abort();
    for (size_t i = 0; i < a.count && !axis_kinds[id].names; i++)
        if (a.values[i].value < axis_kinds[id].least || a.values[i].value > axis_kinds[id].most) abort();
    uint64_t value, again;
    if (!number_parse(text, &value) && (number_parse(show("%" PRIu64, value).text, &again) || again != value))
        abort();
    free(a.values);
    free(text);
    return 0;
}
