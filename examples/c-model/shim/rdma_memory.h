/* Host memory for a model that has none of its own: buffers, regions and their keys. */
#ifndef RDMA_MEMORY_H
#define RDMA_MEMORY_H

#include "rdma_shim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rdma_memory rdma_memory;

rdma_memory *rdma_memory_new(void);
void rdma_memory_free(rdma_memory *memory);

/* Carries out the current operation, and returns 1, if it is allocate, register, deregister, write_memory or
 * read_memory. */
int rdma_memory_serve(rdma_memory *memory, rdma_shim *shim);

/* For a model with region tables of its own, which reaches memory by address as DMA does.
 * The address of a part of a buffer, or 0 unless the buffer holds all of it. */
uint64_t rdma_memory_address(rdma_memory *memory, const char *buffer, uint64_t offset, uint64_t length);
/* A buffer of zeros for the adapter's own use, such as a queue's ring. Returns its address, or 0 if there is no room. */
uint64_t rdma_memory_allocate(rdma_memory *memory, uint64_t length);
/* The bytes at an address, or NULL unless one buffer holds them all. */
uint8_t *rdma_memory_at(rdma_memory *memory, uint64_t address, uint64_t length);

/* The bytes that a peer names, or NULL unless the key is live, is of this protection domain, covers them all and has
 * this access, such as "remote_write". */
uint8_t *rdma_memory_remote(rdma_memory *memory, uint32_t rkey, uint64_t pd, const char *access, uint64_t address,
                            uint64_t length);

/* The bytes that a work request's `local` names, or NULL unless its region is of this domain and covers them. */
uint8_t *rdma_memory_local(rdma_memory *memory, const char *region, uint64_t pd, uint64_t offset, uint64_t length);

#ifdef __cplusplus
}
#endif

#endif
