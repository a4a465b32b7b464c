# `make` builds the agent for RoCEv2. It needs libibverbs-dev and libcjson-dev.
# For MRC too, name the folder that holds mrc.h and mrc_ctl.h, and your card's library:
#     make MRC_INCLUDE=/path/to/headers MRC_LIBS='-L/path/to/lib -lmrc'
BUILD ?= build
CFLAGS ?= -O2 -g -Wall -Wextra

SOURCES = main.c objects.c qps.c work.c network.c rocev2.c shim/rdma_shim.c
ifdef MRC_INCLUDE
SOURCES += mrc.c mrc_controller.c
MRC_FLAGS = -DWITH_MRC -isystem "$(MRC_INCLUDE)"
endif

# Always built anew, since the files do not show whether MRC was asked for last time.
.PHONY: $(BUILD)/agent
$(BUILD)/agent:
	mkdir -p $(BUILD)
	$(CC) -std=gnu11 -D_GNU_SOURCE $(CFLAGS) -Ishim $(MRC_FLAGS) -o $@ $(SOURCES) $(LDFLAGS) $(MRC_LIBS) -libverbs -lcjson
