/* Lets a test see an error of the driver's, and go on. It must be linked with --wrap=fail. */
#pragma once

/* Runs `action`, and returns the message that it failed with, or null. */
const char *attempt(void (*action)(void *), void *argument);
