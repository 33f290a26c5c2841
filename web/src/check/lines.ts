/** From a stack of a checked program to lines of its source. The tools that we have cannot list the table. */

/** Offsets in the module, ascending, each with the line that begins there. 0 is a line of another file. */
export interface LineTable {
  name: string;
  rows: [offset: number, line: number][];
}

const [CUSTOM_SECTION, CODE_SECTION] = [0, 10];

class Reader {
  constructor(
    private readonly bytes: Uint8Array,
    public at: number,
  ) {}

  byte(): number {
    return this.bytes[this.at++] ?? 0;
  }

  word(): number {
    return (this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24)) >>> 0;
  }

  /** LEB128. */
  number(isSigned = false): number {
    const byte = this.byte();
    if (byte & 0x80) return (byte & 0x7f) + 0x80 * this.number(isSigned);
    return isSigned && byte & 0x40 ? byte - 0x80 : byte;
  }

  /** Up to a zero, unless the length is given. */
  text(length?: number): string {
    const end = length === undefined ? this.bytes.indexOf(0, this.at) : this.at + length;
    const text = new TextDecoder().decode(this.bytes.subarray(this.at, end));
    this.at = length === undefined ? end + 1 : end;
    return text;
  }
}

export function readLineTable(module: Uint8Array, name: string): LineTable {
  const [reader, rows] = [new Reader(module, 8), [] as LineTable["rows"]];
  let code = 0;
  while (reader.at < module.length) {
    const [section, size] = [reader.byte(), reader.number()];
    const end = reader.at + size;
    if (section === CODE_SECTION) code = reader.at;
    const hasLines = section === CUSTOM_SECTION && reader.text(reader.number()) === ".debug_line";
    while (hasLines && reader.at < end) readUnit(reader, name, (address, line) => rows.push([code + address, line]));
    reader.at = end;
  }
  return { name, rows: rows.sort((first, second) => first[0] - second[0] || first[1] - second[1]) };
}

/** Runs one unit's line program, as section 6.2 of DWARF 4 has it, if the unit has the file called `name`. */
function readUnit(reader: Reader, name: string, row: (address: number, line: number) => void): void {
  const end = reader.word() + reader.at;
  const isVersion4 = reader.byte() + reader.byte() === 4;
  // The header's length, and three facts that are the same in all of Clang's units.
  reader.at += 7;
  const [lineBase, lineRange, opcodeBase] = [(reader.byte() << 24) >> 24, reader.byte(), reader.byte()];
  const operands = Array.from({ length: opcodeBase - 1 }, () => reader.byte());
  const files = [""];
  while (isVersion4 && reader.text() !== "");
  for (let file; isVersion4 && (file = reader.text()) !== ""; reader.number(), reader.number(), reader.number())
    files.push(file);

  let [address, file, line] = [0, 1, 1];
  const emit = () => row(address, files[file] === name ? line : 0);
  const extended = () => {
    const [next, opcode] = [reader.number() + reader.at, reader.byte()];
    if (opcode === 1) {
      row(address, 0);
      [address, file, line] = [0, 1, 1];
    } else if (opcode === 2) address = reader.word();
    reader.at = next;
  };
  while (files.includes(name) && reader.at < end) {
    const opcode = reader.byte();
    if (opcode >= opcodeBase) {
      address += Math.floor((opcode - opcodeBase) / lineRange);
      line += lineBase + ((opcode - opcodeBase) % lineRange);
      emit();
    } else if (opcode === 0) extended();
    else if (opcode === 1) emit();
    else if (opcode === 2) address += reader.number();
    else if (opcode === 3) line += reader.number(true);
    else if (opcode === 4) file = reader.number();
    else if (opcode === 8) address += Math.floor((255 - opcodeBase) / lineRange);
    else if (opcode === 9) address += reader.byte() + 256 * reader.byte();
    else for (let left = operands[opcode - 1] ?? 0; left > 0; left--) reader.number();
  }
  reader.at = end;
}

/** The frames that are in the user's file, as a sanitiser prints them. */
export function frames(stack: string, { name, rows }: LineTable): string {
  const offsets = [...stack.matchAll(/wasm-function\[\d+\]:(0x[0-9a-f]+)/g)].map((frame) => Number(frame[1]));
  const lines = offsets.map((offset) => rows.findLast((row) => row[0] <= offset)?.[1] ?? 0);
  return lines.map((line) => (line > 0 ? `# ${name}:${line}\n` : "")).join("");
}
