from worker.algorithms.problem import OBJECTS, Problem
from worker.algorithms.seriation.plans import flip_plan, parts_of
from worker.methods.fields import METRICS_OF_AMOUNTS, linkage_field, metric_field
from worker.methods.method import Method, SizeLimit, always
from worker.methods.pair_costs import MOST_LEAVES, seconds_for_leaf_order, seconds_for_tree
from worker.methods.tree_field import TreeField
from worker.validation import Choice, StrictSchema, about


class Params(StrictSchema):
    criterion = Choice(
        ["linear", "path_length"],
        load_default="linear",
        metadata=about(
            "linear puts unlike objects far apart; path_length makes neighbours as alike as "
            "they can be."
        ),
    )
    metric = metric_field()
    linkage = linkage_field()
    tree = TreeField("A tree of the objects, in Newick or as R's hclust, in place of clustering.")


def seconds(problem: Problem) -> float:
    count = problem.shape[OBJECTS]
    if problem.params["criterion"] == "path_length":
        return seconds_for_tree(problem, OBJECTS) + seconds_for_leaf_order(count)
    work = sum(part.work for part in parts_of(flip_plan(count, problem.effort)))
    return seconds_for_tree(problem, OBJECTS) + 1e-9 * work


METHOD = Method(
    name="dendrogram_seriation",
    family="seriation",
    summary="Turns the branches of a dendrogram so that its objects follow the best order.",
    params=Params,
    solver="worker.algorithms.seriation.dendrogram_seriation:DendrogramSeriation",
    seconds=seconds,
    kinds=("data", "distances", "similarities"),
    needs_variables_in=always,
    needs_amounts=lambda params: params["metric"] in METRICS_OF_AMOUNTS,
    limits=[SizeLimit("objects", MOST_LEAVES, "distance_seriation")],
    examples=[
        {},
        {"criterion": "path_length", "linkage": "complete", "metric": "chord"},
        {"linkage": "single", "metric": "euclidean"},
    ],
)
