#include "app/loops/display_config.h"

#include "settings/formats.h"

// The settings table has already refused whatever this could fail on.
static struct mode_request parse(const struct text *setting)
{
    struct picture_mode mode;
    struct error error;
    form_parse_mode(setting->chars, &mode, &error);
    return (struct mode_request){{mode.width, mode.height}, mode.hertz, mode.interlaced};
}

struct display_config display_config_from_settings(const struct settings *settings)
{
    static const float aspects[] = {
        [DISPLAY_ASPECT_AUTO] = ASPECT_AUTO, [DISPLAY_ASPECT_4_3] = 4.0f / 3,
        [DISPLAY_ASPECT_5_4] = 5.0f / 4,     [DISPLAY_ASPECT_16_9] = 16.0f / 9,
        [DISPLAY_ASPECT_16_10] = 16.0f / 10, [DISPLAY_ASPECT_SQUARE_PIXELS] = ASPECT_SQUARE_PIXELS,
    };
    const struct size canvas = parse(&settings->display.canvas).size;
    return (struct display_config){
        .connector = settings->display.connector,
        .mode = parse(&settings->display.mode),
        .canvas = canvas,
        .canvas_is_set = canvas.width > 0,
        .overscan = settings->display.overscan,
        .aspect = aspects[settings->display.aspect],
        .rotation_is_set = settings->display.rotation != ROTATION_0,
    };
}
