/* GIDs, addresses, routes and neighbours.
 *
 * The port keeps the IPv4 and IPv6 addresses that it has. Where it has none it takes the suite's, until the agent ends.
 * The suite answers no ARP or neighbour discovery, so each peer gets a route and a neighbour, until the next reset.
 * Whatever was there before is left as it is.
 */
#include <arpa/inet.h>
#include <errno.h>
#include <linux/neighbour.h>
#include <linux/rtnetlink.h>
#include <net/if.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "agent.h"

enum { MOST_GIDS = 256, MOST_CHANGES = 1024, MAC_BYTES = 6, HOP_LIMIT = 64, GID_TRIES = 200, GID_PAUSE_US = 10000 };

typedef struct {
    struct nlmsghdr header;
    char body[96];
} message;

typedef struct {
    int family, bytes;
    const char *name;
    struct ibv_gid_entry own; /* Valid if has_gid. */
    bool has_gid;
    int why_none; /* The errno value with which the address could not be added. */
} ip_version;

static ip_version versions[] = {{.family = AF_INET, .bytes = 4, .name = "ipv4"},
                                {.family = AF_INET6, .bytes = 16, .name = "ipv6"}};
static unsigned interface; /* 0 if the port is no Linux interface, and so finds its peers by itself. */
static int netlink = -1;

/* The messages that take back each change, oldest first. Those for addresses come before all others. */
static message undo[MOST_CHANGES];
static volatile int changes, address_changes;

static message new_message(int type, const void *start, size_t size) {
    message request = {.header = {.nlmsg_len = NLMSG_LENGTH(size), .nlmsg_type = (uint16_t)type}};
    memcpy(request.body, start, size);
    return request;
}

static void add_attribute(message *request, int type, const void *value, size_t size) {
    struct rtattr head = {(unsigned short)RTA_LENGTH(size), (unsigned short)type};
    char *end = (char *)request + NLMSG_ALIGN(request->header.nlmsg_len);
    memcpy(end, &head, sizeof head);
    memcpy(end + RTA_LENGTH(0), value, size);
    request->header.nlmsg_len = NLMSG_ALIGN(request->header.nlmsg_len) + RTA_SPACE(size);
}

/* Returns 0 or an errno value. What the kernel answers to a question goes to `answer`. */
static int ask_kernel(message request, int flags, message *answer) {
    message reply;
    request.header.nlmsg_flags = (uint16_t)(NLM_F_REQUEST | flags);
    if (netlink < 0) netlink = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
    if (send(netlink, &request, request.header.nlmsg_len, 0) < 0 || recv(netlink, &reply, sizeof reply, 0) < 0)
        return errno;
    if (reply.header.nlmsg_type == NLMSG_ERROR) return -((struct nlmsgerr *)NLMSG_DATA(&reply.header))->error;
    if (answer) *answer = reply;
    return 0;
}

static int change(message request, int flags, int undoing_type) {
    if (changes == MOST_CHANGES) return ENOSPC;
    int error = ask_kernel(request, NLM_F_ACK | NLM_F_CREATE | flags, NULL);
    if (error) return error;
    request.header.nlmsg_type = (uint16_t)undoing_type;
    undo[changes] = request;
    changes++;
    return 0;
}

static void undo_down_to(int count) {
    for (; changes > count; changes--) ask_kernel(undo[changes - 1], NLM_F_ACK, NULL);
}

void forget_peers(void) { undo_down_to(address_changes); }

void restore_network(void) { undo_down_to(0); }

/* A GID holds an IPv4 address in its last four bytes. */
static uint8_t *address_in(union ibv_gid *gid, const ip_version *version) { return gid->raw + 16 - version->bytes; }

static void read_gids(void) {
    static struct ibv_gid_entry table[MOST_GIDS];
    ssize_t count = ibv_query_gid_table(context, table, MOST_GIDS, 0);
    if (count < 0) give_up("cannot read the GID table: %s", strerror((int)-count));
    versions[0].has_gid = versions[1].has_gid = false;
    for (struct ibv_gid_entry *entry = table; entry < table + count; entry++) {
        struct in6_addr address;
        memcpy(&address, entry->gid.raw, sizeof address);
        if (entry->port_num != port_number) continue;
        if (!interface) interface = entry->ndev_ifindex;
        ip_version *version = &versions[!IN6_IS_ADDR_V4MAPPED(&address)];
        if (entry->gid_type != IBV_GID_TYPE_ROCE_V2 || IN6_IS_ADDR_LINKLOCAL(&address) || version->has_gid) continue;
        version->own = *entry;
        version->has_gid = true;
    }
}

static void add_address(ip_version *version) {
    uint8_t address[16];
    if (rdma_address(shim, version->name, address) != version->bytes) return;
    struct ifaddrmsg start = {(uint8_t)version->family, (uint8_t)(8 * version->bytes), IFA_F_NODAD,
                              .ifa_index = interface};
    message request = new_message(RTM_NEWADDR, &start, sizeof start);
    add_attribute(&request, IFA_LOCAL, address, (size_t)version->bytes);
    version->why_none = change(request, NLM_F_EXCL, RTM_DELADDR);
    address_changes = changes;
    /* The kernel makes the GID a moment later. */
    for (int tries = 0; !version->why_none && !version->has_gid; tries++) {
        if (tries == GID_TRIES) version->why_none = ETIMEDOUT;
        usleep(GID_PAUSE_US);
        read_gids();
    }
}

