#include "base/urls.h"

#include "base/base.h"

#define MASK "****"

/* Some hosts take a token as a folder. */
enum { SHORTEST_TOKEN = 16 };

struct url {
    const char *scheme; /* with its :// */
    bool has_login;
    const char *host;
    struct strings folders;
    const char *file;     /* null if there is no path */
    struct strings query; /* KEY=VALUE */
    const char *fragment; /* with its #, or "" */
};

/* People paste passwords unencoded, so all before the last @ counts as the login. */
static struct url parse(const char *text)
{
    const char *rest = after_marker(text, "://");
    const char *at = strrchr(rest, '@');
    const char *query = strchr(rest, '?');
    /* Unless that @ is in the query of a URL that is sound without it. */
    if (at && query && query < at && memchr(rest, '/', (size_t)(query - rest)) &&
        memchr(query, '=', (size_t)(at - query)))
        at = memrchr(rest, '@', (size_t)(query - rest));
    struct url url = {.scheme = slice(text, (size_t)(rest - text)), .has_login = at != NULL};
    rest = at ? at + 1 : rest;
    url.host = slice(rest, strcspn(rest, "/?#"));
    rest += strlen(url.host);
    while (*rest == '/') {
        strings_add(&url.folders, url.file);
        url.file = slice(rest + 1, strcspn(rest + 1, "/?#"));
        rest += 1 + strlen(url.file);
    }
    url.fragment = rest + strcspn(rest, "#");
    url.query = strings_split(slice(rest, (size_t)(url.fragment - rest)), "?&");
    return url;
}

/* conda's tokens are spelt /t/TOKEN/. */
static bool is_conda_token(struct strings folders, size_t index)
{
    return index && equal(folders.at[index - 1], "t");
}

static const char *masked(struct url url)
{
    struct strings steps = STRINGS(url.host);
    for (size_t i = 0; i < url.folders.count; i++) {
        const char *folder = url.folders.at[i];
        bool is_random = strlen(folder) >= SHORTEST_TOKEN && made_of(folder, ALPHANUMERIC);
        strings_add(&steps, is_random || is_conda_token(url.folders, i) ? MASK : folder);
    }
    strings_add(&steps, url.file);
    struct strings query = {0};
    EACH_STRING (pair, url.query)
        strings_add(&query, strchr(pair, '=') ? format("%.*s=" MASK, (int)strcspn(pair, "="), pair) : MASK);
    return format("%s%s%s%s%s%s", url.scheme, url.has_login ? MASK "@" : "", strings_join(steps, "/"),
                  query.count ? "?" : "", strings_join(query, "&"), url.fragment);
}

static bool grants_access(const char *pair)
{
    const char *key = slice(pair, strcspn(pair, "="));
    EACH_STRING (word, strings_split("token pass pwd secret key sig auth user expire x-amz- x-goog-", " "))
        if (strcasestr(key, word))
            return true;
    return false;
}

static const char *hashed(struct url url)
{
    struct strings source = STRINGS(url.host);
    for (size_t i = 0; i < url.folders.count; i++)
        strings_add(&source, is_conda_token(url.folders, i) ? NULL : url.folders.at[i]);
    APPEND(&source, url.file, url.fragment);
    EACH_STRING (pair, url.query)
        strings_add(&source, grants_access(pair) ? NULL : pair);
    bool is_package = url.file && (ends_with(url.file, ".whl") || ends_with(url.file, ".conda") ||
                                   ends_with(url.file, ".tar.bz2"));
    /* Too short to give away a token that went into it unrecognised. */
    return format("url-%.8s%s%s", fingerprint_text(strings_join(source, "/")), is_package ? "/" : "",
                  is_package ? url.file : "");
}

/* Without the punctuation of the sentence around it, and the ::PACKAGE after a channel. */
static const char *end_of_url(const char *marker)
{
    const char *end = marker + strcspn(marker, BLANKS);
    while (strchr("'\"]),.;:", end[-1]))
        end--;
    const char *colon = memrchr(marker, ':', (size_t)(end - marker));
    bool is_channel =
        colon > marker && colon[-1] == ':' && !strpbrk(slice(colon, (size_t)(end - colon)), "@/");
    return is_channel ? colon - 1 : end;
}

static const char *with_urls_as(const char *text, const char *(*spelling)(struct url))
{
    UT_string *result = buffer_new();
    for (const char *marker; (marker = strstr(text, "://"));) {
        const char *start = marker;
        while (start > text && isalnum((unsigned char)start[-1]))
            start--;
        const char *end = end_of_url(marker);
        buffer_add_bytes(result, text, (size_t)(start - text));
        buffer_add(result, spelling(parse(slice(start, (size_t)(end - start)))));
        text = end;
    }
    buffer_add(result, text);
    return utstring_body(result);
}

const char *urls_masked(const char *text)
{
    return with_urls_as(text, masked);
}

const char *urls_hashed(const char *text)
{
    return with_urls_as(text, hashed);
}
