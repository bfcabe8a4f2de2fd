"""Queries that are built once. The ORM takes several times longer to build one than to run it."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import lru_cache
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, CharField, DateTimeField, Expression, Field, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

Row = TypeVar("Row")
Argument = int | str | datetime
Maker = Callable[[Sequence[Any]], Any]

# A date or a time. SQLite's have been turned into text by the time that they can be seen.
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_PLAIN_ROWS: dict[type, Maker] = {ValuesListIterable: tuple, FlatValuesListIterable: itemgetter(0)}


class _Blank(Expression):
    """Stands for one argument in the SQL's parameters, until the query is run."""

    def __init__(self, place: int, field: "Field[Any, Any]") -> None:
        super().__init__(field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]

    def get_group_by_cols(self) -> list[Any]:
        return []


class prepared(Generic[Row]):  # noqa: N801
    """Turns a function that returns a query set, of models or `values_list`, into one for its rows.

    The function is called once, with a stand-in for each argument. So it may only hand them to the
    ORM, and whatever can change, such as the time, has to be one of them.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._compile = lru_cache(32)(self._compile_for)

    def __call__(self, *arguments: Argument) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        sql, params, read = self._compile(*map(type, arguments))
        values = [
            param.field.get_db_prep_value(arguments[param.place], connection)
            if isinstance(param, _Blank)
            else param
            for param in params
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            return read(cursor.fetchall())

    def first(self, *arguments: Argument) -> Row | None:
        return next(iter(self(*arguments)), None)

    def _compile_for(self, *kinds: type) -> tuple[str, Any, Callable[[Any], list[Row]]]:
        rows = self._build(*(_Blank(place, _field_for(kind)) for place, kind in enumerate(kinds)))
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        if any(_DATE.match(str(param)) for param in params):
            raise TypeError(f"{self._build.__name__} would keep one time for good. Pass it in.")
        columns = [column for column, _sql, _alias in compiler.select[: compiler.col_count]]
        converters = compiler.get_converters(columns)
        if rows._iterable_class is ModelIterable:
            make = _model_maker(compiler.klass_info, columns, compiler.annotation_col_map)
        else:
            make = _PLAIN_ROWS[rows._iterable_class]

        def read(found: Any) -> list[Row]:
            return [
                make(row[: len(columns)]) for row in compiler.apply_converters(found, converters)
            ]

        return sql, params, read


def _model_maker(shape: dict[str, Any], columns: list[Any], annotations: dict[str, int]) -> Maker:
    """It fills in an instance as unpickling does, which is much quicker than `Model.__init__`."""
    model = shape["model"]
    places = {columns[place].target.attname: place for place in shape["select_fields"]}
    key_place, places = places[model._meta.pk.attname], places | annotations
    related = [
        (other["local_setter"], _model_maker(other, columns, {}))
        for other in shape.get("related_klass_infos", ())
    ]

    def make(row: Sequence[Any]) -> Any:
        if row[key_place] is None:  # An outer join found nothing.
            return None
        instance, state = model.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update({name: row[place] for name, place in places.items()}, _state=state)
        for attach, make_other in related:
            attach(instance, make_other(row))
        return instance

    return make


def _field_for(kind: type) -> "Field[Any, Any]":
    if issubclass(kind, datetime):
        return DateTimeField()
    return BigIntegerField() if issubclass(kind, int) else CharField()
