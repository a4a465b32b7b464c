# For another simulator, compile its own UVM, sources.f and shim/*.c with it, and link with -lcjson.
ifndef UVM_HOME
$(error Set UVM_HOME to the folder that holds src/uvm_pkg.sv)
endif

# UVM has lint warnings of its own, and makes thousands of C++ files, which compile far sooner in a few groups.
VERILATOR_FLAGS = -Wno-lint --output-groups 4
VERILATOR_FLAGS += +define+UVM_NO_DPI +incdir+$(UVM_HOME)/src $(UVM_HOME)/src/uvm_pkg.sv
OPTIMISE ?= -O0

include shim/verilator.mk
