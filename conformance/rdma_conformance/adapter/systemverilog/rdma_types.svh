// The arguments and results of operations. Members are named as in the device protocol.
// The suite names QPs, regions and queues with strings. A name that it leaves out is "".

typedef byte unsigned rdma_bytes_t[];
typedef longint unsigned rdma_u64_t;

typedef enum {RDMA_QPS_RESET, RDMA_QPS_INIT, RDMA_QPS_RTR, RDMA_QPS_RTS, RDMA_QPS_ERROR} rdma_qp_state_e;

typedef enum {
  RDMA_WR_WRITE, RDMA_WR_WRITE_IMM, RDMA_WR_SEND, RDMA_WR_SEND_IMM, RDMA_WR_SEND_INVALIDATE,
  RDMA_WR_READ, RDMA_WR_READ_IMM, RDMA_WR_FETCH_ADD, RDMA_WR_COMPARE_SWAP
} rdma_opcode_e;

typedef enum {
  RDMA_WC_SUCCESS, RDMA_WC_LOC_LEN_ERR, RDMA_WC_LOC_QP_OP_ERR, RDMA_WC_LOC_PROT_ERR, RDMA_WC_WR_FLUSH_ERR,
  RDMA_WC_BAD_RESP_ERR, RDMA_WC_LOC_ACCESS_ERR, RDMA_WC_REM_INV_REQ_ERR, RDMA_WC_REM_ACCESS_ERR, RDMA_WC_REM_OP_ERR,
  RDMA_WC_RETRY_EXC_ERR, RDMA_WC_RNR_RETRY_EXC_ERR, RDMA_WC_GENERAL_ERR
} rdma_status_e;

// The device protocol's word for one of those values: "write_imm" for "RDMA_WR_WRITE_IMM".
function automatic string rdma_word(string value_name);
  int start = 5;  // After RDMA_.
  while (value_name[start] != "_") start++;
  value_name = value_name.substr(start + 1, value_name.len() - 1);
  return value_name.tolower();
endfunction

// Addresses are numbers, with the byte that is first on the wire at the top.
typedef struct {
  bit [47:0]  mac;
  bit [31:0]  ipv4;
  bit [127:0] ipv6;
} rdma_addresses_t;

typedef struct {
  string protocol;
  string vector;
  int unsigned seed;
  rdma_addresses_t ports[$];  // The addresses that each port is to take.
} rdma_reset_t;

typedef struct {
  string name;
  rdma_u64_t address;  // In host memory.
  rdma_u64_t length;
  int unsigned pd;
  bit local_write, remote_write, remote_read, remote_atomic, remote_invalidate;
  int unsigned rkey;
} rdma_region_t;

typedef struct {
  string name;
  int unsigned pd;
  int unsigned send_depth, recv_depth;  // Work requests that each queue should hold, or as many as it can.
  string send_cq, recv_cq, srq;
  string parent;  // For a further tag of that QP.
  int unsigned tag;
} rdma_qp_t;

// A local port, and the peer's addresses behind it.
typedef struct {
  int port;
  bit [47:0] mac;
  bit [127:0] ip;  // An IPv4 address is in the low 32 bits.
} rdma_path_t;

typedef struct {
  string qp;
  int unsigned peer_qpn;
  string encapsulation;
  rdma_path_t paths[$];
  rdma_qp_state_e state;
} rdma_connection_t;

// The local data of a work request. One without data has the length 0.
typedef struct {
  string region;
  rdma_u64_t address;
  rdma_u64_t length;
  int unsigned key;  // That of the region, which need not cover the data.
} rdma_local_t;

typedef struct {
  string qp;
  rdma_u64_t id;
  rdma_opcode_e opcode;
  rdma_local_t data;
  rdma_u64_t remote_address, compare, operand;
  int unsigned rkey, immediate, invalidate_rkey;
  bit fence, completion_fence, solicited, unsignalled;
} rdma_send_t;

typedef struct {
  string qp, srq;  // One of the two.
  rdma_u64_t id;
  rdma_local_t data;
} rdma_recv_t;

typedef struct {
  string qp;
  bit is_recv;
  rdma_u64_t id;
  rdma_status_e status;
  rdma_opcode_e opcode;  // That of the work request, at the responder too.
  // For a receive. The opcode says whether `immediate` and `invalidated_rkey` count.
  int unsigned length, immediate, invalidated_rkey;
  bit solicited;
} rdma_completion_t;

typedef rdma_completion_t rdma_completions_t[$];
typedef rdma_u64_t rdma_numbers_t[$];
typedef string rdma_words_t[$];
typedef rdma_u64_t rdma_values_t[string];
