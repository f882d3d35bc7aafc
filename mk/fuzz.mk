# make fuzz    runs each tests/fuzz/NAME_fuzz.c under libFuzzer for ten minutes, one to a core
#              ONLY=maps picks some, and FUZZ_SECONDS=60 is shorter

FUZZ_SECONDS ?= 600
FUZZ := $(BUILD)/fuzz
FUZZ_FLAGS := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_RUNS := $(patsubst tests/fuzz/%_fuzz.c,fuzz-%,$(wildcard tests/fuzz/$(ONLY)*_fuzz.c))
FUZZED := $(SOURCES) $(filter-out %_fuzz.c,$(wildcard tests/fuzz/*.c))

.PHONY: fuzz run-fuzzers
fuzz:
	@tools/install-packages pkg.flapcade.fuzz
	@$(MAKE) --keep-going run-fuzzers

run-fuzzers: $(FUZZ_RUNS)

fuzz-%: $(FUZZ)/%_fuzz $(BUILD)/flapcade assets
	@tests/fuzz/run $(BUILD) $(FUZZ_SECONDS) $*

$(FUZZ)/%.o: %.c
	$(call say,CLANG)
	@clang $(LANGUAGE) -Wno-psabi -MMD -MP $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -c $< -o $@

$(FUZZ)/libflapcade.a: $(FUZZED:%.c=$(FUZZ)/%.o)
	@rm -f $@; $(AR) rcsT $@ $^

$(FUZZ)/%_fuzz: $(FUZZ)/tests/fuzz/%_fuzz.o $(FUZZ)/libflapcade.a
	$(call say,LINK)
	@clang $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(LDLIBS) -o $@
