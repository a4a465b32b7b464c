#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include "rdma_shim.h"

#include <arpa/inet.h>
#include <cjson/cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { DIGITS_IN_A_DOUBLE = 15, MAX_NAME = 256 };

struct rdma_shim {
    FILE *in, *out;
    cJSON *request, *op, *item;
    cJSON *reply, *result;
    cJSON *outputs, *last_output;
};

static void die(const char *what, const char *why) {
    fprintf(stderr, "rdma_shim: %s: %.200s\n", what, why);
    exit(2);
}

static void *allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) die("calloc", strerror(errno));
    return memory;
}

static int connect_to(const char *address) {
    char host[MAX_NAME];
    const char *colon = strrchr(address, ':');
    if (!colon) die("not HOST:PORT", address);
    int brackets = address[0] == '[';
    snprintf(host, sizeof host, "%.*s", (int)(colon - address) - 2 * brackets, address + brackets);

    struct addrinfo hints, *found;
    memset(&hints, 0, sizeof hints);
    hints.ai_socktype = SOCK_STREAM;
    int status = getaddrinfo(host, colon + 1, &hints, &found);
    if (status) die(address, gai_strerror(status));
    for (struct addrinfo *each = found; each; each = each->ai_next) {
        int peer = socket(each->ai_family, each->ai_socktype, each->ai_protocol), on = 1;
        if (peer >= 0 && connect(peer, each->ai_addr, each->ai_addrlen) == 0) {
            setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            freeaddrinfo(found);
            return peer;
        }
        if (peer >= 0) close(peer);
    }
    die(address, strerror(errno));
    return -1;
}

rdma_shim *rdma_open(const char *address) {
    rdma_shim *shim = (rdma_shim *)allocate(sizeof *shim);
    if (!address || !*address) address = getenv("RDMA_CONFORM_CONNECT");
    int peer = address && *address ? connect_to(address) : -1;
    shim->in = fdopen(peer < 0 ? dup(STDIN_FILENO) : peer, "r");
    shim->out = fdopen(dup(peer < 0 ? STDOUT_FILENO : peer), "w");
    if (!shim->in || !shim->out) die("fdopen", strerror(errno));
    if (peer < 0) dup2(STDERR_FILENO, STDOUT_FILENO);
    shim->outputs = cJSON_CreateObject();
    return shim;
}

void rdma_close(rdma_shim *shim) {
    fclose(shim->in);
    fclose(shim->out);
    cJSON_Delete(shim->request);
    cJSON_Delete(shim->reply);
    cJSON_Delete(shim->outputs);
    free(shim);
}

/* cJSON keeps numbers as doubles, which lose the low bits of an address. So long numbers become text first. */
static char *quote_long_numbers(const char *line) {
    char *copy = (char *)allocate(2 * strlen(line) + 1), *to = copy;
    int in_text = 0;
    while (*line) {
        size_t digits = in_text ? 0 : strspn(line, "-0123456789");
        if (digits) {
            to += sprintf(to, digits > DIGITS_IN_A_DOUBLE ? "\"%.*s\"" : "%.*s", (int)digits, line);
            line += digits;
            continue;
        }
        if (*line == '"') in_text = !in_text;
        if (*line == '\\' && line[1]) *to++ = *line++;
        *to++ = *line++;
    }
    return copy;
}

static int read_request(rdma_shim *shim) {
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    while ((length = getline(&line, &capacity, shim->in)) > 0 && !line[strspn(line, " \t\r\n")]) continue;
    if (length > 0) {
        char *quoted = quote_long_numbers(line);
        cJSON_Delete(shim->request);
        shim->request = cJSON_Parse(quoted);
        free(quoted);
        shim->op = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(shim->request, "ops"), 0);
        if (!shim->op) die("not a request", line);
    }
    free(line);
    return length > 0;
}

static cJSON *append_object(cJSON *parent, const char *list_name) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, list_name), *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(parent, list_name), object);
    return object;
}

static void move_outputs(rdma_shim *shim, cJSON *to) {
    while (shim->outputs->child) {
        cJSON *list = cJSON_DetachItemViaPointer(shim->outputs, shim->outputs->child);
        if (to) cJSON_AddItemToObject(to, list->string, list);
        else cJSON_Delete(list);
    }
    shim->last_output = NULL;
}

