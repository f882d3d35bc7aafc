// flapcade-link: the only part of flapcade that uses a network. It knows the cabinet only through
// link.conf and a socket, and runs only while that file turns the link on.
#pragma once

#include "linkd/hub.h"

// With no `calls`, a hub's link hands over to flapcade-link-hub, which has them.
int daemon_main(int argc, char **argv, const struct hub_calls *calls);
