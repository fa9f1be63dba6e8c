"""Validating the keys of TOML files, with one message for the first mistake."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

import wordlab.configs
from wordlab.model.errors import InputError, unknown

Item = TypeVar("Item")
Model = TypeVar("Model", bound="Settings")
OneOrMore = Annotated[list[Item], BeforeValidator(lambda x: x if isinstance(x, list) else [x])]

CONFIGS = Path(wordlab.configs.__file__).parent


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


def validate(model: type[Model], values: dict[str, Any], where: str = "") -> Model:
    values = {key.replace("-", "_"): value for key, value in values.items()}
    prefix = f"{where}: " if where else ""
    for key in sorted(values.keys() - model.model_fields.keys()):
        raise InputError(f"{prefix}{unknown('key', key, model.model_fields)}")
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        if first["type"] == "missing":
            raise InputError(f"{prefix}The key {key!r} is missing.") from None
        raise InputError(
            f"{prefix}Bad value {values[key]!r} for {key!r}. {first['msg']}."
        ) from None


def find_config(kind: str, name: str | Path, shipped: dict[str, Path], base: Path) -> Path:
    """The shipped file of this name, or else the user's file at this path."""
    if name in shipped:
        return shipped[str(name)]
    path = base / Path(name).expanduser()
    if not path.suffix and len(Path(name).parts) <= 1 and not path.is_file():
        raise InputError(f"{unknown(kind, str(name), shipped)} Or give the path of a TOML file.")
    return path
