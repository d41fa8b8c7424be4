#include <stdint.h>

#ifndef LEHR_WORD
#ifdef __AVR__ // Its constants stay in flash only if they are read by a special instruction.
#include <avr/pgmspace.h>
#define LEHR_IN_FLASH PROGMEM
#define LEHR_WORD(address) ((int16_t)pgm_read_word(address))
#define LEHR_LONG(address) ((int32_t)pgm_read_dword(address))
#else
#define LEHR_IN_FLASH
#define LEHR_WORD(address) (*(address))
#define LEHR_LONG(address) ((int32_t)(address)[1] * 65536 + (uint16_t)(address)[0])
#endif
// Copies of a routine would cost flash.
#if defined(__clang__)
#define LEHR_ROUTINE static __attribute__((noinline)) void
#elif defined(__GNUC__)
#define LEHR_ROUTINE static __attribute__((noinline, noclone)) void
#else
#define LEHR_ROUTINE static void
#endif
typedef char lehr_shifts_must_keep_the_sign[((int32_t)-512 >> 8) == -2 ? 1 : -1];
#endif
