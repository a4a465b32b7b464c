/* Options, the connection to the suite, and the table of operations. */
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "agent.h"

enum { LONGEST_MESSAGE = 200, MOST_QPS = 1024, MOST_MEMORY = 64 << 20 };

static const char USAGE[] = "usage: agent [--port N] [--listen [HOST:]PORT] DEVICE\n"
                            "Serves rdma-conform on standard input and output, or over TCP.\n"
                            "  DEVICE     a name that ibv_devices shows\n"
                            "  --port     the device's port; 1 by default\n"
                            "  --listen   on 127.0.0.1, unless a HOST is given. Whoever connects gets at memory.\n";

static const back_end *const BACK_ENDS[] = {
    &ROCEV2,
#ifdef WITH_MRC
    &MRC,
#endif
};

rdma_shim *shim;
const back_end *transport;
struct ibv_context *context;
struct ibv_device_attr limits;
uint8_t port_number = 1;

static bool is_offered[COUNT(BACK_ENDS)];
static char *profiles;

#define FORMAT_MESSAGE(message, format) \
    char message[LONGEST_MESSAGE]; \
    va_list values; \
    va_start(values, format); \
    vsnprintf(message, sizeof message, format, values); \
    va_end(values)

void give_up(const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    fprintf(stderr, "agent: %s\n", message);
    exit(2);
}

void refuse(const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    rdma_refuse(shim, message);
}

void unsupported(const char *format, ...) {
    FORMAT_MESSAGE(message, format);
    rdma_unsupported(shim, message);
}

bool succeeded(int error, const char *verb) {
    if (error == EOPNOTSUPP) unsupported("%s with these arguments", verb);
    else if (error) refuse("%s: %s", verb, strerror(error));
    return !error;
}

static void print_text(FILE *json, const char *text) {
    for (; *text; text++) fprintf(json, *text >= ' ' && *text != '"' && *text != '\\' ? "%c" : "\\u%04x", *text & 0xFF);
}

static int link_gbps(const struct ibv_port_attr *port) {
    /* Each attribute has one bit set. These are the values of its bits, from the lowest. */
    static const int LANES[] = {1, 4, 8, 12, 2}, LANE_GBPS[] = {2, 5, 10, 10, 14, 25, 50, 100};
    unsigned width = ffs(port->active_width) - 1, speed = ffs(port->active_speed) - 1;
    return width < COUNT(LANES) && speed < COUNT(LANE_GBPS) ? LANES[width] * LANE_GBPS[speed] : 100;
}

static uint64_t usable_memory(void) {
    uint64_t bytes = limits.max_mr_size < MOST_MEMORY ? limits.max_mr_size : MOST_MEMORY;
    struct rlimit locked;
    /* Queues are locked in memory too, and so are the unused ends of pages. */
    if (geteuid() && !getrlimit(RLIMIT_MEMLOCK, &locked) && locked.rlim_cur / 2 < bytes) bytes = locked.rlim_cur / 2;
    return bytes;
}

static void print_profile(FILE *json, const back_end *end, const struct ibv_port_attr *port) {
    fprintf(json, "{\"protocol\": \"%s\", \"roles\": [\"requester\", \"responder\"], \"name\": \"", end->protocol);
    print_text(json, ibv_get_device_name(context->device));
    fprintf(json, "\", \"vendor\": \"0x%06x\", \"version\": \"firmware ", limits.vendor_id);
    print_text(json, limits.fw_ver);
    fprintf(json, "\", \"features\": [\"ipv4\", \"ipv6\"");
    end->print_features(json);
    fprintf(json, "], \"parameters\": {\"mtus\": [256");
    for (enum ibv_mtu mtu = IBV_MTU_512; mtu <= port->active_mtu; mtu++) fprintf(json, ", %d", 128 << mtu);
    fprintf(json, "], \"link_gbps\": %d, \"max_qps\": %d, \"max_memory\": %" PRIu64, link_gbps(port),
            limits.max_qp < MOST_QPS ? limits.max_qp : MOST_QPS, usable_memory());
    end->print_parameters(json);
    fprintf(json, "}}");
}

static void open_device(const char *name) {
    struct ibv_device **devices = ibv_get_device_list(NULL), **device = devices;
    while (device && *device && strcmp(ibv_get_device_name(*device), name)) device++;
    if (!device || !*device) give_up("there is no RDMA device '%s'; ibv_devices lists them", name);
    if (!(context = ibv_open_device(*device))) give_up("cannot open %s: %s", name, strerror(errno));
    ibv_free_device_list(devices);
    fcntl(context->async_fd, F_SETFL, O_NONBLOCK);

    struct ibv_port_attr port;
    if (ibv_query_device(context, &limits) || ibv_query_port(context, port_number, &port))
        give_up("cannot query port %d of %s", port_number, name);
    if (port.link_layer != IBV_LINK_LAYER_ETHERNET) give_up("port %d of %s is not Ethernet", port_number, name);

    size_t size;
    FILE *json = open_memstream(&profiles, &size);
    fputc('[', json);
    for (size_t i = 0, printed = 0; i < COUNT(BACK_ENDS); i++) {
        if (!(is_offered[i] = BACK_ENDS[i]->open())) continue;
        if (printed++) fputc(',', json);
        print_profile(json, BACK_ENDS[i], &port);
    }
    fputc(']', json);
    fclose(json);
}

