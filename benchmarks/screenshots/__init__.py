"""Reading screenshots: of real programs, and of generated ones."""

from benchmarks.screenshots import boards, reading

SECTIONS = {
    "real": reading.real,
    "generated": reading.generated,
    "decoys": reading.decoys,
    "boards": boards.real,
    "disturbed": boards.disturbed,
    "command": reading.command,
}
