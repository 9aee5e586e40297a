from worker.algorithms.blocks.distance_blocks_plan import work_by_round
from worker.algorithms.blocks.usual_count import DEFAULT_BLOCKS
from worker.algorithms.criteria.applicability import MAX_PAIRED_OBJECTS
from worker.algorithms.problem import OBJECTS, Problem
from worker.methods.fields import METRICS_OF_AMOUNTS, GroupCount, metric_field
from worker.methods.method import Method, SizeLimit, always
from worker.methods.pair_costs import seconds_for_distances
from worker.validation import StrictSchema, about


class Params(StrictSchema):
    groups = GroupCount(
        OBJECTS,
        load_default=None,
        metadata=about(
            f"How many blocks to form; by default {DEFAULT_BLOCKS}, or fewer on a tiny table."
        ),
    )
    metric = metric_field()


def seconds(problem: Problem) -> float:
    return 3 * seconds_for_distances(problem, OBJECTS) + 6e-10 * sum(
        map(sum, work_by_round(problem))
    )


METHOD = Method(
    name="distance_blocks",
    family="diagonal_blocks",
    summary="Groups similar objects into blocks on the diagonal of their distance matrix.",
    params=Params,
    solver="worker.algorithms.blocks.distance_blocks:DistanceBlocks",
    seconds=seconds,
    kinds=("data", "distances", "similarities"),
    needs_variables_in=always,
    needs_amounts=lambda params: params["metric"] in METRICS_OF_AMOUNTS,
    limits=[SizeLimit("objects", MAX_PAIRED_OBJECTS, "block_seriation")],
    examples=[{}, {"groups": 6, "metric": "euclidean"}, {"groups": 1}],
)
