// A MetaRoCE 1.0 responder for RDMA Write over IPv6, with one QP and no tags. It answers every data packet.
module write_responder #(
    parameter FLOWS = 8,
    parameter LINK_GBPS = 25
) (
    input clk,
    input rst,

    input  [511:0] rx_tdata,
    input  [ 63:0] rx_tkeep,
    input          rx_tlast,
    input          rx_tvalid,
    output         rx_tready,

    output [511:0] tx_tdata,
    output [ 63:0] tx_tkeep,
    output         tx_tlast,
    output         tx_tvalid,
    input          tx_tready,

    // Writes to host memory: lane n goes to dma_address + n.
    output         dma_valid,
    output [ 63:0] dma_address,
    output [511:0] dma_data,
    output [ 63:0] dma_strobe,

    // Held by the driver.
    input [ 47:0] mac,
    input [127:0] ip,
    input [ 15:0] udp_port,
    input [  5:0] ack_dscp,
    input [  3:0] hrnr_backoff,
    input [ 11:0] rx_flow_count,
    input [  1:0] qp_state,
    input [  7:0] connection,  // Counts up when the QP starts afresh.
    input [ 31:0] qpn,
    input [ 31:0] peer_qpn,
    input [ 15:0] domain,
    input [ 15:0] mtu,
    input [ 15:0] initial_rx_msn,

    output idle,  // The block has no timer, so its clock may stop until the next frame.

    // Pulses for the driver. After a request error it moves the QP to the error state.
    output reg access_error,
    output reg request_error
);
  localparam [1:0] ABSENT = 0, NOT_YET_READY = 1, READY = 2;  // A QP that is no longer ready has 3.
  localparam [7:0] WRITE = 8'hC6, READ_RESPONSE = 8'hCF, RNR_CANCEL = 8'hD0, ACK = 8'hD1, ATOMIC_ACK = 8'hD2;
  localparam [7:0] IN_ORDER = 8'h00, OUT_OF_ORDER = 8'h01, HRNR = 8'h20, FLOW_UNSUPPORTED = 8'h60;
  localparam [7:0] INVALID_REQUEST = 8'h61, ADDRESS_INVALID = 8'h62, OPERATIONAL_ERROR = 8'h63;
  localparam [1:0] JUDGE = 0, PLACE = 1, ANSWER = 2;
  localparam PAYLOAD_START = 110;
  localparam [63:0] ALL_LANES = ~64'd0;

  // Parse: Ethernet, IPv6 and UDP, then the headers of sections 8.1 to 8.3.
  wire full, intact;
  /* verilator lint_off UNUSEDSIGNAL */
  wire [1023:0] header;  // Reserved fields and the start of the payload are not read.
  /* verilator lint_on UNUSEDSIGNAL */
  wire [47:0] destination_mac, source_mac;
  wire [127:0] source_ip, destination_ip;
  wire [63:0] address;
  wire [31:0] destination_qp, source_qp, timestamp, key, message_length;
  wire [15:0] ethertype, ip_length, source_port, destination_port, udp_length, fsn, una, posn, msn;
  wire [11:0] flow;
  wire [7:0] next_header, opcode, tag;
  wire [3:0] version, pad;
  wire [1:0] ecn;
  assign {destination_mac, source_mac, ethertype} = header[1023-:112];
  assign ecn = header[1023-8*15-2-:2];
  assign {ip_length, next_header} = header[1023-8*18-:24];
  assign {source_ip, destination_ip, source_port, destination_port, udp_length} = header[1023-8*22-:304];
  assign opcode = header[1023-8*62-:8];
  assign {version, flow, destination_qp, source_qp, fsn, una, tag} = header[1023-8*64-:120];
  assign {pad, posn} = header[1023-8*79-4-:20];
  assign msn = header[1023-8*84-:16];
  assign {timestamp, address, key, message_length} = header[1023-8*90-:160];

  // Table 8.1: the bytes of header that an opcode has, or only the base header if it is not defined.
  function [7:0] header_bytes(input [7:0] code);
    case (code)
      8'hC0, 8'hC4, READ_RESPONSE, ACK: header_bytes = 32;
      8'hC1, 8'hC3: header_bytes = 36;
      WRITE, 8'hC7, 8'hCC: header_bytes = 48;
      8'hC2, 8'hCD: header_bytes = 52;
      8'hD4, 8'hD5: header_bytes = 60;
      ATOMIC_ACK, 8'hDE: header_bytes = 40;
      RNR_CANCEL, 8'hDF: header_bytes = 20;
      default: header_bytes = 12;
    endcase
  endfunction

  wire has_meth = header_bytes(opcode) >= 32;
  wire [15:0] overhead = 8 + 16'(header_bytes(opcode)) + 4 + (has_meth ? 16'(pad) : 0);
  wire [15:0] carried = udp_length - overhead;
  wire [31:0] offset = posn * mtu;
  wire [31:0] remaining = message_length - offset;
  wire [15:0] length = remaining < 32'(mtu) ? remaining[15:0] : mtu;
  // Section 5.2.5: up to three bytes too many are padding that was not disclosed.
  wire fits_message = offset < message_length && carried >= length && carried <= length + (pad != 0 ? 0 : 3);

  wire for_us = destination_mac == mac && ethertype == 16'h86DD && destination_ip == ip && next_header == 17
      && destination_port == udp_port && udp_length == ip_length;
  wire valid = for_us && intact && udp_length >= overhead && opcode[7:5] == 3'b110 && version == 0;
  // This end asks nothing, so it awaits no answer.
  wire is_answer = opcode == ACK || opcode == RNR_CANCEL || opcode == READ_RESPONSE || opcode == ATOMIC_ACK;

  // Judge: the checks of section 8.1.5, and then those of section 5.5, in their order.
  wire fresh, in_range, writable;
  wire [7:0] not_ready = HRNR | 8'(hrnr_backoff);
  reg drop, deliver, fatal;
  reg [7:0] refusal;
  always @* begin
    {drop, deliver, fatal, refusal} = 0;
    if (!valid || is_answer) drop = 1;
    else if (destination_qp != qpn || qp_state == ABSENT || qp_state == NOT_YET_READY) refusal = not_ready;
    else if (qp_state != READY) refusal = OPERATIONAL_ERROR;
    else if (source_qp != peer_qpn) drop = 1;
    else if (flow >= rx_flow_count) refusal = FLOW_UNSUPPORTED;
    else if (has_meth && !fresh) refusal = 0;
    else if (opcode != WRITE || message_length == 0) {fatal, refusal} = {1'b1, INVALID_REQUEST};
    else if (tag != 0) refusal = OPERATIONAL_ERROR;
    else if (!in_range) refusal = not_ready;
    else if (!writable) refusal = ADDRESS_INVALID;
    else if (!fits_message) refusal = INVALID_REQUEST;
    else deliver = 1;
  end

  reg [1:0] phase;
  reg [6:0] beat;
  reg [7:0] nak;
  wire [15:0] payload_end = PAYLOAD_START + length;
  wire judging = full && phase == JUDGE;
  wire answering = phase == ANSWER && !tx_tvalid;
  assign idle = !(rst || rx_tvalid || full || tx_tvalid);

  always @(posedge clk) begin
    access_error  <= !rst && judging && refusal == ADDRESS_INVALID;
    request_error <= !rst && judging && fatal;
    if (rst || answering) phase <= JUDGE;
    else if (judging && !drop) {phase, beat, nak} <= {deliver ? PLACE : ANSWER, 7'd1, refusal};
    else if (phase == PLACE) {phase, beat} <= {payload_end > 64 * (16'(beat) + 1) ? PLACE : ANSWER, beat + 7'd1};
  end

  // Place
  assign dma_valid = phase == PLACE;
  assign dma_address = address + 64'(offset) + 64 * beat - PAYLOAD_START;
  assign dma_strobe = (ALL_LANES << (beat == 1 ? PAYLOAD_START - 64 : 0)) & ~(ALL_LANES << (payload_end - 64 * beat));

  // Acknowledge: Table 8.5.
  wire [15:0] cumulative, highest, cdmsn;
  wire [63:0] vector;
  wire refused = nak != 0;
  wire [7:0] status = refused ? nak : vector != 0 ? OUT_OF_ORDER : IN_ORDER;
  wire [15:0] rate_hint = nak == FLOW_UNSUPPORTED ? 16'(rx_flow_count) : refused ? 0 : LINK_GBPS;
  wire names_packet = refused && has_meth;
  wire [255:0] ack_headers = {
    ACK, 12'd0, flow, source_qp, destination_qp,
    7'd0, ecn == 2'b11, names_packet ? tag : 8'd0, names_packet ? {fsn, fsn} : {cumulative, highest},
    status, 8'd0, names_packet ? msn : cdmsn, 32'd0, rate_hint, has_meth ? timestamp : 32'd0
  };

  frame_store store (
      .clk, .rst, .tdata(rx_tdata), .tkeep(rx_tkeep), .tlast(rx_tlast), .tvalid(rx_tvalid), .tready(rx_tready),
      .full, .intact, .header, .read_beat(beat), .read_data(dma_data), .release_frame(answering || (judging && drop))
  );
  region_table regions (.key, .address, .length(message_length), .domain, .writable);
  reg [7:0] tracked_connection;
  always @(posedge clk) tracked_connection <= connection;
  wire forget = rst || connection != tracked_connection;
  flow_tracker #(FLOWS) flows (
      .clk, .rst(forget), .flow, .fsn, .una, .fresh, .deliver(judging && deliver), .cumulative, .highest, .vector
  );
  message_tracker messages (
      .clk, .rst(forget), .initial_msn(initial_rx_msn), .msn, .message_length, .packet_length(length), .in_range,
      .deliver(judging && deliver), .cdmsn
  );
  ack_sender sender (
      .clk, .rst, .start(answering), .source_mac(mac), .destination_mac(source_mac), .source_ip(ip),
      .destination_ip(source_ip), .dscp(ack_dscp), .source_port, .destination_port(udp_port), .headers(ack_headers),
      .with_vector(status == OUT_OF_ORDER), .vector,
      .tdata(tx_tdata), .tkeep(tx_tkeep), .tlast(tx_tlast), .tvalid(tx_tvalid), .tready(tx_tready)
  );
endmodule
