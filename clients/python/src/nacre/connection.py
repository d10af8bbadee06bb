"""HTTP: the key, retries and errors."""

import json
import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any
from urllib.parse import quote

import pandas as pd
import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from .errors import Refused, Unreachable

Document = dict[str, Any]  # a JSON object, as openapi.yaml describes it
Query = Mapping[str, object]

PASSING_STATUSES = (429, 502, 503, 504)
CONNECT_SECONDS = 10
SILENT_SECONDS = 600  # longer than any `wait`


class Connection:
    def __init__(self, url: str, key: str, retries: int) -> None:
        # Checked here because the libraries' own complaint about a header quotes it.
        if not re.fullmatch("[!-~]+", key):
            raise ValueError("The API key is missing or malformed. Set NACRE_API_KEY to what `nacre serve` prints.")
        if not url.startswith(("http://", "https://")):
            raise ValueError("The server's address must start with http:// or https://.")

        def authorize(request: requests.PreparedRequest) -> requests.PreparedRequest:
            request.headers["Authorization"] = f"Bearer {key}"
            return request

        retry = Retry(
            total=retries,
            backoff_factor=0.5,
            status_forcelist=PASSING_STATUSES,
            allowed_methods=None,  # a POST too, since it has an Idempotency-Key
            raise_on_status=False,
        )
        self.url = url.rstrip("/")
        self._session = requests.Session()
        self._session.auth = authorize  # ~/.netrc would override a plain header
        self._session.mount(self.url, HTTPAdapter(max_retries=retry))

    @contextmanager
    def open(
        self, method: str, path: str, query: Query, body: bytes | IO[bytes] | None = None
    ) -> Iterator[requests.Response]:
        """Yields a successful answer, whose body is yet to be read."""
        url = f"{self.url}/v1/{quote(path)}"
        try:
            with self._session.request(
                method,
                url,
                params={name: _as_texts(value) for name, value in query.items() if value is not None},
                data=body,
                headers={"Idempotency-Key": str(uuid.uuid4())} if method == "POST" else {},
                timeout=(CONNECT_SECONDS, SILENT_SECONDS),
                allow_redirects=False,
                stream=True,
            ) as response:
                _check(response)
                yield response
        except requests.RequestException as error:
            raise Unreachable(f"No answer from Nacre at {url}. Is it running? {error}") from None

    def json(self, method: str, path: str, query: Query, body: bytes | IO[bytes] | None = None) -> Document:
        with self.open(method, path, query, body) as response:
            document: Document = json.loads(response.content or "{}")
            return document


def _check(response: requests.Response) -> None:
    if response.headers.get("Content-Type", "").startswith("application/problem+json"):
        problem = response.json()
        raise Refused(response.status_code, problem["code"], problem["detail"])
    if response.status_code >= 300:
        raise Unreachable(f"{response.url} answered {response.status_code}, and not as Nacre does. Check the address.")


def _as_texts(value: Any) -> list[str]:
    """Writes a query parameter, which is repeated for several values."""
    if not pd.api.types.is_list_like(value):
        return [_as_text(value)]
    if len(value) == 0:
        raise ValueError("A filter or option has no values. Leave it out, or give at least one.")
    return [_as_text(item) for item in value]


def _as_text(value: object) -> str:
    if pd.api.types.is_bool(value):
        return str(value).lower()
    if pd.api.types.is_float(value):
        return str(value).removesuffix(".0")  # pandas holds module numbers as floats where some are missing
    return str(value)
