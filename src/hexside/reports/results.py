"""What the lab hands to a report or a spreadsheet."""

from hexside.engine.errors import BadInput
from hexside.lab.comparison import Comparison
from hexside.lab.simulation import Simulation

Result = Simulation | Comparison


def batches_of(result: Result) -> dict[str, Simulation]:
    """Every batch that was played, by name."""
    if isinstance(result, Simulation):
        return {"games": result}
    if not hasattr(result, "arms"):
        raise BadInput(f"a result of simulate, compare or balance is wanted, not a {type(result).__name__}")
    return result.arms
