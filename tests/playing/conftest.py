import pytest

from wordlab.advice.proofs import Proofs


@pytest.fixture(scope="session")
def no_proofs(tmp_path_factory):
    return Proofs(str(tmp_path_factory.mktemp("empty")))
