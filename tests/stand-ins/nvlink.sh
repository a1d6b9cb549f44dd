# shellcheck shell=sh disable=SC2154
# A stand-in nvlink, for the trial link: it misses the device runtime if an input needs cudaLaunchDevice.

# Asked whether the device runtime serves a GPU that it has no code for: no for Tegra, but for sm_87 in 13.2.
case $version:$* in
13.2:*--arch=sm_87*libcudadevrt.a*) exit 0 ;;
*--arch=sm_[3567][23]*libcudadevrt.a* | *--arch=sm_87*libcudadevrt.a*) exit 255 ;;
*libcudadevrt.a*) exit 0 ;;
esac

while [ "$1" != -optf ]; do shift; done
while IFS='"' read -r _ input _; do
    if grep -q cudaLaunchDevice "$input"; then
        echo "nvlink error   : Undefined reference to 'cudaLaunchDevice' in '$input'" >&2
        exit 255
    fi
done <"$2"
