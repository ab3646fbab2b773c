"""Reading the objects that people type into records and options."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.inspect import LiteralType, StructType, type_info

from emptyseat.errors import BadInput, plain, unknown

StructT = TypeVar("StructT", bound=msgspec.Struct)


def read_number(text: str) -> int | float:
    """A JSON number, as an int if it is whole. Some game engines write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def read_fields(fields: object, kind: type[StructT], place: str = "") -> StructT:
    """A struct from JSON values. Raises BadInput, which calls the object `place`."""
    try:
        return msgspec.convert(fields, kind, str_keys=True)
    except UnicodeEncodeError:
        raise BadInput(f"{place or 'a field'}: holds text that is not Unicode") from None
    except msgspec.ValidationError as error:
        problem = plain(str(error)) + _choices(kind, str(error))
        raise BadInput(problem.replace("`$.", f"`{place}." if place else "`")) from None


def refuse_unknown(kind: str, given: Mapping[str, Any], read: msgspec.Struct) -> None:
    """Raises BadInput for a name, at any depth, that reading `given` passed over."""
    for name, value in given.items():
        if name not in read.__struct_fields__:
            raise unknown(kind, name, read.__struct_fields__)
        if isinstance(value, Mapping) and isinstance(part := getattr(read, name), msgspec.Struct):
            refuse_unknown(f"{name} key", value, part)


def _choices(kind: type[msgspec.Struct], problem: str) -> str:
    """The values of the field at fault if it takes only a few, which msgspec doesn't list."""
    struct = type_info(kind)
    assert isinstance(struct, StructType)
    for field in struct.fields:
        if isinstance(field.type, LiteralType) and problem.endswith(f"`$.{field.name}`"):
            return f"; available: {', '.join(map(str, field.type.values))}"
    return ""
