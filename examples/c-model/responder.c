/* The responder: sections 6.3 and 7.5. */
#include <string.h>

#include "nic.h"

enum { MIN_ACK_PACKET_SIZE = 1024, BYTE_UNIT = 256 };

static arrival *slot(queue_pair *qp, int64_t number) { return &qp->responder.window[number % MAX_WINDOW]; }

static uint32_t psn_of(const queue_pair *qp, int64_t number) {
    return (uint32_t)(qp->settings.rq_psn + number) & PSN_MASK;
}

static int64_t number_of(const queue_pair *qp, uint32_t psn) {
    int64_t expected = qp->responder.cumulative + 1;
    return expected + psn_distance(psn, psn_of(qp, expected));
}

static bool beyond_window(const queue_pair *qp, int64_t number) {
    return number > qp->responder.cumulative + (int64_t)qp->settings.mpr_dest * MPR_UNIT;
}

static bool is_received(queue_pair *qp, int64_t number) {
    return number <= qp->responder.cumulative || (number <= qp->responder.highest && slot(qp, number)->received);
}

void responder_start(queue_pair *qp) {
    qp->responder.cumulative = qp->responder.highest = qp->responder.lowest_unsacked = -1;
}

static packet reliability_reply(nic *nic, queue_pair *qp, uint8_t opcode, const packet *cause) {
    packet reply = nic_packet(nic, qp, opcode, cause->entropy);
    reply.echoed_entropy = cause->entropy;
    reply.requester_qpn = (uint16_t)qp->peer_qpn;
    reply.responder_qpn = (uint16_t)qp->qpn;
    reply.resent = cause->resent;
    reply.timestamp = cause->timestamp;
    return reply;
}

/* 7.5.2.2 */
static void send_sack(nic *nic, queue_pair *qp, const packet *cause) {
    responder *r = &qp->responder;
    int64_t base = r->lowest_unsacked;
    if (base + SACK_BITS >= r->highest) base = r->highest - SACK_BITS;
    if (base < r->cumulative) base = r->cumulative;
    r->lowest_unsacked = base + SACK_BITS;
    r->sack_trigger = 0;

    packet sack = reliability_reply(nic, qp, SACK, cause);
    sack.reported_psn = psn_of(qp, r->cumulative);
    sack.answers_probe = cause->opcode == PROBE;
    sack.psn = sack.answers_probe ? 0 : sack.reported_psn;
    sack.ack_offset = sack.answers_probe ? cause->probe_id : (uint16_t)(cause->psn - sack.reported_psn);
    sack.mark = cause->ecn == CE ? MARK_SKIP : MARK_NONE;
    sack.sack_offset = (uint16_t)(base - r->cumulative);
    for (int bit = 0; bit < SACK_BITS; bit++) sack.bitmap |= (uint64_t)is_received(qp, base + bit) << bit;
    sack.out_of_order = (uint16_t)r->out_of_order;
    sack.received_units = (uint32_t)((r->received_bytes + BYTE_UNIT - 1) / BYTE_UNIT);
    nic_reply(nic, sack);
}

static void send_ack(nic *nic, queue_pair *qp, const packet *cause, int64_t number, uint8_t syndrome) {
    packet ack = nic_packet(nic, qp, ACK, cause->entropy);
    ack.psn = psn_of(qp, number);
    ack.syndrome = syndrome;
    ack.msn = qp->responder.messages;
    nic_reply(nic, ack);
}

/* Table 6-14 */
static bool has_valid_length(const queue_pair *qp, const packet *p) {
    uint32_t mtu = qp->settings.mtu;
    if (p->opcode >= WRITE_ONLY) return p->length <= mtu && p->length == p->dma_length;
    bool fits_opcode = ends_message(p->opcode) ? p->length >= 1 && p->length <= mtu : p->length == mtu;
    return fits_opcode && p->length < p->dma_length && p->dma_length <= UINT32_C(1) << 31;
}

/* Places the payload, or returns the syndrome with which the packet is refused. */
static uint8_t place(nic *nic, queue_pair *qp, const packet *p) {
    if (!is_write(p->opcode) || !has_valid_length(qp, p)) return INVALID_REQUEST;
    if (has_immediate(p->opcode) && qp->responder.stashed >= qp->settings.max_wimm_dest) return INVALID_REQUEST;
    if (p->length) {
        uint8_t *to = rdma_memory_remote(nic->memory, p->rkey, qp->pd, "remote_write", p->remote_address, p->length);
        if (!to) return ACCESS_ERROR;
        memcpy(to, p->payload, p->length);
    }
    qp->responder.stashed += has_immediate(p->opcode);
    return 0;
}

