#!/usr/bin/env bash
# Installs those of libcsv, cmocka, gnuplot and mpi that are named and missing, or says how to.
# It fails if one is still missing, except gnuplot, which only charts need.
set -euo pipefail

# shellcheck disable=SC2034 # `packages` reads these by name
{
    declare -A apt=([libcsv]=libcsv-dev [cmocka]=libcmocka-dev [gnuplot]='gnuplot-nox fonts-dejavu-core'
        [mpi]='libopenmpi-dev openmpi-bin')
    declare -A dnf=([libcsv]=libcsv-devel [cmocka]=libcmocka-devel [gnuplot]=gnuplot [mpi]=openmpi-devel)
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
    for need in "${missing[@]}"; do printf ' %s' "${names[$need]}"; done
}

# A password is asked for only of someone at a terminal whose group may sudo.
may_sudo() {
    command -v sudo >/dev/null &&
        { sudo -n true 2>/dev/null || [[ -t 2 && " $(id -Gn) " =~ \ (sudo|wheel|admin)\  ]]; }
}

install_missing() {
    local -a as_root=() wanted
    local manager package
    if command -v apt-get >/dev/null; then manager=apt; elif command -v dnf >/dev/null; then manager=dnf; else return 1; fi
    if (($(id -u) != 0)); then may_sudo && as_root=(sudo) || return 1; fi
    read -ra wanted <<<"$(packages "$manager")"
    echo "Installing with ${as_root[*]:+sudo }$manager: ${wanted[*]}" >&2
    if [[ $manager == dnf ]]; then
        # One at a time, since dnf installs none if it lacks one, and it may lack libcsv.
        for package in "${wanted[@]}"; do "${as_root[@]}" dnf install -y "$package" >&2; done
    else
        "${as_root[@]}" apt-get update -qq >&2
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${wanted[@]}" >&2
    fi
}

# The lines that a user with no root can run as they stand. Each dependency gets a folder of its own.
# shellcheck disable=SC2016 # the user's shell expands them
lines_without_root() {
    local need
    echo 'deps=$HOME/pibench-deps'
    for need in "${missing[@]}"; do
        case $need in
        libcsv)
            echo 'git clone https://github.com/rgamble/libcsv $deps/libcsv'
            echo 'cc -O2 -fPIC -c $deps/libcsv/libcsv.c -o $deps/libcsv/libcsv.o'
            echo 'ar rcs $deps/libcsv/libcsv.a $deps/libcsv/libcsv.o'
            echo 'export CPPFLAGS="$CPPFLAGS -isystem $deps/libcsv" LDFLAGS="$LDFLAGS -L$deps/libcsv"'
            ;;
        cmocka)
            echo 'conda create -y -p $deps/cmocka -c conda-forge cmocka'
            echo 'export CPPFLAGS="$CPPFLAGS -isystem $deps/cmocka/include"'
            echo 'export LDFLAGS="$LDFLAGS -L$deps/cmocka/lib -Wl,-rpath,$deps/cmocka/lib"'
            ;;
        gnuplot)
            echo 'conda create -y -p $deps/gnuplot -c conda-forge gnuplot'
            echo 'export PATH=$PATH:$deps/gnuplot/bin'
            ;;
        mpi)
            echo "# On a cluster, prefer its own MPI to the next two lines: module avail lists it."
            echo 'conda create -y -p $deps/openmpi -c conda-forge openmpi'
            echo 'export PATH=$PATH:$deps/openmpi/bin OMPI_CC=cc'
            ;;
        esac
    done
}

explain_missing() {
    echo "Missing: ${missing[*]}. With root, run one of these, then make again:"
    echo "  sudo apt-get install$(packages apt)"
    echo "  sudo dnf install$(packages dnf)"
    echo 'Without root, or where there is no such package, run all of these, then make again in that shell:'
    lines_without_root | while IFS= read -r line; do echo "  $line"; done
}

# make looks in MPI_FOLDERS by itself, but the user's shell does not.
mention_mpi_folder() {
    local compiler
    [[ " ${needs[*]} " == *' mpi '* ]] || return 0
    compiler=$(command -v "${MPICC:-mpicc}") || return 0
    [[ :${MPI_FOLDERS-}: == *":${compiler%/*}:"* ]] || return 0
    echo "Using $compiler. If your shell finds no mpirun: export PATH=\$PATH:${compiler%/*}"
}

find_missing
if ((${#missing[@]})); then
    install_missing || true
    find_missing
fi
mention_mpi_folder >&2
((${#missing[@]})) || exit 0
explain_missing >&2
[[ ${missing[*]} == gnuplot ]] || exit 1
echo 'Going on without charts.' >&2
