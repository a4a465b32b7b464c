// The C functions of rdma_shim.h, rdma_memory.h and rdma_dpi.c, which describe them.

import "DPI-C" function chandle rdma_open(string address);
import "DPI-C" function void rdma_close(chandle shim);
import "DPI-C" function int rdma_next(chandle shim);
import "DPI-C" function int rdma_failed(chandle shim);

import "DPI-C" function int rdma_has(chandle shim, string path);
import "DPI-C" function longint unsigned rdma_number(chandle shim, string path);
import "DPI-C" function string rdma_text(chandle shim, string path);
import "DPI-C" function int rdma_lists(chandle shim, string path, string word);
import "DPI-C" function int rdma_next_item(chandle shim, string path);
import "DPI-C" function string rdma_item_name(chandle shim);

import "DPI-C" function void rdma_reply_number(chandle shim, string name, longint unsigned value);
import "DPI-C" function void rdma_reply_text(chandle shim, string name, string text);
import "DPI-C" function void rdma_reply_json(chandle shim, string name, string json);
import "DPI-C" function void rdma_reply_counter(chandle shim, string name, longint unsigned value);
import "DPI-C" function void rdma_reply_completion(
  chandle shim, longint unsigned at, string qp, string side, longint unsigned id, string status
);
import "DPI-C" function void rdma_unsupported(chandle shim, string what);
import "DPI-C" function void rdma_refuse(chandle shim, string why);

import "DPI-C" function void rdma_emit_completion(
  chandle shim, longint unsigned at, string qp, string side, longint unsigned id, string status
);
import "DPI-C" function void rdma_emit_event(chandle shim, longint unsigned at, string name);
import "DPI-C" function void rdma_detail_number(chandle shim, string name, longint unsigned value);
import "DPI-C" function void rdma_detail_text(chandle shim, string name, string text);
import "DPI-C" function void rdma_detail_flag(chandle shim, string name);

import "DPI-C" function chandle rdma_memory_new();
import "DPI-C" function void rdma_memory_free(chandle memory);
import "DPI-C" function longint unsigned rdma_memory_allocate(chandle memory, longint unsigned length);
import "DPI-C" function int rdma_memory_serve(chandle memory, chandle shim);
import "DPI-C" function longint unsigned rdma_memory_address(
  chandle memory, string buffer, longint unsigned offset, longint unsigned length
);

import "DPI-C" function void rdma_dpi_stage(int length);
import "DPI-C" function byte unsigned rdma_dpi_get(int index);
import "DPI-C" function void rdma_dpi_put(int index, byte unsigned value);
import "DPI-C" function int rdma_dpi_stage_bytes(chandle shim, string path);
import "DPI-C" function int rdma_dpi_stage_address(chandle shim, string path);
import "DPI-C" function void rdma_dpi_emit_frame(chandle shim, longint unsigned at, int port, int length);
import "DPI-C" function int rdma_dpi_load(chandle memory, longint unsigned address, int length);
import "DPI-C" function int rdma_dpi_store(chandle memory, longint unsigned address, int length);
import "DPI-C" function string rdma_dpi_getenv(string name);
import "DPI-C" function void rdma_dpi_make_folder(string path);

function automatic void rdma_stage(rdma_bytes_t data);
  rdma_dpi_stage(data.size());
  foreach (data[i]) rdma_dpi_put(i, data[i]);
endfunction

function automatic rdma_bytes_t rdma_unstage(int length);
  rdma_bytes_t data = new[length];
  foreach (data[i]) data[i] = rdma_dpi_get(i);
  return data;
endfunction
