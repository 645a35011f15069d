# make bench [PRIMESIEVE=PATH] [RANGES='1e12 1e15:+1e10'] [BENCH_FLAGS='--rows GPU']
# python3 bench/bench.py --help lists the flags.

PRIMESIEVE ?= primesieve

.PHONY: bench bench-programs
bench-programs: $(BUILD)/gpusieve

bench: bench-programs
	@python3 bench/bench.py --gpusieve $(BUILD)/gpusieve --primesieve $(PRIMESIEVE) \
		$(BENCH_FLAGS) $(RANGES)

ifneq ($(NVCC),)
bench-programs: $(BUILD)/bench/empty_cuda

$(BUILD)/bench/empty_cuda.c.o: EXTRA_FLAGS += $(CUDA_INCLUDES)
$(BUILD)/bench/empty_cuda: $(BUILD)/bench/empty_cuda.c.o
	$(LINK) $^ $(LIBRARY_LIBS) -o $@
endif
