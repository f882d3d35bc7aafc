#include "cabinet/cabinet.h"

#include <stdlib.h>

#include "cabinet/credits.h"
#include "cabinet/enabled_games.h"
#include "cabinet/fault_list.h"
#include "cabinet/flow.h"
#include "cabinet/screens/screens.h"
#include "cabinet/stick.h"
#include "cabinet/ui/overlay.h"
#include "cabinet/wall_clock.h"

enum { LONG_AGO_TICKS = -60 * TICKS_PER_SECOND };

struct cabinet *cabinet_create(const struct cabinet_parts *parts)
{
    struct cabinet *cabinet = allocate(1, sizeof *cabinet);
    cabinet->parts = *parts;
    cabinet->settings = config_resolve(parts->config, NULL);
    cabinet->play_seeds = rng_seeded(parts->seed, 1);
    cabinet->demo_seeds = rng_seeded(parts->seed, 2);
    cabinet->coin_tick = cabinet->denied_tick = cabinet->pulse_tick = LONG_AGO_TICKS;
    cabinet->dispensing.may_recall = true;
    return cabinet;
}

void cabinet_destroy(struct cabinet *cabinet)
{
    if (!cabinet)
        return;
    if (cabinet->scene && cabinet->scene->screen->leave)
        cabinet->scene->screen->leave(cabinet, cabinet->scene);
    scene_destroy(cabinet->scene);
    scene_destroy(cabinet->leaving);
    session_destroy(cabinet->replay_first);
    link_view_finish(&cabinet->link);
    free(cabinet);
}

bool cabinet_release_parts(struct cabinet *cabinet)
{
    struct scene *scene = cabinet->scene;
    if (scene ? !scene->screen->is_attract && scene->screen != &service_screen
              : cabinet->replay_first != NULL)
        return false;
    scene_destroy(cabinet->leaving);
    cabinet->leaving = NULL;
    cabinet->wipe_ticks_left = 0;
    if (scene && scene->screen->is_attract) {
        if (scene->screen->leave)
            scene->screen->leave(cabinet, scene);
        scene_destroy(scene);
        cabinet->scene = NULL;
    }
    return true;
}

void cabinet_replace_parts(struct cabinet *cabinet, const struct cabinet_parts *parts)
{
    cabinet->parts = *parts;
    cabinet->problems = (struct problems){0};
}

static void show_first_scene(struct cabinet *cabinet)
{
    cabinet->handover.game = enabled_games_list(cabinet).games[0];
    if (cabinet->bot_first)
        cabinet->roster.seats[0] = (struct seat){.taken = true, .style = roster_pad_style(cabinet)};
    flow_enter(cabinet, cabinet->bot_first ? &play_screen : &attract_screen);
    if (cabinet->bot_first)
        play_start_bot(cabinet);
    cabinet->bot_first = false;
    if (cabinet->replay_first)
        attract_show_replay(cabinet->scene, cabinet->replay_first);
    cabinet->replay_first = NULL;
}

const struct cabinet_requests *cabinet_tick(struct cabinet *cabinet,
                                            const struct input_frame *input,
                                            const struct machine_status *status)
{
    static const struct input_frame no_input;
    struct cabinet_requests *requests = &cabinet->requests;
    requests->cues = (struct cues){0};
    requests->event_count = 0;
    requests->set_clock = 0;
    requests->set_time_zone.chars[0] = '\0';
    requests->reload = false;
    cabinet->predicting = false;

    wall_clock_tick(cabinet, status);
    live_settings_tick(cabinet);
    credits_tick(cabinet, input);
    dispensing_tick(cabinet);
    fault_list_tick(cabinet);
    pin_guard_tick(cabinet);
    if (!cabinet->scene)
        show_first_scene(cabinet);

    // Presses are ignored with no picture, and until the store has said what a play costs.
    const bool listening = status->has_picture && cabinet->store_state > STORE_LOADING;
    const struct input_frame *accepted = listening ? input : &no_input;
    if (power_key_tick(cabinet, input)) {
        cabinet->handover.exit = EXIT_POWER_OFF;
        if (cabinet->scene->screen != &goodbye_screen)
            flow_enter(cabinet, &goodbye_screen);
    }
    if (service_entry_tick(cabinet, accepted, &cabinet->handover.needs_pin))
        flow_enter(cabinet, &service_screen);
    if (set_up_offer_tick(cabinet)) {
        cabinet->handover.needs_pin = true;
        flow_enter(cabinet, &service_screen);
    }
    at_home_tick(cabinet, accepted);
    flow_tick(cabinet, accepted);
    stick_tick(cabinet);

    credits_drive_outputs(cabinet);
    requests->in_play = cabinet->scene->screen->is_game;
    requests->muted = cabinet->volume_keys.muted;
    requests->screen_off = attract_is_asleep(cabinet);
    if (wall_clock_is_within(cabinet, cabinet->settings.event.quiet_hours.chars))
        requests->cues = (struct cues){0};
    if (input->quit && !status->under_unit &&
        !(status->on_kms && credits_are_needed(cabinet) && cabinet->scene->is_busy))
        requests->exit = EXIT_QUIT;
    cabinet->ticks++;
    return requests;
}

bool cabinet_predict(struct cabinet *cabinet, const struct input_frame *input)
{
    struct scene *scene = cabinet->scene;
    cabinet->predicting = scene && scene->screen->predict && !cabinet->wipe_ticks_left &&
                          scene->screen->predict(cabinet, scene, input);
    return cabinet->predicting;
}

void cabinet_draw(const struct cabinet *cabinet, const struct view *screen, float blend)
{
    if (!cabinet->scene || attract_is_asleep(cabinet))
        return;
    scene_draw(cabinet, screen, blend);
    overlay_draw(cabinet, screen);
}

const struct settings *cabinet_settings(const struct cabinet *cabinet)
{
    return &cabinet->settings;
}

bool cabinet_settings_are_saved(const struct cabinet *cabinet)
{
    const struct ledger *ledger = cabinet->parts.ledger;
    return cabinet->store_state == STORE_READY && !cabinet->presumed_paid &&
           ledger_can_save(ledger) && ledger_is_settled(ledger);
}

void cabinet_add_problems(struct cabinet *cabinet, const struct problems *problems)
{
    problems_merge(&cabinet->problems, problems);
}

void cabinet_start_bot(struct cabinet *cabinet)
{
    cabinet->bot_first = true;
}

void cabinet_start_replay(struct cabinet *cabinet, struct session *replay)
{
    cabinet->replay_first = replay;
}

const char *cabinet_screen(const struct cabinet *cabinet)
{
    return cabinet->scene ? cabinet->scene->screen->name : "";
}

const struct session *cabinet_session(const struct cabinet *cabinet)
{
    return cabinet->scene ? cabinet->scene->session : NULL;
}
