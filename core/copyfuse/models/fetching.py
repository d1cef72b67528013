"""Download one file, check it, and say why if that fails."""

from pathlib import Path

from copyfuse.errors import CopyfuseError
from copyfuse.progress import Progress


def fetch(url: str, sha256: str, path: Path, what: str, progress: Progress) -> None:
    """Download `url` to `path`, and check that it is the file we expect."""
    import pooch
    import requests

    bar = _Bar(f"Downloading {what}", progress)
    bar.update(0)
    try:
        pooch.HTTPDownloader(progressbar=bar, chunk_size=1 << 18, timeout=60)(url, path, None)
    except requests.RequestException as error:
        raise CopyfuseError(
            f"Copyfuse could not download {what}: {_cause(error)}. It needs the internet just "
            "once. Check your connection or proxy, and try again."
        ) from error
    if pooch.file_hash(str(path)) != sha256:
        path.unlink()
        raise CopyfuseError(
            f"The download of {what} arrived damaged, and was thrown away. If this network has a "
            "sign-in page, sign in. Then try again."
        )


def _cause(error: OSError) -> str:
    import requests

    match error:
        case requests.HTTPError(response=response) if response is not None:
            return f"the server answered {response.status_code} {response.reason}"
        case requests.exceptions.SSLError():
            return "the server’s certificate is not trusted (REQUESTS_CA_BUNDLE can name others)"
        case requests.exceptions.ChunkedEncodingError():
            return "the connection broke part of the way through"
    return "the server did not answer"


class _Bar:
    """The progress bar that pooch expects, passing on what it hears."""

    def __init__(self, what: str, progress: Progress) -> None:
        self._what, self._progress = what, progress
        self._done = self.total = 0

    def update(self, size: int) -> None:
        self._done += size  # pooch counts whole chunks, so this can pass the total
        self._progress(self._what, min(self._done, self.total), self.total)

    def reset(self) -> None:
        self._done = 0

    def close(self) -> None:
        pass
