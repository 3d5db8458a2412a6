"""The type behind tiles.py: what a tile is to numba and LLVM, and its arithmetic."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from lmcore.simd import LANES

INT = ir.IntType(32)
ROW = ir.VectorType(ir.FloatType(), LANES)
_FUSE = ["contract"]  # a * b + c may be one instruction. Sums are never reordered.


class Tile(types.Type):  # type: ignore[misc]
    def __init__(self, height: int) -> None:
        self.height = height
        super().__init__(f"Tile({height})")


@register_model(Tile)
class _TileModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, tile: Tile) -> None:
        super().__init__(manager, tile, ir.ArrayType(ROW, tile.height))


class Emitter:
    """Writes the LLVM instructions for one call."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder = context, builder
        self.arguments = list(zip(values, signature.args, strict=True))

    def rows(self, argument: int, height: int = 1) -> list[Any]:
        """A tile's rows. A number or a single row is stretched to `height`."""
        value, kind = self.arguments[argument]
        if not isinstance(kind, Tile):
            return [self.fill(self.context.cast(self.builder, value, kind, types.float32))] * height
        rows = cgutils.unpack_tuple(self.builder, value, kind.height)
        return rows * height if kind.height == 1 else rows

    def addresses(self) -> list[Any]:
        """Where the first three arguments point: a matrix, one row or several, and a column."""
        (matrix, kind), (rows, rows_kind), column = self.arguments[:3]
        array = self.context.make_array(kind)(self.context, self.builder, matrix)
        several = isinstance(rows_kind, types.UniTuple)
        each = cgutils.unpack_tuple(self.builder, rows) if several else [rows]
        places = [((row, rows_kind.dtype if several else rows_kind), column) for row in each]
        index = partial(self.context.cast, self.builder, toty=types.intp)
        locate = partial(cgutils.get_item_pointer, self.context, self.builder, kind, array)
        return [locate([index(*row), index(*column)]) for row, column in places]

    def read(self, address: Any) -> Any:
        return self.builder.load(self.builder.bitcast(address, ROW.as_pointer()), align=4)

    def write(self, address: Any, row: Any) -> None:
        self.builder.store(row, self.builder.bitcast(address, row.type.as_pointer()), align=4)

    def pick(self, left: Any, right: Any, lanes: Sequence[int]) -> Any:
        return self.builder.shuffle_vector(left, right, ir.VectorType(INT, len(lanes))(list(lanes)))

    def fill(self, number: Any) -> Any:
        row = self.builder.insert_element(ROW(None), number, INT(0))
        return self.pick(row, row, [0] * LANES)

    def add(self, left: Any, right: Any) -> Any:
        return self.builder.fadd(left, right, flags=_FUSE)


def height_of(kind: Any) -> int:
    return kind.height if isinstance(kind, Tile) else getattr(kind, "count", 1)


def generator(emit: Callable[[Emitter], Any]) -> Callable[..., Any]:
    """numba's form of a code generator, from one that gives a list of rows, a value or nothing."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Loops over tiles are short. Unrolled, they would be slower to compile and to run.
        builder.function.attributes.add("optsize")
        result = emit(Emitter(context, builder, signature, values))
        return cgutils.pack_array(builder, result) if isinstance(result, list) else result

    return generate


def _define(function: Any, instruction: Callable[[Any, Any, Any], Any]) -> None:
    """Teach numba `function(a, b)`, for two tiles or for a tile and a number."""

    def result(left: Any, right: Any) -> Tile | None:
        has_tile = isinstance(left, Tile) or isinstance(right, Tile)
        return Tile(max(height_of(left), height_of(right))) if has_tile else None

    def emit(out: Emitter) -> list[Any]:
        height = max(height_of(kind) for _, kind in out.arguments)
        pairs = zip(out.rows(0, height), out.rows(1, height), strict=True)
        return [instruction(out.builder, left, right) for left, right in pairs]

    type_callable(function)(lambda context: result)
    for operands in (Tile, Tile), (Tile, types.Number), (types.Number, Tile):
        lower_builtin(function, *operands)(generator(emit))


_define(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=_FUSE))
_define(operator.iadd, lambda builder, a, b: builder.fadd(a, b, flags=_FUSE))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=_FUSE))
_define(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=_FUSE))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_define(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
