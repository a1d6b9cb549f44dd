#include "base/ssh.h"

#include <arpa/inet.h>

#define HOST_ALPHABET ALPHANUMERIC "._-"

static bool is_name(const char *text, const char *alphabet)
{
    return made_of(text, alphabet) && *text != '-';
}

static const char *host_of(const char *address)
{
    return strrchr(address, '@') ? strrchr(address, '@') + 1 : address;
}

/* Without its brackets; null for another kind of host. */
static const char *ipv6_of(const char *host)
{
    struct in6_addr address;
    host = *host == '[' && ends_with(host, "]") ? slice(host + 1, strlen(host) - 2) : host;
    const char *zone = after_marker(host, "%");
    bool is_one = inet_pton(AF_INET6, slice(host, strcspn(host, "%")), &address) == 1;
    return is_one && (!zone || made_of(zone, HOST_ALPHABET)) ? host : NULL;
}

void address_check(const char *address, const char *option)
{
    const char *host = host_of(address);
    bool has_valid_user =
        host == address || is_name(slice(address, (size_t)(host - 1 - address)), HOST_ALPHABET "@+");
    if (!has_valid_user || !(ipv6_of(host) || is_name(host, HOST_ALPHABET)))
        fail("%s takes [USER@]HOST, not '%s'\n  fix: for a port or anything else, name a Host of "
             "~/.ssh/config",
             option, address);
}

const char *address_for_rsync(const char *address)
{
    const char *host = host_of(address);
    return ipv6_of(host) ? format("%.*s[%s]", (int)(host - address), address, ipv6_of(host)) : address;
}

const char *address_for_ssh(const char *address)
{
    return replace_all(replace_all(address, "[", ""), "]", "");
}

bool is_socket_path(const char *path)
{
    /* A socket's path has 108 bytes, and ssh first adds 17 to it. */
    return strlen(path) < 90 && made_of(path, HOST_ALPHABET "/");
}
