#include "bench/devices/rank.h"

#include "bench/devices/open.h"
#include "bench/sampler/load.h"
#include "core/clock.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct learnt_sampler {
    const user_sampler *original; /* rank 0's */
    user_sampler *copy;           /* NULL on rank 0 */
};

static bool is_first(const rank *self) { return self->seat.rank == 0; }

/* A rank takes a card by its place on its node. A scheduler may show it only one. */
static void open_device(rank *self, const char *name, reply *own) {
    char card[32];
    if (!strcasecmp(name, "gpu") || !strcasecmp(name, "gpus")) {
        const uint32_t cards = (uint32_t)max_u64(gpu_look().count, 1);
        snprintf(card, sizeof card, "gpu:%u", self->seat.place % cards);
        name = card;
    }
    self->device = device_open(name, self->seat.cores, &self->failure);
    if (self->device) own->opened.info = self->device->info;
    gethostname(own->opened.host, sizeof own->opened.host - 1);
    own->opened.first_on_node = self->seat.place == 0;
}

/* The text travels, so the sampler's file need exist only where rank 0 is. */
static void learn_sampler(rank *self, const user_sampler *original) {
    struct {
        sampler_facts facts;
        size_t text_bytes;
    } head = {0};
    if (is_first(self)) {
        head.facts = original->facts;
        head.text_bytes = strlen(original->text) + 1;
    }
    link_broadcast(&head, sizeof head, RANK_REPLY_S);
    char *text = is_first(self) ? original->text : allocate(head.text_bytes, 1);
    link_broadcast(text, head.text_bytes, RANK_REPLY_S);
    self->samplers = grow(self->samplers, self->sampler_count, sizeof *self->samplers);
    self->samplers[self->sampler_count] =
        (struct learnt_sampler){original, is_first(self) ? NULL : sampler_adopt(&head.facts, text)};
    self->sampler_count++;
}

static const user_sampler *own_version_of(const rank *self, const user_sampler *original) {
    for (size_t i = 0; i < self->sampler_count; i++)
        if (self->samplers[i].original == original) return is_first(self) ? original : self->samplers[i].copy;
    return NULL;
}

bool rank_knows_sampler(const rank *self, const user_sampler *s) { return own_version_of(self, s); }

static void prepare(rank *self, config c, reply *own) {
    c.job.sampler = own_version_of(self, c.job.sampler);
    self->device->prepare(self->device, &c, &own->launch, &self->failure);
}

static void send_reply(rank *self, reply *own) {
    own->status = self->failure.status;
    link_gather(own, self->replies, sizeof *own, RANK_REPLY_S);
    self->replied_s = clock_now_s();
}

/* The same request, with zeroed room of this rank's own for what it asks to be told of each stream. */
static piece_request with_own_room(const piece_request *asked) {
    piece_request request = *asked;
    if (asked->stream_hits) request.stream_hits = allocate(asked->piece.streams, sizeof(uint32_t));
    for (int i = 0; i < MAX_WINDOWS; i++)
        if (asked->windows[i].streams)
            request.windows[i].records = allocate(asked->windows[i].streams, sizeof(stream_record));
    return request;
}

/* Only one rank fills in each record, so adding them up collects them. */
static void collect_streams(piece_request *own, const piece_request *asked) {
    if (own->stream_hits)
        link_add_words(own->stream_hits, asked->stream_hits, own->piece.streams, RANK_REPLY_S);
    free(own->stream_hits);
    for (int i = 0; i < MAX_WINDOWS; i++) {
        const stream_window *window = &own->windows[i];
        if (!window->streams) continue;
        const size_t words = window->streams * (sizeof(stream_record) / sizeof(uint32_t));
        link_add_words((uint32_t *)window->records, (uint32_t *)asked->windows[i].records, words,
                       RANK_REPLY_S);
        free(window->records);
    }
}

/* Ranks get equal parts, so each keeps the same streams from piece to piece. */
static piece own_part(const rank *self, const share_rule *rule, const piece *whole) {
    const uint64_t index = self->seat.rank;
    if (index >= rule->sharers) return (piece){0};
    if (!share_keeps_streams_whole(rule, whole))
        return piece_part(whole, (uint32_t)index, rule->sharers, rule->fill, rule->block);
    return share_part(rule, whole, (uint32_t)(index * SHARE_UNITS / rule->sharers),
                      (uint32_t)((index + 1) * SHARE_UNITS / rule->sharers));
}

static void run_part(rank *self, const share_rule *rule, const piece_request *asked) {
    piece_request request = with_own_room(asked);
    const piece part = own_part(self, rule, &asked->piece);
    reply own = {0};
    share_run(rule, self->device, &request, &part, &own.result, &self->failure);
    send_reply(self, &own);
    collect_streams(&request, asked);
}

static void answer_service(rank *self, const order *o) {
    const rank_service *service = self->service;
    void *request = allocate(1, service->request_bytes), *own = allocate(1, service->reply_bytes);
    if (is_first(self)) memcpy(request, o->service.request, service->request_bytes);
    link_broadcast(request, service->request_bytes, RANK_REPLY_S);
    service->answer(&self->service_state, &self->seat, request, own);
    link_gather(own, o->service.replies, service->reply_bytes, o->service.expected_s + RANK_REPLY_S);
    free(request);
    free(own);
}

void rank_carry_out(rank *self, const order *o) {
    if (o->verb != ORDER_EXPLAIN_FAILURE) self->failure.status = STATUS_OK;
    reply own = {0};
    switch (o->verb) {
    case ORDER_OPEN:
        open_device(self, o->device, &own);
        send_reply(self, &own);
        break;
    case ORDER_PREPARE:
        prepare(self, o->config, &own);
        send_reply(self, &own);
        break;
    case ORDER_READ_SENSORS:
        own.reading = backend_read_sensors(self->device, o->look_for_processes);
        send_reply(self, &own);
        break;
    case ORDER_RUN: run_part(self, &o->run.rule, &o->run.request); break;
    case ORDER_LEARN_SAMPLER: learn_sampler(self, o->sampler); break;
    case ORDER_EXPLAIN_FAILURE: link_gather(&self->failure, o->failures, sizeof(error), RANK_REPLY_S); break;
    case ORDER_ASK_SERVICE: answer_service(self, o); break;
    case ORDER_QUIT: break;
    }
}

void rank_close(rank *self) {
    if (self->service_state) self->service->finish(self->service_state);
    if (self->device) self->device->close(self->device);
    for (size_t i = 0; i < self->sampler_count; i++) sampler_free(self->samplers[i].copy);
    free(self->samplers);
    free(self->replies);
}
