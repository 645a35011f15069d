# The programs that test the command from outside.

# The command, with tests/faults linked in between the library's files.
WRAPPED := gs_count_clear_bits gs_wheel_build gs_dealer_next
$(BUILD)/tests/faulty: $(call objects,tests/faults/faults.c) $(COMMAND_OBJECTS) $(BUILD)/libgpusieve.a
	$(LINK) $(WRAPPED:%=-Wl,--wrap=%) $^ $(VERIFY_LIBS) $(LIBRARY_LIBS) -o $@

.PHONY: test-programs fuzz
test-programs: $(BUILD)/tests/faulty

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 15
NUMBER_SOURCES := src/cli/number.c src/cli/literal.c src/cli/ratio.c

$(BUILD)/fuzz/number: tests/fuzz/number.c $(NUMBER_SOURCES) $(NUMBER_SOURCES:.c=.h)
	@mkdir -p $(@D)
	$(FUZZ_CC) -std=c11 $(INCLUDES) $(WARNINGS) -O1 -g -fsanitize=fuzzer,address,undefined \
		-fno-sanitize-recover=all $(filter %.c,$^) -lgmp -o $@

fuzz: $(BUILD)/fuzz/number
	$< -seed=1 -max_len=256 -max_total_time=$(FUZZ_SECONDS) -timeout=5 -verbosity=0 \
		-print_final_stats=1 -dict=tests/fuzz/number.dict -artifact_prefix=$(BUILD)/fuzz/
