"""Unicorn's fullest ARM64 as a machine for effects_rig, with the array of arm64_effects.h."""

import ctypes
import functools

import unicorn
from unicorn import arm64_const as arm

from latticebench.paths import METERS
from meters.effects_rig import MEMORY_BYTES, Decoder, Outcome

X0, SP, FLAGS = 512, 760, 768
PLACES = {getattr(arm, f"UC_ARM64_REG_Q{n}"): 16 * n for n in range(32)}
PLACES |= {getattr(arm, f"UC_ARM64_REG_X{n}"): X0 + 8 * n for n in range(31)}
PLACES[arm.UC_ARM64_REG_SP] = SP
FLAG_FIELDS = [(29, 1), (30, 3), (28, 1)]  # the lowest bit and the mask of C, NZ and V
# Random words seldom compare equal, saturate, or shift by little. Bytes like these do.
EDGES = bytes([0, 0, 0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF, 0x80, 0x3C, 0x7F, 1, 8, 0x40] * 16)
SPARSE = bytes([0] * 15 + [1]) * 16
CODE, DATA, PAGE, PAGES = 0x1_0000, 0x2_0000, 1024, 4


@functools.cache
def build_decoder(folder):
    return Decoder(folder, METERS.glob("qemu/arm64_*.c"), "arm64_set")


class Arm64:
    """Every virtual page is one of a few physical ones, so that any register makes an address."""

    pc, stack = CODE, range(SP, SP + 8)

    def __init__(self):
        self.cpu = unicorn.Uc(unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM)
        self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM64_MAX)
        self.cpu.ctl_set_tlb_mode(unicorn.UC_TLB_VIRTUAL)
        self.cpu.mem_map(CODE, PAGE)
        self.cpu.mem_map(DATA, PAGES * PAGE)
        self.cpu.hook_add(unicorn.UC_HOOK_TLB_FILL, self.translate)
        self.cpu.hook_add(unicorn.UC_HOOK_MEM_READ, self.load)
        self.cpu.hook_add(unicorn.UC_HOOK_MEM_WRITE, self.store)
        self.cpu.hook_add(unicorn.UC_HOOK_INTR, self.interrupt)
        self.enable_pointer_authentication()
        self.fresh, self.code, self.pages = self.cpu.context_save(), None, {}
        # Unicorn's public functions take many times as long to pass all the registers.
        self.array = ctypes.create_string_buffer(FLAGS)
        pointers = [ctypes.addressof(self.array) + at for at in PLACES.values()]
        count = len(PLACES)
        self.batch = (ctypes.c_int * count)(*PLACES), (ctypes.c_void_p * count)(*pointers), count

    def enable_pointer_authentication(self):
        scr_el3, hcr_el2, sctlr_el1 = (3, 6, 1, 1, 0), (3, 4, 1, 1, 0), (3, 0, 1, 0, 0)
        for name, bits in (scr_el3, 0x30401), (hcr_el2, 0x30080000000), (sctlr_el1, 3 << 30):
            self.cpu.cpr_write(*name, self.cpu.cpr_read(*name) | bits)

    def translate(self, cpu, address, kind, entry, data):
        if kind == unicorn.UC_MEM_FETCH:
            entry.paddr, entry.perms = CODE, unicorn.UC_PROT_EXEC
        else:
            entry.paddr = DATA + address % (PAGES * PAGE)
            entry.perms = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE
            self.pages[entry.paddr] = address
        return True

    def virtual(self, physical):
        return self.pages[physical - physical % PAGE] + physical % PAGE

    def load(self, cpu, kind, address, size, value, data):
        self.loaded.update(range(self.virtual(address), self.virtual(address) + size))

    def store(self, cpu, kind, address, size, value, data):
        self.stored |= {self.virtual(address) + n: value >> 8 * n & 0xFF for n in range(size)}

    def interrupt(self, cpu, number, data):
        self.faulted = True
        cpu.emu_stop()

    def draw(self, chance):
        array = chance.randbytes(FLAGS).translate(chance.choice([None, None, EDGES, SPARSE]))
        return array + bytes(chance.getrandbits(2) & mask for _, mask in FLAG_FIELDS)

    def execute(self, code, registers):
        if code != self.code:
            self.code = code
            self.cpu.mem_write(CODE, code.to_bytes(4, "little"))
            self.cpu.ctl_remove_cache(CODE, CODE + 4)
        self.array.raw = registers[:FLAGS]
        self.cpu._do_reg_write_batch(*self.batch)
        flags = zip(registers[FLAGS:], FLAG_FIELDS, strict=True)
        self.cpu.reg_write(arm.UC_ARM64_REG_NZCV, sum(byte << at for byte, (at, _) in flags))
        self.loaded, self.stored, self.faulted = set(), {}, False
        try:
            self.cpu.emu_start(CODE, 1, count=1)
        except unicorn.UcError:
            self.faulted = True

    def run(self, code, registers, memory):
        self.cpu.context_restore(self.fresh)
        self.cpu.ctl(unicorn.UC_CTL_TLB_FLUSH, unicorn.UC_CTL_IO_WRITE)
        self.cpu.mem_write(DATA, memory * (PAGES * PAGE // MEMORY_BYTES))
        self.execute(code, registers)
        used = sorted(self.loaded | self.stored.keys())
        wraps = used and (used[-1] >= 1 << 64 or used[-1] - used[0] >= 1 << 63)
        if self.faulted or wraps:
            return None
        self.cpu._do_reg_read_batch(*self.batch)
        nzcv = self.cpu.reg_read(arm.UC_ARM64_REG_NZCV)
        after = self.array.raw + bytes(nzcv >> at & mask for at, mask in FLAG_FIELDS)
        return Outcome(after, self.loaded, self.stored, self.cpu.reg_read(arm.UC_ARM64_REG_PC))


class AtomicArm64(Arm64):
    """Its addresses are aligned, and its exclusive stores succeed."""

    def draw(self, chance):
        array = bytearray(super().draw(chance))
        array[X0:FLAGS:8] = bytes(byte & 0xF0 for byte in array[X0:FLAGS:8])
        return bytes(array)

    def execute(self, code, registers):
        is_pair_of_cas = code & 0x8020_0000 == 0x0020_0000
        if code & 0x3FC0_0000 == 0x0800_0000 and not is_pair_of_cas:
            super().execute(code & 0xC020_03E0 | 0x085F_7C00, registers)  # the matching load
        super().execute(code, registers)
