#include "board/address.h"

#include "base/diag.h"

#include <arpa/inet.h>

#define HOST_ALPHABET ALPHANUMERIC "._-"

static bool is_name(const char *text, const char *alphabet)
{
    return made_of(text, alphabet) && *text != '-';
}

static bool is_ipv6(const char *host)
{
    struct in6_addr address;
    const char *zone = after_marker(host, "%");
    return inet_pton(AF_INET6, slice(host, strcspn(host, "%")), &address) == 1 &&
           (!zone || made_of(zone, HOST_ALPHABET));
}

const char *address_for_rsync(const char *address)
{
    const char *at = strrchr(address, '@');
    const char *host = at ? at + 1 : address;
    const char *login = slice(address, (size_t)(host - address));
    const char *literal = *host == '[' && ends_with(host, "]") ? slice(host + 1, strlen(host) - 2) : host;
    bool has_valid_user = !at || is_name(slice(address, (size_t)(at - address)), HOST_ALPHABET "@+");
    if (has_valid_user && is_ipv6(literal))
        return format("%s[%s]:/", login, literal);
    if (!has_valid_user || !is_name(host, HOST_ALPHABET))
        fail("--cross-from takes [USER@]HOST, not '%s'; for a port or anything else, name a Host of "
             "~/.ssh/config",
             address);
    return format("%s:/", address);
}
