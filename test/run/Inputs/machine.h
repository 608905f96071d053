/* A register of each kind to keep a secret in, and where a context has it. */
#ifndef MACHINE_H
#define MACHINE_H

#include <ucontext.h>

#ifdef __aarch64__
#define SAVED_REGISTER "x20"
#define CONTEXT_REGISTER(context) (context)->uc_mcontext.regs[20]
#define CONTEXT_PC(context) (context)->uc_mcontext.pc
#define VECTOR_REGISTER "d31"
#define VECTOR_CONSTRAINT "w"
#define SET_VECTOR "dup v31.2d, %1"
#else
#define SAVED_REGISTER "r12"
#define CONTEXT_REGISTER(context) (context)->uc_mcontext.gregs[REG_R12]
#define CONTEXT_PC(context) (context)->uc_mcontext.gregs[REG_RIP]
#define VECTOR_REGISTER "xmm15"
#define VECTOR_CONSTRAINT "x"
#define SET_VECTOR "movq %1, %0"
#endif

#endif
