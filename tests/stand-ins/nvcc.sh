# shellcheck shell=sh disable=SC2154
# A stand-in nvcc. The script that sources this sets: version, gpus, lacking (options of other releases).

case $* in
--version) printf '%s\n' 'nvcc: a stand-in' "Cuda compilation tools, release $version, V$version.12" ;;
--help) cat "$0.help" ;;
--list-gpu-code) for gpu in $gpus; do echo "sm_$gpu"; done ;;
'--dryrun -E -x cu /dev/null') echo "#\$ _HERE_=${0%/*}" >&2 ;;
--dryrun*phase.cu*-novel-phase*) echo '#$ cicc -o "phase.novel"' >&2 ;;
--dryrun*phase.cu*) echo '#$ g++ -o "a.out"' >&2 ;;
*blameless.cu*) echo 'warning: use of old-style cast [-Wold-style-cast]' >&2 ;;
*)
    case " $lacking " in *" $* "*) echo "nvcc fatal   : Unknown option '$*'" >&2 && exit 1 ;; esac
    # shellcheck source=tests/stand-ins/tool.sh
    . "$stand_ins/tool.sh"
    ;;
esac
