/* The part of libibverbs that every back end uses. Its port is no Linux interface, so the agent leaves the network
 * alone. */
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stand_in.h"

int (*stand_in_python)(const char *call, int64_t *answer);
int stand_in_event_descriptor = -1;
int64_t answer[4096];

static struct ibv_device device = {.name = "stand-in"};
struct ibv_context stand_in_context = {.device = &device};

int ask(const char *method, const char *format, ...) {
    char *arguments, *call;
    va_list values;
    va_start(values, format);
    if (vasprintf(&arguments, format, values) < 0 || asprintf(&call, "[\"%s\", [%s]]", method, arguments) < 0) abort();
    va_end(values);
    int error = stand_in_python ? stand_in_python(call, answer) : ENOSYS;
    free(arguments);
    free(call);
    return errno = error;
}

struct ibv_device **ibv_get_device_list(int *count) {
    static struct ibv_device *list[] = {&device, NULL};
    return list;
}

void ibv_free_device_list(struct ibv_device **list) {}

const char *ibv_get_device_name(struct ibv_device *which) { return which->name; }

struct ibv_context *ibv_open_device(struct ibv_device *which) {
    device.transport_type = stand_in_python ? IBV_TRANSPORT_UNKNOWN : IBV_TRANSPORT_IB;
    stand_in_context.async_fd = stand_in_event_descriptor;
    return &stand_in_context;
}

int ibv_query_device(struct ibv_context *context, struct ibv_device_attr *attr) {
    *attr = (struct ibv_device_attr){.fw_ver = "1.0 \"beta\"",
                                     .max_qp = 256,
                                     .max_qp_wr = 4096,
                                     .max_cqe = 1 << 20,
                                     .max_mr_size = 1 << 24,
                                     .max_qp_rd_atom = 16,
                                     .max_qp_init_rd_atom = 300};
    return 0;
}

#undef ibv_query_port
int ibv_query_port(struct ibv_context *context, uint8_t port, struct _compat_ibv_port_attr *compatible) {
    struct ibv_port_attr *attr = (struct ibv_port_attr *)compatible;
    attr->link_layer = IBV_LINK_LAYER_ETHERNET;
    attr->active_mtu = IBV_MTU_4096;
    attr->active_width = 2;
    attr->active_speed = 128;
    return port == 1 ? 0 : EINVAL;
}

ssize_t _ibv_query_gid_table(struct ibv_context *context, struct ibv_gid_entry *table, size_t room, uint32_t flags,
                             size_t size) {
    if (ask("gids", "")) return -errno;
    for (int index = 0; index < 2; index++) {
        table[index] = (struct ibv_gid_entry){.gid_index = index, .port_num = 1, .gid_type = IBV_GID_TYPE_ROCE_V2};
        for (int i = 0; i < 16; i++) table[index].gid.raw[i] = answer[16 * index + i];
    }
    return 2;
}

struct ibv_pd *ibv_alloc_pd(struct ibv_context *context) { return ask("alloc_pd", "") ? NULL : POINTER(answer[0]); }

int ibv_dealloc_pd(struct ibv_pd *pd) { return ask("free", "%ld", HANDLE(pd)); }

struct ibv_mr *ibv_reg_mr_iova2(struct ibv_pd *pd, void *start, size_t length, uint64_t iova, unsigned access) {
    if (ask("reg_mr", "%ld, %ld, %zu, %u", HANDLE(pd), HANDLE(start), length, access)) return NULL;
    struct ibv_mr *mr = malloc(sizeof *mr);
    *mr = (struct ibv_mr){.lkey = answer[0], .rkey = answer[1]};
    return mr;
}

int ibv_dereg_mr(struct ibv_mr *mr) {
    int error = ask("dereg_mr", "%u", mr->lkey);
    free(mr);
    return error;
}
