"""Build the block once, with Icarus Verilog or Verilator, and run it with its adapter. `--help` lists the options."""

from pathlib import Path

from rdma_conformance.adapter.rtl import launch

HERE = Path(__file__).resolve().parent

if __name__ == "__main__":
    launch(top="write_responder", sources=sorted(HERE.glob("*.v")), includes=[HERE], test_module="adapter")
