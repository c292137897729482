#!/usr/bin/env bash
# Installs those of libcsv, cmocka, gnuplot and mpi that are named and missing, or says how to.
# It fails if one is still missing, except gnuplot, which only charts need.
set -euo pipefail

# shellcheck disable=SC2034 # `packages` reads these by name
{
    declare -A apt=([libcsv]=libcsv-dev [cmocka]=libcmocka-dev [gnuplot]='gnuplot-nox fonts-dejavu-core'
        [mpi]='libopenmpi-dev openmpi-bin')
    declare -A dnf=([libcsv]=libcsv-devel [cmocka]=libcmocka-devel [gnuplot]=gnuplot [mpi]=openmpi-devel)
    declare -A conda=([libcsv]='' [cmocka]=cmocka [gnuplot]=gnuplot [mpi]=openmpi)
}
declare -a needs=("$@") missing=()

# links COMPILER HEADER FUNCTION [LIBRARY]. The shell reads the flags as it does in make's commands.
links() {
    local program
    local -i status=0
    program=$(mktemp)
    printf '#include <%s>\n' stdarg.h stddef.h stdint.h setjmp.h "$2" |
        cat - <(echo "int main(void) { void *volatile used = (void *)$3; return !used; }") |
        sh -c "$1 ${CPPFLAGS-} -x c - -x none ${LDFLAGS-} ${4-} -o \"\$0\"" "$program" 2>/dev/null || status=1
    rm -f "$program"
    return "$status"
}

present() {
    case $1 in
    libcsv) links "${CC:-cc}" csv.h csv_init -lcsv ;;
    cmocka) links "${CC:-cc}" cmocka.h print_message -lcmocka ;;
    mpi) links "${MPICC:-mpicc}" mpi.h MPI_Init ;;
    gnuplot) command -v gnuplot >/dev/null ;;
    esac
}

find_missing() {
    local need
    missing=()
    for need in "${needs[@]}"; do present "$need" || [[ " ${missing[*]} " == *" $need "* ]] || missing+=("$need"); done
}

# packages MANAGER
packages() {
    local -n names=$1
    local need
    for need in "${missing[@]}"; do printf '%s' "${names[$need]:+ }${names[$need]}"; done
}

# A password is asked for only of someone at a terminal whose group may sudo.
may_sudo() {
    command -v sudo >/dev/null &&
        { sudo -n true 2>/dev/null || [[ -t 2 && " $(id -Gn) " =~ \ (sudo|wheel|admin)\  ]]; }
}

install_missing() {
    local -a as_root=() wanted
    local manager
    if command -v apt-get >/dev/null; then manager=apt; elif command -v dnf >/dev/null; then manager=dnf; else return 1; fi
    if (($(id -u) != 0)); then may_sudo && as_root=(sudo) || return 1; fi
    read -ra wanted <<<"$(packages "$manager")"
    echo "Installing with ${as_root[*]:+sudo }$manager: ${wanted[*]}" >&2
    if [[ $manager == dnf ]]; then
        "${as_root[@]}" dnf install -y "${wanted[@]}" >&2
    else
        "${as_root[@]}" apt-get update -qq >&2
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${wanted[@]}" >&2
    fi
}

find_missing
((${#missing[@]})) || exit 0
install_missing || true
find_missing
((${#missing[@]})) || exit 0
{
    echo "Missing: ${missing[*]}. Run one of these, then make again:"
    echo "  sudo apt-get install$(packages apt)"
    echo "  sudo dnf install$(packages dnf)"
    [[ -z $(packages conda) ]] || echo "  conda install -c conda-forge$(packages conda)"
    [[ ${missing[*]} != *libcsv* ]] || echo "conda-forge has no libcsv. Without root, build it from" \
        "https://github.com/rgamble/libcsv with: ./configure --prefix=DIR && make install"
    [[ ${missing[*]} == gnuplot ]] || echo "For a library under DIR or conda's prefix:" \
        'export CPPFLAGS=-IDIR/include LDFLAGS="-LDIR/lib -Wl,-rpath,DIR/lib"'
} >&2
[[ ${missing[*]} == gnuplot ]] && echo "Going on without charts." >&2
