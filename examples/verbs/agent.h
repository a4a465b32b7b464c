/* The agent of a card: it turns the device protocol of rdma-conformance into verbs.
 *
 *     main.c       options, the connection to the suite, and the table of operations
 *     objects.c    the things that the suite names, and memory
 *     qps.c        queue pairs and their states
 *     work.c       work requests, completions and events
 *     network.c    GIDs, addresses, routes and neighbours
 *     rocev2.c     the back end for RoCEv2, on libibverbs alone
 *     mrc*.c       the back end for MRC, on mrc.h and mrc_ctl.h
 */
#ifndef AGENT_H
#define AGENT_H

#include <infiniband/verbs.h>
#include <stdbool.h>
#include <stdio.h>

#include "rdma_shim.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define NOT_GIVEN UINT64_MAX

enum { MOST_SETTINGS = 24, PSN_MASK = 0xFFFFFF };

typedef enum { BUFFER, REGION, DOMAIN, CQ, QP } object_kind;

typedef struct object {
    struct object *older;
    object_kind kind;
    char *name;
    void *handle; /* What the library returned. NULL once the suite has destroyed it. */

    uint8_t *start; /* Of a buffer or a region. */
    uint64_t length;
    uint32_t lkey;

    bool is_new, is_connected; /* Of a QP. A new one stays in RESET until its settings are known, or it is used. */
    uint32_t peer_qpn;
    struct ibv_ah_attr path;
    uint64_t settings[MOST_SETTINGS]; /* In the order of the back end's table. */
} object;

typedef struct {
    const char *name;
    uint64_t initial, most;
} setting;

/* What differs between the protocols. Functions that return an int give 0 or an errno value, unless they say more. */
typedef struct {
    const char *protocol;
    const setting *settings; /* Those of `connect`. The last entry has no name. */
    bool (*open)(void);      /* False if the device does not have the protocol. */
    void (*print_features)(FILE *profile);
    void (*print_parameters)(FILE *profile);
    void *(*create_cq)(int depth);
    void (*destroy_cq)(void *cq);
    int (*poll_cq)(void *cq, struct ibv_wc *completion); /* How many it gave: 0 or 1. Negative on failure. */
    void *(*create_qp)(struct ibv_pd *pd, void *send_cq, void *recv_cq, struct ibv_qp_cap depths, uint32_t *qpn);
    void (*destroy_qp)(void *qp);
    /* `attr` and `mask` hold what all protocols set on the way to attr->qp_state. The back end adds its own. */
    int (*modify_qp)(object *qp, struct ibv_qp_attr *attr, int mask);
    int (*query_state)(void *qp, enum ibv_qp_state *state);
    int (*post_send)(void *qp, struct ibv_send_wr *request);
    int (*post_recv)(void *qp, struct ibv_recv_wr *request);
    bool (*next_event)(enum ibv_event_type *type, void **qp_or_cq);

    /* These three may be NULL. */
    void (*control)(void);
    void (*report_own_events)(void);
    void (*forget)(void); /* At a reset, after the QPs have gone. */
} back_end;

extern const back_end ROCEV2, MRC;

/* main.c */
extern rdma_shim *shim;
extern const back_end *transport; /* That of the last reset. */
extern struct ibv_context *context;
extern struct ibv_device_attr limits;
extern uint8_t port_number;
/* For trouble with the host, which must not be held against the card: the run ends as incomplete. */
void give_up(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));
void refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));
void unsupported(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Refuses the operation unless `error`, the errno value that `verb` gave, is 0. */
bool succeeded(int error, const char *verb);

/* objects.c. Those that take an `argument` read the object's name from it, and refuse the operation if that fails. */
object *find(object_kind kind, const char *argument);
object *find_by_handle(const void *handle);
bool is_unused(object_kind kind, const char *argument);
object *add_object(object_kind kind, const char *name, void *handle);
void destroy(object *item);
void destroy_all(void);
struct ibv_pd *domain(void);
void allocate(void), write_memory(void), read_memory(void), register_region(void), deregister_region(void);

/* qps.c */
uint64_t setting_of(const object *qp, const char *name);
void create_qp(void), connect_qp(void), set_state(void), query_qp(void), destroy_qp(void);
object *qp_for_work(void);

/* work.c */
void *default_cq(void);
void create_cq(void), poll_cq(void), post_send(void), post_recv(void), advance(void);
void forget_work(void), close_default_cq(void);

/* network.c */
void take_addresses(void);
bool find_path(struct ibv_ah_attr *path);
void forget_peers(void);
void restore_network(void); /* Safe in a signal handler. */

#endif
