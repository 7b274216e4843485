import pytest

from latticebench.schemes.rlwe.model import SCHEMES
from rlwe.hosting import Host


@pytest.fixture(scope="session", params=["RLWE-256", "RLWE-512"])
def host(request, tmp_path_factory):
    return Host(tmp_path_factory.mktemp("host"), SCHEMES[request.param])
