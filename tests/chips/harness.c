// Calls run() for each row. It prints, as bytes in hex, each output (Y), the stack used (S) and on an AVR the cycles (C).
// It uses nothing from the C library, so that all that a model takes from there counts as the model's.
#include <stdint.h>

#include "rows.h"

void run(const number* inputs, number* outputs);
int main(void);

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>

extern uint8_t __heap_start;
#define STACK_END (&__heap_start)
#define STACK_POINTER ((uint8_t*)SP + 1)

static void put(char letter)
{
    UCSR0B = 1 << TXEN0;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = letter;
}

static void halt(void)
{
    cli();
    sleep_mode();
}
#else
extern uint8_t data_image[], data_start[], data_end[], zeroed_end[], stack_top[];
register uint8_t* STACK_POINTER __asm__("sp");
#define STACK_END (stack_top - 4096)
#define PROGMEM
#define pgm_read_byte(address) (*(address))

static void ask_host(int request, const void* argument)
{
    register int first __asm__("r0") = request;
    register const void* second __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(first) : "r"(second) : "memory");
}

static void put(char letter)
{
    ask_host(0x03, &letter);
}

static void halt(void)
{
    ask_host(0x18, (const void*)0x20026);
}

void start(void)
{
#ifdef __ARM_FP
    *(volatile uint32_t*)0xE000ED88 |= 0xF << 20; // Turns the floating-point unit on.
#endif
    for (volatile uint8_t* byte = data_start; byte < zeroed_end; ++byte)
        *byte = byte < data_end ? data_image[byte - data_start] : 0;
    main();
}

__attribute__((section(".vectors"), used)) static const void* const vectors[] = {stack_top, start};
#endif

static const uint8_t rows[] PROGMEM = {ROW_BYTES};
static number inputs[INPUTS], outputs[OUTPUTS];

static void print(char tag, const void* value, uint8_t size)
{
    put(tag);
    put('=');
    for (uint8_t half = 0; half < 2 * size; ++half)
        put("0123456789abcdef"[((const uint8_t*)value)[half >> 1] >> (half & 1 ? 0 : 4) & 15]);
    put('\n');
}

__attribute__((noinline)) int main(void)
{
    for (const uint8_t* row = rows; row < rows + sizeof rows;) {
        for (unsigned byte = 0; byte < sizeof inputs; ++byte)
            ((volatile uint8_t*)inputs)[byte] = pgm_read_byte(row++);
        volatile uint8_t* untouched = STACK_END;
        for (volatile uint8_t* byte = untouched; byte < STACK_POINTER; ++byte)
            *byte = 0xA5;
        run(inputs, outputs);
        while (*untouched == 0xA5)
            ++untouched;
        const uint16_t stack = STACK_POINTER - untouched;
        print('S', &stack, sizeof stack);
        for (unsigned output = 0; output < OUTPUTS; ++output)
            print('Y', outputs + output, sizeof(number));
#ifdef __AVR__
        // The timer has 16 bits, so a long call is timed again with a slower clock.
        for (uint8_t clock = 1;; clock = 4) {
            TCCR1B = clock;
            TCNT1 = 0;
            TIFR1 = 1 << TOV1;
            run(inputs, outputs);
            const uint32_t cycles = (uint32_t)TCNT1 << (clock == 1 ? 0 : 8);
            if (clock == 4 || bit_is_clear(TIFR1, TOV1)) {
                print('C', &cycles, sizeof cycles);
                break;
            }
        }
#endif
    }
    halt();
    return 0;
}
