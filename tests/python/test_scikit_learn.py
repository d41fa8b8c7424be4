import pickle

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import lehr

pytestmark = pytest.mark.filterwarnings("ignore::lehr.LehrWarning")
EXCEPTIONS = {
    "check_sample_weight_equivalence_on_dense_data": "Repeating a row changes the split and the batches; a weight does not.",
}
SMALL = {"hidden": [6], "rounds": 10, "population": 4, "regularise": 0.01, "devices": "host"}


@parametrize_with_checks(
    [lehr.Regressor(**SMALL), lehr.Classifier(**SMALL)], expected_failed_checks=lambda _: EXCEPTIONS
)
def test_estimator_check(estimator, check):
    check(estimator)


def test_pipelines_searches_and_pickles(ovens, quick):
    X, y = ovens.drop(columns="strength"), ovens["strength"]
    assert cross_val_score(lehr.Regressor(**quick), X, y, cv=3).min() > 0.95
    assert (
        make_pipeline(StandardScaler(), lehr.Classifier(**quick)).fit(X[["heat"]], y > 9).score(X[["heat"]], y > 9)
        > 0.6
    )
    search = GridSearchCV(lehr.Regressor(**quick), {"hidden": [[], [6]]}, cv=2, n_jobs=2).fit(X, y)
    assert search.best_params_ == {"hidden": [6]}
    pickled = pickle.dumps(search)
    np.testing.assert_array_equal(pickle.loads(pickled).predict(X), search.predict(X))
    assert X["heat"].to_numpy()[:4].tobytes() not in pickled
