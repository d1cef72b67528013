import pytest


@pytest.fixture(scope="session")
def combiner(engine):
    from copyfuse.reports.combiner import Combiner

    return Combiner(engine)
