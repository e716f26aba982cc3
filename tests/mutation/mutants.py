"""Makes mechanical changes to SystemVerilog, one at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# Each is a pattern, and what replaces one match of it.
OPERATORS = [
    (r" && ", " || "),
    (r" \|\|(?= |$)", " &&"),
    (r" == ", " != "),
    (r" != ", " == "),
    (r" & ", " | "),
    (r" \| ", " & "),
    (r" \^ ", " | "),
    (r" \+(?= |$)", " -"),
    (r" - ", " + "),
    (r" \* ", " + "),
    (r" < ", " <= "),
    (r" >= ", " > "),
    (r"(?<=\)) <= (?=\w+;)", " < "),
    (r" << ", " >> "),
    (r" >> ", " << "),
    (r"!(?!=)|~", ""),
    (r"(?<=_i\()(?=\w)", "~"),
    (r"1'b0", "1'b1"),
    (r"1'b1", "1'b0"),
    (r"(?<=[ (])'0", "'1"),
    (r"\bif \((?!Stages|Depth|Has|Time|c == 0\))([^()]|\([^()]*\))*\)", "if (1'b1)"),
    (r"(\w+_[qo](\[[^]]*\])?|\{[^}]*\}) +<= [^;]*;", ";"),
]

# Declarations and the bounds of loops give the hardware its size, not its behaviour.
SKIPPED = re.compile(
    r"//.*|^\s*(parameter|localparam|input|output|logic|\(\* mem2reg|`|error_).*"
    r"|^\s*if \(.*: gen_bad.*|.*unused.*|for \([^)]*\)|\[[^][]*Width[^][]*\]"
    r"|\((Vc|Side|Call|Beats|Groups)\w* [-+*][^()]*\)'|\.Width\(.*"
)


@dataclass(frozen=True)
class Mutant:
    file: str
    line_number: int
    original: str
    mutated: str

    def name(self) -> tuple[str, str]:
        """Does not change when other lines do."""
        return self.file, " ".join(self.mutated.split())

    def apply_in(self, folder: Path) -> None:
        lines = (folder / self.file).read_text().split("\n")
        lines[self.line_number - 1] = self.mutated
        (folder / self.file).write_text("\n".join(lines))


def mutants_of(path: Path) -> Iterator[Mutant]:
    is_synthesised = True
    for number, line in enumerate(path.read_text().split("\n"), start=1):
        if line.startswith(("`ifndef SYNTHESIS", "`ifdef FORMAL", "`endif")):
            is_synthesised = line.startswith("`endif")
        skipped = [range(*match.span()) for match in SKIPPED.finditer(line)]
        for pattern, replacement in OPERATORS if is_synthesised else []:
            for match in re.finditer(pattern, line):
                if not any(match.start() in span for span in skipped):
                    mutated = line[: match.start()] + replacement + line[match.end() :]
                    yield Mutant(path.name, number, line, mutated)
