#include "bench/cli/commands.h"
#include "bench/version.h"
#include "core/stop.h"

#include <errno.h>
#include <locale.h>
#include <string.h>

static void run_command(int count, char **words, ranks *all, error *err) {
    const char *first = count > 1 ? words[1] : "--help";
    if (!strcmp(first, "--version")) {
        puts("pibench " PIBENCH_VERSION);
        return;
    }
    if (!strcmp(first, "--help") || !strcmp(first, "-h")) {
        help_print(COMMAND_COUNT);
        return;
    }
    const command_id command = command_find(first, err);
    if (command == COMMAND_COUNT) {
        error_prefix(err, "the command");
        return;
    }
    options o;
    const bool parsed = options_parse(command, count, words, &o, err);
    if (parsed && o.help) help_print(command);
    if (parsed && !o.help) command_specs[command].run(&o, all, err);
    options_free(&o);
}

int main(int count, char **words) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* numbers stay in the C locale */
    error err = {0};
    ranks *all = NULL;
    if (ranks_start(&all, &err)) run_command(count, words, all, &err);
    if (fflush(stdout) || ferror(stdout))
        error_set(&err, STATUS_FAILED, "cannot write the output: %s", strerror(errno));
    text_make_plain(err.message);
    if (err.status && *err.message) fprintf(stderr, "pibench: %s\n", err.message);
    if (all) ranks_finish(all);

    if (err.status == STATUS_STOPPED) stop_obey();
    return (int)(err.status == STATUS_UNFIT     ? STATUS_USAGE
                 : err.status == STATUS_STOPPED ? STATUS_FAILED
                                                : err.status);
}
