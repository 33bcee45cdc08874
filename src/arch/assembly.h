/* The head of every assembly file. It tells which core this is, and gives an ELF linker its notes.
 * The file of another core is otherwise empty, yet without them it would make the stack executable
 * and turn off branch protection for the whole program. */
#ifndef SABER_ASSEMBLY_H
#define SABER_ASSEMBLY_H

#include "flags.h"

#if defined(SABER_FLAGS_TAG) && defined(__ASSEMBLER__)
/* clang-format off */
    .weak SABER_FLAGS_TAG
    .hidden SABER_FLAGS_TAG
    .set SABER_FLAGS_TAG, 0
/* clang-format on */
#endif

/* gcc for bare Arm gives C no note, and its linker warns if only some of the objects have one. */
#if defined(__arm__) && !defined(__unix__) && !defined(__clang__)
#elif defined(__ELF__) && defined(__ASSEMBLER__)
/* clang-format off */
    .section .note.GNU-stack, "", %progbits
#if defined(__CET__)
#include <cet.h>
#elif defined(__aarch64__) /* whose assembly keeps to BTI, PAC and GCS */
    .section .note.gnu.property, "a"
    .balign 8
    .long 4, 16, 5
    .asciz "GNU"
    .long 0xc0000000, 4, 7, 0
#endif
    .text
#endif

#endif
