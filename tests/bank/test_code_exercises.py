import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import pcatutor as pt
from pcatutor import catalog
from pcatutor.marking import code_problem

CODE = [problem for problem in catalog.problems().values() if problem.kind == "code"]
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
    assert verdict(problem.id, defined(step.kind.stub)[step.name]).status == "blank"
    solutions = defined(*(other.asked[0].kind.written(None) for other in CODE))
    assert verdict(problem.id, solutions[step.name]).status == "correct"
    assert len(step.kind.cases) >= 3 and all(max(np.shape(a)[-1:] for a in case) >= (3,) for case in step.kind.cases)


@each
def test_no_wrong_version_passes_and_each_is_named(problem):
    kind = problem.asked[0].kind
    for mistake in kind.mistakes:

        def wrong_version(*arguments, mistake=mistake):
            got = mistake.compute(*arguments)
            if not isinstance(got, tuple):
                return got
            return tuple(
                right if part is ... else part for part, right in zip(got, kind.model(*arguments), strict=True)
            )

        assert mistake.id in verdict(problem.id, wrong_version).mistakes


SORTED = "values, V = np.linalg.{}; order = np.argsort(values)[::-1]; return values[order], {}"
STANDARDIZED = "m, s = {0}.mean(0), {0}.std(0, ddof=1); V = np.linalg.svd(({0} - m) / s)[2][:k]; "


@pytest.mark.parametrize(
    ("id", "body", "mistakes"),
    [
        ("code-fit", SORTED.format("eig(np.cov(Z.T))", "V[:, order]"), ""),
        ("code-fit", SORTED.format("eig(np.cov(Z.T))", "V"), "directions-not-sorted-with-their-eigenvalues"),
        ("code-fit", SORTED.format("eig(np.cov(Z.T))", "V[order]"), "rows-of-v-sorted"),
        ("code-fit", SORTED.format("eig(np.cov(Z.T))", "V.T[order]"), "v-transposed"),
        ("code-fit", SORTED.format("eigh(np.cov(Z))", "V[:, order]"), "wrong-axis"),
        ("code-fit", SORTED.format("eig(np.cov(Z))", "V[:, order]"), "wrong-axis"),
        ("code-fit", SORTED.format("eigh(np.cov(Z.T))", "np.flip(V)"), "rows-of-v-sorted"),
        ("code-fit", SORTED.format("eigh(Z.T @ Z)", "V[:, order]"), "sum-of-squares-for-variance"),
        ("code-fit-svd", "U, s, Vt = np.linalg.svd(Z); return s, Vt", "singular-values-for-eigenvalues v-transposed"),
        ("code-fit-svd", "U, s, Vt = np.linalg.svd(Z); return s**2, Vt.T", "sum-of-squares-for-variance"),
        ("code-pca", STANDARDIZED.format("X") + "return (X - m) / s @ V.T @ V * s + m", "new-rows-ignored"),
        (
            "code-pca",
            STANDARDIZED.format("X_new") + "return (X_new - m) / s @ V.T @ V * s + m",
            "fitted-on-the-new-rows",
        ),
    ],
)
def test_the_usual_numpy_slips_are_named(id, body, mistakes):
    (step,) = pt.problem(id).asked
    found = verdict(id, defined(step.kind.stub.replace("raise NotImplementedError", body))[step.name])
    assert (found.status, found.mistakes) == ("wrong" if mistakes else "correct", tuple(mistakes.split()))


def test_a_model_may_take_and_return_gaps():
    def centered(X):
        """X is n×p, with NaN for a gap."""
        return X - np.nanmean(X, axis=0)

    problem = code_problem("gaps", "", "", centered, cases=[(np.array([[1, np.nan], [3, 4], [5, 9]]),)], hints=[])
    assert problem.check(centered=centered).correct
    assert not problem.check(centered=lambda X: X - X.mean(axis=0)).correct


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
