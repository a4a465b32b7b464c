/* The things that the suite names, and memory. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "agent.h"

static const char *const KINDS[] = {"buffer", "region", "protection domain", "CQ", "QP"};

/* Destroying them from the newest on takes each object before those that it uses. */
static object *newest;

static object *named(object_kind kind, const char *name) {
    object *item = newest;
    while (item && (item->kind != kind || strcmp(item->name, name))) item = item->older;
    return item;
}

object *find(object_kind kind, const char *argument) {
    object *item = named(kind, rdma_text(shim, argument));
    /* Work may name a region that is gone. Its stale key then makes the card fail that work. */
    if (item && (item->handle || kind == REGION)) return item;
    refuse("there is no %s '%s'", KINDS[kind], rdma_text(shim, argument));
    return NULL;
}

object *find_by_handle(const void *handle) {
    object *item = newest;
    while (item && (!handle || item->handle != handle)) item = item->older;
    return item;
}

bool is_unused(object_kind kind, const char *argument) {
    object *item = named(kind, rdma_text(shim, argument));
    if (item && item->handle) refuse("the %s '%s' exists already", KINDS[kind], item->name);
    return !item || !item->handle;
}

object *add_object(object_kind kind, const char *name, void *handle) {
    object *item = malloc(sizeof *item);
    if (!item) give_up("out of memory");
    *item = (object){.older = newest, .kind = kind, .name = strdup(name), .handle = handle};
    return newest = item;
}

void destroy(object *item) {
    if (!item->handle) return;
    switch (item->kind) {
    case BUFFER:
        free(item->handle);
        break;
    case REGION:
        ibv_dereg_mr(item->handle);
        break;
    case DOMAIN:
        ibv_dealloc_pd(item->handle);
        break;
    case CQ:
        transport->destroy_cq(item->handle);
        break;
    case QP:
        transport->destroy_qp(item->handle);
        break;
    }
    item->handle = NULL;
}

void destroy_all(void) {
    /* The QPs go first, so that none is still at work when its memory goes. */
    for (object *item = newest; item; item = item->older)
        if (item->kind == QP) destroy(item);
    while (newest) {
        object *item = newest;
        newest = item->older;
        destroy(item);
        free(item->name);
        free(item);
    }
}

/* The protection domain that the operation names, made on first use. */
struct ibv_pd *domain(void) {
    char name[24];
    snprintf(name, sizeof name, "%" PRIu64, rdma_number(shim, "pd"));
    object *item = named(DOMAIN, name);
    if (item) return item->handle;
    struct ibv_pd *pd = ibv_alloc_pd(context);
    if (!pd) give_up("ibv_alloc_pd: %s", strerror(errno));
    return add_object(DOMAIN, name, pd)->handle;
}

void allocate(void) {
    uint64_t length = rdma_number(shim, "length");
    if (!is_unused(BUFFER, "buffer")) return;
    uint8_t *bytes = length < INT_MAX ? calloc(1, length + 1) : NULL;
    if (!bytes) return refuse("cannot allocate %" PRIu64 " bytes", length);
    object *buffer = add_object(BUFFER, rdma_text(shim, "buffer"), bytes);
    buffer->start = bytes;
    buffer->length = length;
    rdma_reply_number(shim, "address", (uintptr_t)bytes);
}

/* Where so many bytes begin, at the operation's `offset` in its `buffer`. NULL if they do not lie within it. */
static uint8_t *place_of(uint64_t length) {
    object *buffer = find(BUFFER, "buffer");
    uint64_t offset = rdma_number(shim, "offset");
    if (!buffer) return NULL;
    if (offset <= buffer->length && length <= buffer->length - offset) return buffer->start + offset;
    refuse("%" PRIu64 " bytes at %" PRIu64 " lie outside the buffer '%s'", length, offset, buffer->name);
    return NULL;
}

void write_memory(void) {
    int length = rdma_bytes(shim, "data", NULL, 0);
    uint8_t *place = place_of((uint64_t)length);
    if (place) rdma_bytes(shim, "data", place, length);
}

void read_memory(void) {
    uint64_t length = rdma_number(shim, "length");
    uint8_t *place = place_of(length);
    if (place) rdma_reply_bytes(shim, "data", place, (int)length);
}

void register_region(void) {
    uint64_t length = rdma_number(shim, "length");
    uint8_t *start = place_of(length);
    if (!start || !is_unused(REGION, "region")) return;
    if (rdma_lists(shim, "access", "remote_invalidate")) return unsupported("regions that a peer can invalidate");
    unsigned access = rdma_lists(shim, "access", "local_write") * IBV_ACCESS_LOCAL_WRITE |
                      rdma_lists(shim, "access", "remote_write") * IBV_ACCESS_REMOTE_WRITE |
                      rdma_lists(shim, "access", "remote_read") * IBV_ACCESS_REMOTE_READ |
                      rdma_lists(shim, "access", "remote_atomic") * IBV_ACCESS_REMOTE_ATOMIC;
    /* Verbs let a peer write only where the card itself may. */
    if (access & (IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_ATOMIC)) access |= IBV_ACCESS_LOCAL_WRITE;
    struct ibv_mr *mr = ibv_reg_mr_iova2(domain(), start, length, (uintptr_t)start, access);
    if (!mr) return (void)succeeded(errno, "ibv_reg_mr");
    object *region = add_object(REGION, rdma_text(shim, "region"), mr);
    region->start = start;
    region->lkey = mr->lkey;
    rdma_reply_number(shim, "rkey", mr->rkey);
}

void deregister_region(void) {
    object *region = find(REGION, "region");
    if (region) destroy(region);
}
