#include "bench/text/console.h"

#include "bench/text/text.h"
#include "core/clock.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define FIRST_PROGRESS_S 0.5 /* a command that ends sooner shows none */
#define REDRAW_S 0.2         /* on a terminal */
#define LOG_LINE_S 5.0       /* elsewhere, where each line stays */
#define ERASE_TO_END "\033[K"
enum { USUAL_COLUMNS = 80 };

console console_new(void) {
    return (console){.terminal = isatty(STDERR_FILENO), .next_s = clock_now_s() + FIRST_PROGRESS_S};
}

bool console_wants_progress(const console *c) { return clock_now_s() >= c->next_s; }

void console_clear(console *c) {
    if (c->showing) fputs("\r" ERASE_TO_END, stderr);
    c->showing = false;
}

/* The last column is left free, since a line that wraps cannot be redrawn. */
static void redraw(const char *text) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    const int columns = window.ws_col ? window.ws_col : USUAL_COLUMNS;
    fprintf(stderr, "\r%.*s" ERASE_TO_END, columns - 1, text);
}

void console_progress(console *c, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    if (c->terminal)
        redraw(text);
    else
        fprintf(stderr, "%s\n", text);
    c->showing = c->terminal;
    c->next_s = clock_now_s() + (c->terminal ? REDRAW_S : LOG_LINE_S);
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
