"""Teaches Numba to pass a bundle of records as a few pointers, which stay in registers."""

import dataclasses
import inspect
from typing import Any

from numba import types
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_cast, lower_getattr_generic, models, register_model

from decklab.jit.record_types import get_field, value_type
from decklab.jit.records import Shortcut, ctype_of, fields_of


class BundleType(types.Type):  # type: ignore[misc]
    def __init__(self, bundle: Any) -> None:
        self.bundle = bundle
        self.members = {at.name: value_type(ctype_of(at.type)) for at in dataclasses.fields(bundle)}
        super().__init__(f"{bundle.__name__}@{id(bundle):x}")

    def can_convert_to(self, _: Any, other: Any) -> Any:
        is_base = isinstance(other, BundleType) and issubclass(self.bundle, other.bundle)
        return Conversion.safe if is_base else None

    def path_to(self, name: str) -> list[str]:
        found = inspect.getattr_static(self.bundle, name, None)
        return found.path if isinstance(found, Shortcut) else [name]

    def make(self, context: Any, builder: Any, pointers: Any) -> Any:
        made = context.make_helper(builder, self)
        for name, pointer in zip(self.members, pointers, strict=True):
            setattr(made, name, pointer)
        return made._getvalue()


@register_model(BundleType)
class _BundleModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, type_: BundleType) -> None:
        super().__init__(manager, type_, list(type_.members.items()))


@infer_getattr
class _MemberType(AttributeTemplate):  # type: ignore[misc]
    key = BundleType

    def generic_resolve(self, type_: BundleType, name: str) -> Any:
        member, *field = type_.path_to(name)
        if field:
            return value_type(fields_of(type_.members[member].ctype)[field[0]])
        return type_.members.get(member)


@lower_getattr_generic(BundleType)
def _get_member(context: Any, builder: Any, type_: BundleType, bundle: Any, name: str) -> Any:
    member, *field = type_.path_to(name)
    record = getattr(context.make_helper(builder, type_, bundle), member)
    return get_field(context, builder, type_.members[member], record, *field) if field else record


@lower_cast(BundleType, BundleType)
def _as_base(context: Any, builder: Any, given: BundleType, wanted: BundleType, bundle: Any) -> Any:
    parts = context.make_helper(builder, given, bundle)
    return wanted.make(context, builder, [getattr(parts, name) for name in wanted.members])
