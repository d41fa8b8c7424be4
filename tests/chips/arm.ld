/* Both simulated boards have at least this much. */
MEMORY
{
    flash : ORIGIN = 0, LENGTH = 256K
    ram : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(start)
SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .data : { data_start = .; *(.data*) data_end = .; } > ram AT > flash
    .bss : { *(.bss*) *(COMMON) zeroed_end = .; } > ram
    data_image = LOADADDR(.data);
    stack_top = ORIGIN(ram) + LENGTH(ram);
}
