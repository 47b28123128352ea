"""Turns a config block into a part: a plugin's object that remembers its name and settings."""

import inspect
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, Self, get_args

import pydantic

from spacy_arsum.config import registry
from spacy_arsum.errors import ArsumError, ConfigError, PluginError, unknown
from spacy_arsum.hookspecs import KINDS

_OBJECT = "@object"


class Part:
    """Stands in for the object that a factory made, and names it when it fails."""

    def __init__(self, kind: str, name: str, settings: Mapping[str, Any]) -> None:
        self.kind, self.name = kind, name
        factory = registry.find(kind, name)
        self._module = getattr(factory, "__module__", None)
        accepted = parameters(factory)
        self.settings = {
            key: value
            for key, value in settings.items()
            if value is not None or (key in accepted and _takes_null(accepted[key]))
        }
        arguments = self._checked(accepted)
        with self.naming_errors():
            self.strategy = factory(**arguments)
        self.is_batched = getattr(self.strategy, "batched", False) is True
        self.key = json.dumps(self.config, sort_keys=True, default=_described)

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self.strategy(*arguments)
        except Exception:
            with self.naming_errors():
                raise

    def __getattr__(self, attribute: str) -> Any:
        if attribute == "strategy" or attribute.startswith("__"):
            raise AttributeError(attribute)
        return getattr(self.strategy, attribute)

    def __str__(self) -> str:
        return f"the {registry.singular(self.kind)} {self.name!r}"

    @property
    def config(self) -> dict[str, Any]:
        """The block that makes this part again."""
        return {f"@arsum_{self.kind}": self.name, **unresolve(self.settings)}

    def naming_errors(self) -> Self:
        """For a `with` block, which turns what the plugin raises into an error that names it."""
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, ArsumError | MemoryError):
            raise PluginError(f"{self} failed: {registry.located(error, self._module)}") from error

    def _checked(self, accepted: Mapping[str, inspect.Parameter]) -> dict[str, Any]:
        arguments = {}
        for key, parameter in accepted.items():
            if key in self.settings:
                arguments[key] = self._converted(key, parameter.annotation)
            elif key == "article":
                raise PluginError(f"{self} must be a class whose __call__ takes the article")
            elif parameter.default is parameter.empty:
                raise ConfigError(f"{self} needs the setting {key!r}")
        return arguments

    def _converted(self, key: str, annotation: Any) -> Any:
        value = self.settings[key]
        if (
            value is None
            or type(value) is annotation
            or isinstance(annotation, str)
            or any(nested_parts(value))
        ):
            return value
        try:
            return pydantic.TypeAdapter(annotation).validate_python(value)
        except pydantic.ValidationError as error:
            raise ConfigError(f"{self}: {key} = {value!r}: {error.errors()[0]['msg']}") from None
        except pydantic.PydanticUserError:
            return value  # A type that only the plugin can check.


def _takes_null(parameter: inspect.Parameter) -> bool:
    """Otherwise null asks for the default, as it does where a config cannot hold that."""
    kind, default = parameter.annotation, parameter.default
    is_optional = "None" in kind if isinstance(kind, str) else type(None) in get_args(kind)
    if default is parameter.empty:
        return is_optional
    return (is_optional or kind in (Any, parameter.empty)) and storable(default) is not None


def storable(value: object) -> Any:
    """The value as a config would hold it, or `None` if it cannot."""
    try:
        return json.loads(json.dumps(value))
    except TypeError:
        return None


def _described(value: object) -> dict[str, str]:
    """A setting that a block from another of spaCy's registries gave, such as a function."""
    return {_OBJECT: getattr(value, "__qualname__", type(value).__qualname__)}


@cache
def parameters(factory: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """The settings that a factory takes."""
    try:
        signature = inspect.signature(factory, eval_str=True)
    except NameError:  # An annotation names something that is imported for type checkers alone.
        signature = inspect.signature(factory)
    variadic = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return {key: value for key, value in signature.parameters.items() if value.kind not in variadic}


def defaults(factory: Callable[..., Any]) -> dict[str, Any]:
    """Each setting's default as a config can hold it; `None` where it cannot, or has none."""
    return {key: storable(parameter.default) for key, parameter in parameters(factory).items()}


def builder(kind: str, name: str) -> Callable[..., Part]:
    """What spaCy's config system calls. It reads the signature to fill in defaults."""
    factory = registry.find(kind, name)

    def build(**settings: Any) -> Part:
        return Part(kind, name, settings)

    build.__module__ = factory.__module__  # `spacy package` finds requirements by it.
    build.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=default)
            for key, default in defaults(factory).items()
        ]
    )
    return build


def filled(block: Any) -> Any:
    """A config with every part's defaults written out, after checking its names."""
    if not isinstance(block, Mapping):
        return block
    block = {key: filled(value) for key, value in block.items()}
    if not (reference := _reference(block)):
        return block
    kind, name = reference
    factory = registry.find(kind, name)
    accepted = defaults(factory)
    for key in block.keys() - accepted.keys() - {f"@arsum_{kind}"}:
        if isinstance(getattr(factory, key, None), str | int | float | tuple | list):
            raise ConfigError(f"{name}: {key!r} is no setting: not a typed field of a @dataclass")
        raise ConfigError(f"{name}: {unknown('setting', key, accepted)}")
    return {f"@arsum_{kind}": name} | accepted | block


def resolve(block: Any) -> Any:
    """A config with parts in place of the blocks that name them."""
    if not isinstance(block, Mapping):
        return block
    if _OBJECT in block:
        raise ConfigError(f"the setting {block[_OBJECT]} is not stored: use the Doc's own pipeline")
    reference = _reference(block)
    if not reference and any(key.startswith("@") for key in block):
        import spacy

        return spacy.registry.resolve({"block": dict(block)})["block"]
    settings = {key: resolve(value) for key, value in block.items() if not key.startswith("@")}
    return Part(*reference, settings) if reference else settings


def unresolve(value: Any) -> Any:
    """The inverse of `resolve`."""
    if isinstance(value, Mapping):
        return {key: unresolve(inner) for key, inner in value.items()}
    return value.config if isinstance(value, Part) else value


def nested_parts(value: Any, path: str = "") -> Iterator[tuple[str, Part]]:
    """Every part within some settings, with its dotted path; inner ones come first."""
    settings = value.settings if isinstance(value, Part) else value
    if isinstance(settings, Mapping):
        for key, inner in settings.items():
            yield from nested_parts(inner, f"{path}.{key}".lstrip("."))
    if isinstance(value, Part):
        yield path, value


def _reference(block: Mapping[str, Any]) -> tuple[str, str] | None:
    for key, name in block.items():
        if key.startswith("@arsum"):
            if (kind := key.removeprefix("@arsum_")) not in KINDS:
                raise ConfigError(unknown("registry", key, (f"@arsum_{kind}" for kind in KINDS)))
            return kind, str(name)
    return None
