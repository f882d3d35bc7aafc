#include "cabinet/ui/widgets.h"

#include <string.h>

#include "base/colour_space.h"
#include "base/ease.h"
#include "cabinet/game_assets.h"
#include "gfx/text/line_break.h"

static const float SIDE_MARGIN = 20;
static const float HEADING_MARGIN = 76; // leaves room for a button

struct grid grid_fit(struct rect area, int count, float aspect, float gap)
{
    struct grid best = {.area = area, .count = count, .columns = 1, .gap = gap};
    for (int columns = 1; columns <= count; columns++) {
        const int rows = (count + columns - 1) / columns;
        const float width = floorf(
            fminf((area.width + gap) / columns - gap, ((area.height + gap) / rows - gap) * aspect));
        if (width > best.cell.x) {
            best.columns = columns;
            best.cell = vec(width, floorf(width / aspect));
        }
    }
    return best;
}

struct rect grid_cell(const struct grid *grid, int index)
{
    const int rows = (grid->count + grid->columns - 1) / grid->columns;
    const int row = index / grid->columns;
    const int in_row = MIN(grid->columns, grid->count - row * grid->columns);
    const vec2 offset =
        vec((index % grid->columns - (in_row - 1) / 2.0f) * (grid->cell.x + grid->gap),
            (row - (rows - 1) / 2.0f) * (grid->cell.y + grid->gap));
    return rect_around(vec_add(rect_centre(grid->area), offset), grid->cell.x, grid->cell.y);
}

int grid_find(const struct grid *grid, vec2 point)
{
    for (int i = 0; i < grid->count; i++)
        if (rect_contains(rect_grow(grid_cell(grid, i), grid->gap / 2), point))
            return i;
    return -1;
}

void widget_label(const struct stage *stage, const char *text, vec2 at, float size,
                  const char *fill, enum align align, float max_width)
{
    draw_text(&stage->view, text, at,
              (struct text_style){.size = size,
                                  .fill = theme_colour(stage->theme, fill),
                                  .align = align,
                                  .max_width = max_width});
}

static const char *next_line(const char *text, int length)
{
    return text + length + (text[length] == ' ' || text[length] == '\n');
}

int widget_count_lines(const struct stage *stage, const char *text, float size, float width)
{
    int lines = 0;
    for (; *text; lines++)
        text = next_line(text, line_break(&stage->view, text, size, width));
    return lines;
}

void widget_paragraphs(const struct stage *stage, const char *text, struct rect area, float size,
                       float leading, const char *fill)
{
    const int lines = (int)(area.height / leading);
    for (int line = 0; line < lines && *text; line++) {
        const int length = line == lines - 1 ? (int)strcspn(text, "\n")
                                             : line_break(&stage->view, text, size, area.width);
        widget_label(stage, text_format("%.*s", length, text).chars,
                     vec(area.x, area.y + 14 + line * leading), size, fill, ALIGN_LEFT, area.width);
        text = next_line(text, length);
    }
}

void widget_heading(const struct stage *stage, const char *text, float y)
{
    const float width = stage->view.bounds.width;
    const float dropped = ease_pop(ease_progress(stage->seconds, 0.1f, 0.4f));
    hud_text(stage, text, vec(width / 2, lerp(-40, y, dropped)), "kit/paper", 30,
             width - 2 * HEADING_MARGIN);
}

void widget_ribbon(const struct stage *stage, const struct game *game, const char *text, vec2 at,
                   float size, float max_width)
{
    static const float TAIL = 34, PADDING = 24;
    const struct text accent = game_asset(game, "accent");
    struct text_style style = skin_lettering(stage->theme, "kit/paper", size);
    style.max_width = max_width - 2 * (TAIL + PADDING);
    const float width = draw_text_width(&stage->view, text, style) + 2 * PADDING;
    for (int side = -1; side <= 1; side += 2)
        draw_sprite_posed(&stage->view, "cabinet/ribbon",
                          vec(at.x + side * (width / 2 + 6), at.y + 5),
                          (struct pose){.scale = vec(-side, 1),
                                        .tint = theme_colour(stage->theme, accent.chars)});
    hud_box(stage, rect_around(at, width, size + 34), accent.chars);
    draw_text(&stage->view, text, vec(at.x, at.y - 5), style);
}

