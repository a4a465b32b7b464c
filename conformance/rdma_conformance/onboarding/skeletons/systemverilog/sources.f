+incdir+.
+incdir+shim
shim/rdma_axis_if.sv
shim/rdma_pkg.sv
-f design.f
harness.sv
testbench.sv
