/* targets.h: one body, compiled for each instruction set. */
#ifndef GS_CPU_TARGETS_H
#define GS_CPU_TARGETS_H

#ifdef __x86_64__
#define GS_X86 1
#else
#define GS_X86 0
#endif

#endif
