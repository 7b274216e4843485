import pytest

from latticebench.exchange import importing
from latticebench.exchange.drafts import ImportOptions


@pytest.fixture
def imported(tmp_path):
    """The results of a file with this content. Keywords are what the options would say."""

    def read(content, **options):
        path = tmp_path / "theirs"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        own = {name: options.pop(name) for name in ImportOptions._fields if name in options}
        return importing.read(path, ImportOptions(options, **own))

    return read
