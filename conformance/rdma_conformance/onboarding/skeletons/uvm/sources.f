+incdir+.
+incdir+shim
shim/rdma_axis_if.sv
shim/rdma_pkg.sv
shim/rdma_uvm_pkg.sv
-f design.f
harness.sv
testbench.sv