static uint8_t complete_receive(nic *nic, queue_pair *qp, const arrival *last) {
    responder *r = &qp->responder;
    if (r->receives_used == r->receives.count) return OPERATIONAL_ERROR;
    rdma_emit_completion(nic->shim, nic->now, qp->name, "recv", r->receives.at[r->receives_used++], "success");
    rdma_detail_text(nic->shim, "opcode", "write_imm");
    rdma_detail_number(nic->shim, "length", last->dma_length);
    rdma_detail_number(nic->shim, "immediate", last->immediate);
    if (last->solicited) rdma_detail_flag(nic->shim, "solicited");
    r->stashed--;
    return 0;
}

/* A NAK acknowledges all before it, so it waits until the refused packet is next in order. */
static void refuse(nic *nic, queue_pair *qp, const packet *cause, uint8_t syndrome) {
    send_ack(nic, qp, cause, qp->responder.cumulative + 1, syndrome);
    const char *event = syndrome == INVALID_REQUEST ? "qp_request_error"
                        : syndrome == ACCESS_ERROR  ? "qp_access_error"
                                                    : "qp_fatal";
    rdma_emit_event(nic->shim, nic->now, event);
    rdma_detail_text(nic->shim, "qp", qp->name);
    qp_fail(nic, qp);
}

/* Moves the cumulative PSN over all that is in order. Returns whether one of those packets is owed an answer. */
static bool retire(nic *nic, queue_pair *qp, const packet *cause) {
    responder *r = &qp->responder;
    bool owed = false;
    for (arrival *next; (next = slot(qp, r->cumulative + 1))->received; r->cumulative++) {
        if (!next->refusal && has_immediate(next->opcode)) next->refusal = complete_receive(nic, qp, next);
        if (next->refusal) {
            refuse(nic, qp, cause, next->refusal);
            break;
        }
        r->messages += ends_message(next->opcode);
        owed |= next->ack_request || ends_message(next->opcode);
        r->out_of_order--;
        *next = (arrival){0};
    }
    return owed;
}

void responder_receive(nic *nic, queue_pair *qp, const packet *p) {
    responder *r = &qp->responder;
    int64_t number = number_of(qp, p->psn), before = r->cumulative;
    if (beyond_window(qp, number)) return;
    if (is_received(qp, number)) {
        if (number > r->cumulative) slot(qp, number)->ack_request |= p->ack_request;
        if (r->cumulative - number < INT16_MAX) send_sack(nic, qp, p);
        send_ack(nic, qp, p, r->cumulative, SYNDROME_ACK);
        return;
    }
    uint8_t refusal = place(nic, qp, p);
    *slot(qp, number) = (arrival){true, p->ack_request, p->solicited, p->opcode, refusal, p->immediate, p->dma_length};
    if (number > r->highest) r->highest = number;
    r->out_of_order++;
    r->received_bytes += p->udp_length + NOMINAL_HEADER;
    r->sack_trigger += p->length > MIN_ACK_PACKET_SIZE ? p->length : MIN_ACK_PACKET_SIZE;

    bool owed = retire(nic, qp, p);
    if (qp->state == ERROR) return;
    if (owed || p->ack_request || p->resent || p->ecn == CE || r->sack_trigger > qp->settings.sack_threshold)
        send_sack(nic, qp, p);
    else if (r->cumulative > before ? r->cumulative >= r->lowest_unsacked : number < r->lowest_unsacked)
        r->lowest_unsacked = r->cumulative > before ? r->cumulative : number;
    if (owed) send_ack(nic, qp, p, r->cumulative, SYNDROME_ACK);
}

/* 7.5.3 */
void responder_trimmed(nic *nic, queue_pair *qp, const packet *p) {
    if (!qp->settings.trim_nack || beyond_window(qp, number_of(qp, p->psn))) return;
    packet nack = reliability_reply(nic, qp, NACK, p);
    nack.nack_reason = TRIMMED;
    nack.psn = nack.reported_psn = p->psn;
    nack.udp_length = p->udp_length;
    nic_reply(nic, nack);
}

void responder_probed(nic *nic, queue_pair *qp, const packet *probe) { send_sack(nic, qp, probe); }

void responder_flush(nic *nic, queue_pair *qp) {
    responder *r = &qp->responder;
    while (r->receives_used < r->receives.count)
        rdma_emit_completion(nic->shim, nic->now, qp->name, "recv", r->receives.at[r->receives_used++], "wr_flush_err");
}
