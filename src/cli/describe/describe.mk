# The man page and the completions, written from the command's table of options.

DESCRIPTIONS := $(addprefix $(BUILD)/share/gpusieve.,1 bash zsh)

all test-programs: $(DESCRIPTIONS)

$(BUILD)/describe: $(call objects,$(wildcard src/cli/describe/*.c)) $(COMMAND_PARTS) \
		$(BUILD)/libgpusieve.a
	$(LINK) $^ $(VERIFY_LIBS) $(LIBRARY_LIBS) -o $@

$(DESCRIPTIONS): $(BUILD)/describe
	@mkdir -p $(@D)
	$< $(@F) >$@
