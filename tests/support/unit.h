/* cmocka, with the headers that it needs first. */
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* core/error.h has its own */

#include "tests/support/exact.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define T(name) cmocka_unit_test(name)
#define RUN_TESTS(...)                                                                                       \
    int main(void) {                                                                                         \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                     \
        setlocale(LC_CTYPE, "C.UTF-8");                                                                      \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                    \
    }

#define assert_near(value, wanted, within) assert_true(fabs((value) - (wanted)) <= (within))
#define assert_mentions(text, part) assert_string_equal(strstr(text, part) ? (part) : (text), part)

#endif
