#pragma once
#include <stdint.h>

static const real weights[] = {1, 2, 3, 4};
static const uint8_t order[2][2] = {{3, 2}, {1, 0}};
