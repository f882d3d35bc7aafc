# make test-link     real cabinets and links against a real Mosquitto, on loopback; ONLY=clock picks
# make bench-link    1,000 simulated cabinets on one hub, into build/link.csv; CABINETS=250 is fewer

LINK_PROGRAMS := $(BUILD)/flapcade-link $(BUILD)/flapcade-link-hub
all: $(LINK_PROGRAMS) $(BUILD)/flapcade-wifi

$(BUILD)/flapcade-link: $(call objects,src/linkd/main.c) $(LIBRARY)
	$(link)

$(BUILD)/flapcade-link-hub: $(call objects,src/linkd/main_hub.c) $(LIBRARY)
	$(link)

$(BUILD)/flapcade-wifi: $(call objects,tools/flapcade-wifi.c) $(LIBRARY)
	$(link)

# The rest of its units are installed with all the others. debian/rules moves them to its package.
.PHONY: install-link
install: install-link
install-link: all
	install -D -t "$(DESTDIR)$(BINDIR)" $(LINK_PROGRAMS)
	install -D -t "$(DESTDIR)$(LIBEXECDIR)" $(BUILD)/flapcade-wifi systemd/switch-link
	install -D -m 644 -t "$(DESTDIR)$(UNITDIR)" systemd/flapcade-link-switch.path
	install -d "$(DESTDIR)$(UNITDIR)/multi-user.target.wants" "$(DESTDIR)$(UNITDIR)/sockets.target.wants"
	ln -sf ../flapcade-link-switch.service "$(DESTDIR)$(UNITDIR)/multi-user.target.wants/"
	ln -sf ../flapcade-wifi.socket "$(DESTDIR)$(UNITDIR)/sockets.target.wants/"
	install -D -m 644 systemd/flapcade-link.preset "$(DESTDIR)$(UNITDIR)-preset/80-flapcade-link.preset"
	install -D -m 644 systemd/flapcade-link.sysusers "$(DESTDIR)$(PREFIX)/lib/sysusers.d/flapcade-link.conf"
	install -D -m 644 -t "$(DATADIR)/man/man1" docs/flapcade-link.1
	ln -sf flapcade-link.1 "$(DATADIR)/man/man1/flapcade-link-hub.1"
ifeq ($(DESTDIR),)
	systemd-sysusers flapcade-link.conf
endif

.PHONY: test-link bench-link run-link-tests run-link-bench
test-link: goal := run-link-tests
bench-link: goal := run-link-bench
test-link bench-link:
	@tools/install-packages pkg.flapcade.link
	@$(MAKE) $(goal)

LINK_RIG := $(BUILD)/flapcade $(LINK_PROGRAMS) $(BUILD)/link/cabinet assets

run-link-tests: $(LINK_RIG)
	@BUILD=$(BUILD) LONG=$(LONG) tests/link/run $(ONLY)

run-link-bench: $(LINK_RIG) $(BUILD)/link/crowd
	@BUILD=$(BUILD) tests/link/bench $(BUILD)/link.csv $(CABINETS)

$(BUILD)/link/%: $(BUILD)/obj/tests/link/%.o $(LIBRARY)
	$(link)
