"""Keeps passwords and tokens out of what the package clients say. driver/base/urls.c does that for the driver."""

import os
import re
from collections.abc import Callable
from urllib.parse import quote, unquote

MASK = "****"
# A shorter one would garble the message, and show what it is by that.
SHORTEST_SECRET = 4
# conda's /t/TOKEN/, and the long random folder that some hosts take.
TOKEN_FOLDER = re.compile(r"(?<=/t/)[^/\s]+(?=/)|(?<=/)[A-Za-z0-9]{16,}(?=/)")
# Clients also print the path of a URL alone, and a proxy needs no scheme.
PATTERNS: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(r"(?<=://)\S+@"), f"{MASK}@"),
    (re.compile(r"(?<![^\s'\"=(])[^\s'\"=(/:@]+:(?!//)\S+@"), f"{MASK}@"),
    (re.compile(r"(?<=/t/)[^/\s]+(?=/)"), MASK),
    (re.compile(r"(?:://|url: )\S+"), lambda url: TOKEN_FOLDER.sub(MASK, url[0])),
    (re.compile(r"(?<=\S)\?[^\s'\"#)]+"), lambda query: re.sub(r"([?&](?:[^=&]*=)?)[^&]*", rf"\1{MASK}", query[0])),
]

known: set[str] = set()


def learn(setting: str) -> None:
    """Notes the secrets of a URL or proxy. A client that cannot parse one prints pieces that no pattern finds."""
    address = setting.split("://", 1)[-1]
    user, _, password = address.rpartition("@")[0].partition(":")
    # Without a password, the user's name is the token.
    for secret in password or user, *TOKEN_FOLDER.findall(address):
        forms = secret, unquote(secret), quote(secret, safe=""), *re.split(r"[\s/?#@:\[\]]", secret)
        known.update(form for form in forms if len(form) >= SHORTEST_SECRET)


def learn_environment() -> None:
    for name, value in os.environ.items():
        if re.fullmatch(r"(?!no_).*_proxy|pip_.*(_url|_links)|conda_channel_alias", name.lower()):
            for setting in value.split() if value.count("://") > 1 else [value]:
                learn(setting)


def masked(text: str) -> str:
    for secret in sorted(known, key=len, reverse=True):
        text = text.replace(secret, MASK)
    for pattern, replacement in PATTERNS:
        text = pattern.sub(replacement, text)
    return text