static void write_reply(rdma_shim *shim) {
    char *line = cJSON_PrintUnformatted(shim->reply);
    if (!line || fprintf(shim->out, "%s\n", line) < 0 || fflush(shim->out)) die("cannot reply", strerror(errno));
    free(line);
    cJSON_Delete(shim->reply);
    shim->reply = NULL;
}

int rdma_next(rdma_shim *shim) {
    shim->item = NULL;
    if (shim->op) {
        if (rdma_is(shim, "advance")) move_outputs(shim, shim->result);
        if (rdma_is(shim, "reset")) move_outputs(shim, NULL);
        shim->op = shim->op->next;
        if (!shim->op) write_reply(shim);
    }
    if (!shim->op && !read_request(shim)) return 0;
    if (!shim->reply) shim->reply = cJSON_CreateObject();
    shim->result = append_object(shim->reply, "results");
    return 1;
}

static cJSON *find_in(cJSON *node, const char *path) {
    while (node && *path) {
        char name[MAX_NAME];
        size_t length = strcspn(path, ".");
        snprintf(name, sizeof name, "%.*s", (int)length, path);
        node = cJSON_GetObjectItemCaseSensitive(node, name);
        path += length + (path[length] == '.');
    }
    return node;
}

static cJSON *find(rdma_shim *shim, const char *path) { return find_in(shim->item ? shim->item : shim->op, path); }

static const char *text_of(const cJSON *node) { return cJSON_IsString(node) ? node->valuestring : ""; }

int rdma_is(rdma_shim *shim, const char *operation) { return !strcmp(text_of(find_in(shim->op, "op")), operation); }

int rdma_has(rdma_shim *shim, const char *path) { return find(shim, path) != NULL; }

const char *rdma_text(rdma_shim *shim, const char *path) { return text_of(find(shim, path)); }

uint64_t rdma_number(rdma_shim *shim, const char *path) {
    const cJSON *node = find(shim, path);
    if (cJSON_IsNumber(node)) return (uint64_t)(int64_t)node->valuedouble;
    return cJSON_IsTrue(node) ? 1 : strtoull(text_of(node), NULL, 10);
}

double rdma_real(rdma_shim *shim, const char *path) {
    const cJSON *node = find(shim, path);
    return cJSON_IsNumber(node) ? node->valuedouble : (double)rdma_number(shim, path);
}

int rdma_lists(rdma_shim *shim, const char *path, const char *word) {
    const cJSON *list = find(shim, path), *each;
    cJSON_ArrayForEach(each, list) {
        if (!strcmp(text_of(each), word)) return 1;
    }
    return 0;
}

static int nibble(char digit) { return isdigit((unsigned char)digit) ? digit - '0' : (digit | 0x20) - 'a' + 10; }

int rdma_bytes(rdma_shim *shim, const char *path, uint8_t *bytes, int capacity) {
    const char *hex = rdma_text(shim, path);
    int length = (int)(strlen(hex) / 2);
    for (int i = 0; i < length && i < capacity; i++)
        bytes[i] = (uint8_t)(nibble(hex[2 * i]) * 16 + nibble(hex[2 * i + 1]));
    return length;
}

int rdma_address(rdma_shim *shim, const char *path, uint8_t bytes[16]) {
    const char *text = rdma_text(shim, path);
    if (inet_pton(AF_INET, text, bytes) == 1) return 4;
    if (inet_pton(AF_INET6, text, bytes) == 1) return 16;
    uint8_t *mac = bytes;
    int parts = sscanf(text, "%hhx:%hhx:%hhx:%hhx:%hhx:%hhx", mac, mac + 1, mac + 2, mac + 3, mac + 4, mac + 5);
    return parts == 6 ? 6 : 0;
}

int rdma_next_item(rdma_shim *shim, const char *path) {
    shim->item = shim->item ? shim->item->next : cJSON_GetArrayItem(find_in(shim->op, path), 0);
    return shim->item != NULL;
}

const char *rdma_item_name(rdma_shim *shim) { return shim->item && shim->item->string ? shim->item->string : ""; }

