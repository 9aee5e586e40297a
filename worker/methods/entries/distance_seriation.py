from worker.algorithms.problem import OBJECTS, Problem
from worker.algorithms.seriation.plans import linear_plan, parts_of
from worker.methods.fields import METRICS, METRICS_OF_AMOUNTS, metric_field
from worker.methods.method import Method, SizeLimit, always
from worker.methods.pair_costs import seconds_for_distances
from worker.validation import StrictSchema

# The descents of a part cost about as much as weighing each pair this often.
SWEEPS_PER_PART = 30


class Params(StrictSchema):
    metric = metric_field()


def seconds(problem: Problem) -> float:
    count = problem.shape[OBJECTS]
    parts = parts_of(linear_plan(count, problem.effort))
    work = sum(part.work + SWEEPS_PER_PART * count**2 for part in parts)
    return 2 * seconds_for_distances(problem, OBJECTS) + 8e-10 * work


METHOD = Method(
    name="distance_seriation",
    family="seriation",
    summary="Orders the objects so that the most unlike ones lie farthest apart.",
    params=Params,
    solver="worker.algorithms.seriation.distance_seriation:DistanceSeriation",
    seconds=seconds,
    kinds=("data", "distances", "similarities"),
    needs_variables_in=always,
    needs_amounts=lambda params: params["metric"] in METRICS_OF_AMOUNTS,
    limits=[SizeLimit("objects", 15_000, "ordination_seriation")],
    examples=[{"metric": metric} for metric in METRICS],
)
