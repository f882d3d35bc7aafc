# make test            the unit tests, under ASan and UBSan
# make test-threads    those of the threaded parts, under ThreadSanitizer
# make test-long       sweeps too long for the sanitizers: tests/long/NAME_test.c, optimised
#
# Each tests/unit/FOLDER/NAME_test.c is a program. The folder's other C files, such as fakes, are
# linked into it, and so is what it uses of tests/unit/support.

CHECKED := $(BUILD)/checked
SANITIZE ?= -fsanitize=address,undefined -fno-sanitize-recover=all
CHECKED_FLAGS = -O1 -g1 -fno-omit-frame-pointer $(SANITIZE)
TESTS := $(call find,tests/unit,*_test.c)
TEST_LOGS := $(patsubst %.c,$(CHECKED)/%.log,$(filter tests/unit/$(ONLY)%,$(TESTS)))
TEST_LIBS := $(call pkg,--libs cmocka zbar)
checked = $(1:%.c=$(CHECKED)/%.o)
beside = $(filter-out %_test.c,$(wildcard $(dir $(1))*.c))

.PHONY: test test-threads test-long run-tests run-thread-tests run-long-tests FORCE
test: goal := run-tests
test-threads: goal := run-thread-tests
test-long: goal := run-long-tests
test test-threads test-long:
	@tools/install-packages
	@$(MAKE) $(goal)

run-tests: $(TEST_LOGS)
	@tools/count-tests $^

$(CHECKED)/%.o: %.c
	$(call say,CC)
	@$(COMPILE) $(CHECKED_FLAGS) -c $< -o $@

$(CHECKED)/libflapcade.a: $(call checked,$(SOURCES) $(wildcard tests/unit/support/*.c))
	@rm -f $@; $(AR) rcsT $@ $^

$(CHECKED)/%_test: $(CHECKED)/%_test.o $$(call checked,$$(call beside,$$*)) $(CHECKED)/libflapcade.a
	@$(CC) $(CHECKED_FLAGS) $^ $(LDLIBS) $(TEST_LIBS) -o $@

SYNTH_TEST := $(CHECKED)/tests/unit/synth/synth_test
$(SYNTH_TEST): private LDLIBS := $(CHECKED)/libflapcade.a $(LDLIBS)
$(SYNTH_TEST): $(call checked,$(filter-out %/main.c,$(wildcard tools/synth/*.c)))

TRANSFER_TESTS := $(patsubst %.c,$(CHECKED)/%,$(wildcard tests/unit/store/transfer/*_test.c))
$(TRANSFER_TESTS): private LDLIBS := $(CHECKED)/libflapcade.a $(LDLIBS)
$(TRANSFER_TESTS): $(call checked,$(call beside,tests/unit/store/))

%_test.log: %_test assets FORCE
	$(call say,TEST)
	@FLAPCADE_SHARE=$(SHARE) $(TEST_RUNNER) $< >$@ 2>&1; echo "exit $$?" >>$@

THREADED := alsa/audio app/threads base/base cabinet/credits gfx/compose/compositor gfx/sprites gfx/sprite_cache \
	input/ring readers/readers sound/files sound/mixer store/trouble

# Fixed addresses, since ThreadSanitizer cannot start on a kernel that scatters them widely.
run-thread-tests:
	@$(MAKE) run-tests CHECKED=$(BUILD)/threads SANITIZE=-fsanitize=thread TEST_RUNNER='setarch -R' \
		TESTS='$(THREADED:%=tests/unit/%_test.c)'

LONG_LOGS := $(patsubst %.c,$(BUILD)/obj/%.log,$(filter tests/long/$(ONLY)%,$(call find,tests/long,*_test.c)))
LONG_SUPPORT := $(call objects,$(wildcard tests/unit/support/*.c) $(call beside,tests/long/))

run-long-tests: $(LONG_LOGS)
	@tools/count-tests $^

$(BUILD)/obj/tests/long/%_test: $(BUILD)/obj/tests/long/%_test.o $(LONG_SUPPORT) $(LIBRARY)
	@$(CC) $(CFLAGS) $^ $(LDLIBS) $(TEST_LIBS) -o $@

DAMAGE_TEST := $(BUILD)/obj/tests/long/store_damage_test
$(DAMAGE_TEST): private LDLIBS := $(LIBRARY) $(LDLIBS)
$(DAMAGE_TEST): $(call objects,$(call beside,tests/unit/store/))

$(BUILD)/obj/tests/long/menu_pages_test: private LDLIBS += -Wl,--wrap=draw_text
