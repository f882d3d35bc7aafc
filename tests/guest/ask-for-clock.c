// ask-for-clock SECONDS: asks for the machine's clock to be set, as the cabinet does.
#include <stdlib.h>

#include "platform/system/process.h"

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_FAILURE;
    process_set_clock(strtoll(argv[1], NULL, 10));
    return EXIT_SUCCESS;
}
