// Run by flapcade-keeper@.service, with the cabinet's connection as its input.
#include <unistd.h>

#include "platform/input/coin_keeper.h"

int main(void)
{
    return coin_keeper_run(STDIN_FILENO);
}
