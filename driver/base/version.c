
#include "base/base.h"

int version_parse(const char *text)
{
    if (!text)
        return 0;
    const char *rest = text + strspn(text, DIGITS);
    int minor = rest != text && *rest == '.' ? leading_number(rest + 1) : 0;
    return VERSION(leading_number(text), minor % 1000);
}

const char *version_text(int version)
{
    return format("%d.%d", VERSION_MAJOR(version), VERSION_MINOR(version));
}
