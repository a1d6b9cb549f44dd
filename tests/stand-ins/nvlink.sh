# shellcheck shell=sh
# A stand-in nvlink, for the trial link: it misses the device runtime if an input needs cudaLaunchDevice.

while [ "$1" != -optf ]; do shift; done
while IFS='"' read -r _ input _; do
    if grep -q cudaLaunchDevice "$input"; then
        echo "nvlink error   : Undefined reference to 'cudaLaunchDevice' in '$input'" >&2
        exit 255
    fi
done <"$2"
