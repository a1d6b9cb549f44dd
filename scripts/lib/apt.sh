# shellcheck shell=bash
# Installs system packages.

# shellcheck disable=SC2034 # read by the scripts that source this file
build_packages=(gcc g++ make cmake pkg-config libyaml-dev uthash-dev libxxhash-dev libelf-dev libdw-dev liblz4-dev
    libzstd-dev libarchive-dev libjansson-dev)
# What the static link, the .deb, the wheel and the image take besides.
# shellcheck disable=SC2034
packaging_packages=(libbz2-dev liblzma-dev nettle-dev python3-pip ca-certificates skopeo umoci)

# missing_packages PACKAGE...
missing_packages() {
    # dpkg-query fails on a name it has never seen, which only means "missing" here.
    comm -23 <(printf '%s\n' "$@" | sort -u) \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null | sed -n 's/^installed //p' | sort -u)
}

# install_packages PACKAGE...: the only step that needs root.
install_packages() {
    local missing as_root=()
    if ! have apt-get || ! have dpkg-query; then
        die "this script installs packages with apt, which this system does not have" \
            "Run it in a Debian 12 container, or install the equivalents of these packages and use CMake directly:" "$*"
    fi
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        have sudo || die "packages are missing, and there is no sudo" "As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    # One unreachable third-party source fails the update, yet leaves the lists that matter usable.
    "${as_root[@]}" apt-get update || say "Some package lists could not be updated; trying with the rest"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-remove --no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}" ||
        die "apt-get could not install the packages" \
            "If they conflict with packages of yours, it stopped because this script never removes one." \
            "To see what would go, and decide yourself, run: ${as_root[*]:+sudo }apt-get install --no-install-recommends ${missing[*]}"
}
