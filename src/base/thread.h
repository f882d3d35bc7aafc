// Worker threads. They take no signals, which are all the frame thread's.
#pragma once

#include <pthread.h>

// Starts a thread, to be joined. As with memory, it aborts if there is none to be had.
// `name` has at most 15 letters, and is what `top` and a debugger show.
pthread_t thread_start(const char *name, void *(*run)(void *context), void *context);

// Gives the calling thread a real-time priority. Only the unit is sure to be allowed one; elsewhere
// the thread runs as any other does.
void thread_hurry(int priority);