void widget_sprite(const struct stage *stage, const char *name, vec2 centre, float height)
{
    const float scale = height / draw_sprite_size(&stage->view, name).y;
    draw_sprite_posed(&stage->view, name, centre, (struct pose){.scale = pose_scale(scale)});
}

void widget_dim(const struct stage *stage, float amount)
{
    draw_rect(&stage->view, stage->view.bounds,
              colour_fade(theme_colour(stage->theme, "kit/ink"), 0.7f * amount));
}

void widget_logo(const struct stage *stage, const struct game *game, struct rect area)
{
    const struct text logo = game_asset(game, "logo");
    const vec2 size = draw_sprite_size(&stage->view, logo.chars);
    draw_sprite_posed(
        &stage->view, logo.chars, rect_centre(area),
        (struct pose){.scale = pose_scale(fminf(area.width / size.x, area.height / size.y))});
}

void widget_hint(const struct stage *stage, const char *text, float y)
{
    const float width = stage->view.bounds.width;
    hud_tag(stage, text, vec(width / 2, y), "kit/cream", 13, width - 2 * SIDE_MARGIN);
}

// A slab's lip is below its face, so the face's middle is above the slab's.
static vec2 face_centre(struct rect area)
{
    return vec_sub(rect_centre(area), vec(0, fminf(3.5f, area.height * 0.06f)));
}

void widget_button(const struct stage *stage, struct rect area, const char *text, const char *fill)
{
    const colour face = theme_colour(stage->theme, fill);
    const bool is_light = colour_contrast(face, theme_colour(stage->theme, "kit/ink")) >
                          colour_contrast(face, theme_colour(stage->theme, "kit/paper"));
    hud_box(stage, area, fill);
    widget_label(stage, text, face_centre(area), fminf(24, floorf(area.height * 0.38f)),
                 is_light ? "kit/ink" : "kit/paper", ALIGN_CENTRE, area.width - 18);
}

void widget_arrow(const struct stage *stage, struct rect area, int quarters)
{
    hud_box(stage, area, "kit/gold");
    draw_sprite_posed(&stage->view, "cabinet/arrow", face_centre(area),
                      (struct pose){.angle = quarters * TAU / 4});
}

void widget_delete(const struct stage *stage, struct rect area, const char *fill)
{
    hud_box(stage, area, fill);
    draw_sprite(&stage->view, "cabinet/delete", face_centre(area));
}

void widget_cursor(const struct stage *stage, struct rect area, float hold)
{
    const struct rect frame = rect_grow(area, 5);
    const float radius = fminf(16, fminf(area.width, area.height) * 0.3f) + 5;
    draw_round_rect(&stage->view, rect_grow(frame, 3), radius + 3,
                    theme_colour(stage->theme, "kit/ink"));
    draw_round_rect(&stage->view, frame, radius, theme_colour(stage->theme, "kit/paper"));
    if (hold > 0) {
        const struct view filled = view_clip(
            &stage->view, (struct rect){frame.x, frame.y, frame.width * hold, frame.height});
        draw_round_rect(&filled, frame, radius, theme_colour(stage->theme, "kit/mint"));
    }
}

void widget_progress(const struct stage *stage, struct rect bar, float progress)
{
    draw_round_rect(&stage->view, bar, bar.height / 2, theme_colour(stage->theme, "kit/row"));
    const struct view part =
        view_clip(&stage->view, (struct rect){bar.x, bar.y, bar.width * progress, bar.height});
    draw_round_rect(&part, bar, bar.height / 2, theme_colour(stage->theme, "kit/gold"));
}

struct stage widget_card(const struct stage *stage, struct rect area, const char *title,
                         colour fill)
{
    const float caption = fminf(52, floorf(area.height * 0.3f));
    const float border = fminf(11, floorf(area.width * 0.065f));
    const struct rect window = {area.x + border, area.y + border, area.width - 2 * border,
                                area.height - border - caption};
    skin_box(&stage->view, stage->theme, area, fill);
    draw_round_rect(&stage->view, rect_grow(window, 2.5f), 4,
                    theme_colour(stage->theme, "kit/ink"));
    hud_text(stage, title, vec(rect_centre(area).x, area.y + area.height - caption * 0.59f),
             "kit/paper", floorf(caption * 0.38f), window.width - 4);

    struct stage picture = *stage;
    picture.view = view_inset(&stage->view, window);
    picture.hud = false;
    return picture;
}
