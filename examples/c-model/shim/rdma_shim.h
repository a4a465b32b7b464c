/* The device protocol of rdma-conformance for models in C, C++, SystemC or SystemVerilog (DPI-C).
 *
 * The model keeps its own main loop and pulls one operation at a time:
 *
 *     rdma_shim *shim = rdma_open("");
 *     while (rdma_next(shim)) {
 *         if (rdma_is(shim, "create_qp")) rdma_reply_number(shim, "qpn", create_qp(rdma_text(shim, "qp")));
 *         else rdma_unsupported(shim, "this operation");
 *     }
 *     rdma_close(shim);
 *
 * There are no callbacks, structures or variadic functions. Link with -lcjson.
 * A request that cannot be read ends the process with a message and status 2.
 */
#ifndef RDMA_SHIM_H
#define RDMA_SHIM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rdma_shim rdma_shim;

/* Connect to "HOST:PORT". With "", connect to $RDMA_CONFORM_CONNECT if that is set, or else take over standard
 * input and output; from then on, what the model prints goes to standard error. */
rdma_shim *rdma_open(const char *address);
void rdma_close(rdma_shim *shim);

/* Finish the current operation and wait for the next. Returns 0 when the suite is done. */
int rdma_next(rdma_shim *shim);
int rdma_is(rdma_shim *shim, const char *operation);
/* Whether the current operation has been answered with rdma_unsupported or rdma_refuse. */
int rdma_failed(rdma_shim *shim);

/* Arguments, by a path such as "local.offset". An absent one reads as 0 or "", and true as 1.
 * Text lasts until the next operation. */
int rdma_has(rdma_shim *shim, const char *path);
uint64_t rdma_number(rdma_shim *shim, const char *path);
double rdma_real(rdma_shim *shim, const char *path);
const char *rdma_text(rdma_shim *shim, const char *path);
int rdma_lists(rdma_shim *shim, const char *path, const char *word);
/* Copies at most `capacity` bytes, and returns how many there are. */
int rdma_bytes(rdma_shim *shim, const char *path, uint8_t *bytes, int capacity);

/* A MAC, IPv4 or IPv6 address as 6, 4 or 16 bytes in network order. Returns how many, or 0 if it is none of them. */
int rdma_address(rdma_shim *shim, const char *path, uint8_t bytes[16]);

/* Step through a list or an object until this returns 0. Meanwhile paths start at the item, and "" is the item. */
int rdma_next_item(rdma_shim *shim, const char *path);
const char *rdma_item_name(rdma_shim *shim);

/* Members of the result. An operation with none has succeeded. */
void rdma_reply_number(rdma_shim *shim, const char *name, uint64_t value);
void rdma_reply_text(rdma_shim *shim, const char *name, const char *text);
void rdma_reply_bytes(rdma_shim *shim, const char *name, const uint8_t *bytes, int length);
void rdma_reply_json(rdma_shim *shim, const char *name, const char *json);
/* One counter in the result of `counters`. */
void rdma_reply_counter(rdma_shim *shim, const char *name, uint64_t value);
/* One completion in the result of `poll_cq`. The rdma_detail_ calls below add to it. */
void rdma_reply_completion(rdma_shim *shim, uint64_t time, const char *qp, const char *queue, uint64_t id,
                           const char *status);
void rdma_unsupported(rdma_shim *shim, const char *what);
void rdma_refuse(rdma_shim *shim, const char *why);

/* Output, at any moment. It goes out with the result of `advance`, and a `reset` drops it. */
void rdma_emit_frame(rdma_shim *shim, uint64_t time, int port, const uint8_t *frame, int length);
void rdma_emit_completion(rdma_shim *shim, uint64_t time, const char *qp, const char *queue, uint64_t id,
                          const char *status);
void rdma_emit_event(rdma_shim *shim, uint64_t time, const char *event);
/* A further member of the last output: a completion's "opcode", an event's "qp". */
void rdma_detail_number(rdma_shim *shim, const char *name, uint64_t value);
void rdma_detail_text(rdma_shim *shim, const char *name, const char *text);
void rdma_detail_flag(rdma_shim *shim, const char *name);
/* Whether output is waiting, so that `advance` has to stop. */
int rdma_has_output(rdma_shim *shim);

#ifdef __cplusplus
}
#endif

#endif
