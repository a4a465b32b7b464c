// The buffers that the suite allocates, fills and inspects. Connect the design's DMA to `read` and `write`.
// An access outside all buffers ends the simulation, as it would corrupt a real host.
class rdma_host_memory;
  local chandle buffers;
  local bit is_retired;

  function new();
    buffers = rdma_memory_new();
  endfunction

  function rdma_bytes_t read(rdma_u64_t address, int length);
    if (rdma_dpi_load(buffers, address, length) == 0)
      $fatal(1, "the design read %0d bytes at 0x%h, outside all buffers of host memory", length, address);
    return rdma_unstage(length);
  endfunction

  function void write(rdma_u64_t address, rdma_bytes_t data);
    rdma_stage(data);
    if (rdma_dpi_store(buffers, address, data.size()) == 0)
      $fatal(1, "the design wrote %0d bytes at 0x%h, outside all buffers of host memory", data.size(), address);
  endfunction

  // A buffer of zeros for the adapter's own use, such as a queue's ring. It lasts until the next reset.
  // In `reset`, call this only after the design has been reset.
  function rdma_u64_t allocate(rdma_u64_t length);
    rdma_u64_t address;
    clear_if_retired();
    address = rdma_memory_allocate(buffers, length);
    if (address == 0) $fatal(1, "host memory has no room for %0d more bytes", length);
    return address;
  endfunction

  // The rest is for the dispatcher.

  // A vector is over, but the design may use its buffers until it has been reset.
  function void retire();
    is_retired = 1;
  endfunction

  function void clear_if_retired();
    if (!is_retired) return;
    is_retired = 0;
    rdma_memory_free(buffers);
    buffers = rdma_memory_new();
  endfunction

  function void serve(chandle shim);
    void'(rdma_memory_serve(buffers, shim));
  endfunction

  function rdma_u64_t address_of(string buffer, rdma_u64_t offset, rdma_u64_t length);
    return rdma_memory_address(buffers, buffer, offset, length);
  endfunction
endclass
