// A small process beside the cabinet that reads the button devices into the ring whenever no
// cabinet does. A restart takes a second or more, and the kernel queues only 15 pulses of a coin
// line. systemd starts a keeper for each connection to its socket. The connection waits in the
// cabinet's fd store, so the keeper ends, and lets go of the devices, when the unit stops.
#pragma once

// Returns the connection, or -1.
int coin_keeper_connect(void);

// Sends a descriptor: first the ring's memory, and then each device.
void coin_keeper_send(int connection, int fd);

// The keeper's side. Returns its exit status once the connection is closed.
int coin_keeper_run(int connection);