static void hello(void) {
    rdma_reply_number(shim, "version", 1);
    rdma_reply_text(shim, "attached", "card");
    rdma_reply_json(shim, "profiles", profiles);
}

static void forget_everything(void) {
    if (!transport) return;
    destroy_all();
    if (transport->forget) transport->forget();
    forget_work();
    forget_peers();
}

static void reset(void) {
    forget_everything();
    for (size_t i = 0; i < COUNT(BACK_ENDS); i++) {
        if (!is_offered[i] || strcmp(BACK_ENDS[i]->protocol, rdma_text(shim, "protocol"))) continue;
        if (transport != BACK_ENDS[i]) close_default_cq();
        transport = BACK_ENDS[i];
        take_addresses();
        return;
    }
    unsupported("the protocol '%s'", rdma_text(shim, "protocol"));
}

static void configure(void) {
    if (rdma_next_item(shim, "settings")) unsupported("a way to change the setting %s", rdma_item_name(shim));
}

static void control(void) {
    if (transport->control) transport->control();
    else unsupported("controller calls");
}

static void carry_out(void) {
    static const struct {
        const char *name;
        void (*run)(void);
    } OPERATIONS[] = {
        {"advance", advance},
        {"hello", hello},
        {"reset", reset},
        {"allocate", allocate},
        {"register", register_region},
        {"deregister", deregister_region},
        {"write_memory", write_memory},
        {"read_memory", read_memory},
        {"create_qp", create_qp},
        {"connect", connect_qp},
        {"set_state", set_state},
        {"query_qp", query_qp},
        {"destroy_qp", destroy_qp},
        {"create_cq", create_cq},
        {"poll_cq", poll_cq},
        {"post_send", post_send},
        {"post_recv", post_recv},
        {"configure", configure},
        {"control", control},
    };
    for (size_t i = 0; i < COUNT(OPERATIONS); i++) {
        if (!rdma_is(shim, OPERATIONS[i].name)) continue;
        if (transport || OPERATIONS[i].run == hello || OPERATIONS[i].run == reset) OPERATIONS[i].run();
        else refuse("the device has not been reset");
        return;
    }
    if (rdma_is(shim, "deliver")) give_up("a card takes its frames from the cable; name the agent in a wire: file");
    unsupported("this operation");
}

/* The kernel releases the verbs objects of a process however it ends, but not what it did to the network. */
static void on_signal(int number) {
    restore_network();
    _exit(128 + number);
}

static void serve(const char *device) {
    const int endings[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    for (size_t i = 0; i < COUNT(endings); i++) signal(endings[i], on_signal);
    atexit(restore_network);
    open_device(device);
    shim = rdma_open("");
    while (rdma_next(shim)) carry_out();
    forget_everything();
    close_default_cq();
    rdma_close(shim);
}

static int listen_on(const char *address) {
    const char *colon = strrchr(address, ':'), *service = colon ? colon + 1 : address;
    char host[NI_MAXHOST] = "127.0.0.1", port[NI_MAXSERV], *end;
    int brackets = address[0] == '[', on = 1;
    if (colon && colon > address)
        snprintf(host, sizeof host, "%.*s", (int)(colon - address) - 2 * brackets, address + brackets);
    if (strtoul(service, &end, 10) > 0xFFFF || *end || end == service) give_up("'%s' is not [HOST:]PORT", address);

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM}, *found;
    int status = getaddrinfo(host, service, &hints, &found);
    if (status) give_up("cannot listen on %s: %s", address, gai_strerror(status));
    int listener = socket(found->ai_family, SOCK_STREAM, 0);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(listener, found->ai_addr, found->ai_addrlen) || listen(listener, 1))
        give_up("cannot listen on %s: %s", address, strerror(errno));
    getsockname(listener, found->ai_addr, &found->ai_addrlen);
    getnameinfo(found->ai_addr, found->ai_addrlen, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    fprintf(stderr, found->ai_family == AF_INET6 ? "Listening on [%s]:%s\n" : "Listening on %s:%s\n", host, port);
    freeaddrinfo(found);
    return listener;
}

/* One suite at a time, each in a process of its own. This returns in that process, with the suite as its input. */
static void await_a_suite(int listener) {
    for (;;) {
        int suite = accept(listener, NULL, NULL), on = 1;
        if (suite < 0) give_up("accept: %s", strerror(errno));
        if (fork() == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            setsockopt(suite, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            setsockopt(suite, SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
            dup2(suite, STDIN_FILENO);
            dup2(suite, STDOUT_FILENO);
            close(listener);
            unsetenv("RDMA_CONFORM_CONNECT");
            return;
        }
        close(suite);
        wait(NULL);
    }
}

int main(int count, char **words) {
    static const struct option OPTIONS[] = {
        {"port", required_argument, NULL, 'p'}, {"listen", required_argument, NULL, 'l'}, {"help", 0, NULL, 'h'}, {0}};
    const char *address = NULL;
    for (int option; (option = getopt_long(count, words, "", OPTIONS, NULL)) != -1;) {
        if (option == 'l') address = optarg;
        else if (option == 'p' && atoi(optarg) > 0 && atoi(optarg) <= UINT8_MAX) port_number = (uint8_t)atoi(optarg);
        else return fputs(USAGE, option == 'h' ? stdout : stderr), option == 'h' ? 0 : 2;
    }
    if (optind != count - 1) return fputs(USAGE, stderr), 2;
    if (address) await_a_suite(listen_on(address));
    serve(words[optind]);
    return 0;
}
