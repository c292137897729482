#include "bench/sampler/math_library.h"

#include "bench/sampler/outline.h"
#include "bench/sampler/source.h"
#include "bench/text/number.h"
#include "bench/text/text.h"

typedef struct {
    const char *name;
    const char *parameters; /* 'r' for a real, and '-' for one that is passed as it is */
    bool exact;
} math_function;

// clang-format off
static const math_function functions[] = {
    {"acos", "r"}, {"acosh", "r"}, {"asin", "r"}, {"asinh", "r"}, {"atan", "r"}, {"atan2", "rr"}, {"atanh", "r"},
    {"cbrt", "r"}, {"cos", "r"}, {"cosh", "r"}, {"erf", "r"}, {"erfc", "r"}, {"exp", "r"}, {"exp10", "r"},
    {"exp2", "r"}, {"expm1", "r"}, {"hypot", "rr"}, {"lgamma", "r"}, {"log", "r"}, {"log10", "r"}, {"log1p", "r"},
    {"log2", "r"}, {"pow", "rr"}, {"sin", "r"}, {"sincos", "r--"}, {"sinh", "r"}, {"tan", "r"}, {"tanh", "r"},
    {"tgamma", "r"},

    {"ceil", "r", true}, {"copysign", "rr", true}, {"fabs", "r", true}, {"fdim", "rr", true}, {"floor", "r", true},
    {"fma", "rrr", true}, {"fmax", "rr", true}, {"fmin", "rr", true}, {"fmod", "rr", true}, {"frexp", "r-", true},
    {"ldexp", "r-", true}, {"llrint", "r", true}, {"llround", "r", true}, {"lrint", "r", true}, {"lround", "r", true},
    {"modf", "r-", true}, {"nearbyint", "r", true}, {"nextafter", "rr", true}, {"remainder", "rr", true},
    {"rint", "r", true}, {"round", "r", true}, {"scalbn", "r-", true}, {"sqrt", "r", true}, {"trunc", "r", true},
};
// clang-format on

static bool has_inline_version(const math_function *f) {
    return text_equal(f->name, "fmin") || text_equal(f->name, "fmax");
}

/* The brackets round the callee keep it from being taken for a macro again. */
static void write_macro(FILE *out, const math_function *f, const char *name, const char *callee,
                        const char *type, bool disturbed) {
    static const char letters[] = "xyz";
    const size_t count = strlen(f->parameters);
    fprintf(out, "#define %s(", name);
    for (size_t i = 0; i < count; i++) fprintf(out, "%s%c", i ? ", " : "", letters[i]);
    fprintf(out, ") %s(%s)(", disturbed ? "({ const __auto_type pibench_result = " : "", callee);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", out);
        if (f->parameters[i] != 'r')
            fputc(letters[i], out);
        else if (disturbed)
            fprintf(out, "PIBENCH_ARGUMENT((%s)(%c))", type, letters[i]);
        else
            fprintf(out, "(%s)(%c)", type, letters[i]);
    }
    fputs(disturbed ? "); PIBENCH_RESULT(pibench_result); })\n" : ")\n", out);
}

static void write_macros_for(FILE *out, const math_function *f, const char *sampler_text,
                             precision_id precision, math_target target) {
    const shown in_float = show("%sf", f->name);
    const bool disturbed = target == MATH_FOR_TRIAL && !f->exact && !strchr(f->parameters, '-');
    if (outline_uses_word(sampler_text, f->name)) {
        shown callee = precision == PRECISION_FLOAT ? in_float : show("%s", f->name);
        if (target == MATH_FOR_CPU && has_inline_version(f)) callee = show("pibench_%s", f->name);
        write_macro(out, f, f->name, callee.text, "real", disturbed);
    }
    /* A double sampler may ask for float by name, and then rounds as float does. */
    if (disturbed && outline_uses_word(sampler_text, in_float.text))
        write_macro(out, f, in_float.text, in_float.text, "float", disturbed);
}

/* Keeps a name of the sampler's own from clashing with the library's. */
static void write_renaming(FILE *out, const char *name) {
    fprintf(out, "#undef %s\n#define %s own_%s\n", name, name, name);
}

/* <math.h> has functions of these names, but a model more likely means something of its own by them. */
static void free_common_names(FILE *out, const char *sampler_text) {
    static const char *const names[] = {"abs", "finite", "gamma", "j0", "j1", "jn", "y0", "y1", "yn"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!outline_uses_word(sampler_text, names[i])) continue;
        const bool is_called = source_has_match(sampler_text, show("\\<%s\\s*\\(", names[i]).text);
        const bool is_macro = source_has_match(sampler_text, show("#\\s*define\\s+%s\\>", names[i]).text);
        const bool is_variable = !is_called && !is_macro;
        if (is_variable || outline_defines_function(sampler_text, names[i])) write_renaming(out, names[i]);
    }
}

void math_write_macros(FILE *out, const char *sampler_text, precision_id precision, math_target target) {
    free_common_names(out, sampler_text);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const math_function *f = &functions[i];
        if (strstr(sampler_text, f->name) && outline_defines_function(sampler_text, f->name))
            write_renaming(out, f->name);
        else
            write_macros_for(out, f, sampler_text, precision, target);
    }
}

bool math_is_exact(const char *name, size_t length) {
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const size_t stem = strlen(functions[i].name);
        const bool fits = length == stem || (length == stem + 1 && name[stem] == 'f');
        if (fits && text_starts_with(name, functions[i].name)) return functions[i].exact;
    }
    return false;
}
