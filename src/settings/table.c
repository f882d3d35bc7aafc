#include "settings/formats.h"
#include "settings/settings.h"
#include "types/dispenser.h"
#include "types/language.h"

#define NAMED(field) .name = #field, .offset = offsetof(struct settings, field)
#define NUMBER(field, low, high, by) \
    NAMED(field), .type = SETTING_NUMBER, .min = (low), .max = (high), .step = (by)
#define SWITCH(field) NAMED(field), .type = SETTING_SWITCH, .choices = LIST("off", "on")
#define CHOICE(field, ...) NAMED(field), .type = SETTING_CHOICE, .choices = LIST(__VA_ARGS__)
#define TEXT(field, form) NAMED(field), .type = SETTING_TEXT, .accepts = (form)
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

// After the type: the default, the label in the menu, and the help.
static const struct setting CABINET_SETTINGS[] = {
    {TEXT(game.enabled, form_games), "all", "Games on offer",
     "The games that players can choose from.",
     .in_file = "A list such as \"flap, race\", or all."},
    {CHOICE(game.difficulty, "easy", "normal", "hard"), .fallback = "normal", "Difficulty",
     "How hard the games are. Each difficulty has its own score tables."},
    {NUMBER(game.course, 0, 9999, 1), .fallback = "0", "Fixed course",
     "With a number, every play gets the same course, for a fair contest. With 0, each gets a new "
     "one."},
    {NUMBER(game.time_limit, 0, 600, 15), .fallback = "0", "Time limit",
     "Ends a play after this many seconds, for a queue; 0 is off. Each limit has its own tables."},
    {NUMBER(game.lives, 1, 9, 1), .fallback = "3", "Lives",
     "Lives in a play, in the games that have them."},
    {SWITCH(game.cup), .fallback = "on", "Offer a cup",
     "In free play, offers a group a cup: a few short rounds, with a champion."},

    {CHOICE(coins.mode, "free", "paid"), .fallback = "free", "Play is",
     "Whether a play costs each player credits."},
    {TEXT(coins.currency, form_currency), "none", "Currency",
     "With a currency, such as EUR, players see prices and the books are kept in money."},
    {TEXT(coins.pulse_worth, form_sum), "", "A pulse is worth",
     "What one coin pulse is worth in the currency, such as 0.10."},
    {NUMBER(coins.per_credit, 1, 10000, 1), .fallback = "1", "Pulses per credit",
     "How many coin pulses buy a credit."},
    {NUMBER(coins.chute1_value, 1, 10000, 1), .fallback = "1", "Chute 1 value",
     "How many pulses one pulse from the first chute counts as."},
    {NUMBER(coins.chute2_value, 1, 10000, 1), .fallback = "1", "Chute 2 value",
     "How many pulses one pulse from the second chute counts as."},
    {CHOICE(coins.cashless, "none", "chute1", "chute2", "both"), .fallback = "none", "Card reader",
     "The chutes that are card readers. Their takings are booked apart from the cash box."},
    {NUMBER(coins.bonus_every, 0, 20, 1), .fallback = "0", "Bonus credit every",
     "Gives a free credit for this many bought before a play starts; 0 gives none."},
    {NUMBER(coins.continues, 0, 9, 1), .fallback = "0", "Continues in a play",
     "How often a paid play can be continued, for a credit each time; 0 offers none."},
    {NUMBER(coins.max_credits, 1, 999, 1), .fallback = "99", "Most credits",
     "The most credits that the cabinet holds. Coins above it are still booked."},

    {SWITCH(tickets.enabled), .fallback = "off", "Pay tickets",
     "Whether paid plays win tickets from a dispenser or a card system."},
    {SWITCH(tickets.free_play), .fallback = "off", "Tickets in free play",
     "Whether plays win tickets while play is free."},
    {NUMBER(tickets.least, 0, 1000, 1), .fallback = "2", "Fewest tickets",
     "What each player wins, however low the score."},
    {NUMBER(tickets.most, 1, 5000, 1), .fallback = "50", "Most tickets",
     "The most that a score can win, before any bonus."},
    {NUMBER(tickets.record_bonus, 0, 5000, 5), .fallback = "25", "Bonus for a record",
     "Extra tickets for beating the best score in a table."},
    {TEXT(tickets.worth, form_sum), "0.01", "A ticket is worth",
     "What a ticket costs you in prizes, for the payout percentage."},
    {TEXT(tickets.motor, NULL), DEFAULT_MOTOR, "Motor output",
     "The output that runs the dispenser.", .in_file = "Its name in /sys/class/leds.",
     .scope = SCOPE_LOCAL},
    {SWITCH(tickets.motor_inverted), .fallback = "off", "Invert the motor",
     "For a motor that runs while its output is off. That output must be on from power-up.",
     .scope = SCOPE_LOCAL},
    {SWITCH(tickets.notch_inverted), .fallback = "off", "Invert the notch",
     "For a sensor whose input opens at a notch, instead of closing.", .scope = SCOPE_LOCAL},

    {SWITCH(scores.names), .fallback = "on", "Ask for a name",
     "Whether players put their name or initials to a good score."},
    {NUMBER(scores.name_length, 3, 12, 1), .fallback = "3", "Letters in a name",
     "The most letters that a player can put to a score."},

    {CHOICE(attract.sound, "off", "sometimes", "always"), .fallback = "sometimes",
     "Sound between plays", "Whether the demos make sound while nobody is playing."},
    {NUMBER(attract.sound_every, 2, 20, 1), .fallback = "4", "Sound in one demo of",
     "When the demos make sound only sometimes: the first one does, and then one in this many."},

    {NUMBER(audio.volume, 0, 100, 5), .fallback = "80", "Volume", "The loudness of all sound."},
    {NUMBER(audio.music_volume, 0, 100, 5), .fallback = "100", "Music volume",
     "How loud the music is beside the sound effects."},
    {TEXT(audio.device, NULL), "auto", "Sound output",
     "Which speakers or socket the sound comes from.",
     .in_file = "It is auto, off, or an ALSA name from flapcade doctor.", .scope = SCOPE_LOCAL},

    {CHOICE(display.rotation, "0", "90", "180", "270"), .fallback = "0", "Rotation",
     "Turns the picture, for a screen that stands on end. Touch turns with it.",
     .in_file = "In degrees, clockwise."},
    {TEXT(display.connector, NULL), "auto", "Screen",
     "Which screen shows the games, if there are several.",
     .in_file = "Such as HDMI-A-1; auto picks the main one.", .scope = SCOPE_LOCAL},
    {TEXT(display.mode, form_mode), "auto", "Resolution",
     "The size and refresh rate that the screen is set to. Auto picks 120 Hz if it can, or else "
     "60.",
     .in_file = "Such as 1280x720, 1920x1080@60 or 720x480i.", .scope = SCOPE_LOCAL},
    {CHOICE(display.aspect, "auto", "4:3", "5:4", "16:9", "16:10", "square-pixels"),
     .fallback = "auto", "Screen shape",
     "The shape of the picture on the glass. Change it only if circles are not round."},
    {NUMBER(display.overscan, 0, 10, 1), .fallback = "0", "Black border",
     "The per cent to leave black at each edge, for a TV that crops the picture."},
    {TEXT(display.canvas, form_size), "auto", "Drawing size",
     "A smaller size is less sharp, but smoother on a slow machine. Auto finds it by itself.",
     .in_file = "Such as 1280x720."},
    {CHOICE(display.frame_delay, "auto", "off"), .fallback = "auto", "Least lag",
     "Auto starts each frame as late as is safe, so that buttons answer soonest. Try Off if the "
     "picture stutters."},

    {CHOICE(controls.style, "auto", "button", "stick"), .fallback = "auto", "Each player has",
     "One button, or a stick as well. Auto goes by what is plugged in."},
    {SWITCH(controls.at_home), .fallback = "off", "At home",
     "Lets players pause a game and change the volume, while play is free."},
    {CHOICE(controls.touch_mounting, "0", "90", "180", "270", "mirrored-0", "mirrored-90",
            "mirrored-180", "mirrored-270"),
     .fallback = "0", "Turn touches",
     "For a touchscreen that is mounted turned or mirrored. Calibrating finds this by itself.",
     .scope = SCOPE_LOCAL},

    {TEXT(lamps.start1, NULL), "", "Start lamp 1",
     "The output for the lamp in this player's start button.",
     .in_file = "Its name in /sys/class/leds."},
    {TEXT(lamps.start2, NULL), "", "Start lamp 2",
     "The output for the lamp in this player's start button."},
    {TEXT(lamps.start3, NULL), "", "Start lamp 3",
     "The output for the lamp in this player's start button."},
    {TEXT(lamps.start4, NULL), "", "Start lamp 4",
     "The output for the lamp in this player's start button."},
    {TEXT(lamps.start5, NULL), "", "Start lamp 5",
     "The output for the lamp in this player's start button."},
    {TEXT(lamps.start6, NULL), "", "Start lamp 6",
     "The output for the lamp in this player's start button."},
    {TEXT(lamps.start7, NULL), "", "Start lamp 7",
     "The output for the lamp in this player's start button."},
    {TEXT(lamps.start8, NULL), "", "Start lamp 8",
     "The output for the lamp in this player's start button."},
    {TEXT(lamps.coin_meter, NULL), "", "Coin meter",
     "The output for a mechanical counter, which clicks once for each coin pulse."},
    {TEXT(lamps.coin_lockout, NULL), "", "Coin lockout",
     "The output that lets the coin slot take coins. It goes off when they could not be booked."},

    {TEXT(theme.dir, NULL), "", "Themes",
     "Folders with other art, sounds, words and levels, which take the place of ours.",
     .in_file = "A list, of which the last is the strongest. We ship sweets, and deutsch."},

    {TEXT(brand.logo, NULL), "auto", "Logo",
     "Your logo, as an SVG, PNG or JPEG file; auto is the imported one or the theme's.",
     .scope = SCOPE_LOCAL},
    {TEXT(brand.colour, form_colour), "off", "Colour",
     "Your colour for the cabinet's screens, such as #e2001a, or off."},
    {TEXT(brand.second_colour, form_colour), "off", "Second colour",
     "Another of your colours. The darker is for boards, and the lighter for what stands out."},

    {SWITCH(share.qr), .fallback = "on", "QR code", "Whether each score is shown as a QR code."},
    {TEXT(share.url, form_url), "", "Address in the code",
     "Sends phones to your own web page. {game}, {score}, {name}, {rank}, {rank_today} and {code} "
     "in it are filled in."},

    {TEXT(event.quiet_hours, form_hours), "off", "Quiet hours",
     "Hours in which the cabinet makes no sound.", .in_file = "Such as 22:00-08:00, or off."},
    {TEXT(event.sleep_hours, form_hours), "off", "Sleep hours",
     "Hours in which the screen is off until someone touches or presses something.",
     .in_file = "Such as 22:00-08:00, or off."},

    {CHOICE(cabinet.language, LANGUAGE_CODES), .fallback = "en", "Language",
     "The language of every screen, and how dates and money are written."},
    {CHOICE(cabinet.shows, "games", "board"), .fallback = "games", "This machine shows",
     "The games, or only the leaderboard, as for a TV beside the cabinets.", .scope = SCOPE_LOCAL},
    {TEXT(cabinet.name, form_cabinet_name), "", "Name",
     "Names this cabinet in exports and receipts. Left empty, it gets a random name.",
     .scope = SCOPE_LOCAL},
    {SWITCH(cabinet.ask_for_pin), .fallback = "on", "Ask for the PIN",
     "Without it, anyone can open the service menu. A paid cabinet always asks.",
     .scope = SCOPE_LOCAL},
    {TEXT(cabinet.day_starts, form_time), "04:00", "The day starts at",
     "When today's score tables start afresh, so that a party past midnight is one day."},
};

