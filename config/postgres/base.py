from collections.abc import Callable, Sequence
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.transaction import mark_for_rollback_on_error


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._waiting: list[tuple[str, Sequence[Any]]] = []
        self.execute_wrappers.append(self._execute_after_waiting)

    def send_with_next(self, statement: str, values: Sequence[Any]) -> bool:
        """Keep a statement for the transaction's next round trip. False if that cannot be done."""
        if not self.in_atomic_block or self.features.uses_server_side_binding:
            return False
        self.validate_no_broken_transaction()
        self._waiting.append((statement, values))
        return True

    def _start_transaction_under_autocommit(self) -> None:
        """`atomic` calls this if it is there. Otherwise psycopg sends a BEGIN by itself."""
        if self.settings_dict["OPTIONS"].keys() & {"isolation_level", "server_side_binding"}:
            self._set_autocommit(False)  # type: ignore[attr-defined]
        else:
            self._waiting.append(("BEGIN", ()))

    def _execute_after_waiting(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any
    ) -> Any:
        if not self._waiting:
            return execute(sql, params, many, context)
        cursor = context["cursor"].cursor
        if many or not isinstance(params, list | tuple) or isinstance(cursor, psycopg.ServerCursor):
            self._send_waiting()
            return execute(sql, params, many, context)
        self._waiting.append((sql, params))
        # It may fail before it is sent, and take the others with it.
        with mark_for_rollback_on_error(self.alias):
            result = execute(*self._take_waiting(), many, context)
        while cursor.nextset():  # Only the last statement's rows are wanted.
            pass
        return result

    def _take_waiting(self) -> tuple[str, list[Any]]:
        waiting, self._waiting = self._waiting, []
        values = [value for _statement, its_values in waiting for value in its_values]
        return ";".join(statement for statement, _values in waiting), values

    def _send_waiting(self) -> None:
        with self.wrap_database_errors:
            self.connection.execute(*self._take_waiting())

    def _commit(self) -> None:
        if self._waiting:
            # PostgreSQL stops at a statement that fails, and answers only once it has committed.
            self._waiting.append(("COMMIT", ()))
            self._send_waiting()
        else:
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        self._waiting = []
        super()._rollback()  # type: ignore[misc]

    def _savepoint_rollback(self, sid: str) -> None:
        self._waiting = []  # They are all later than the savepoint, which took any others along.
        super()._savepoint_rollback(sid)  # type: ignore[misc]

    def get_new_connection(self, conn_params: Any) -> Any:
        """`CONN_HEALTH_CHECKS` would ask the server, which is a round trip for every request."""
        self._waiting = []
        connection = super().get_new_connection(conn_params)
        if not self.pool or not _was_closed(connection):
            return connection
        self.pool.putconn(connection)
        self.pool.check()  # The others went with it, if the server restarted.
        return super().get_new_connection(conn_params)


def _was_closed(connection: psycopg.Connection[Any]) -> bool:
    """By what has already arrived: the server's last words, and then the end of the line."""
    try:
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return True
    return False
