// The tests of the controls, the screen and the speakers.
#include "cabinet/service/page.h"

static void list_tests(struct service *service, void *state, struct menu *menu)
{
    static const struct {
        const char *label;
        struct cue cue;
    } sounds[] = {
        {"service/sound-left", {"cabinet/left", 1, 1, -1}},
        {"service/sound-right", {"cabinet/right", 1, 1, 1}},
    };
    struct cabinet *cabinet = service_cabinet(service);
    const char *help = scene_word(cabinet, "service/sound-test-help");
    bool *music = state;
    service_link(service, menu, &input_test_page);
    service_link(service, menu, &bind_page);
    service_link(service, menu, &calibrate_page);
    service_link(service, menu, &screen_test_page);
    for (int i = 0; i < COUNT_OF(sounds); i++) {
        if (menu_button(menu, scene_word(cabinet, sounds[i].label), ""))
            cues_add(&cabinet->requests.cues, sounds[i].cue);
        menu_icon(menu, "service/sound");
        menu_help(menu, help);
    }
    *music ^= menu_switch(menu, scene_word(cabinet, "service/sound-music"), *music);
    menu_icon(menu, "service/music");
    menu_help(menu, help);
    cabinet->requests.cues.music = *music ? "cabinet/theme" : NULL;
}

const struct page tests_page = {.title = "service/tests",
                                .icon = "service/controls",
                                .state_size = sizeof(bool),
                                .list = list_tests};
