BUILD ?= build
OPTIMISE ?= -O1 -g
# The C++ standard has to be the one that your SystemC library was built with. Debian's is C++17.
CXXFLAGS ?= $(OPTIMISE) -std=c++17 -Wall -Wextra
CFLAGS ?= $(OPTIMISE) -Wall -Wextra
# For a SystemC elsewhere, add -I to CPPFLAGS and -L to LDFLAGS.
override CPPFLAGS += -Ishim -DSC_INCLUDE_DYNAMIC_PROCESSES

OBJECTS = $(patsubst %,$(BUILD)/%.o,$(wildcard *.cpp shim/*.cpp shim/*.c))

$(BUILD)/model: $(OBJECTS)
	$(CXX) $(LDFLAGS) -o $@ $^ -lsystemc -lcjson

$(BUILD)/%.cpp.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/%.c.o: %.c
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)
