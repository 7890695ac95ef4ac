import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def no_real_hosts(tmp_path_factory):
    """Point every service at a closed loopback port, and keep the user's own cache out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for service in ("DUMPS", "WIKI", "WIKIDATA"):
            patch.setenv(f"WIKI_CLEAN_{service}_URL", "http://127.0.0.1:1")
        patch.setenv("WIKI_CLEAN_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("WIKI_CLEAN_CONTACT", raising=False)
        yield


@pytest.fixture
def corpus(tmp_path):
    """Where a test builds. The name means something to SQL and to a pattern."""
    return tmp_path / "it's [a] ნაკრები=1"


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real dumps and references, which is not part of the repository."""
    folder = os.environ.get("WIKI_CLEAN_TEST_DATA")
    if not folder:
        pytest.skip("WIKI_CLEAN_TEST_DATA does not point to the real dumps")
    return Path(folder).resolve()
