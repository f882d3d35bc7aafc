#include <stdlib.h>
#include <string.h>

#include "app/doctor/doctor.h"
#include "app/loops/fault_status.h"
#include "base/file.h"
#include "platform/system/program.h"

#define SEE_JOURNAL "For the cause: sudo journalctl -u flapcade -b"
#define STEADY_TIME (60 * SECOND) // longer than the watchdog takes to end a hung cabinet

struct unit_state {
    const char *load, *file, *active, *sub, *result, *restarts, *started, *status;
};

// The fields point into `text`.
static struct unit_state parse(char *text)
{
    struct unit_state unit;
    const struct {
        const char *prefix, **value;
    } properties[] = {
        {"LoadState=", &unit.load},
        {"UnitFileState=", &unit.file},
        {"ActiveState=", &unit.active},
        {"SubState=", &unit.sub},
        {"Result=", &unit.result},
        {"NRestarts=", &unit.restarts},
        {"ExecMainStartTimestampMonotonic=", &unit.started},
        {"StatusText=", &unit.status},
    };
    for (int i = 0; i < COUNT_OF(properties); i++)
        *properties[i].value = "";
    while (*text) {
        const char *line = file_take_line(&text);
        for (int i = 0; i < COUNT_OF(properties); i++)
            if (strncmp(line, properties[i].prefix, strlen(properties[i].prefix)) == 0)
                *properties[i].value = line + strlen(properties[i].prefix);
    }
    return unit;
}

static struct text fault_of(const struct unit_state *unit, nanos now)
{
    const bool active = text_equal(unit->active, "active");
    const bool young = now - strtoll(unit->started, NULL, 10) * MICROSECOND < STEADY_TIME;
    if (text_equal(unit->active, "failed"))
        return text_format("It has failed (%s). " SEE_JOURNAL, unit->result);
    if (text_equal(unit->active, "inactive"))
        return text_format(
            "%s",
            text_equal(unit->file, "enabled")
                ? "The kiosk is on, but the cabinet is stopped. Run: sudo systemctl start flapcade"
                : "");
    if (strtol(unit->restarts, NULL, 10) > 0 && (young || !active))
        return text_format("It has just crashed or hung, and been restarted. " SEE_JOURNAL);
    return text_format("%s",
                       active ? "" : "It has not finished starting or stopping. " SEE_JOURNAL);
}

static bool print_shown_faults(FILE *out, const char *status)
{
    const bool none = !*status;
    while (*status) {
        const char *end = strstr(status, FAULT_STATUS_SEPARATOR);
        const int length = (int)(end ? (size_t)(end - status) : strlen(status));
        fprintf(out, "  FIX: The cabinet shows: %.*s\n", length, status);
        status += length + (end ? strlen(FAULT_STATUS_SEPARATOR) : 0);
    }
    return none;
}

bool doctor_unit(FILE *out, nanos now)
{
    char *text = program_output("systemctl show flapcade.service");
    const struct unit_state unit = parse(text);
    bool well = true;
    fprintf(out, "\nUnit\n");
    if (!*unit.load || text_equal(unit.load, "not-found")) {
        fprintf(out, "  flapcade.service is not installed\n");
    } else {
        fprintf(out, "  flapcade.service: %s, %s (%s), restarts: %s\n", unit.file, unit.active,
                unit.sub, unit.restarts);
        well = doctor_advise(out, fault_of(&unit, now).chars);
        if (text_equal(unit.active, "active"))
            well &= print_shown_faults(out, unit.status);
    }
    free(text);
    return well;
}
