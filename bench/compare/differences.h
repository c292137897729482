/* Finds what is not the same about two machines: model, driver, toolkit, version, power limit and the like.
 */
#ifndef BENCH_COMPARE_DIFFERENCES_H
#define BENCH_COMPARE_DIFFERENCES_H

#include "bench/compare/changes.h"

/* Fills in c->differences from c->devices. A fact that one side does not state is no difference. */
void differences_find(changes *c);

#endif
