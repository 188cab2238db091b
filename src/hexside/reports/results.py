"""What the lab hands to a report or a spreadsheet."""

from hexside.engine.errors import BadInput
from hexside.lab.balancing import Balancing
from hexside.lab.comparison import Comparison
from hexside.lab.simulation import Simulation

Result = Simulation | Comparison | Balancing


def batches_of(result: Result) -> dict[str, Simulation]:
    """Every batch that was played, by name. The first is the scenario as it stands."""
    if not isinstance(result, Result):
        raise BadInput(f"a result of simulate, compare or balance is wanted, not a {type(result).__name__}")
    return {"games": result} if isinstance(result, Simulation) else result.arms
