#include "bench/sampler/program.h"

#include "bench/sampler/source.h"
#include "bench/text/file.h"
#include "bench/text/number.h"

#include <stdlib.h>

#define CODE_FOLDER "bench/sampler/code/"
#define OWN_PLACE "#line 1 \"<pibench>\"\n"

void program_start(program *p, bool standard_headers) {
    *p = (program){.standard_headers = standard_headers};
    p->out = must(open_memstream(&p->text, &p->size));
    fputs(OWN_PLACE, p->out);
}

char *program_finish(program *p) {
    fclose(p->out);
    text_list_free(&p->added);
    return p->text;
}

void program_set(program *p, const char *name, uint32_t value) {
    fprintf(p->out, "#define PIBENCH_%s %u\n", name, value);
}

void program_set_generator(program *p, const job *j) {
    program_set(p, "XORWOW", j->rng == RNG_XORWOW);
    program_set(p, "PHILOX", j->rng == RNG_PHILOX);
    program_set(p, "MRG32K3A", j->rng == RNG_MRG32K3A);
    program_set(p, "DOUBLE", j->precision == PRECISION_DOUBLE);
}

void program_set_job(program *p, const job *j) {
    program_set_generator(p, j);
    program_set(p, "FLAT", job_profile(j)->flat);
    program_set(p, "IN_STEPS", j->sampler->facts.in_steps);
}

// NOLINTNEXTLINE(misc-no-recursion): each part is added once
static void add_line(program *p, const char *line, size_t length) {
    char *own = source_included_name(line, '"'), *system = source_included_name(line, '<');
    const bool unavailable = system && !p->standard_headers && !text_starts_with(system, "curand");
    if (own)
        program_add_path(p, own);
    else if (!unavailable)
        fwrite(line, 1, length, p->out);
    free(own);
    free(system);
}

// NOLINTNEXTLINE(misc-no-recursion)
void program_add_path(program *p, const char *path) {
    for (size_t i = 0; i < p->added.count; i++)
        if (text_equal(p->added.items[i], path)) return;
    text_list_add(&p->added, text_format("%s", path));
    fputc('\n', p->out);
    for (const char *line = file_builtin(path); *line; line += text_line_length(line))
        add_line(p, line, text_line_length(line));
}

void program_add(program *p, const char *name) { program_add_path(p, show(CODE_FOLDER "%s", name).text); }

void program_add_sampler(program *p, const job *j, math_target target) {
    program_add_sampler_text(p, j, j->sampler->text, target);
}

void program_add_sampler_text(program *p, const job *j, const char *text, math_target target) {
    fputc('\n', p->out);
    math_write_macros(p->out, j->sampler->text, j->precision, target);
    /* The empty line ends whatever a last backslash of the user's continued. */
    fprintf(p->out, "\n%s\n" OWN_PLACE, text);
}
