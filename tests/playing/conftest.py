import pytest

from wordlab.jobs.solve.stored import StoredProofs


@pytest.fixture(scope="session")
def no_proofs(tmp_path_factory):
    return StoredProofs(str(tmp_path_factory.mktemp("empty")))
