#include <sys/cdefs.h>

#include_next <features.h>
