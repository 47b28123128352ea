"""Five classifiers. scikit-learn fits each; plain arrays and numpy then stand in for it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, ClassVar

import numpy as np

from spacy_arsum import Arrays, ConfigError, Scores, unknown

_BLOCK = 512
"""Sentences at a time, which bounds the memory of the kernel matrix."""
_STEPS = 5
"""How far paths go down the trees between two looks at which have ended."""


class Method:
    estimator_name: ClassVar[str]
    settings: ClassVar[Mapping[str, Any]] = {}
    tunable: ClassVar[tuple[str, ...]]
    """The settings that `predict` is right for, whatever their values."""

    def estimator(self, options: Mapping[str, Any]) -> Any:
        for name in options.keys() - self.tunable:
            raise ConfigError(unknown("option", name, self.tunable))
        module, _, name = self.estimator_name.rpartition(".")
        return getattr(import_module(module), name)(**{**self.settings, **options})

    def save(self, estimator: Any) -> Arrays:
        raise NotImplementedError

    def predict(self, saved: Arrays, rows: Scores) -> Scores:
        """For each row, the score of Yes."""
        raise NotImplementedError


class NaiveBayes(Method):
    estimator_name = "sklearn.naive_bayes.GaussianNB"
    # A rare yes-or-no input can be constant in one class, and would then overrule all the others.
    settings: ClassVar = {"var_smoothing": 0.01}
    tunable = ("var_smoothing",)

    def save(self, estimator: Any) -> Arrays:
        means, variances = estimator.theta_, estimator.var_
        return {"priors": estimator.class_prior_, "means": means, "variances": variances}

    def predict(self, saved: Arrays, rows: Scores) -> Scores:
        variances = saved["variances"]
        costs = (rows[:, None] - saved["means"]) ** 2 / variances + np.log(variances)
        no, yes = (np.log(saved["priors"]) - costs.sum(axis=2) / 2).T
        return _logistic(yes - no)


class SupportVectors(Method):
    """An RBF kernel. The score is the logistic of the margin, not a calibrated probability."""

    estimator_name = "sklearn.svm.SVC"
    settings: ClassVar = {"gamma": "auto"}
    tunable = ("C", "gamma")

    def save(self, estimator: Any) -> Arrays:
        return {
            "vectors": estimator.support_vectors_,
            "weights": estimator.dual_coef_[0],
            "bias": estimator.intercept_,
            "gamma": np.array(estimator._gamma),
        }

    def predict(self, saved: Arrays, rows: Scores) -> Scores:
        vectors, margins = saved["vectors"], []
        norms = np.einsum("ij,ij->i", vectors, vectors)
        for block in np.split(rows, range(_BLOCK, len(rows), _BLOCK)):
            distances = (block**2).sum(axis=1, keepdims=True) - 2 * block @ vectors.T + norms
            margins.append(np.exp(-saved["gamma"] * distances) @ saved["weights"])
        return _logistic(np.concatenate(margins) + saved["bias"])


class Network(Method):
    """Two layers of logistic units: a hidden one and the output."""

    estimator_name = "sklearn.neural_network.MLPClassifier"
    settings: ClassVar = {
        "hidden_layer_sizes": 10,
        "activation": "logistic",
        "solver": "lbfgs",
        "alpha": 1.0,
        "random_state": 0,
    }
    tunable = ("hidden_layer_sizes", "alpha", "max_iter", "random_state")

    def save(self, estimator: Any) -> Arrays:
        return {
            "layers": np.array(len(estimator.coefs_)),
            **{f"weights{layer}": array for layer, array in enumerate(estimator.coefs_)},
            **{f"biases{layer}": array for layer, array in enumerate(estimator.intercepts_)},
        }

    def predict(self, saved: Arrays, rows: Scores) -> Scores:
        for layer in range(int(saved["layers"])):
            rows = _logistic(rows @ saved[f"weights{layer}"] + saved[f"biases{layer}"])
        return rows[:, 0]


class Tree(Method):
    """Splits by information gain. A least leaf size stands in for the pruning of WEKA's J48."""

    estimator_name = "sklearn.tree.DecisionTreeClassifier"
    settings: ClassVar = {"criterion": "entropy", "min_samples_leaf": 20, "random_state": 0}
    tunable: ClassVar[tuple[str, ...]] = ("min_samples_leaf", "max_depth", "random_state")

    def save(self, estimator: Any) -> Arrays:
        """The nodes of all trees in one table."""
        trees = [one.tree_ for one in getattr(estimator, "estimators_", [estimator])]
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
        children = []
        for root, tree in zip(roots, trees, strict=True):
            pairs = np.column_stack([tree.children_left, tree.children_right])
            # A leaf leads to itself, so that every row can take the same number of steps.
            children.append(root + np.where(pairs < 0, np.arange(len(pairs))[:, None], pairs))
        return {
            "roots": roots,
            "depth": np.array(max(tree.max_depth for tree in trees)),
            "children": np.vstack(children),
            "columns": np.concatenate([tree.feature for tree in trees]).clip(0),
            "thresholds": np.concatenate([tree.threshold for tree in trees]),
            "yes": np.concatenate([tree.value[:, 0, 1] for tree in trees]),
        }

    def predict(self, saved: Arrays, rows: Scores) -> Scores:
        values = rows.astype(np.float32).ravel()  # scikit-learn's trees compare at this precision.
        columns, thresholds, children = saved["columns"], saved["thresholds"], saved["children"]
        # One path for each row and tree. Most end early, so those are dropped now and then.
        leaves = np.tile(saved["roots"], len(rows))
        nodes, paths = leaves, np.arange(len(leaves))
        cells = paths // len(saved["roots"]) * rows.shape[1]
        for _ in range(0, int(saved["depth"]), _STEPS):
            for _ in range(_STEPS):
                is_right = values.take(cells + columns.take(nodes)) > thresholds.take(nodes)
                before, nodes = nodes, children.take(2 * nodes + is_right)
            leaves[paths] = nodes
            going = (nodes != before).nonzero()[0]
            nodes, paths, cells = nodes.take(going), paths.take(going), cells.take(going)
            if not len(going):
                break
        return np.asarray(saved["yes"].take(leaves).reshape(len(rows), -1).mean(axis=1))


class Forest(Tree):
    estimator_name = "sklearn.ensemble.RandomForestClassifier"
    settings: ClassVar = {**Tree.settings, "n_estimators": 100, "min_samples_leaf": 5}
    tunable = (*Tree.tunable, "n_estimators", "max_features")


METHODS: Mapping[str, Method] = {
    "naive_bayes": NaiveBayes(),
    "svm": SupportVectors(),
    "network": Network(),
    "tree": Tree(),
    "forest": Forest(),
}


def _logistic(values: Scores) -> Scores:
    return np.asarray(np.exp(-np.logaddexp(0, -values)))
