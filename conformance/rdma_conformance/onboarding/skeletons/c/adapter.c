/* Connects a NIC model to rdma-conformance. shim/rdma_shim.h describes the calls.
 *
 * This skeleton passes `rdma-conform init --check`, but drops every frame. Call your model from the model_ functions.
 */
#include <string.h>

#include "rdma_memory.h"

enum { FIRST_QPN = 0x100, LONGEST_FRAME = 1 << 16 };

static rdma_shim *shim;
static rdma_memory *memory; /* rdma_memory_remote() checks a key and finds its bytes. */
static uint64_t now;        /* Nanoseconds since the reset. */
static unsigned qps;

/* An Ethernet frame has arrived. Answer with rdma_emit_frame(shim, now, ...). */
static void model_receive(int port, const uint8_t *frame, int length) { (void)port, (void)frame, (void)length; }

/* Let time run to `until`, but stop early at the first frame, completion or event. */
static void model_run(uint64_t until) {
    if (!rdma_has_output(shim)) now = until;
}

/* Returns 0 for a setting that the model does not support. `rdma-conform spec names settings` lists them all. */
static int model_set(const char *name, uint64_t value) {
    (void)value;
    return !strcmp(name, "mtu");
}

static void take_settings(void) {
    while (rdma_next_item(shim, "settings"))
        if (!model_set(rdma_item_name(shim), rdma_number(shim, ""))) rdma_unsupported(shim, rdma_item_name(shim));
}

/* For a requester, add post_send here. For a responder that accepts sends or immediate data, add post_recv. */
static void carry_out(void) {
    static uint8_t frame[LONGEST_FRAME];
    if (rdma_is(shim, "hello")) {
        rdma_reply_number(shim, "version", 1);
        /* The rest of the profile comes from profile.yaml, which you pass with --profile. */
        rdma_reply_json(shim, "profiles", "[{\"protocol\": \"@PROTOCOL@\"}]");
    } else if (rdma_is(shim, "reset")) {
        /* "ports" lists the "mac", "ipv4" and "ipv6" address that each port must use. */
        rdma_memory_free(memory);
        memory = rdma_memory_new();
        now = qps = 0;
    } else if (rdma_is(shim, "create_qp")) {
        rdma_reply_number(shim, "qpn", FIRST_QPN + qps++);
        take_settings();
    } else if (rdma_is(shim, "connect") || rdma_is(shim, "configure")) {
        /* connect also gives "qp", "peer_qpn", "encapsulation" and "paths". */
        take_settings();
    } else if (rdma_is(shim, "deliver")) {
        while (rdma_next_item(shim, "frames"))
            model_receive((int)rdma_number(shim, "port"), frame, rdma_bytes(shim, "frame", frame, LONGEST_FRAME));
    } else if (rdma_is(shim, "advance")) {
        model_run(rdma_number(shim, "until"));
        rdma_reply_number(shim, "now", now);
    } else {
        rdma_unsupported(shim, "this operation");
    }
}

int main(void) {
    shim = rdma_open("");
    memory = rdma_memory_new();
    while (rdma_next(shim))
        if (!rdma_memory_serve(memory, shim)) carry_out();
    rdma_memory_free(memory);
    rdma_close(shim);
    return 0;
}
