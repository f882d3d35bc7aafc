#include "controls/saved_bindings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "controls/affine.h"

enum { BINDING_FIELDS = 6, CALIBRATION_FIELDS = 8 };

static void read_binding(struct saved_bindings *saved, char *const *fields)
{
    enum action action;
    const int code = input_code_parse(fields[2]);
    if (!action_parse(fields[1], &action) || code < 0)
        return;
    const struct binding binding = {text_format("%s", fields[3]), text_format("%s", fields[4]),
                                    text_equal(fields[5], "twin"), code};
    if (text_equal(fields[0], "bind"))
        saved->bindings[action] = binding;
    else if (text_equal(fields[0], "closed") && action_chute(action) >= 0)
        saved->closed_lines[action - ACTION_COIN1] = binding;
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

void saved_bindings_read(struct saved_bindings *saved, const char *text)
{
    memset(saved, 0, sizeof *saved);
    char *const copy = allocate_text("%s", text);
    int calibrations = 0;
    for (char *rest = copy; rest;) {
        char *line = strsep(&rest, "\n");
        char *fields[CALIBRATION_FIELDS];
        int count = 0;
        while (line && count < COUNT_OF(fields))
            fields[count++] = strsep(&line, "\t");
        if (count == BINDING_FIELDS)
            read_binding(saved, fields);
        else if (count == 2 && text_equal(fields[0], "coins"))
            saved->only_bound_coins = text_equal(fields[1], "bound");
        else if (count == 2 && text_equal(fields[0], "dismissed"))
            saved->dismissed_pulse_time = strtoll(fields[1], NULL, 10);
        else if (count == CALIBRATION_FIELDS && text_equal(fields[0], "touch") &&
                 calibrations < CALIBRATIONS_MAX)
            read_calibration(&saved->calibrations[calibrations++], fields);
    }
    free(copy);
}

static void write_binding(FILE *stream, const char *kind, enum action action,
                          const struct binding *binding)
{
    if (*binding->model.chars)
        fprintf(stream, "%s\t%s\t%s\t%s\t%s\t%s\n", kind, action_name(action).chars,
                input_code_name(binding->code).chars, binding->model.chars, binding->port.chars,
                binding->had_twin ? "twin" : "alone");
}

char *saved_bindings_write(const struct saved_bindings *saved)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        abort();
    for (enum action action = 0; action < ACTION_COUNT; action++)
        write_binding(stream, "bind", action, &saved->bindings[action]);
    for (int i = 0; i < COIN_INPUTS; i++)
        write_binding(stream, "closed", ACTION_COIN1 + i, &saved->closed_lines[i]);
    if (saved->only_bound_coins)
        fputs("coins\tbound\n", stream);
    if (saved->dismissed_pulse_time)
        fprintf(stream, "dismissed\t%" PRId64 "\n", saved->dismissed_pulse_time);
    for (int i = 0; i < CALIBRATIONS_MAX; i++) {
        const struct calibration *calibration = &saved->calibrations[i];
        const struct affine map = calibration->to_display;
        if (*calibration->product.chars)
            fprintf(stream, "touch\t%s\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\n",
                    calibration->product.chars, map.xx, map.xy, map.x0, map.yx, map.yy, map.y0);
    }
    fclose(stream);
    return text;
}

bool saved_bindings_have_coins(const struct saved_bindings *saved)
{
    for (int i = 0; saved->only_bound_coins && i < COIN_INPUTS; i++)
        if (*saved->bindings[ACTION_COIN1 + i].model.chars)
            return true;
    return false;
}

const struct calibration *saved_bindings_calibration(const struct saved_bindings *saved,
                                                     const char *product)
{
    for (int i = 0; i < CALIBRATIONS_MAX; i++)
        if (text_equal(saved->calibrations[i].product.chars, product))
            return &saved->calibrations[i];
    return NULL;
}
