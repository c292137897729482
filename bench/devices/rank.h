/* One rank's side of the work: rank 0 broadcasts an order, every rank carries it out, and rank 0 gathers the
 * replies. Only ranks.c uses this. */
#ifndef BENCH_DEVICES_RANK_H
#define BENCH_DEVICES_RANK_H

#include "bench/devices/ranks.h"
#include "bench/devices/share.h"

/* For work that is cut to take a fraction of a second, or a compilation. */
#define RANK_REPLY_S 120.0

typedef enum {
    ORDER_OPEN,
    ORDER_LEARN_SAMPLER,
    ORDER_PREPARE,
    ORDER_RUN,
    ORDER_READ_SENSORS,
    ORDER_EXPLAIN_FAILURE,
    ORDER_ASK_SERVICE,
    ORDER_QUIT
} order_verb;

/* A pointer in an order is rank 0's. The others read it only as a name, or as whether something is wanted. */
typedef struct {
    order_verb verb;
    union {
        char device[64];
        const user_sampler *sampler;
        config config;
        struct {
            piece_request request;
            share_rule rule;
        } run;
        bool look_for_processes;
        error *failures; /* receives each rank's */
        struct {
            const void *request;
            void *replies;
            double expected_s;
        } service;
    };
} order;

typedef struct {
    status_code status;
    union {
        struct {
            device_info info;
            char host[64];
            bool first_on_node;
        } opened;
        launch_info launch;
        piece_result result;
        sensor_reading reading;
    };
} reply;

/* Start it zeroed but for `seat` and `service`. */
typedef struct {
    rank_seat seat;
    const rank_service *service;
    void *service_state;
    backend *device;
    struct learnt_sampler *samplers;
    size_t sampler_count;
    error failure;    /* of the last order */
    reply *replies;   /* on rank 0, one for each rank */
    double replied_s; /* when the last order's replies had been gathered */
} rank;

void rank_carry_out(rank *self, const order *o);
/* Whether the ranks have been taught this sampler of rank 0's. */
bool rank_knows_sampler(const rank *self, const user_sampler *s);
void rank_close(rank *self);

#endif
