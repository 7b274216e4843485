/* The sections of every Cortex-M image. A chip's script sets these, and then includes this one:
 *
 *     lb_flash_start   where the image runs
 *     lb_static_start  where static data starts, which takes at most lb_static_bytes
 *     lb_stack_limit   the lowest address of an operation's stack
 *     lb_server_stack  the top of the server's own stack, which needs 1 KB
 *
 * Sizes are not limited here: the harness says how much an image that does not fit would need. */
ENTRY(reset)

SECTIONS
{
    .text lb_flash_start : {
        KEEP(*(.vectors))
        . = ALIGN(lb_flash_start == 0 ? 1K : 4); /* NULL_GUARD_BYTES of startup.c */
        INPUT_SECTION_FLAGS(!SHF_WRITE) *(.text .text.*)
        INPUT_SECTION_FLAGS(!SHF_WRITE) *(.rodata .rodata.*)
        . = ALIGN(4);
    }
    /* Under --emit-relocs, binutils 2.44 aborts if these two share a section. */
    .ARM.extab : { *(.ARM.extab*) }
    .ARM.exidx : { *(.ARM.exidx*) }
    __exidx_start = ADDR(.ARM.exidx);
    __exidx_end = .;
    lb_data_image = .;

    lb_static_bytes = SIZEOF(.data) + SIZEOF(.bss) + ALIGNOF(.bss);
    lb_data_end = lb_static_start + SIZEOF(.data);

    /* A section goes to the first pattern that fits it, so .bss is listed before .data. */
    .bss ALIGN(lb_data_end, ALIGNOF(.bss)) (NOLOAD) : {
        *(.bss .bss.* COMMON)
        *(.noinit .noinit.* .no_init .no_init.* .uninit .uninit.* .*bss .*bss.*)
    }
    lb_bss_end = ADDR(.bss) + SIZEOF(.bss);

    /* This includes the sections by which other firmware asks for a particular RAM. QEMU has no
     * core-coupled RAM, and the main SRAM is as fast: it has no wait states. */
    .data lb_static_start : AT(lb_data_image) {
        *(.data .data.*)
        INPUT_SECTION_FLAGS(SHF_ALLOC) *(.[rR][aA][mM]* [rR][aA][mM]* .ccm* .sram* .[id]tcm*)
        INPUT_SECTION_FLAGS(SHF_ALLOC) *(.fast .fastrun .time_critical*)
        INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_WRITE & !SHF_TLS) *(*)
    }

    /* Code and constants under any other name. */
    .others ALIGN(lb_data_image + SIZEOF(.data), ALIGNOF(.others)) : AT(ADDR(.others)) {
        INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *(*)
    }
}
