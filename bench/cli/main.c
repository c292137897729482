#include "bench/check/fleet.h"
#include "bench/cli/commands.h"
#include "bench/version.h"
#include "core/stop.h"
#include "cpu/host.h"

#include <errno.h>
#include <locale.h>
#include <unistd.h>

static void run_command(int count, char **words, ranks *all, error *err) {
    const char *first = count > 1 ? words[1] : "--help";
    if (text_equal(first, "--version")) {
        puts("pibench " PIBENCH_VERSION);
        return;
    }
    if (text_equal(first, "--help") || text_equal(first, "-h")) {
        help_print(COMMAND_COUNT);
        return;
    }
    const command_id command = command_find(first, err);
    if (command == COMMAND_COUNT) {
        error_prefix(err, "the command");
        return;
    }
    options o;
    if (options_parse(command, count, words, &o, err)) {
        if (o.help)
            help_print(command);
        else
            command_specs[command].run(&o, all, err);
    }
    options_free(&o);
}

/* A command that has already said all that there is to say leaves the message empty. */
static void print_failure(const error *err) {
    if (!*err->message) return;
    text_list lines = {0};
    if (err->keeps_lines)
        lines = text_split_lines(err->message);
    else
        text_list_add(&lines, text_format("%s", err->message));
    for (size_t i = 0; i < lines.count; i++) {
        text_make_plain(lines.items[i]);
        fprintf(stderr, "%s%s\n", i ? "" : "pibench: ", lines.items[i]);
    }
    text_list_free(&lines);
}

/* The statuses past STATUS_INCONCLUSIVE are for use inside the program. */
static int exit_status(status_code status) {
    if (status == STATUS_UNFIT) return STATUS_USAGE;
    return (int)(status > STATUS_INCONCLUSIVE ? STATUS_FAILED : status);
}

int main(int count, char **words) {
    host_drop_bad_thread_count();
    setlocale(LC_CTYPE, "C.UTF-8"); /* numbers stay in the C locale */
    error err = {0};
    ranks *all = NULL;
    if (ranks_start(&all, &fleet_service, &err)) {
        if (all && !ranks_is_first(all))
            ranks_serve(all);
        else
            run_command(count, words, all, &err);
    }
    const bool flushed = fflush(stdout) == 0;
    if (!flushed || ferror(stdout))
        error_set(&err, STATUS_FAILED, "cannot write the output: %s", strerror(errno));
    if (err.status) print_failure(&err);
    if (all) ranks_finish(all);

    if (err.status == STATUS_STOPPED) stop_obey();
    /* CUDA's own clean-up at exit would wait for a card that hangs. */
    if (stop_card_is_stuck()) _exit(exit_status(err.status));
    return exit_status(err.status);
}
