"""What the entries that rank variables by groups of objects have in common."""

from worker.algorithms.problem import OBJECTS, Problem
from worker.methods.method import Params, SizeLimit
from worker.validation import Choice, about

MEASURES = ("f_ratio", "explained_variance", "sum_of_squares", "fuzzy", "cramer", "dissimilarity")


def measure_field() -> Choice:
    description = "How a variable's agreement with the groups is scored."
    return Choice(MEASURES, load_default=MEASURES[0], metadata=about(description))


def ranks_pairs(params: Params) -> bool:
    return bool(params["measure"] == "dissimilarity")


def _pair_limit(metric: str, objects: int) -> SizeLimit:
    return SizeLimit(
        "objects",
        objects,
        "rank_by_partition, with another measure or the metric euclidean,",
        f"with the measure dissimilarity and the metric {metric}",
        lambda params: ranks_pairs(params) and params["metric"] == metric,
    )


PAIR_LIMITS = (_pair_limit("bray_curtis", 20_000), _pair_limit("jaccard", 10_000))


def scoring_seconds(problem: Problem) -> float:
    """For one partition."""
    cells, objects = problem.matrix.nnz, problem.shape[OBJECTS]
    seconds = 2e-7 * cells + 5e-6 * problem.shape[0]
    if not ranks_pairs(problem.params):
        return seconds
    by_object = problem.params["metric"] in ("bray_curtis", "jaccard")
    return seconds + 5e-5 * problem.shape[0] + 6e-9 * cells * (objects if by_object else 200)


def require_two_objects(problem: Problem) -> None:
    if problem.shape[OBJECTS] < 2:
        noun = problem.items[OBJECTS].noun
        raise problem.invalid(f"Groups need at least 2 objects, but the table has one {noun}.")


def require_two_groups(problem: Problem) -> None:
    """Of the parameter `partition`, if it is given."""
    partition = problem.params["partition"]
    if partition is not None and len(partition.names) < 2:
        raise problem.invalid(
            f"Needs at least 2 groups, but every object is in {partition.names[0]!r}.", "partition"
        )
