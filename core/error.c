#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void error_set(error *err, status_code status, const char *format, ...) {
    if (err->status != STATUS_OK) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    err->status = status;
    err->keeps_lines = false;
}

void error_take(error *err, const error *cause) {
    if (err->status == STATUS_OK) *err = *cause;
}

void error_prefix(error *err, const char *format, ...) {
    const error cause = *err;
    char context[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    err->status = STATUS_OK;
    error_set(err, cause.status, "%s: %s", context, cause.message);
    err->keeps_lines = cause.keeps_lines;
}

void error_append(error *err, const char *text) {
    const size_t used = strlen(err->message);
    snprintf(err->message + used, sizeof err->message - used, "%s", text);
}

void *must(void *allocation) {
    if (allocation) return allocation;
    perror("pibench");
    abort();
}

void *allocate(size_t count, size_t size) { return must(calloc(count ? count : 1, size)); }

void *grow(void *items, size_t count, size_t size) {
    const bool full = (count & (count - 1)) == 0;
    return full || !items ? must(reallocarray(items, count ? 2 * count : 1, size)) : items;
}
