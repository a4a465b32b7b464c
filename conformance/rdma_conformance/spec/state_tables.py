"""State against event: a table gives one scenario for each of its cells, or says why a cell has none."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from rdma_conformance.schemas import Place
from rdma_conformance.spec.loader import Entry, Spec


class Cell(NamedTuple):
    state: dict[str, Any]
    event: dict[str, Any]
    left_out: dict[str, Any] | None
    """Has the scenario to `see` instead, or says `because` of what there is none."""

    @property
    def label(self) -> str:
        """The last part of its vector's id."""
        return f"state={self.state['name']},event={self.event['name']}"


def cells_of(table: Entry) -> Iterator[Cell]:
    for state in table.data["states"]:
        for event in table.data["events"]:
            reasons = (
                reason
                for reason in table.data.get("left_out", ())
                if state["name"] in reason["states"] and event["name"] in reason["events"]
            )
            yield Cell(state, event, next(reasons, None))


def scenarios_of_tables(spec: Spec) -> Iterator[Entry]:
    for table in spec.state_tables:
        _check_names(table, [scenario.data["id"] for scenario in spec.scenarios])
        yield from (_scenario(table, cell) for cell in cells_of(table) if not cell.left_out)


def steps_of_cell(table: Entry, cell: Cell) -> Iterator[tuple[Place, dict[str, Any]]]:
    """The state is entered, the event comes, and the work that the state was part of still ends well."""
    whole = table.data, table.place
    state = cell.state, (*table.place, "states", table.data["states"].index(cell.state))
    event = cell.event, (*table.place, "events", table.data["events"].index(cell.event))
    parts = [(whole, "first"), (state, "enter"), (event, "steps"), (state, "leave"), (event, "afterwards")]
    for (owner, place), key in parts:
        yield from (((*place, key, index), step) for index, step in enumerate(owner.get(key, ())))


def _scenario(table: Entry, cell: Cell) -> Entry:
    data, state, event = table.data, cell.state, cell.event
    roles = {data["role"], event.get("role", data["role"])}
    conditions = [f"({part['when']})" for part in (state, event) if "when" in part]
    scenario = {
        "id": data["id"],
        "summary": f"While {state['summary']}, {event['summary']}.",
        "role": roles.pop() if len(roles) == 1 else "both",
        "needs": [name for part in (data, state, event) for name in part.get("needs", ())],
        "matrix": {"state": [{"name": state["name"]}], "event": [{"name": event["name"], "shows": event["shows"]}]},
        "steps": [step for _, step in steps_of_cell(table, cell)],
    }
    return replace(table, data=scenario | ({"when": " and ".join(conditions)} if conditions else {}))


def _check_names(table: Entry, scenarios: list[str]) -> None:
    for index, reason in enumerate(table.data.get("left_out", ())):
        for kind in ("state", "event"):
            known = [item["name"] for item in table.data[f"{kind}s"]]
            table.check_known(kind, reason[f"{kind}s"], known, "left_out", index)
        table.check_known("scenario", [reason["see"]] if "see" in reason else [], scenarios, "left_out", index)
