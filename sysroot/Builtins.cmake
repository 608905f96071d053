# The sources and flags of compiler-rt's builtins.

set(builtins "${HIVE_BUILTINS_SOURCE_DIR}")

file(GLOB builtins_sources RELATIVE "${builtins}" "${builtins}/*.c")
# x87 arithmetic.
list(FILTER builtins_sources EXCLUDE REGEX "xf|xc3")
# Other systems' support, and what needs an unwinder.
list(FILTER builtins_sources EXCLUDE REGEX
     "^(apple_|atomic_|emutls|enable_execute_stack|eprintf|gcc_personality|os_version)")
list(REMOVE_ITEM builtins_sources crtbegin.c crtend.c fp_mode.c)
list(APPEND builtins_sources aarch64/fp_mode.c cpu_model/aarch64.c)
list(TRANSFORM builtins_sources PREPEND "${builtins}/")
set(builtins_flags -std=c11 -fno-builtin -fvisibility=hidden -DCOMPILER_RT_HAS_FLOAT16)

set(builtins_crt_sources "${builtins}/crtbegin.c" "${builtins}/crtend.c")
set(builtins_crt_flags -std=c11 -DCRT_HAS_INITFINI_ARRAY -DEH_USE_FRAME_REGISTRY)
