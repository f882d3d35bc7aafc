C_FILES := $(filter $(ONLY)%,$(call find,src platform tests tools examples,*.[ch]))
SCRIPTS = $(shell grep -rlE '^.!/(usr/)?bin/(env )?(ba)?sh' .ci debian image systemd tests tools 2>/dev/null)

.PHONY: lint run-lint format
lint:
	@tools/install-packages pkg.flapcade.lint
	@$(MAKE) --keep-going run-lint

# A kernel module compiles only against the kernel's headers.
run-lint: $(patsubst %.c,$(BUILD)/lint/%.ok,$(filter-out tests/guest/kernel/%,$(filter %.c,$(C_FILES))))
	@clang-format --dry-run --Werror $(C_FILES)
	@tools/check-layers
	@tools/check-tags
	@shellcheck --external-sources $(SCRIPTS) $(call find,image,*.sh) image/init
	@flake8 tests tools

$(BUILD)/lint/%.ok: %.c .clang-tidy
	$(call say,TIDY)
	@$(COMPILE) -Werror -fsyntax-only -MT $@ -MF $(@:.ok=.d) $<
	@clang-tidy --quiet $< -- $(LANGUAGE) -fno-caret-diagnostics
	@touch $@

format:
	@clang-format -i $(C_FILES)
