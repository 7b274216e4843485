/* Every offset and length of the byte access, with permutations in between. */
#include "checking.h"
#include "lb_keccak.h"

TWIN(lb_keccak_permute);

int main(void) {
    static lb_keccak_state state, plain;
    uint8_t *bytes = (uint8_t *)&plain, in[204], out[208];
    for (size_t offset = 0; offset <= 200; offset++) {
        for (size_t length = 0; offset + length <= 200; length++) {
            size_t skew = draw() % 4;
            for (size_t i = 0; i < length; i++) {
                bytes[offset + i] ^= in[skew + i] = (uint8_t)draw();
            }
            lb_keccak_xor(&state, offset, in + skew, length);
            memset(out, 0xA5, sizeof out);
            lb_keccak_extract(&state, offset, out + 1 + skew, length);
            CHECK(memcmp(out + 1 + skew, bytes + offset, length) == 0);
            CHECK(out[skew] == 0xA5 && out[1 + skew + length] == 0xA5);
        }
        lb_keccak_permute(&state);
        twin_lb_keccak_permute(&plain);
        lb_keccak_extract(&state, 0, out, 200);
        CHECK(memcmp(out, bytes, 200) == 0);
    }
    return 0;
}
