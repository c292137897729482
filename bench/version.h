#ifndef BENCH_VERSION_H
#define BENCH_VERSION_H

#define PIBENCH_VERSION "0.2.0"

#define VERSION_TEXT(major, minor, patch) #major "." #minor "." #patch
#define VERSION_OF(major, minor, patch) VERSION_TEXT(major, minor, patch)
#ifdef __clang__
#define PIBENCH_COMPILER "clang " VERSION_OF(__clang_major__, __clang_minor__, __clang_patchlevel__)
#else
#define PIBENCH_COMPILER "gcc " VERSION_OF(__GNUC__, __GNUC_MINOR__, __GNUC_PATCHLEVEL__)
#endif

#endif
