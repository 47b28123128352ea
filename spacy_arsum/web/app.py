"""The routes. They check a request and hand it to a worker; none of them does heavy work."""

import asyncio
import mimetypes
import re
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import FastAPI, Request, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from spacy_arsum.documents import MAX_CHARACTERS, Document, check_length
from spacy_arsum.errors import ArsumError
from spacy_arsum.web import tasks
from spacy_arsum.web.guard import Guard
from spacy_arsum.web.hosts import AllowedHosts
from spacy_arsum.web.problems import problem
from spacy_arsum.web.schema import (
    AskRequest,
    Configs,
    DocumentBody,
    Problem,
    Ranking,
    Record,
    SummaryRequest,
)
from spacy_arsum.web.served import PipelineInfo, pipeline_for
from spacy_arsum.web.transfers import TransferLimits
from spacy_arsum.web.uploads import read_upload
from spacy_arsum.web.workers import LONG, InFlight, Workers
from spacy_arsum.wikipedia import Wikipedia

PAGE = Path(__file__).with_name("page")

_SUFFIXES = re.compile(r"(\.[A-Za-z0-9]{1,12}){1,2}\Z")
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request or its input cannot be used."},
    "5XX": {"model": Problem, "description": "The service or Wikipedia failed, or is busy."},
}


def create_app(
    workers: Workers,
    pipelines: Sequence[PipelineInfo],
    wiki: Wikipedia,
    hosts: AllowedHosts,
    limits: TransferLimits,
) -> FastAPI:
    app = FastAPI(
        title="spacy-arsum",
        summary="Extractive summaries and keyphrases.",
        version=version("spacy-arsum"),
        # Both pages would load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(Guard, hosts=hosts, limits=limits)
    for kind in (ArsumError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, problem)
    # Wikipedia takes one request at a time. Those that wait for it hold no thread.
    wiki_thread, wiki_requests = ThreadPoolExecutor(1), InFlight(32)

    async def document_of(body: SummaryRequest | AskRequest, lang: str) -> Document:
        if body.wikipedia is None:
            check_length(body.text or "")
            return body.document()
        with wiki_requests.place():
            return await asyncio.wrap_future(wiki_thread.submit(wiki.article, body.wikipedia, lang))

    async def respond(
        task: Callable[[tasks.Job], bytes], body: SummaryRequest | AskRequest, request: Request
    ) -> Response:
        request.state.id = body.id
        limit = body.limit()
        pipeline = pipeline_for(
            pipelines,
            config=body.config,
            lang=body.lang,
            text=body.text or "",
            wikipedia=body.wikipedia,
        )
        found = await document_of(body, pipeline.lang)
        document = replace(
            found, title=body.title or found.title, concepts=(*found.concepts, *body.concepts)
        )
        job = tasks.Job(
            served=workers.served,
            config=pipeline.name,
            id=(found.id or None) if body.id is None else body.id,
            document=document,
            limit=limit,
            query=body.query,
            explain=body.explain,
        )
        size = len(document.text) + sum(map(len, document.concepts))
        return _json(await workers.run(partial(task, job), size))

    @app.post("/summarize", response_model=Record, responses=_FAILURES, operation_id="summarize")
    async def summarize(body: SummaryRequest, request: Request) -> Response:
        """The summary and keyphrases of a text or a Wikipedia article."""
        return await respond(tasks.summarize, body, request)

    @app.post("/rank", response_model=Ranking, responses=_FAILURES, operation_id="rank")
    async def rank(body: SummaryRequest, request: Request) -> Response:
        """As /summarize, with the source and the ranks, so that a client can change the length."""
        return await respond(tasks.rank, body, request)

    @app.post("/ask", response_model=Record, responses=_FAILURES, operation_id="ask")
    async def ask(body: AskRequest, request: Request) -> Response:
        """The sentences that answer a question; none, and a warning, if none matches."""
        return await respond(tasks.ask, body, request)

    @app.post("/read", response_model=DocumentBody, responses=_FAILURES, operation_id="read")
    async def read(file: UploadFile) -> Response:
        """The document of a file that holds one. Its name's suffix tells the format."""
        suffixes = _SUFFIXES.search((file.filename or "")[-30:])
        with TemporaryDirectory(prefix="arsum-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, f"upload{suffixes[0] if suffixes else ''}")
            with path.open("wb") as copy:
                await asyncio.to_thread(shutil.copyfileobj, file.file, copy)
            # Even a small file can take long to unpack and parse.
            size = max(file.size or 0, LONG + 1)
            return _json(await workers.run(partial(read_upload, path), size))

    @app.get("/configs", operation_id="configs")
    async def configs() -> Configs:
        """The pipelines that this service was started with, and its limits."""
        return Configs(
            configs=list(pipelines), max_megabytes=limits.megabytes, max_characters=MAX_CHARACTERS
        )

    @app.get("/health", operation_id="health")
    async def health() -> dict[str, str]:
        """Answers at once, also while every worker is busy."""
        return {"status": "ok"}

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(PAGE / "index.html")

    # The registry of Windows may call scripts plain text, which browsers then refuse.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/page", StaticFiles(directory=PAGE))
    return app


def _json(encoded: bytes) -> Response:
    return Response(encoded, media_type="application/json")
