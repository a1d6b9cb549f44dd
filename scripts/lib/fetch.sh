# shellcheck shell=bash
# Pieces that nvcc-cross fetches itself, into the store that the tests of --cross-fetch share.
# shellcheck disable=SC2154 # $toolchains is from common.sh

# shellcheck disable=SC2034 # read by conda.sh
store=$toolchains/data/nvcc-cross/fetched

build_driver() {
    [[ ${is_driver_built:-} ]] || build_for_tests nvcc-cross
    is_driver_built=yes
}

# copy_fetched DIR TARGET PART [OPTION...]: as hard links, so that DIR outlasts changes to the store.
copy_fetched() {
    local folder
    build_driver
    XDG_DATA_HOME=$toolchains/data XDG_CONFIG_HOME=/nonexistent \
        build/bin/nvcc-cross --cross-target="$2" --cross-fetch="$3" "${@:4}"
    folder=$(sed -n "s/^folder: \"\($3-.*\)\"/\1/p" "$store/targets/$2.yaml")
    cp -al "$store/parts/${folder:?}" "$1"
}

fetch_cuda_12_6() {
    copy_fetched "$1" jetson-orin@jp6.2 toolkit
}

# fetch_runtime DIR SYSTEM PIECE: that piece is the toolkit, so that no other is fetched.
fetch_runtime() {
    copy_fetched "$1" "jetson-thor@$2" runtime --cross-cuda="$toolchains/$3"
}
