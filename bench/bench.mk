# make bench [PRIMESIEVE=PATH] [RANGES='1e12 1e15:+1e10'] [BENCH_FLAGS='--rows GPU']
# python3 bench/bench.py --help lists the flags.

PRIMESIEVE ?= primesieve

.PHONY: bench bench-programs
bench-programs: $(BUILD)/gpusieve $(BUILD)/bench/time_library

# Linked as a user's program is: the installed form of the library, and a CUDA runtime of its own.
DEVICE_WORK := bench/library/$(if $(NVCC),device.c,device_absent.c)
$(BUILD)/bench/library/%.c.o: EXTRA_FLAGS += $(CUDA_INCLUDES)
$(BUILD)/bench/time_library: $(call objects,$(addprefix bench/library/,main.c ours.c peer.c) $(DEVICE_WORK)) \
		$(STATIC_LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -ldl -o $@

bench: bench-programs
	@python3 bench/bench.py --gpusieve $(BUILD)/gpusieve --primesieve $(PRIMESIEVE) \
		$(BENCH_FLAGS) $(RANGES)

ifneq ($(NVCC),)
bench-programs: $(BUILD)/bench/empty_cuda

$(BUILD)/bench/empty_cuda.c.o: EXTRA_FLAGS += $(CUDA_INCLUDES)
$(BUILD)/bench/empty_cuda: $(BUILD)/bench/empty_cuda.c.o
	$(LINK) $^ $(LIBRARY_LIBS) -o $@
endif
