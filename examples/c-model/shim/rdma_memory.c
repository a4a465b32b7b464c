#include "rdma_memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 64, MAX_OBJECTS = 4096, MAX_BUFFER = 1 << 30, FIRST_RKEY = 0x1100, RKEY_STEP = 0x100 };
/* High, so that a model that drops the top of an address is caught. */
#define FIRST_ADDRESS UINT64_C(0x7F00000000000000)

static const char *const ACCESSES[] = {"local_write", "remote_write", "remote_read", "remote_atomic",
                                       "remote_invalidate"};
enum { ACCESS_COUNT = sizeof ACCESSES / sizeof *ACCESSES };

/* A buffer, or a region within one. */
typedef struct {
    char name[MAX_NAME];
    uint8_t *bytes;
    uint64_t address, length, pd;
    int allows[ACCESS_COUNT];
} span;

typedef struct {
    span all[MAX_OBJECTS];
    int count;
} spans;

struct rdma_memory {
    spans buffers, regions;
};

rdma_memory *rdma_memory_new(void) {
    rdma_memory *memory = (rdma_memory *)calloc(1, sizeof *memory);
    if (!memory) abort();
    return memory;
}

void rdma_memory_free(rdma_memory *memory) {
    for (int i = 0; memory && i < memory->buffers.count; i++) free(memory->buffers.all[i].bytes);
    free(memory);
}

static span *named(spans *list, const char *name) {
    for (int i = list->count - 1; i >= 0; i--)
        if (list->all[i].bytes && !strcmp(list->all[i].name, name)) return &list->all[i];
    return NULL;
}

static uint8_t *within(const span *whole, uint64_t offset, uint64_t length) {
    return whole && offset <= whole->length && length <= whole->length - offset ? whole->bytes + offset : NULL;
}

static span *add(spans *list, rdma_shim *shim, const char *name) {
    if (list->count == MAX_OBJECTS || strlen(name) >= MAX_NAME) {
        rdma_unsupported(shim, "room for this buffer or region");
        return NULL;
    }
    span *added = &list->all[list->count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    added->length = rdma_number(shim, "length");
    return added;
}

static uint64_t fill_last_buffer(rdma_memory *memory) {
    span *buffer = &memory->buffers.all[memory->buffers.count - 1];
    buffer->address = FIRST_ADDRESS + (uint64_t)memory->buffers.count * 2 * MAX_BUFFER;
    buffer->bytes = buffer->length < MAX_BUFFER ? (uint8_t *)calloc(1, buffer->length + 1) : NULL;
    return buffer->bytes ? buffer->address : 0;
}

uint64_t rdma_memory_allocate(rdma_memory *memory, uint64_t length) {
    if (memory->buffers.count == MAX_OBJECTS) return 0;
    memory->buffers.all[memory->buffers.count++].length = length;
    return fill_last_buffer(memory);
}

static void allocate(rdma_memory *memory, rdma_shim *shim) {
    span *buffer = add(&memory->buffers, shim, rdma_text(shim, "buffer"));
    if (!buffer) return;
    if (fill_last_buffer(memory)) rdma_reply_number(shim, "address", buffer->address);
    else rdma_refuse(shim, "out of memory");
}

/* The part of a buffer that the operation names. Refuses it if there is none. */
static uint8_t *part_of_buffer(rdma_memory *memory, rdma_shim *shim, uint64_t length) {
    uint8_t *bytes = within(named(&memory->buffers, rdma_text(shim, "buffer")), rdma_number(shim, "offset"), length);
    if (!bytes) rdma_refuse(shim, "no buffer holds these bytes");
    return bytes;
}

static void register_region(rdma_memory *memory, rdma_shim *shim) {
    uint8_t *bytes = part_of_buffer(memory, shim, rdma_number(shim, "length"));
    span *region = bytes ? add(&memory->regions, shim, rdma_text(shim, "region")) : NULL;
    if (!region) return;
    region->bytes = bytes;
    region->address = named(&memory->buffers, rdma_text(shim, "buffer"))->address + rdma_number(shim, "offset");
    region->pd = rdma_number(shim, "pd");
    for (int i = 0; i < ACCESS_COUNT; i++) region->allows[i] = rdma_lists(shim, "access", ACCESSES[i]);
    rdma_reply_number(shim, "rkey", FIRST_RKEY + (uint64_t)(region - memory->regions.all) * RKEY_STEP);
}

int rdma_memory_serve(rdma_memory *memory, rdma_shim *shim) {
    if (rdma_is(shim, "allocate")) {
        allocate(memory, shim);
    } else if (rdma_is(shim, "register")) {
        register_region(memory, shim);
    } else if (rdma_is(shim, "deregister")) {
        span *region = named(&memory->regions, rdma_text(shim, "region"));
        if (region) region->bytes = NULL;
        else rdma_refuse(shim, "there is no such region");
    } else if (rdma_is(shim, "write_memory")) {
        int length = rdma_bytes(shim, "data", NULL, 0);
        uint8_t *bytes = part_of_buffer(memory, shim, (uint64_t)length);
        if (bytes) rdma_bytes(shim, "data", bytes, length);
    } else if (rdma_is(shim, "read_memory")) {
        uint8_t *bytes = part_of_buffer(memory, shim, rdma_number(shim, "length"));
        if (bytes) rdma_reply_bytes(shim, "data", bytes, (int)rdma_number(shim, "length"));
    } else {
        return 0;
    }
    return 1;
}

uint64_t rdma_memory_address(rdma_memory *memory, const char *buffer, uint64_t offset, uint64_t length) {
    const span *found = named(&memory->buffers, buffer);
    return within(found, offset, length) ? found->address + offset : 0;
}

uint8_t *rdma_memory_at(rdma_memory *memory, uint64_t address, uint64_t length) {
    for (int i = 0; i < memory->buffers.count; i++) {
        const span *buffer = &memory->buffers.all[i];
        uint8_t *bytes = buffer->bytes ? within(buffer, address - buffer->address, length) : NULL;
        if (bytes) return bytes;
    }
    return NULL;
}

uint8_t *rdma_memory_remote(rdma_memory *memory, uint32_t rkey, uint64_t pd, const char *access, uint64_t address,
                            uint64_t length) {
    uint32_t index = (rkey - FIRST_RKEY) / RKEY_STEP;
    if ((rkey - FIRST_RKEY) % RKEY_STEP || index >= (uint32_t)memory->regions.count) return NULL;
    const span *region = &memory->regions.all[index];
    for (int i = 0; i < ACCESS_COUNT; i++)
        if (region->bytes && region->pd == pd && region->allows[i] && !strcmp(ACCESSES[i], access))
            return within(region, address - region->address, length);
    return NULL;
}

uint8_t *rdma_memory_local(rdma_memory *memory, const char *region, uint64_t pd, uint64_t offset, uint64_t length) {
    const span *found = named(&memory->regions, region);
    return found && found->pd == pd ? within(found, offset, length) : NULL;
}