static void add_number(cJSON *object, const char *name, uint64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    cJSON_AddRawToObject(object, name, digits);
}

static void add_bytes(cJSON *object, const char *name, const uint8_t *bytes, int length) {
    static const char digits[] = "0123456789abcdef";
    char *hex = (char *)allocate(2 * (size_t)length + 1);
    for (int i = 0; i < length; i++) {
        hex[2 * i] = digits[bytes[i] >> 4];
        hex[2 * i + 1] = digits[bytes[i] & 15];
    }
    cJSON_AddStringToObject(object, name, hex);
    free(hex);
}

void rdma_reply_number(rdma_shim *shim, const char *name, uint64_t value) { add_number(shim->result, name, value); }

void rdma_reply_text(rdma_shim *shim, const char *name, const char *text) {
    cJSON_AddStringToObject(shim->result, name, text);
}

void rdma_reply_bytes(rdma_shim *shim, const char *name, const uint8_t *bytes, int length) {
    add_bytes(shim->result, name, bytes, length);
}

void rdma_reply_json(rdma_shim *shim, const char *name, const char *json) {
    cJSON *value = cJSON_Parse(json);
    if (!value) die("not JSON", json);
    cJSON_AddItemToObject(shim->result, name, value);
}

void rdma_reply_counter(rdma_shim *shim, const char *name, uint64_t value) {
    cJSON *counters = cJSON_GetObjectItemCaseSensitive(shim->result, "counters");
    add_number(counters ? counters : cJSON_AddObjectToObject(shim->result, "counters"), name, value);
}

int rdma_failed(rdma_shim *shim) { return cJSON_HasObjectItem(shim->result, "error"); }

static void reply_error(rdma_shim *shim, const char *error, const char *message) {
    if (rdma_failed(shim)) return;
    rdma_reply_text(shim, "error", error);
    rdma_reply_text(shim, "message", message);
}

void rdma_unsupported(rdma_shim *shim, const char *what) {
    char message[MAX_NAME];
    snprintf(message, sizeof message, "the model does not have %s", what);
    reply_error(shim, "unsupported", message);
}

void rdma_refuse(rdma_shim *shim, const char *why) { reply_error(shim, "refused", why); }

static void emit(rdma_shim *shim, const char *kind, uint64_t time) {
    shim->last_output = append_object(shim->outputs, kind);
    rdma_detail_number(shim, "time", time);
}

void rdma_emit_frame(rdma_shim *shim, uint64_t time, int port, const uint8_t *frame, int length) {
    emit(shim, "frames", time);
    rdma_detail_number(shim, "port", (uint64_t)port);
    add_bytes(shim->last_output, "frame", frame, length);
}

static void add_completion(rdma_shim *shim, cJSON *to, uint64_t time, const char *qp, const char *queue, uint64_t id,
                           const char *status) {
    shim->last_output = append_object(to, "completions");
    rdma_detail_number(shim, "time", time);
    rdma_detail_text(shim, "qp", qp);
    rdma_detail_text(shim, "queue", queue);
    rdma_detail_number(shim, "id", id);
    rdma_detail_text(shim, "status", status);
}

void rdma_emit_completion(rdma_shim *shim, uint64_t time, const char *qp, const char *queue, uint64_t id,
                          const char *status) {
    add_completion(shim, shim->outputs, time, qp, queue, id, status);
}

void rdma_reply_completion(rdma_shim *shim, uint64_t time, const char *qp, const char *queue, uint64_t id,
                           const char *status) {
    add_completion(shim, shim->result, time, qp, queue, id, status);
}

void rdma_emit_event(rdma_shim *shim, uint64_t time, const char *event) {
    emit(shim, "events", time);
    rdma_detail_text(shim, "event", event);
}

void rdma_detail_number(rdma_shim *shim, const char *name, uint64_t value) {
    add_number(shim->last_output, name, value);
}

void rdma_detail_text(rdma_shim *shim, const char *name, const char *text) {
    cJSON_AddStringToObject(shim->last_output, name, text);
}

void rdma_detail_flag(rdma_shim *shim, const char *name) { cJSON_AddTrueToObject(shim->last_output, name); }

int rdma_has_output(rdma_shim *shim) { return shim->outputs->child != NULL; }
