// ask-for-clock SECONDS, or ask-for-clock zone NAME: asks for the machine's clock to be set, as the
// cabinet does.
#include <stdlib.h>

#include "platform/system/process.h"

int main(int argc, char **argv)
{
    if (argc == 3)
        process_set_time_zone(argv[2]);
    else if (argc == 2)
        process_set_clock(strtoll(argv[1], NULL, 10));
    else
        return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