static void print_mac(FILE *json) {
    struct ifreq request = {0};
    int handle = socket(AF_INET, SOCK_DGRAM, 0);
    if (!if_indextoname(interface, request.ifr_name) || ioctl(handle, SIOCGIFHWADDR, &request))
        give_up("cannot read the port's MAC address: %s", strerror(errno));
    close(handle);
    const uint8_t *mac = (const uint8_t *)request.ifr_hwaddr.sa_data;
    fprintf(json, "\"mac\": \"%02x:%02x:%02x:%02x:%02x:%02x\"", mac[0], mac[1], mac[2], mac[3], mac[4], mac[5]);
}

void take_addresses(void) {
    char ports[256] = "", text[INET6_ADDRSTRLEN];
    read_gids();
    rdma_next_item(shim, "ports");
    FILE *json = fmemopen(ports, sizeof ports, "w");
    const char *comma = interface ? ", " : "";
    fputs("[{", json);
    if (interface) print_mac(json);
    for (ip_version *version = versions; version < versions + COUNT(versions); version++) {
        if (!version->has_gid && !version->why_none) add_address(version);
        if (!version->has_gid) continue;
        inet_ntop(version->family, address_in(&version->own.gid, version), text, sizeof text);
        fprintf(json, "%s\"%s\": \"%s\"", comma, version->name, text);
        comma = ", ";
    }
    fputs("}]", json);
    fclose(json);
    rdma_reply_json(shim, "ports", ports);
}

static void add_peer(const ip_version *version, const uint8_t *address, const uint8_t *mac) {
    unsigned via = version->own.ndev_ifindex;
    struct ndmsg neighbour = {.ndm_family = (uint8_t)version->family, .ndm_ifindex = (int)via};
    message request = new_message(RTM_GETNEIGH, &neighbour, sizeof neighbour), known;
    add_attribute(&request, NDA_DST, address, (size_t)version->bytes);
    if (!ask_kernel(request, 0, &known) && ((struct ndmsg *)NLMSG_DATA(&known.header))->ndm_state & NUD_PERMANENT)
        return;

    neighbour.ndm_state = NUD_PERMANENT;
    request = new_message(RTM_NEWNEIGH, &neighbour, sizeof neighbour);
    add_attribute(&request, NDA_DST, address, (size_t)version->bytes);
    add_attribute(&request, NDA_LLADDR, mac, MAC_BYTES);
    int error = change(request, NLM_F_REPLACE, RTM_DELNEIGH);
    if (error)
        give_up("cannot add %s as a neighbour: %s. Run as root, or add a permanent neighbour and a route by hand",
                rdma_text(shim, "ip"), strerror(error));

    struct rtmsg route = {.rtm_family = (uint8_t)version->family,
                          .rtm_dst_len = (uint8_t)(8 * version->bytes),
                          .rtm_table = RT_TABLE_MAIN,
                          .rtm_protocol = RTPROT_STATIC,
                          .rtm_scope = RT_SCOPE_LINK,
                          .rtm_type = RTN_UNICAST};
    request = new_message(RTM_NEWROUTE, &route, sizeof route);
    add_attribute(&request, RTA_DST, address, (size_t)version->bytes);
    add_attribute(&request, RTA_OIF, &via, sizeof via);
    error = change(request, NLM_F_EXCL, RTM_DELROUTE);
    if (error && error != EEXIST) give_up("cannot add a route to %s: %s", rdma_text(shim, "ip"), strerror(error));
}

/* From the `encapsulation` and the `paths` of `connect`. */
bool find_path(struct ibv_ah_attr *path) {
    const char *encapsulation = rdma_text(shim, "encapsulation");
    ip_version *version = &versions[strcmp(encapsulation, "ipv4") != 0];
    if (strcmp(encapsulation, version->name)) return unsupported("the encapsulation '%s'", encapsulation), false;
    if (!version->has_gid)
        give_up("the port has no %s address, and none can be added: %s", version->name, strerror(version->why_none));

    uint8_t address[16], mac[16];
    *path = (struct ibv_ah_attr){.is_global = 1, .port_num = port_number};
    path->grh.sgid_index = (uint8_t)version->own.gid_index;
    path->grh.hop_limit = HOP_LIMIT;
    path->grh.dgid = version->own.gid;
    int count = 0;
    while (rdma_next_item(shim, "paths")) {
        if (count++ || rdma_number(shim, "port")) {
            unsupported("a path over any port but the first");
        } else if (rdma_address(shim, "ip", address) != version->bytes || rdma_address(shim, "mac", mac) != MAC_BYTES) {
            refuse("a path needs a MAC address and an %s address", version->name);
        } else {
            memcpy(address_in(&path->grh.dgid, version), address, (size_t)version->bytes);
            if (interface) add_peer(version, address, mac);
        }
    }
    if (!count) refuse("a QP needs a path");
    return !rdma_failed(shim);
}
