/* ARN_EMBED(name, path) defines an array with the bytes of a file, followed by a zero. The
 * assembler reads the file, which is far quicker than compiling a list of its bytes. */
#ifndef ARN_BACKEND_EMBED_H
#define ARN_BACKEND_EMBED_H

/* clang-format off */
#define ARN_EMBED(name, path) \
    __asm__(".pushsection .rodata\n" \
            ".balign 16\n" \
            ".globl " #name "\n" \
            ".hidden " #name "\n" \
            #name ": .incbin \"" path "\"\n" \
            ".byte 0\n" \
            ".popsection"); \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses): declares a name */
/* clang-format on */

#endif
