/* Caps on what a file from anywhere may cost. Reaching one ends the run with an error. */
#pragma once

void limit_memory(void);
/* Starts the time afresh, and names the file for both errors. */
void limits_start_on(const char *name);
