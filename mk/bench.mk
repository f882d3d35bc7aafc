# make bench         times every scene against the peers, into build/bench.csv; the cabinet as a
#                    whole, into build/session.csv; and the commands, into build/commands.csv
#                    SCENE=flap-calm and SIZE=1920x1080 pick some, and SEED=7 plays other games
# make bench-docs    does that, and rewrites the tables and chart of docs/performance.md

SEED ?= 73019
BENCH_MAINS := frames instructions session
BENCH_SOURCES := $(filter-out $(BENCH_MAINS:%=tests/bench/%.c),$(call find,tests/bench,*.c))
BENCH_REPORT := tests/bench/report $(BUILD) --seed $(SEED) $(if $(SCENE)$(SIZE),--frames-only)

.PHONY: bench run-bench bench-docs
bench:
	@tools/install-packages pkg.flapcade.bench
	@$(MAKE) run-bench

run-bench: $(BUILD)/bench-frames $(BUILD)/bench-session $(BUILD)/flapcade assets
ifeq ($(SCENE)$(SIZE),)
	@state=$$(mktemp -d) && trap 'rm -rf "$$state"' EXIT && \
		$(BUILD)/bench-session "$$state" >$(BUILD)/session.csv
	@tests/bench/commands $(BUILD)/flapcade >$(BUILD)/commands.csv
endif
	@$(BUILD)/bench-frames $(SEED) '$(SCENE)' '$(SIZE)' >$(BUILD)/bench.csv
	@$(BENCH_REPORT)

bench-docs: bench
	@$(BENCH_REPORT) --page docs/performance.md

$(BUILD)/bench-frames $(BUILD)/bench-instructions: $(call objects,$(BENCH_SOURCES))
$(BENCH_MAINS:%=$(BUILD)/bench-%): $(BUILD)/bench-%: $(BUILD)/obj/tests/bench/%.o $(LIBRARY)
	$(call say,LINK)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(LIBRARY) $(LDLIBS) $(SDL_LIBS) -o $@
