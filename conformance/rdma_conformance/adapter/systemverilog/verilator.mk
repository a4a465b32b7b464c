# Builds $(BUILD)/simulator with Verilator from the files that sources.f lists, and again only when one has changed.
BUILD ?= build
TOP ?= testbench
OPTIMISE ?= -O1
VERILATOR ?= verilator

C_OBJECTS = $(patsubst shim/%.c,$(abspath $(BUILD))/%.o,$(wildcard shim/*.c))

.PHONY: all
all: $(BUILD)/simulator

# CXX, LINK and AR name this machine's tools, since a Verilator from conda would use its own, which cannot see cJSON.
$(BUILD)/simulator: $(C_OBJECTS) Makefile shim/verilator.mk sources.f
	$(VERILATOR) --cc --exe --main --timing --sched-zero-delay --trace --quiet --timescale 1ns/1ps \
	  --top-module $(TOP) --prefix Vsim --Mdir $(BUILD) -o simulator \
	  $(VERILATOR_FLAGS) -f sources.f $(C_OBJECTS) -LDFLAGS -lcjson
	rm -f $@
	$(MAKE) -s --no-print-directory -C $(BUILD) -f Vsim.mk CXX="$(CXX)" LINK="$(CXX)" AR="$(AR)" \
	  OPT_FAST=$(OPTIMISE) OPT_GLOBAL=$(OPTIMISE)
	sed 's|^.*: |$@: |' $(BUILD)/Vsim__ver.d > $(BUILD)/sources.d

$(abspath $(BUILD))/%.o: shim/%.c $(wildcard shim/*.h)
	mkdir -p $(BUILD)
	$(CC) -O2 -c -o $@ $<

# The files that Verilator read, wherever they are. One that has gone since calls for a new build, not for an error.
-include $(BUILD)/sources.d
%.v %.vh %.sv %.svh: ;
