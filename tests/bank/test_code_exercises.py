import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import pcatutor as pt
from pcatutor import bank

CODE = [problem for problem in bank.problems().values() if problem.kind == "code"]
each = pytest.mark.parametrize("problem", CODE, ids=lambda problem: problem.id)


def defined(*sources):
    namespace = {"np": np}
    exec("\n".join(sources), namespace)
    return namespace


def verdict(id, function):
    (name,) = pt.problem(id).answer
    return pt.problem(id).check(**{name: function}).steps[name]


@each
def test_the_stub_is_not_attempted_and_the_shown_solution_passes(problem):
    (step,) = problem.asked
    assert verdict(problem.id, defined(step.form.stub)[step.name]).status == "blank"
    solutions = defined(*(other.asked[0].form.source for other in CODE))
    assert verdict(problem.id, solutions[step.name]).status == "correct"
    assert len(step.form.cases) >= 3 and all(max(np.shape(a)[-1:] for a in case) >= (3,) for case in step.form.cases)


@each
def test_no_wrong_version_passes_and_each_is_named(problem):
    for mistake in problem.asked[0].mistakes:
        assert mistake.id in verdict(problem.id, mistake.compute()).mistakes


def test_scikit_learn_passes_whatever_its_signs():
    def fit(Z):
        model = PCA(svd_solver="full").fit(Z)
        return model.explained_variance_, model.components_.T * (-1) ** np.arange(Z.shape[1])

    def approximate(X, X_new, k):
        pipeline = make_pipeline(StandardScaler(), PCA(k, svd_solver="full")).fit(X)
        return pipeline.inverse_transform(pipeline.transform(X_new))

    assert verdict("code-fit", fit).status == verdict("code-fit-svd", fit).status == "correct"
    assert verdict("code-pca", approximate).status == "correct"
    assert verdict("code-covariance", lambda X: np.cov(X, rowvar=False)).status == "correct"


def test_an_exception_is_shown_with_the_learners_own_line():
    def covariance(X):
        return np.linalg.inv(X[0])

    message = verdict("code-covariance", covariance).message
    assert "LinAlgError in covariance" in message and "return np.linalg.inv(X[0])" in message


def test_a_mistake_that_crashes_is_named_and_its_line_is_shown():
    def reconstruct(T, directions):
        return T @ directions.T

    found = verdict("code-reconstruct", reconstruct)
    assert found.mistakes == ("omitted-component-added",) and "return T @ directions.T" in found.message


@pytest.mark.parametrize(
    ("function", "status", "words"),
    [
        (lambda X: X, "wrong", "It should return shape (3, 3)"),
        (lambda X: np.cov(X.T) + 1, "wrong", "the shape is right"),
        (lambda X: np.cov(X.T) * np.nan, "wrong", "the shape is right"),
        (lambda X: {"S": 1}, "wrong", "returned a dict"),
        (lambda: 1, "wrong", "TypeError"),
        (np.eye(3), "unreadable", "Pass the function itself"),
    ],
)
def test_other_faults_are_described_and_no_cause_is_invented(function, status, words):
    found = verdict("code-covariance", function)
    assert (found.status, found.mistakes) == (status, ()) and words in found.message
