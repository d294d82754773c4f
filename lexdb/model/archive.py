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
from lexdb.model.ontology import ROOT, no_evidence, ontology_rows

FORMAT, VERSION = "lexdb lexicon", 2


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
            tables = {name: pl.read_parquet(archive.read(f"{name}.parquet")) for name in wanted}
            return manifest, _from_format_1(tables) if manifest["version"] == 1 and tables else tables
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise InputError(
            f"{file} is not a lexicon file, or is damaged. Make one with: lexdb export FILE.lexdb"
        ) from error


def _from_format_1(tables: dict[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    """Its types are the corpus's own, under the root."""
    total = tables["filler"]["count"].sum()
    types = tables["semantic_type"].with_columns(
        parent=ROOT,
        origin=pl.lit("corpus"),
        wordnet=pl.lit([], pl.List(pl.String)),
        count=(pl.col("share") * total).round().cast(pl.Int64),
    )
    patterns = tables["pattern"].with_columns(keys=pl.concat_list("key"), idiom=False).drop("key", "use_ids")
    return (
        tables
        | no_evidence()
        | {"semantic_type": pl.concat([ontology_rows().head(1), types], how="diagonal_relaxed"), "pattern": patterns}
    )
