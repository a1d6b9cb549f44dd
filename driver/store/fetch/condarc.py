"""The mirror, proxy and certificate settings of conda and mamba, which py-rattler does not read."""

import os
from pathlib import Path
from typing import Any

import redact
import yaml  # type: ignore[import-untyped]
from parts import FetchError
from rattler import Config

CHANNEL = "conda-forge"
# Later ones win.
FOLDERS = ["/etc/conda", "/var/lib/conda", "$CONDA_ROOT", "~/.config/conda", "$XDG_CONFIG_HOME/conda", "~/.conda"]
FILES = [
    *(f"{folder}/{name}" for folder in FOLDERS for name in (".condarc", "condarc")),
    *("~/.condarc", "~/.mambarc", "$CONDA_PREFIX/.condarc", "$CONDARC", "$MAMBARC"),
]


def read_settings() -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for pattern in FILES:
        path = os.path.expanduser(os.path.expandvars(pattern))
        if not os.path.isfile(path):
            continue
        try:
            settings.update(yaml.safe_load(os.path.expandvars(Path(path).read_text())) or {})
        except yaml.MarkedYAMLError as error:
            # Its own text quotes the line, which may have a password.
            place = f"{path}:{error.problem_mark.line + 1}"
            raise FetchError(f"{place}: this is not YAML, so conda's settings cannot be read") from None
        except (yaml.YAMLError, TypeError, ValueError) as error:
            raise FetchError(f"{path} holds no conda settings: {error}") from error
    for key in "channel_alias", "ssl_verify":
        settings[key] = os.environ.get(f"CONDA_{key.upper()}") or settings.get(key)
    return settings


def channel_of(settings: dict[str, Any]) -> str:
    """The user's mirror, or else the name alone."""
    custom = (settings.get("custom_channels") or {}).get(CHANNEL)
    urls = [
        *(settings.get("mirrored_channels") or {}).get(CHANNEL, []),
        *(settings.get("custom_multichannels") or {}).get(CHANNEL, []),
        *(url for url in settings.get("channels") or [] if url.rstrip("/").endswith(f"/{CHANNEL}")),
        *(f"{base.rstrip('/')}/{CHANNEL}" for base in (custom, settings["channel_alias"]) if base),
    ]
    return str(urls[0]) if urls else CHANNEL


def configure() -> tuple[str, Config]:
    """Returns the channel and the client's settings. Proxies and certificates go through the environment."""
    settings = read_settings()
    config = Config.load_from_default_locations("pixi")
    for scheme, proxy in (settings.get("proxy_servers") or {}).items():
        if scheme in ("http", "https") and proxy:
            redact.learn(proxy)
            os.environ[f"{scheme}_proxy"] = os.environ[f"{scheme.upper()}_PROXY"] = proxy
    verify = str(settings["ssl_verify"])
    if verify.lower() in ("false", "no", "off", "0"):
        config.set("tls-no-verify", "true")
    for bundle in os.path.expanduser(verify), os.environ.get("REQUESTS_CA_BUNDLE", ""):
        if os.path.exists(bundle):
            os.environ["SSL_CERT_DIR" if os.path.isdir(bundle) else "SSL_CERT_FILE"] = bundle
            break
    channel = channel_of(settings)
    redact.learn(channel)
    return channel, config