// Every game has these, as GAME.key. The offsets are those of the first game's.
#define PER_GAME(key) .name = #key, .offset = offsetof(struct settings, games[0].key)
static const struct setting PER_GAME_SETTINGS[] = {
    {PER_GAME(difficulty), SETTING_CHOICE, .choices = LIST("default", "easy", "normal", "hard"),
     .fallback = "default", "Difficulty",
     "How hard this game is, if it is to differ from the others."},
    {PER_GAME(lives), SETTING_CHOICE,
     .choices = LIST("default", "1", "2", "3", "4", "5", "6", "7", "8", "9"), .fallback = "default",
     "Lives", "Lives in a play of this game, if it is to differ from the others."},
    {PER_GAME(credits), SETTING_NUMBER, .min = 1, .max = 9, .step = 1, .fallback = "1", "Credits",
     "What a paid play of this game costs each player."},
    {PER_GAME(points_per_ticket), SETTING_NUMBER, .min = 1, .max = 1000000, .step = 1,
     .fallback = "1", "Points per ticket", "How many points in this game win a ticket."},
};

enum { SETTINGS_PER_GAME = COUNT_OF(PER_GAME_SETTINGS) + GAME_SETTINGS_MAX };

static struct setting table[COUNT_OF(CABINET_SETTINGS) + MAX_GAMES * SETTINGS_PER_GAME];
static char names[COUNT_OF(table)][64];
static char ticket_defaults[MAX_GAMES][16];
static int count;

