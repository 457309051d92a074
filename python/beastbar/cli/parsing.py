"""What the parser refuses in every command."""

import copy
from typing import Any

from typer.core import TyperCommand, TyperOption

from beastbar.common.errors import quote

_LIST_TYPE = "<list[str]>"


class StrictCommand(TyperCommand):
    """Refuses an option that is given two values, of which Typer would keep the last without a word."""

    def get_help(self, ctx: Any) -> str:
        """Typer has no setting to leave out the Python type of an argument that may be repeated."""
        return super().get_help(ctx).replace(_LIST_TYPE, " " * len(_LIST_TYPE))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        singles = [
            option
            for option in self.params
            if isinstance(option, TyperOption) and not (option.multiple or option.count)
        ]
        parser = self.make_parser(ctx)
        for option in singles:
            as_list = copy.copy(option)
            as_list.multiple = True
            as_list.add_to_parser(parser, ctx)
        given, _, _ = parser.parse_args(list(args))
        for option in singles:
            values = list(dict.fromkeys(given.get(option.name or "", ())))
            if len(values) > 1 and option.is_flag:
                ctx.fail(f"{option.opts[0]} and {option.secondary_opts[0]} are both given; keep one")
            if len(values) > 1:
                ctx.fail(
                    f"{option.opts[0]} is given twice, as {quote(values[0])} and as {quote(values[1])}; "
                    "give it once"
                )
        return super().parse_args(ctx, args)
