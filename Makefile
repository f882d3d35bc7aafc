# make          build/flapcade, build/flapcade-window and their art and sound
# make run      play, on whatever screen there is
# make test     unit tests under ASan and UBSan; ONLY=games/flap picks some
# make lint     format, static analysis and layers; ONLY=src/gfx picks some
# The other targets are in mk/.

VERSION := 0.2.0
BUILD ?= build

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc)
endif
MAKEFLAGS += --no-print-directory --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

PKG_CONFIG ?= pkg-config
LIBRARIES := alsa avahi-client expat fontconfig freetype2 harfbuzz inih jansson lcms2 libdrm \
	libevdev libexif libinput libjpeg libmicrohttpd libmosquitto libpng libqrencode libsodium \
	libsystemd libudev libzstd pixman-1 raqm samplerate sndfile sqlite3 zlib
pkg = $(shell $(PKG_CONFIG) $(1) 2>/dev/null)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual \
	-Wwrite-strings -Wvla -Wformat=2 -Wfloat-conversion -Wundef $(if $(CI),-Werror)
# No fused multiply-add, so that a replay gives the same state on every processor.
LANGUAGE := -std=gnu11 -ffp-contract=off -fno-math-errno -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
	-DFLAPCADE_VERSION='"$(VERSION)"' -Isrc -I. \
	$(patsubst -I%,-isystem%,$(call pkg,--cflags $(LIBRARIES) sdl2))
CFLAGS ?= -O2 -g
LDLIBS := -Wl,--as-needed $(call pkg,--libs $(LIBRARIES)) -lchipmunk -lm -pthread
SDL_LIBS := $(call pkg,--libs sdl2)

COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -MMD -MP
find = $(sort $(shell find $(1) -type f -name '$(2)' 2>/dev/null))
say = @printf '  %-6s %s\n' $(1) $@; mkdir -p $(@D)
objects = $(1:%.c=$(BUILD)/obj/%.o)
link = $(call say,LINK); $(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

SHARE := $(BUILD)/share
LIBRARY := $(BUILD)/libflapcade.a
MAIN := src/app/cli/main.c
WINDOW_SOURCES := src/app/loops/window.c $(call find,platform/window,*.c)
LINK_MAINS := src/linkd/main.c src/linkd/main_hub.c
SOURCES := $(filter-out $(MAIN) $(LINK_MAINS) $(WINDOW_SOURCES),$(call find,src platform,*.c))

.PHONY: all assets clean run
all: $(BUILD)/flapcade $(BUILD)/flapcade-window $(BUILD)/coin-keeper assets

$(BUILD)/obj/%.o: %.c
	$(call say,CC)
	@$(COMPILE) $(CFLAGS) -c $< -o $@

$(LIBRARY): $(call objects,$(SOURCES))
	@rm -f $@; $(AR) rcsT $@ $^

$(BUILD)/flapcade: $(call objects,$(MAIN)) $(LIBRARY)
	$(link)

$(BUILD)/flapcade-window: $(call objects,$(WINDOW_SOURCES)) $(LIBRARY)
	$(link) $(SDL_LIBS)

$(BUILD)/coin-keeper: $(call objects,tools/coin-keeper.c) $(LIBRARY)
	$(link)

run:
	@tools/install-packages nocheck,pkg.flapcade.preview
	@$(MAKE) all
	@tools/run $(BUILD)

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
-include $(call find,$(BUILD),*.d)
