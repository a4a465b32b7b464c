/* What rdma_pkg needs beyond the C shim. It passes only scalars and strings, which every simulator maps alike:
 * a frame or a piece of memory goes through one staging buffer, a byte at a time. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "rdma_memory.h"

#ifdef __cplusplus
extern "C" {
#endif

static uint8_t *staged;
static int capacity;

/* Make room for this many bytes. */
void rdma_dpi_stage(int length) {
    if (length < capacity) return;
    capacity = length + 1;
    staged = (uint8_t *)realloc(staged, (size_t)capacity);
    if (!staged) abort();
}

uint8_t rdma_dpi_get(int index) { return staged[index]; }

void rdma_dpi_put(int index, uint8_t value) { staged[index] = value; }

/* These two stage an argument of the current operation, and return its length. */
int rdma_dpi_stage_bytes(rdma_shim *shim, const char *path) {
    rdma_dpi_stage(rdma_bytes(shim, path, NULL, 0));
    return rdma_bytes(shim, path, staged, capacity);
}

int rdma_dpi_stage_address(rdma_shim *shim, const char *path) {
    rdma_dpi_stage(16);
    return rdma_address(shim, path, staged);
}

void rdma_dpi_emit_frame(rdma_shim *shim, uint64_t time, int port, int length) {
    rdma_emit_frame(shim, time, port, staged, length);
}

/* These two return 0 unless one buffer of host memory holds all the bytes. */
int rdma_dpi_load(rdma_memory *memory, uint64_t address, int length) {
    const uint8_t *bytes = rdma_memory_at(memory, address, (uint64_t)length);
    if (!bytes) return 0;
    rdma_dpi_stage(length);
    memcpy(staged, bytes, (size_t)length);
    return 1;
}

int rdma_dpi_store(rdma_memory *memory, uint64_t address, int length) {
    uint8_t *bytes = rdma_memory_at(memory, address, (uint64_t)length);
    if (bytes) memcpy(bytes, staged, (size_t)length);
    return bytes != NULL;
}

const char *rdma_dpi_getenv(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

/* With the folders above it. A failure shows when a file is opened there. */
void rdma_dpi_make_folder(const char *path) {
    rdma_dpi_stage((int)strlen(path));
    char *partial = (char *)staged;
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] && path[end] != '/') continue;
        memcpy(partial, path, end);
        partial[end] = 0;
        mkdir(partial, 0777);
    }
}

#ifdef __cplusplus
}
#endif
