# make bench [PRIMESIEVE=PATH] [RANGES='1e12 1e15:+1e10'] [BENCH_FLAGS='--rows GPU']
# BENCH_FLAGS='--chart FILE.svg' also draws the rows that have a timed peer
# make bench-sweep [SWEEP_FLAGS='--limit 2']; BENCH_FLAGS=--sweep runs it after the rows
# python3 bench/bench.py --help and python3 bench/sweep.py --help list the flags.

PRIMESIEVE ?= primesieve

.PHONY: bench bench-sweep bench-programs
bench-programs: $(BUILD)/gpusieve $(addprefix $(BUILD)/bench/,time_library time_counts peak_memory)

$(BUILD)/bench/time_counts: $(BUILD)/bench/time_counts.c.o $(BUILD)/libgpusieve.a
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

$(BUILD)/bench/peak_memory: $(BUILD)/bench/peak_memory.c.o
	$(LINK) $^ -o $@

# Linked as a user's program is: the installed form of the library, and a CUDA runtime of its own.
DEVICE_WORK := bench/library/$(if $(NVCC),device.c,device_absent.c)
$(BUILD)/bench/library/%.c.o: EXTRA_FLAGS += $(CUDA_INCLUDES)
$(BUILD)/bench/time_library: $(call objects,$(addprefix bench/library/,main.c ours.c peer.c) $(DEVICE_WORK)) \
		$(STATIC_LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -ldl -o $@

bench: bench-programs
	@python3 bench/bench.py --gpusieve $(BUILD)/gpusieve --primesieve $(PRIMESIEVE) \
		$(BENCH_FLAGS) $(RANGES)

bench-sweep: $(BUILD)/gpusieve $(BUILD)/bench/time_counts
	@python3 bench/sweep.py --gpusieve $(BUILD)/gpusieve $(SWEEP_FLAGS)

ifneq ($(NVCC),)
bench-programs: $(BUILD)/bench/empty_cuda

$(BUILD)/bench/empty_cuda.c.o: EXTRA_FLAGS += $(CUDA_INCLUDES)
$(BUILD)/bench/empty_cuda: $(BUILD)/bench/empty_cuda.c.o
	$(LINK) $^ $(LIBRARY_LIBS) -o $@
endif
