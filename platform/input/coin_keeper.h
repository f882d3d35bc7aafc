// A restart of the cabinet takes a second or more, and the kernel queues only 15 pulses of a coin
// line. So a small process, the coin keeper, is sent the ring's memory and the button devices, and
// reads them into the ring whenever no cabinet does. systemd starts one for each connection to its
// socket.
#pragma once

// Returns a connection to a new keeper, or -1.
int coin_keeper_connect(void);

// Send the ring's memory first, and then each device.
void coin_keeper_send(int connection, int fd);

// The keeper's main loop. Returns its exit status once the connection is closed.
int coin_keeper_run(int connection);
