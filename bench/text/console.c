#include "bench/text/console.h"

#include "bench/text/text.h"
#include "core/clock.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

console console_new(void) {
    return (console){.terminal = isatty(STDERR_FILENO), .next_s = clock_now_s() + 0.5};
}

bool console_wants_progress(const console *c) { return clock_now_s() >= c->next_s; }

void console_clear(console *c) {
    if (c->showing) fputs("\r\033[K", stderr);
    c->showing = false;
}

void console_progress(console *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    if (c->terminal)
        fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : 79, text);
    else
        fprintf(stderr, "%s\n", text);
    c->showing = c->terminal;
    c->next_s = clock_now_s() + (c->terminal ? 0.2 : 5);
    free(text);
}

void console_notice(console *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    console_clear(c);
    text_make_plain(text);
    fprintf(stderr, "pibench: %s\n", text);
    free(text);
}
