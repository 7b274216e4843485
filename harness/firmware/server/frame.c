#include "frame.h"

#include "board.h"

#define SYNC_0 0xA5
#define SYNC_1 0x5A

/* CRC-32 as in zlib, four bits at a time. */
#define CRC_BIT(c) ((c) >> 1 ^ ((c) & 1 ? 0xEDB88320UL : 0))
#define CRC_1(n) CRC_BIT(CRC_BIT(CRC_BIT(CRC_BIT((uint32_t)(n)))))
#define CRC_4(n) CRC_1(n), CRC_1(n + 1), CRC_1(n + 2), CRC_1(n + 3)

static uint32_t crc32(uint32_t crc, const uint8_t *bytes, size_t length) {
    static const LB_ROM uint32_t table[16] = {CRC_4(0), CRC_4(4), CRC_4(8), CRC_4(12)};
    crc = ~crc;
    while (length-- > 0) {
        crc ^= *bytes++;
        crc = crc >> 4 ^ table[crc & 15];
        crc = crc >> 4 ^ table[crc & 15];
    }
    return ~crc;
}

static uint8_t header_check(const uint8_t header[3]) {
    return (uint8_t) ~(header[0] ^ header[1] ^ header[2]);
}

static uint32_t sent_crc;

void lb_frame_begin(lb_frame_type type, size_t length) {
    uint8_t start[6] = {SYNC_0, SYNC_1, (uint8_t)type};
    lb_store16(start + 3, (uint16_t)length);
    start[5] = header_check(start + 2);
    sent_crc = crc32(0, start + 2, 4);
    lb_board_write(start, sizeof start);
}

void lb_frame_put(const void *bytes, size_t length) {
    sent_crc = crc32(sent_crc, bytes, length);
    lb_board_write(bytes, length);
}

void lb_frame_put_number(uint32_t value, uint8_t length) {
    uint8_t bytes[4];
    lb_store32(bytes, value);
    lb_frame_put(bytes, length);
}

void lb_frame_put_wide(uint64_t value) {
    lb_frame_put_number((uint32_t)value, 4);
    lb_frame_put_number((uint32_t)(value >> 32), 4);
}

void lb_frame_end(void) {
    lb_frame_put_number(sent_crc, 4);
}

void lb_frame_error(lb_error cause, uint32_t needed, uint32_t available) {
    lb_frame_begin(LB_FRAME_ERROR, 9);
    lb_frame_put_number(cause, 1);
    lb_frame_put_number(needed, 4);
    lb_frame_put_number(available, 4);
    lb_frame_end();
}

/* Not inlined: the meters watch for its address. */
__attribute__((noinline)) void lb_fault(lb_fault_kind kind, uintptr_t pc, uintptr_t address) {
    lb_frame_begin(LB_FRAME_FAULT, 17);
    lb_frame_put_number(kind, 1);
    lb_frame_put_wide(pc);
    lb_frame_put_wide(address);
    lb_frame_end();
}

/* A UART holds only a byte or two, so the CRC waits until the whole frame is in. */
uint8_t lb_frame_receive(uint8_t *payload, size_t room, size_t *length) {
    uint8_t header[4], trailer[4], previous, byte = 0;
    do {
        previous = byte;
        lb_board_read(&byte, 1);
    } while (previous != SYNC_0 || byte != SYNC_1);
    lb_board_read(header, sizeof header);
    *length = lb_load16(header + 1);
    if (header[3] != header_check(header) || *length > room) {
        return LB_FRAME_DAMAGED;
    }
    lb_board_read(payload, *length);
    lb_board_read(trailer, sizeof trailer);
    uint32_t crc = crc32(crc32(0, header, sizeof header), payload, *length);
    return crc == lb_load32(trailer) ? header[0] : LB_FRAME_DAMAGED;
}
