from tilewright.sliding.lines import solve_by_lines


def short_trail(position, bound, run):
    return solve_by_lines(position)
