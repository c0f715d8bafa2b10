/* A stub for each function in functions.inc, for x86-64. Its first call asks on_demand_symbol for the
 * function of that name in MODULE; every call then jumps there, with the arguments untouched. */

/* Hidden, so that neither the libraries nor users' programs find the stubs in place of the originals.
 * Weak, since two modules may offer the same library. The record is the address, then the name. */
.macro stub name
  .data
  .balign 8
.Lrecord_\name:
  .quad 0
  .asciz "\name"

  .text
  .weak \name
  .hidden \name
  .type \name, @function
\name:
  lea .Lrecord_\name(%rip), %r11
  jmp enter
  .size \name, . - \name
.endm

#include "functions.inc"

/* Every register that can hold an argument. The odd number of pushes aligns the stack. */
enter:
  .cfi_startproc
  cmpq $0, (%r11)
  jne .Lknown
  .irp register, rax, rdi, rsi, rdx, rcx, r8, r9, r10, r11
    push %\register
    .cfi_adjust_cfa_offset 8
  .endr
  sub $128, %rsp
  .cfi_adjust_cfa_offset 128
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps %xmm\n, 16 * \n(%rsp)
  .endr

  lea .Lmodule(%rip), %rdi
  lea 8(%r11), %rsi
  call on_demand_symbol@PLT
  mov 128(%rsp), %r11
  mov %rax, (%r11)

  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movaps 16 * \n(%rsp), %xmm\n
  .endr
  add $128, %rsp
  .cfi_adjust_cfa_offset -128
  .irp register, r11, r10, r9, r8, rcx, rdx, rsi, rdi, rax
    pop %\register
    .cfi_adjust_cfa_offset -8
  .endr
.Lknown:
  jmp *(%r11)
  .cfi_endproc

  .section .rodata
.Lmodule:
  .asciz MODULE

  .section .note.GNU-stack, "", @progbits
