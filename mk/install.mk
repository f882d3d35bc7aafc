# make install    the programs, their art and sound, the units and the settings file; it enables nothing

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBEXECDIR ?= $(PREFIX)/libexec/flapcade
UNITDIR ?= $(PREFIX)/lib/systemd/system
UDEVDIR ?= $(PREFIX)/lib/udev/rules.d
DATADIR := $(DESTDIR)$(PREFIX)/share
SETTINGS_FILE := $(DESTDIR)/etc/flapcade/flapcade.conf
UNITS := $(notdir $(wildcard systemd/*.service systemd/*.socket))
UNIT_SCRIPTS := after-exit before-start mark-paid mount-stick set-clock

.PHONY: install
install: all
	install -D -t "$(DESTDIR)$(BINDIR)" $(BUILD)/flapcade $(BUILD)/flapcade-window
	install -D -t "$(DESTDIR)$(LIBEXECDIR)" $(BUILD)/coin-keeper $(UNIT_SCRIPTS:%=systemd/%)
	install -d "$(DATADIR)/flapcade"
	cp -RL --no-preserve=mode $(SHARE)/. "$(DATADIR)/flapcade"
	chmod -R a+rX "$(DATADIR)/flapcade"
	install -D -m 644 -t "$(DESTDIR)$(UNITDIR)" $(UNITS:%=systemd/%)
	sed -i 's|@BINDIR@|$(BINDIR)|; s|@LIBEXECDIR@|$(LIBEXECDIR)|' $(UNITS:%="$(DESTDIR)$(UNITDIR)/%")
	install -D -t "$(DESTDIR)$(UNITDIR)-generators" systemd/flapcade-generator
	install -D -m 644 systemd/flapcade.sysusers "$(DESTDIR)$(PREFIX)/lib/sysusers.d/flapcade.conf"
	install -D -m 644 systemd/flapcade.rules "$(DESTDIR)$(UDEVDIR)/70-flapcade.rules"
	install -D -m 644 -t "$(DATADIR)/man/man1" docs/flapcade.1
	install -D -m 644 config/completion.bash "$(DATADIR)/bash-completion/completions/flapcade"
	install -d "$(DESTDIR)/etc/issue.d"
	ln -sf /run/flapcade.issue "$(DESTDIR)/etc/issue.d/flapcade.issue"
	[ -e "$(SETTINGS_FILE)" ] || install -D -m 644 config/flapcade.conf "$(SETTINGS_FILE)"
ifeq ($(DESTDIR),)
	systemd-sysusers flapcade.conf
endif
