"""A kind of table: its roles, and the option that names their columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tickertone.errors import InputError
from tickertone.settings import unknown, validate
from tickertone.tables.aliases import ALIASES
from tickertone.tables.options import ReadOptions

if TYPE_CHECKING:
    from tickertone.tables.table import Table


@dataclass(frozen=True)
class Schema:
    aliases: Mapping[str, str]  # an entry of ALIASES
    key_roles: tuple[str, ...]  # the name of any one of them identifies a header
    column_option: str  # for error messages; ROLE is replaced
    has_read_options: bool = False  # whether the user can set the other ReadOptions
    # Whether the cells at an index fit a role. Not called for a column that the user named.
    accepts_column: Callable[[Table, str, int], bool] = lambda table, role, index: True

    def format_option(self, role: str, name: str = "NAME") -> str:
        return self.column_option.replace("ROLE", role).replace("NAME", name)


WATCHLIST = Schema(ALIASES["watchlist"], ("name", "ticker"), "--watchlist-column ROLE=NAME")
PRICES = Schema(ALIASES["prices"], ("date",), "--prices-column ROLE=NAME")


def create_options(
    schema: Schema, columns: Mapping[str, str] | None = None, **settings: Any
) -> ReadOptions:
    """Return `ReadOptions` whose `columns` are validated against the roles of `schema`."""
    for role in columns or {}:
        if role not in schema.aliases:
            raise InputError(f"{schema.column_option}: {unknown('role', role, schema.aliases)}")
    return validate(ReadOptions, settings).model_copy(update={"columns": dict(columns or {})})
