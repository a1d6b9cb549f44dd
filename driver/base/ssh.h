/* Names of other machines, for ssh and rsync. */
#pragma once

#include "base/base.h"

/* Fails on anything that either would read as more than [USER@]HOST. `option` has given it. */
void address_check(const char *address, const char *option);
/* With an IPv6 address in brackets, and for ssh without. */
const char *address_for_rsync(const char *address);
const char *address_for_ssh(const char *address);
/* Whether ssh can share a connection there, and that path needs no quoting for it or for rsync. */
bool is_socket_path(const char *path);
