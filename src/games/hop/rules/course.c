#include "games/hop/rules/course.h"

enum { DRAWN_SAW_ROOM = 14 };

struct hop_course hop_course_from_text(const char *text)
{
    struct hop_course course = {0};
    struct hop_column column = {0};
    while (course.count < HOP_COLUMNS_KEPT) {
        column.saw = *text == 'v' ? column.level * HOP_TILE + HOP_GOPHER_SIZE + DRAWN_SAW_ROOM : 0;
        if (*text && !column.saw)
            column.level = *text - '0';
        hop_course_add(&course, column);
        text += *text != '\0';
    }
    return course;
}

void hop_course_add(struct hop_course *course, struct hop_column column)
{
    course->columns[course->count++ % HOP_COLUMNS_KEPT] = column;
}
