#!/usr/bin/env bash
# Prints C source that builds the files named into the program, as bench/text/file.h's builtin_files.
set -euo pipefail
declare -a paths=("$@")

echo '#include "bench/text/file.h"'
for i in "${!paths[@]}"; do
    printf '__asm__(".pushsection .rodata; builtin_%d: .incbin \\"%s\\"; .byte 0; .popsection");\n' "$i" "${paths[i]}"
    printf 'extern const char builtin_%d[] __attribute__((visibility("hidden")));\n' "$i"
done
echo 'const builtin_file builtin_files[] = {'
for i in "${!paths[@]}"; do printf '    {"%s", builtin_%d},\n' "${paths[i]}" "$i"; done
echo '    {0}};'
