"""What can go wrong between the client and its server."""


class NacreError(Exception):
    """The base of the errors below."""


class Unreachable(NacreError):
    """No Nacre server answered, even after retries."""


class Refused(NacreError):
    """The server turned a request down. Branch on `code`, and show `detail`."""

    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(status, code, detail)
        self.status = status
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"Nacre refused: {self.detail}"


class JobFailed(NacreError):
    """A job failed, or was canceled, in which case `code` is "canceled"."""

    def __init__(self, job_id: str, code: str, detail: str) -> None:
        super().__init__(job_id, code, detail)
        self.job_id = job_id
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return f"Job {self.job_id} did not succeed: {self.detail}"
