"""Reading screenshots: of real programs, and of generated ones."""

from benchmarks.screenshots import boards, reading, routes

SECTIONS = {
    "real": reading.real,
    "generated": reading.generated,
    "decoys": reading.decoys,
    "boards": boards.real,
    "disturbed": boards.disturbed,
    "routes": routes.real,
    "command": reading.command,
}
