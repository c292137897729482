#include "bench/results/objective.h"

#include <stddef.h>

const char *const objective_names[] = {"total", "count", NULL};
