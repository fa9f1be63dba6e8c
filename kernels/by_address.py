"""Passing a named tuple of arrays by address.

numba passes a tuple as one argument for each word of each array. For the search's state that is
some two hundred a call, which is slow to run and slower to compile.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_getattr_generic, models, register_model

from wordlab.kernels.jit import intrinsic


class Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"Reference({target})")


@register_model(Reference)
class ReferenceModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, reference: Reference) -> None:
        super().__init__(
            manager, reference, manager[reference.target].get_value_type().as_pointer()
        )


@infer_getattr
class ReferenceFields(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        return dict(zip(reference.target.fields, reference.target, strict=True)).get(name)


@lower_getattr_generic(Reference)  # type: ignore[untyped-decorator]
def _field(context: Any, builder: Any, reference: Reference, address: Any, name: str) -> Any:
    return builder.load(
        cgutils.gep_inbounds(builder, address, 0, reference.target.fields.index(name))
    )


@intrinsic
def by_address(_: Any, fields: Any) -> Any:
    """Reads like the tuple, for as long as the calling kernel runs."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return Reference(fields)(fields), generate
