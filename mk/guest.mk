# make test-guest    boots the installed product in QEMU; ONLY=display picks tests/guest/test_display*
#                    LONG=1 runs the long forms
# make bench-latency measures the lag on a virtual display with a real vblank
#                    MODE=640x480 picks its size

GUEST := $(BUILD)/guest
GUEST_HELPERS := $(patsubst tests/guest/%.c,$(GUEST)/bin/%,$(wildcard tests/guest/*.c))

.PHONY: test-guest run-guest-tests bench-latency guest-files
test-guest:
	@tools/install-packages pkg.flapcade.guest
	@$(MAKE) run-guest-tests

run-guest-tests: guest-files
	@GUEST_FILES=$(abspath $(GUEST)) LONG=$(LONG) tests/guest/run $(ONLY)

bench-latency:
	@tools/install-packages pkg.flapcade.guest
	@$(MAKE) guest-files
	@GUEST_FILES=$(abspath $(GUEST)) tests/guest/latency

guest-files: all $(GUEST_HELPERS)
	@rm -rf $(GUEST)/logs; mkdir -p $(GUEST)/logs
	@root=$$(mktemp -d) && trap 'rm -rf "$$root"' EXIT && chmod 755 "$$root" && \
		$(MAKE) --silent install DESTDIR="$$root" PREFIX=/usr && \
		tar --create --file $(GUEST)/install.tar --owner=0 --group=0 --directory "$$root" .

$(GUEST)/bin/%: $(BUILD)/obj/tests/guest/%.o $(LIBRARY)
	$(link)
