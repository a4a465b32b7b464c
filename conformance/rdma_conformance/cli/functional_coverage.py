"""The state tables and the covering arrays, as `spec coverage` prints them."""

from collections.abc import Mapping

from rdma_conformance.generate.functional_coverage import TableCoverage, pair_coverage, table_coverage
from rdma_conformance.spec.loader import Spec

_LEGEND = "'elsewhere' means that another scenario covers the cell. 'none' means that it has no vector; see --details."


def print_functional_coverage(spec: Spec, outcomes: Mapping[str, str], details: bool) -> None:
    for table in table_coverage(spec, outcomes):
        _print_table(table, details)
    if spec.state_tables:
        print(f"  {_LEGEND}\n")
    for array in pair_coverage(spec, outcomes):
        met = array.pairs - len(array.missed)
        print(f"{array.id}: {met} of {array.pairs} pairs judged, in {array.vectors} vectors")
        print(f"  dimensions: {', '.join(array.dimensions)}")
        for one, other in array.missed if details else ():
            print(f"  not judged: {one} with {other}")


def _print_table(table: TableCoverage, details: bool) -> None:
    outcomes = {(cell.event["name"], cell.state["name"]): outcome for cell, outcome in table.cells}
    events, states = (list(dict.fromkeys(names)) for names in zip(*outcomes, strict=True))
    rows = [["", *states], *([event, *(outcomes[event, state] for state in states)] for event in events)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(f"\n{table.id}: each event in each state")
    for row in rows:
        print("  " + "  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip())
    for cell, _ in table.cells if details else ():
        if reason := cell.left_out:
            print(f"  {cell.event['name']} in {cell.state['name']}: {reason.get('because') or 'see ' + reason['see']}")
