# For another simulator, compile sources.f and shim/*.c with it, and link with -lcjson.
include shim/verilator.mk
