"""Queries that are compiled once. Building a queryset takes ten times as long as SQLite takes to run it."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connections
from django.db.models import QuerySet

from annotation.models import User

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
STAND_IN = 2**31 - 100


def prepared(build: "Callable[Arguments, QuerySet[Any, Row]]") -> Callable[Arguments, list[Row]]:
    """For the few queries of a save or of opening the editor.

    `build` takes ints, strings and users by position, and may use them only as values in filters.
    It may also ask whether a user is active or a superuser.
    """
    statements: dict[tuple[object, ...], _Statement] = {}

    @wraps(build)
    def run(*arguments: Any, **named: Any) -> list[Row]:
        shape = tuple(
            (each.is_active, each.is_superuser) if isinstance(each, User) else 0 for each in arguments
        )
        if shape not in statements:
            stand_ins: Any = [_stand_in(each, place) for place, each in enumerate(arguments)]
            statements[shape] = _Statement(build(*stand_ins, **named), list(map(_value, stand_ins)))
        return statements[shape].run(list(map(_value, arguments)))

    return run


def _stand_in(argument: int | str | User, place: int) -> int | str | User:
    if isinstance(argument, User):
        return User(pk=STAND_IN + place, is_active=argument.is_active, is_superuser=argument.is_superuser)
    return f"\0{place}" if isinstance(argument, str) else STAND_IN + place


def _value(argument: int | str | User) -> int | str | None:
    value = argument.pk if isinstance(argument, User) else argument
    # No row has an id beyond the database's integers, and null equals nothing.
    return None if isinstance(value, int) and value.bit_length() > 63 else value


class _Statement:
    """Hands Django's own row builders a compiler whose work is done."""

    def __init__(self, queryset: Any, stand_ins: list[object]) -> None:
        self._queryset, self._places = queryset, {value: place for place, value in enumerate(stand_ins)}
        self._compiler = queryset.query.get_compiler(queryset.db)
        try:
            self._sql, self._parameters = self._compiler.as_sql()
        except EmptyResultSet:
            self._sql, self._parameters = "", ()

    def run(self, values: list[object]) -> list[Any]:
        if not self._sql:
            return []
        queryset, places = self._queryset, self._places
        parameters = [values[places[each]] if each in places else each for each in self._parameters]
        compiler, query = copy(self._compiler), copy(queryset.query)
        compiler.connection, compiler.as_sql = connections[queryset.db], lambda: (self._sql, parameters)
        query.get_compiler = lambda *_, **__: compiler
        bound = SimpleNamespace(db=queryset.db, model=queryset.model, query=query, _known_related_objects={})
        return list(queryset._iterable_class(bound))
