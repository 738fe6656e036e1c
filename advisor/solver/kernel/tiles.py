"""A tile: sixteen floats, which Numba keeps in vector registers.

Plain loops over the lanes leave every row in memory, and are no faster than NumPy. LLVM splits a tile to fit
whatever registers the processor has.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from ..work import TILE

operation: Callable[[Any], Callable[..., Any]] = intrinsic
"""A decorator for a function from the arguments' types to a signature and a writer of LLVM's code."""


class TileType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Tile({dtype})")


@register_model(TileType)
class TileModel(models.PrimitiveModel):
    def __init__(self, manager: Any, tile: TileType) -> None:
        vector = ir.VectorType(manager.lookup(tile.dtype).get_value_type(), TILE)
        super().__init__(manager, tile, vector)  # type: ignore[no-untyped-call]


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array, index = signature.args[:2]
    data = context.make_array(array)(context, builder, arguments[0]).data
    at = context.cast(builder, arguments[1], index, types.intp)
    pointer = context.get_value_type(TileType(array.dtype)).as_pointer()
    if array.ndim == 1:
        return builder.bitcast(builder.gep(data, [at]), pointer)
    return builder.gep(builder.bitcast(data, pointer), [at])


@operation
def load(_: Any, array: Any, at: Any) -> Any:
    """Return a row of an array whose rows are tiles, or the tile that starts at a cell of a flat array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return TileType(array.dtype)(array, at), emit


@operation
def store(_: Any, array: Any, at: Any, tile: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return types.void(array, at, TileType(array.dtype)), emit


@operation
def filled(_: Any, like: Any, number: Any) -> Any:
    """Return a tile of an array's precision, with this number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        index = ir.IntType(32)
        first = builder.insert_element(vector(None), arguments[1], index(0))
        return builder.shuffle_vector(first, first, ir.VectorType(index, vector.count)(None))

    return TileType(like.dtype)(like, like.dtype), emit


@operation
def plus(_: Any, first: Any, second: Any) -> Any:
    return first(first, first), lambda context, builder, signature, pair: builder.fadd(*pair)


@operation
def times(_: Any, first: Any, second: Any) -> Any:
    return first(first, first), lambda context, builder, signature, pair: builder.fmul(*pair)


@operation
def larger(_: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, pair: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *pair), *pair)

    return first(first, first), emit


@operation
def over(_: Any, first: Any, second: Any) -> Any:
    return first(first, first), lambda context, builder, signature, pair: builder.fdiv(*pair)


@operation
def rounded(_: Any, tile: Any) -> Any:
    """Return the tile rounded to whole numbers, as by `np.rint`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0].type
        name = f"llvm.rint.v{TILE}f{tile.dtype.bitwidth}"
        rint = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(vector, [vector]))
        return builder.call(rint, arguments)

    return tile(tile), emit
