#include "bench/results/key.h"

#include "bench/text/text.h"

int key_order_model(const config_key *a, const config_key *b) {
    int order = text_order(a->sampler, b->sampler);
    if (!order) order = text_order(a->defines, b->defines);
    if (!order) order = text_order(a->math, b->math);
    return order;
}

int key_order_workload(const config_key *a, const config_key *b) {
    int order = key_order_model(a, b);
    if (!order) order = a->kernel - b->kernel;
    if (!order) order = pair_of(a->rng, a->precision) - pair_of(b->rng, b->precision);
    if (!order) order = order_of(a->points, b->points);
    return order;
}

int key_order_setup(const config_key *a, const config_key *b) {
    int order = key_order_workload(a, b);
    if (!order) order = order_of(a->seed, b->seed);
    if (!order) order = order_of(a->grid, b->grid);
    if (!order) order = order_of(a->block, b->block);
    if (!order) order = order_of(a->threads, b->threads);
    if (!order) order = order_of(a->ranks, b->ranks);
    if (!order) order = text_order(a->isa, b->isa);
    return order;
}

int key_order_configuration(const config_key *a, const config_key *b) {
    const int order = key_order_setup(a, b);
    return order ? order : text_order(a->device, b->device);
}
