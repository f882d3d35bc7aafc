#include "controls/choices.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "controls/affine.h"

enum { BINDING_FIELDS = 6, CALIBRATION_FIELDS = 8 };

static void read_binding(struct choices *choices, char *const *fields)
{
    enum action action;
    const int contact = contact_parse(fields[2]);
    if (!action_parse(fields[1], &action) || contact < 0)
        return;
    const struct binding binding = {text_format("%s", fields[3]), text_format("%s", fields[4]),
                                    text_equal(fields[5], "twin"), contact};
    if (text_equal(fields[0], "bind"))
        choices->bindings[action] = binding;
    else if (text_equal(fields[0], "closed") && action_chute(action) >= 0)
        choices->closed_lines[action - ACTION_COIN1] = binding;
}

static void read_calibration(struct calibration *calibration, char *const *fields)
{
    float n[6];
    for (int i = 0; i < COUNT_OF(n); i++)
        n[i] = strtof(fields[2 + i], NULL);
    const struct affine map = {n[0], n[1], n[2], n[3], n[4], n[5]};
    if (affine_is_usable(map))
        *calibration = (struct calibration){text_format("%s", fields[1]), map};
}

void choices_read(struct choices *choices, const char *text)
{
    memset(choices, 0, sizeof *choices);
    char *const copy = allocate_text("%s", text);
    int calibrations = 0;
    for (char *rest = copy; rest;) {
        char *line = strsep(&rest, "\n");
        char *fields[CALIBRATION_FIELDS];
        int count = 0;
        while (line && count < COUNT_OF(fields))
            fields[count++] = strsep(&line, "\t");
        if (count == BINDING_FIELDS)
            read_binding(choices, fields);
        else if (count == 2 && text_equal(fields[0], "coins"))
            choices->only_bound_coins = text_equal(fields[1], "bound");
        else if (count == 2 && text_equal(fields[0], "dismissed"))
            choices->dismissed_stamp = strtoll(fields[1], NULL, 10);
        else if (count == CALIBRATION_FIELDS && text_equal(fields[0], "touch") &&
                 calibrations < CALIBRATIONS_MAX)
            read_calibration(&choices->calibrations[calibrations++], fields);
    }
    free(copy);
}

static void write_binding(FILE *stream, const char *kind, enum action action,
                          const struct binding *binding)
{
    if (*binding->model.chars)
        fprintf(stream, "%s\t%s\t%s\t%s\t%s\t%s\n", kind, action_name(action).chars,
                contact_name(binding->contact).chars, binding->model.chars, binding->port.chars,
                binding->had_twin ? "twin" : "alone");
}

char *choices_write(const struct choices *choices)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        abort();
    for (enum action action = 0; action < ACTION_COUNT; action++)
        write_binding(stream, "bind", action, &choices->bindings[action]);
    for (int i = 0; i < COIN_INPUTS; i++)
        write_binding(stream, "closed", ACTION_COIN1 + i, &choices->closed_lines[i]);
    if (choices->only_bound_coins)
        fputs("coins\tbound\n", stream);
    if (choices->dismissed_stamp)
        fprintf(stream, "dismissed\t%" PRId64 "\n", choices->dismissed_stamp);
    for (int i = 0; i < CALIBRATIONS_MAX; i++) {
        const struct calibration *calibration = &choices->calibrations[i];
        const struct affine map = calibration->to_panel;
        if (*calibration->product.chars)
            fprintf(stream, "touch\t%s\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\n",
                    calibration->product.chars, map.xx, map.xy, map.x0, map.yx, map.yy, map.y0);
    }
    fclose(stream);
    return text;
}

const struct calibration *choices_calibration(const struct choices *choices, const char *product)
{
    for (int i = 0; i < CALIBRATIONS_MAX; i++)
        if (text_equal(choices->calibrations[i].product.chars, product))
            return &choices->calibrations[i];
    return NULL;
}

void choices_calibrate(struct choices *choices, const struct calibration *calibration)
{
    struct calibration *all = choices->calibrations;
    const struct calibration *old = choices_calibration(choices, calibration->product.chars);
    memmove(all + 1, all, (old ? old - all : CALIBRATIONS_MAX - 1) * sizeof *all);
    all[0] = *calibration;
}
