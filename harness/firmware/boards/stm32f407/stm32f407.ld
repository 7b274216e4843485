/* The 128 KB of main SRAM, from low addresses to high: an operation's stack and buffers, then
 * static data, then the server's stack. An overflow thus leaves the SRAM, where the MPU stops it.
 * Sizes are not limited here: the harness says how much an image that does not fit would need. */
ENTRY(reset)

lb_stack_limit = 0x20000000;
lb_server_stack = lb_stack_limit + 128K;

SECTIONS
{
    .text 0x08000000 : {
        KEEP(*(.vectors))
        *(.text .text.*)
        *(.rodata .rodata.*)
        . = ALIGN(4);
    }
    .ARM.exidx : { *(.ARM.extab* .ARM.exidx*) }
    __exidx_start = ADDR(.ARM.exidx);
    __exidx_end = .;
    lb_data_image = .;

    lb_static_bytes = SIZEOF(.data) + SIZEOF(.bss) + ALIGNOF(.bss);
    lb_static_start = (lb_server_stack - 1K - lb_static_bytes) & ~(MAX(ALIGNOF(.data), 16) - 1);

    .data lb_static_start : AT(lb_data_image) { *(.data .data.*) }
    /* Not `.`: a linker may drop an empty .data, and leave that in flash. */
    lb_data_end = lb_static_start + SIZEOF(.data);
    .bss (NOLOAD) : { *(.bss .bss.* COMMON) }
    lb_bss_end = .;
}
