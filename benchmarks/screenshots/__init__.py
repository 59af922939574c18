"""Reading screenshots: of real programs, and of generated ones."""

from benchmarks.screenshots import boards, routes

SECTIONS = {
    "real": boards.real,
    "generated": boards.generated,
    "disturbed": boards.disturbed,
    "routes": routes.real,
    "command": routes.command,
}
