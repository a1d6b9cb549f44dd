/* Caps on what a file from anywhere may cost. Reaching one ends the run with an error. */
#pragma once

void limit_memory(void);
/* Starts the time afresh. */
void limit_time_for(const char *name);
