# The sources and flags of compiler-rt's runtime for --coverage and
# -fprofile-instr-generate.

set(profile_sources
    GCDAProfiling.c InstrProfiling.c InstrProfilingBuffer.c InstrProfilingFile.c
    InstrProfilingInternal.c InstrProfilingMerge.c InstrProfilingMergeFile.c
    InstrProfilingNameVar.c InstrProfilingPlatformLinux.c InstrProfilingRuntime.cpp
    InstrProfilingUtil.c InstrProfilingValue.c InstrProfilingVersionVar.c
    InstrProfilingWriter.c)
list(TRANSFORM profile_sources PREPEND "${HIVE_PROFILE_SOURCE_DIR}/")
set(profile_flags -fno-exceptions -DCOMPILER_RT_HAS_ATOMICS=1 -DCOMPILER_RT_HAS_FCNTL_LCK=1
                  -DCOMPILER_RT_HAS_FLOCK=1 -DCOMPILER_RT_HAS_UNAME=1)
