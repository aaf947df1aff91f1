"""Past the patterns: try a digit, and follow the singles that it forces to a dead end."""

from collections.abc import Iterator

from ocr_sudoku.solving.position import Deduction, Group, Position, members


def trials(position: Position) -> Iterator[Deduction]:
    """The shortest trial among the candidates whose removal comes nearest to settling a digit.

    Its pattern is the chain of forced digits, and its last group is the one left empty. If singles
    refute no candidate, guesses within guesses are needed, and no chain is given.
    """
    choices = {
        candidate: min(len(position.left(group)) for group in position.tables.groups_of[candidate])
        for candidate in members(position.open)
    }
    for fewest in sorted(set(choices.values())):
        tried = (_refute(position, each) for each in choices if choices[each] == fewest)
        if shortest := min(filter(None, tried), key=lambda each: len(each.pattern), default=None):
            yield shortest
            return
    wrong = min(members(position.open & ~position.solution), key=choices.__getitem__)
    yield Deduction((), (wrong,), 1 << wrong)


def _refute(position: Position, tried: int) -> Deduction | None:
    """Breadth first, so that the nearest dead end is met."""
    rivals, groups_of = position.tables.rivals, position.tables.groups_of
    possible = position.open
    forced_by: dict[int, Group | None] = {tried: None}
    removed_by: dict[int, int] = {}
    queue = [tried]
    for placed in queue:
        for removed in members(possible & rivals[placed]):
            possible ^= 1 << removed
            removed_by[removed] = placed
            for group in groups_of[removed]:
                left = possible & group.candidates
                if not left:
                    needed = _causes(position, group, forced_by, removed_by)
                    chain = tuple(each for each in queue if each in needed)
                    groups = (*filter(None, map(forced_by.get, chain)), group)
                    return Deduction(groups, chain, 1 << tried, tuple(filter(None, [group.house])))
                if left.bit_count() == 1 and (single := left.bit_length() - 1) not in forced_by:
                    forced_by[single] = group
                    queue.append(single)
    return None


def _causes(
    position: Position,
    dead_end: Group,
    forced_by: dict[int, Group | None],
    removed_by: dict[int, int],
) -> set[int]:
    """The placed digits without which the dead end would not be one."""
    needed: set[int] = set()
    removals = list(position.left(dead_end))
    for removed in removals:  # which grows meanwhile
        cause = removed_by[removed]
        if cause not in needed and (group := forced_by[cause]):
            removals += (each for each in position.left(group) if each != cause)
        needed.add(cause)
    return needed
