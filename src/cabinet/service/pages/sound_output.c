#include "cabinet/service/pages/sound_output.h"

#include <strings.h>

#include "cabinet/service/setting_rows.h"
#include "cabinet/service/word_rows.h"

// A screen takes a moment to unmute after its sound has started.
enum { SETTLE_TICKS = TICKS_PER_SECOND * 3 / 4, SIDE_TICKS = TICKS_PER_SECOND };

static const struct cue TEST_TONE[] = {{"cabinet/left", 1, 1, -1}, {"cabinet/right", 1, 1, 1}};

struct tone_test {
    bool page_seen;
    struct text playing; // the output in use when last looked at
    int sides_left;
    int64_t next_tick;
};

static bool is_chosen(const struct cabinet *cabinet, const char *device)
{
    const char *chosen = cabinet->settings.audio.device.chars;
    return strcasecmp(*chosen ? chosen : "auto", device) == 0;
}

// Outputs that are alike, such as two of one USB card, are numbered.
static struct text label_of(const struct cabinet *cabinet, int index)
{
    static const char *const WORDS[] = {
        [SOCKET_SCREEN] = "service/output-screen",     [SOCKET_USB] = "service/output-usb",
        [SOCKET_GAMEPAD] = "service/output-gamepad",   [SOCKET_JACK] = "service/output-jack",
        [SOCKET_BUILT_IN] = "service/output-built-in",
    };
    const struct sound_output *outputs = cabinet->status.sound.items, *output = &outputs[index];
    int number = 1;
    for (int i = 0; i < index; i++)
        number += outputs[i].socket == output->socket && text_equal(outputs[i].name, output->name);
    const struct text label =
        text_fill(scene_word(cabinet, WORDS[output->socket]), output->name, NULL);
    return number > 1 ? text_format("%s (%d)", label.chars, number) : label;
}

static bool is_automatic_or_off(const struct cabinet *cabinet)
{
    return is_chosen(cabinet, "auto") || is_chosen(cabinet, "off");
}

// Returns the place of the output that the setting names, or -1. The file may name it in another
// way than the list does, and then it is known only while it plays.
static int chosen_output(const struct cabinet *cabinet)
{
    const struct sound_outputs *sound = &cabinet->status.sound;
    int playing = -1;
    for (int i = 0; i < sound->count && !is_automatic_or_off(cabinet); i++) {
        if (is_chosen(cabinet, sound->items[i].device))
            return i;
        if (text_equal(sound->items[i].device, sound->playing))
            playing = i;
    }
    return playing;
}

struct text sound_output_label(const struct cabinet *cabinet)
{
    const int chosen = chosen_output(cabinet);
    if (chosen >= 0)
        return label_of(cabinet, chosen);
    if (!is_automatic_or_off(cabinet))
        return cabinet->settings.audio.device;
    const char *word = is_chosen(cabinet, "off") ? "service/choice-off" : "service/choice-auto";
    return text_format("%s", scene_word(cabinet, word));
}

struct text sound_output_playing(const struct cabinet *cabinet)
{
    const struct sound_outputs *sound = &cabinet->status.sound;
    for (int i = 0; i < sound->count; i++)
        if (text_equal(sound->items[i].device, sound->playing))
            return label_of(cabinet, i);
    return text_format("%s",
                       *sound->playing ? sound->playing : scene_word(cabinet, "service/no-sound"));
}

static void start_tone(struct tone_test *test, int64_t tick)
{
    test->sides_left = COUNT_OF(TEST_TONE);
    test->next_tick = tick;
}

// The tone follows the sound to each new output, so it is never played on the one just left.
static void run_tone(struct cabinet *cabinet, struct tone_test *test)
{
    const char *playing = cabinet->status.sound.playing;
    if (test->page_seen && !text_equal(playing, test->playing.chars))
        start_tone(test, cabinet->ticks + SETTLE_TICKS);
    test->page_seen = true;
    test->playing = text_format("%s", playing);
    if (*playing && test->sides_left > 0 && cabinet->ticks >= test->next_tick) {
        cues_add(&cabinet->requests.cues, TEST_TONE[COUNT_OF(TEST_TONE) - test->sides_left--]);
        test->next_tick = cabinet->ticks + SIDE_TICKS;
    }
}

// Returns whether the row was chosen.
static bool list_choice(struct cabinet *cabinet, struct menu *menu, const char *label,
                        const char *device, bool in_force)
{
    const bool playing = text_equal(device, cabinet->status.sound.playing);
    const bool chosen = menu_option(
        menu, label, playing ? scene_word(cabinet, "service/output-playing") : "", in_force);
    if (chosen)
        live_settings_set(cabinet, SETTING(audio.device), device);
    return chosen;
}

static void list_outputs(struct service *service, void *state, struct menu *menu)
{
    struct cabinet *cabinet = service_cabinet(service);
    struct tone_test *test = state;
    const struct sound_outputs *sound = &cabinet->status.sound;
    const char *fault = cabinet->status.faults[PART_SOUND].chars;
    const int chosen = chosen_output(cabinet);

    if (list_choice(cabinet, menu, scene_word(cabinet, "service/choice-auto"), "auto",
                    is_chosen(cabinet, "auto")))
        start_tone(test, cabinet->ticks + SETTLE_TICKS);
    menu_help(menu, scene_word(cabinet, "service/output-auto-help"));
    for (int i = 0; i < sound->count; i++) {
        const bool playing = text_equal(sound->items[i].device, sound->playing);
        if (list_choice(cabinet, menu, label_of(cabinet, i).chars, sound->items[i].device,
                        i == chosen) &&
            playing)
            start_tone(test, cabinet->ticks);
        menu_help(menu, scene_word(cabinet, "service/output-help"));
    }
    list_choice(cabinet, menu, scene_word(cabinet, "service/choice-off"), "off",
                is_chosen(cabinet, "off"));
    menu_help(menu, scene_word(cabinet, "service/output-off-help"));
    if (word_row_button(cabinet, menu, "service/output-test", "", "service/music"))
        start_tone(test, cabinet->ticks);
    if (menu_link(menu, scene_word(cabinet, "service/type-it"), ""))
        setting_type_in(service, SETTING(audio.device));
    menu_icon(menu, "service/keyboard");
    menu_help(menu, scene_word(cabinet, "service/output-type-help"));
    if (*fault) {
        menu_fault(menu, fault);
    } else if (chosen < 0 && !is_automatic_or_off(cabinet)) {
        menu_note(menu, cabinet->settings.audio.device.chars,
                  scene_word(cabinet, "service/in-use"));
    }
    run_tone(cabinet, test);
}

const struct page sound_output_page = {.title = "service/output",
                                       .icon = "service/sound",
                                       .state_size = sizeof(struct tone_test),
                                       .list = list_outputs};
