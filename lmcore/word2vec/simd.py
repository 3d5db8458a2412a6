"""Blocks of floats that live in the processor's vector registers, for use in compiled code.

A block is one or more rows of `LANES` floats. Arithmetic on blocks works as in numpy: a number or
a single row stretches to fit the other operand. Each operation becomes a few instructions on LLVM's
portable vector type, which LLVM translates for whichever processor it finds.

Nothing here is about word2vec: kernel.py can be read knowing only the docstrings below.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from lmcore.word2vec.model import GROUP, LANES

_INT = ir.IntType(32)
_ROW = ir.VectorType(ir.FloatType(), LANES)
_FUSE = ["contract"]  # a * b + c may be one instruction. Sums are never reordered.


class Block(types.Type):  # type: ignore[misc]
    def __init__(self, height: int) -> None:
        self.height = height
        super().__init__(f"Block({height})")


@register_model(Block)
class _BlockModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, block: Block) -> None:
        super().__init__(manager, block, ir.ArrayType(_ROW, block.height))


class _Emitter:
    """Writes the LLVM instructions for one call."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self.context, self.builder = context, builder
        self.arguments = list(zip(values, signature.args, strict=True))

    def rows(self, argument: int, height: int = 1) -> list[Any]:
        """A block's rows. A number or a single row is stretched to `height`."""
        value, kind = self.arguments[argument]
        if not isinstance(kind, Block):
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
        return self.builder.load(self.builder.bitcast(address, _ROW.as_pointer()), align=4)

    def write(self, address: Any, row: Any) -> None:
        self.builder.store(row, self.builder.bitcast(address, row.type.as_pointer()), align=4)

    def pick(self, left: Any, right: Any, lanes: Sequence[int]) -> Any:
        return self.builder.shuffle_vector(
            left, right, ir.VectorType(_INT, len(lanes))(list(lanes))
        )

    def fill(self, number: Any) -> Any:
        row = self.builder.insert_element(_ROW(None), number, _INT(0))
        return self.pick(row, row, [0] * LANES)

    def add(self, left: Any, right: Any) -> Any:
        return self.builder.fadd(left, right, flags=_FUSE)


def _height(kind: Any) -> int:
    return kind.height if isinstance(kind, Block) else getattr(kind, "count", 1)


def _code(emit: Callable[[_Emitter], Any]) -> Callable[..., Any]:
    """numba's form of a code generator, from one that gives a list of rows, a value or nothing."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Loops over blocks are short. Unrolled, they would be slower to compile and to run.
        builder.function.attributes.add("optsize")
        result = emit(_Emitter(context, builder, signature, values))
        return cgutils.pack_array(builder, result) if isinstance(result, list) else result

    return generate


@intrinsic
def load(_: Any, matrix: Any, rows: Any, column: Any) -> Any:
    """`matrix[rows, column : column + LANES]`, where `rows` is one index or a tuple of them."""
    code = _code(lambda out: [out.read(address) for address in out.addresses()])
    return Block(_height(rows))(matrix, rows, column), code


@intrinsic
def store(_: Any, matrix: Any, rows: Any, column: Any, block: Any) -> Any:
    """`matrix[rows, column : column + LANES] = block`"""

    def emit(out: _Emitter) -> None:
        for address, row in zip(out.addresses(), out.rows(3), strict=True):
            out.write(address, row)

    return types.void(matrix, rows, column, block), _code(emit)


@intrinsic
def add_to(_: Any, matrix: Any, rows: Any, column: Any, block: Any) -> Any:
    """`matrix[rows, column : column + LANES] += block`. A row that is named twice gets both."""

    def emit(out: _Emitter) -> None:
        for address, row in zip(out.addresses(), out.rows(3), strict=True):
            out.write(address, out.add(out.read(address), row))

    return types.void(matrix, rows, column, block), _code(emit)


@intrinsic
def prefetch(_: Any, matrix: Any, rows: Any, column: Any) -> Any:
    """Start to bring into the cache what `load` would read, without waiting for it."""

    def emit(out: _Emitter) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
        hint = cgutils.get_or_insert_function(out.builder.module, kind, "llvm.prefetch.p0")
        to_write, keep_close, as_data = _INT(1), _INT(3), _INT(1)
        for address in out.addresses():
            pointer = out.builder.bitcast(address, cgutils.voidptr_t)
            out.builder.call(hint, [pointer, to_write, keep_close, as_data])

    return types.void(matrix, rows, column), _code(emit)


@intrinsic
def load_as_column(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """`matrix[row, column : column + GROUP, None]`: each number fills a row of the block."""

    def emit(out: _Emitter) -> list[Any]:
        [first] = out.addresses()
        return [out.fill(out.builder.load(out.builder.gep(first, [_INT(i)]))) for i in range(GROUP)]

    return Block(GROUP)(matrix, row, column), _code(emit)


@intrinsic
def zeros(_: Any) -> Any:
    """A block of `GROUP` rows of zeros."""
    return Block(GROUP)(), _code(lambda out: [_ROW(None)] * GROUP)


@intrinsic
def sum_down(_: Any, block: Any) -> Any:
    """`block.sum(axis=0)`"""
    return Block(1)(block), _code(lambda out: [reduce(out.add, out.rows(0))])


@intrinsic
def store_sums(_: Any, matrix: Any, row: Any, column: Any, block: Any) -> Any:
    """`matrix[row, column : column + GROUP] = block.sum(axis=1)`"""
    evens, odds = [0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15]
    fronts, backs = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]

    def emit(out: _Emitter) -> None:
        def fold(a: Any, b: Any, these: Sequence[int], those: Sequence[int]) -> Any:
            return out.add(out.pick(a, b, these), out.pick(a, b, those))

        rows = [fold(row, row, range(8), range(8, 16)) for row in out.rows(3)]
        rows += rows[: 8 - GROUP]
        for lanes in (evens, odds), (evens, odds), (fronts, backs):  # 8 rows become 4, 2, 1
            rows = [fold(a, b, *lanes) for a, b in zip(rows[::2], rows[1::2], strict=True)]
        out.write(out.addresses()[0], out.pick(rows[0], rows[0], range(GROUP)))

    return types.void(matrix, row, column, block), _code(emit)


@intrinsic
def all_below(_: Any, row: Any, limit: Any) -> Any:
    """`(row < limit).all()`"""

    def emit(out: _Emitter) -> Any:
        below = out.builder.fcmp_ordered("<", *out.rows(0), *out.rows(1))
        bits = out.builder.bitcast(below, ir.IntType(LANES))
        return out.builder.icmp_unsigned("==", bits, bits.type(-1))

    return types.boolean(row, limit), _code(emit)


def _define(function: Any, instruction: Callable[[Any, Any, Any], Any]) -> None:
    """Teach numba `function(a, b)`, for two blocks or for a block and a number."""

    def result(left: Any, right: Any) -> Block | None:
        has_block = isinstance(left, Block) or isinstance(right, Block)
        return Block(max(_height(left), _height(right))) if has_block else None

    def emit(out: _Emitter) -> list[Any]:
        height = max(_height(kind) for _, kind in out.arguments)
        pairs = zip(out.rows(0, height), out.rows(1, height), strict=True)
        return [instruction(out.builder, left, right) for left, right in pairs]

    type_callable(function)(lambda context: result)
    for operands in (Block, Block), (Block, types.Number), (types.Number, Block):
        lower_builtin(function, *operands)(_code(emit))


_define(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=_FUSE))
_define(operator.iadd, lambda builder, a, b: builder.fadd(a, b, flags=_FUSE))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=_FUSE))
_define(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=_FUSE))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b))
_define(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