static void add_per_game(int game, struct setting setting)
{
    if (setting.offset == offsetof(struct settings, games[0].lives) && !games_at(game)->has_lives)
        return;
    TEXT_COPY(names[count], text_format("%s.%s", games_at(game)->name, setting.name).chars);
    setting.name = names[count];
    if (setting.offset == offsetof(struct settings, games[0].points_per_ticket)) {
        const int points = MAX(games_at(game)->points_per_ticket, 1);
        TEXT_COPY(ticket_defaults[game], text_format("%d", points).chars);
        setting.fallback = ticket_defaults[game];
        setting.step = points >= 100 ? 10 : 1;
    }
    setting.offset += game * sizeof(struct settings){0}.games[0];
    table[count++] = setting;
}

static void add_settings_of(int game)
{
    for (int i = 0; i < COUNT_OF(PER_GAME_SETTINGS); i++)
        add_per_game(game, PER_GAME_SETTINGS[i]);
    const struct game_setting *own = games_at(game)->settings;
    for (int i = 0; i < GAME_SETTINGS_MAX && own[i].name; i++)
        table[count++] = (struct setting){
            .name = own[i].name,
            .offset = offsetof(struct settings, game_choices[game][i]),
            .type = SETTING_CHOICE,
            .choices = own[i].choices,
            .fallback = own[i].choices[0],
            .label = own[i].label,
            .help = own[i].help,
        };
}

// The games' own settings follow the section [game]. It runs before `main`, so needs no lock.
__attribute__((constructor)) static void build_table(void)
{
    for (int i = 0; i < COUNT_OF(CABINET_SETTINGS); i++) {
        table[count++] = CABINET_SETTINGS[i];
        if (CABINET_SETTINGS[i].offset == offsetof(struct settings, game.lives))
            for (int game = 0; game < games_count(); game++)
                add_settings_of(game);
    }
}

int settings_count(void)
{
    return count;
}

const struct setting *settings_at(int index)
{
    return &table[index];
}
