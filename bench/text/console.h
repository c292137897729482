/* Progress and notices, on stderr. */
#ifndef BENCH_TEXT_CONSOLE_H
#define BENCH_TEXT_CONSOLE_H

#include <stdbool.h>

typedef struct {
    bool terminal;
    bool showing;  /* a progress line is on the screen */
    double next_s; /* when progress is next wanted */
} console;

console console_new(void);

/* Progress is one line redrawn on a terminal, and a plain line every few seconds elsewhere. */
bool console_wants_progress(const console *c);
__attribute__((format(printf, 2, 3))) void console_progress(console *c, const char *format, ...);
void console_clear(console *c);

__attribute__((format(printf, 2, 3))) void console_notice(console *c, const char *format, ...);

#endif
