"""A lexicon as one file: a ZIP of a JSON manifest and a Parquet file for each table."""

import io
import json
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import IO, Any

import polars as pl

from lexdb.base.errors import InputError
from lexdb.base.files import replacing

FORMAT, VERSION = "lexdb lexicon", 1


def is_archive(path: Path) -> bool:
    try:
        return bool(read_archive(path, only=()))
    except InputError:
        return False


def write_archive(
    path: Path, manifest: Mapping[str, Any], tables: Mapping[str, pl.DataFrame], level: int = 6, force: bool = False
) -> None:
    with replacing(path, "a lexicon file", is_archive, force) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(
            zipfile.ZipInfo("manifest.json"),
            json.dumps({"format": FORMAT, "version": VERSION, **manifest}, indent=1),
        )
        for name, table in tables.items():
            data = io.BytesIO()
            table.write_parquet(data, compression_level=level, statistics=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.parquet"), data.getvalue())


def read_archive(
    file: Path | IO[bytes], only: Collection[str] | None = None
) -> tuple[dict[str, Any], dict[str, pl.DataFrame]]:
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            if manifest["format"] != FORMAT:
                raise KeyError(FORMAT)
            if manifest["version"] > VERSION:
                raise InputError(
                    f"{file} was exported by a newer lexdb (format {manifest['version']}; this one reads {VERSION}). "
                    "Upgrade lexdb."
                )
            names = [name.removesuffix(".parquet") for name in archive.namelist() if name.endswith(".parquet")]
            wanted = [name for name in names if only is None or name in only]
            return manifest, {name: pl.read_parquet(archive.read(f"{name}.parquet")) for name in wanted}
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise InputError(
            f"{file} is not a lexicon file, or is damaged. Make one with: lexdb export FILE.lexdb"
        ) from error
