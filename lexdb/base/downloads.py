"""First-use downloads: PostgreSQL and the parser model from conda-forge, and the encoder from Hugging Face."""

import hashlib
import logging
import os
import shutil
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from lexdb.base import settings
from lexdb.base.errors import LexdbError
from lexdb.base.waiting import result_of

POSTGRES_MAJOR = 17
MODEL = "en_core_web_md"
MODEL_VERSION = "3.8.0"
_MODEL_SHA256 = bytes.fromhex("7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c")
ENCODER = "Xenova/all-MiniLM-L6-v2"
_ENCODER_SHA256 = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}

log = logging.getLogger(__name__)


def postgres_programs() -> Path:
    """The folder that holds `initdb`, `pg_ctl` and `pg_dump`."""
    if named := os.environ.get("LEXDB_POSTGRES"):
        for folder in (Path(named) / "bin", Path(named)):
            if (folder / "pg_ctl").exists():
                return folder.resolve()
        raise LexdbError(f"LEXDB_POSTGRES is {named}, which holds no pg_ctl. Name PostgreSQL's bin folder.")
    remedy = "set LEXDB_POSTGRES to a folder of PostgreSQL's programs, or LEXDB_URL to a server"
    return _cached(f"postgresql-{POSTGRES_MAJOR}", _install_postgres, remedy) / "bin"


def parser_model() -> Path:
    """The folder of the default spaCy model."""
    folder = _cached(f"{MODEL}-{MODEL_VERSION}", _unpack_model, "name a spaCy model with --model")
    return folder / "site-packages" / MODEL / f"{MODEL}-{MODEL_VERSION}"


def encoder_files() -> list[bytes]:
    """The network and its tokenizer. The bundled weights fit these very files, so they are checked at each use."""
    remedy = f"put {' and '.join(_ENCODER_SHA256)} of Hugging Face's {ENCODER} in a folder, and set LEXDB_ENCODER to it"
    folder = Path(os.environ.get("LEXDB_ENCODER") or _cached(ENCODER.partition("/")[2], _fetch_encoder, remedy))
    try:
        return _checked_encoder(folder)
    except ValueError as error:
        raise LexdbError(f"Cannot use the encoder in {folder}: {error}. Remove that folder, or {remedy}.") from error


def _checked_encoder(folder: Path) -> list[bytes]:
    found = []
    for name, digest in _ENCODER_SHA256.items():
        path = next((path for path in (folder / name, folder / Path(name).name) if path.is_file()), None)
        found.append(path.read_bytes() if path else b"")
        if hashlib.sha256(found[-1]).hexdigest() != digest:
            raise ValueError(f"{name} {'has another checksum than the published one' if path else 'is missing'}")
    return found


async def _fetch_encoder(target: Path, _: Path) -> None:
    from huggingface_hub import hf_hub_download

    for name in _ENCODER_SHA256:
        hf_hub_download(ENCODER, name, local_dir=target)
    _checked_encoder(target)


def _channel() -> str:
    return os.environ.get("LEXDB_CHANNEL") or "conda-forge"


def _cached(name: str, fetch: Callable[[Path, Path], Coroutine[Any, Any, None]], remedy: str) -> Path:
    """Fetch once. A folder counts only when marked complete, so a cut-off download is simply redone."""
    target = settings.cache() / name
    complete = target / ".complete"
    if complete.exists():
        return target
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from filelock import FileLock

    scratch = target.with_name(f"{name}.partial")
    umask = os.umask(0o022)  # under root, another account runs these programs
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f"{name}.lock")):
            if not complete.exists():
                log.info("Downloading %s to %s (first use only)", name, target.parent)
                shutil.rmtree(target, ignore_errors=True)
                try:
                    with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already has a loop
                        result_of(thread.submit(asyncio.run, fetch(target, scratch)))
                    complete.touch()
                except Exception as error:  # rattler's errors share no base class
                    shutil.rmtree(target, ignore_errors=True)
                    cause = str(error).strip().splitlines()[-1].removeprefix("Caused by: ")
                    raise LexdbError(
                        f"Could not download {name}: {cause}. Check the network and try again, or {remedy}."
                    ) from error
                finally:
                    shutil.rmtree(scratch, ignore_errors=True)
    finally:
        os.umask(umask)
    return target


async def _install_postgres(target: Path, scratch: Path) -> None:
    import rattler

    records = await rattler.solve(
        [_channel()],
        [f"postgresql {POSTGRES_MAJOR}.*"],
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, target, cache_dir=scratch / "packages", show_progress=False)


async def _unpack_model(target: Path, scratch: Path) -> None:
    import rattler
    from rattler.package_streaming import download_and_extract

    gateway = rattler.Gateway(cache_dir=scratch / "index")
    wanted = f"spacy-model-{MODEL} =={MODEL_VERSION}"
    found = await gateway.query([_channel()], ["noarch"], [wanted], recursive=False)
    records = [record for records in found for record in records]
    if not records:
        raise LookupError(f"the channel has no {wanted}")
    record = max(records, key=lambda record: record.sha256 == _MODEL_SHA256)
    digest, _ = await download_and_extract(rattler.Client(), record.url, target)  # which would check none itself
    if digest != _MODEL_SHA256:
        raise ValueError("its checksum is not that of the published model")
