// Stands in for your design: it takes register writes and frames, and does nothing with them.
module nic #(
    parameter int BYTES = 64
) (
    input logic clk,
    input logic rst,

    input  logic [8*BYTES-1:0] rx_tdata,
    input  logic [  BYTES-1:0] rx_tkeep,
    input  logic               rx_tlast,
    input  logic               rx_tvalid,
    output logic               rx_tready,

    output logic [8*BYTES-1:0] tx_tdata,
    output logic [  BYTES-1:0] tx_tkeep,
    output logic               tx_tlast,
    output logic               tx_tvalid,
    input  logic               tx_tready,

    input logic        register_write,
    input logic [15:0] register_address,
    input logic [63:0] register_data
);
  timeunit 1ns;
  timeprecision 1ps;

  assign rx_tready = !rst;
  assign {tx_tdata, tx_tkeep, tx_tlast, tx_tvalid} = '0;
endmodule
