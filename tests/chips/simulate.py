"""Builds a C model for a microcontroller with the real compiler, and runs it on a simulated chip."""

import re
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
AVR = "atmega328p"
ARM_FLAGS = ["-mthumb", "--specs=nano.specs", "--specs=nosys.specs", "-nostartfiles", f"-T{HERE / 'arm.ld'}"]
COMPILERS = {
    AVR: ["avr-gcc", "-mmcu=atmega328p"],
    "cortex-m0": ["arm-none-eabi-gcc", "-mcpu=cortex-m0", *ARM_FLAGS],
    "cortex-m4": ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16", *ARM_FLAGS],
}
BOARDS = {"cortex-m0": "microbit", "cortex-m4": "mps2-an386"}
FOR_SIZE = ["-Os", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]


@dataclass
class Job:
    source: str  # C that defines model(inputs, outputs).
    is_integer: bool
    input_count: int
    output_count: int
    inputs: list[float]  # Row after row.
    usual_rows: int  # Only the first rows count towards the cycles.


@dataclass
class Measurement:
    """Flash and RAM are what the model adds to a program that calls an empty function."""

    flash: int
    ram: int
    cycles: float
    outputs: list[float]


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900)
    if result.returncode != 0:
        raise RuntimeError(f"{command[0]} failed:\n{result.stdout}")
    return result.stdout


def binutil(chip: str, name: str) -> str:
    return COMPILERS[chip][0].replace("gcc", name)


def build(chip: str, job: Job, folder: Path) -> tuple[int, int]:
    """Writes model.elf. Gives the flash and the static RAM that the model adds."""
    number = "int16_t" if job.is_integer else "float"
    raw = struct.pack(f"<{len(job.inputs)}{'h' if job.is_integer else 'f'}", *job.inputs)
    (folder / "rows.h").write_text(
        f"typedef {number} number;\n#define INPUTS {job.input_count}\n#define OUTPUTS {job.output_count}\n"
        f"#define ROW_BYTES {', '.join(map(str, raw))}\n"
    )
    compiler = [*COMPILERS[chip], "-std=gnu99", *FOR_SIZE, f"-I{folder}"]
    output_of(*compiler, "-c", HERE / "harness.c", "-o", folder / "harness.o")
    sizes = []
    for name, source, call in [("empty", "", ""), ("model", job.source, "model(x, y);")]:
        path = folder / f"{name}.c"
        path.write_text(f"#include <stdint.h>\n{source}\nvoid run(const {number}* x, {number}* y) {{ {call} }}\n")
        output_of(*compiler, folder / "harness.o", path, "-lm", "-o", folder / f"{name}.elf")
        text, data, zeroed = map(int, output_of(binutil(chip, "size"), folder / f"{name}.elf").split()[6:9])
        sizes.append((text + data, data + zeroed))
    return sizes[1][0] - sizes[0][0], sizes[1][1] - sizes[0][1]


def cycles_of(chip: str, mnemonic: str, operands: str) -> int:
    """From Arm's technical reference manuals, without wait states. A jump adds two cycles to these."""
    if listed := re.search(r"\{(.*)\}", operands):
        spans = [[int(n) for n in re.findall(r"\d+", part)] for part in listed[1].split(",")]
        registers = sum(span[1] - span[0] + 1 if len(span) == 2 else 1 for span in spans)
        return 1 + registers * (2 if listed[1].startswith("d") else 1)
    if re.match(r"v?ldr", mnemonic):
        return 2
    if chip == "cortex-m0":
        return 2 if re.match(r"str|bl$", mnemonic) else 1
    slow = {r"vdiv|vsqrt": 14, r"[su]div": 7, r"vf?n?m[as]|vn?ml[as]": 3, r"vstr|strd|ml[as]": 2}
    return next((cycles for pattern, cycles in slow.items() if re.match(pattern, mnemonic)), 1)


def traced_cycles(chip: str, program: Path, trace: Path) -> list[int]:
    """QEMU counts no cycles, so each instruction that a call of run() executed is priced here."""
    listing = output_of(binutil(chip, "objdump"), "-d", program)
    instructions = {
        f"{int(address, 16):08x}": (
            cycles_of(chip, mnemonic, operands),
            f"{int(address, 16) + 2 * len(code.split()):08x}",
        )
        for address, code, mnemonic, operands in re.findall(r"^ *(\w+):\t([\w ]+)\t(\S+)(.*)", listing, re.M)
    }
    calls: list[int] = []
    is_inside, following = False, ""
    for address, symbol in re.findall(r"\[\w+/0*?(\w{8})/.*\] (.*)", trace.read_text()):
        if symbol == "run" and not is_inside:
            calls.append(0)
        is_inside = symbol == "run" or (is_inside and symbol != "main")
        if is_inside:
            calls[-1] += instructions[address][0] + (2 if address != following else 0)
            following = instructions[address][1]
    return calls


def measure(chip: str, job: Job) -> Measurement:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        flash, static_ram = build(chip, job, folder)
        program, trace = folder / "model.elf", folder / "trace"
        if chip == AVR:
            printed = output_of("simavr", "-m", chip, "-f", "16000000", program)
        else:
            tracing = ["-singlestep", "-d", "exec,nochain", "-D", str(trace)]
            printed = output_of(
                "qemu-system-arm",
                "-M",
                BOARDS[chip],
                "-nographic",
                "-semihosting",
                "-monitor",
                "none",
                "-serial",
                "none",
                *tracing,
                "-kernel",
                program,
            )
        said = {tag: [bytes.fromhex(text) for text in re.findall(rf"{tag}=([0-9a-f]+)", printed)] for tag in "YSC"}
        stacks, cycles = ([int.from_bytes(raw, "little") for raw in said[tag]] for tag in "SC")
        cycles = (cycles or traced_cycles(chip, program, trace))[: job.usual_rows]
        outputs = [struct.unpack("<h" if job.is_integer else "<f", raw)[0] for raw in said["Y"]]
        return Measurement(flash, static_ram + max(stacks), sum(cycles) / len(cycles), outputs)
