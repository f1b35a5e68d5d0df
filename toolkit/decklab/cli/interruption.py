"""Makes Ctrl-C prompt where Python alone would not: inside the compiler's native code."""

import _thread
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

INTERRUPTED = 130
_PATIENCE_SECONDS = 0.7
_RETRY_SECONDS = 0.01
_SHOW_CURSOR = b"\x1b[?25h\n"


@contextmanager
def prompt_interruption() -> Iterator[None]:
    """Ctrl-C raises KeyboardInterrupt as usual. If it cannot do so in time, the process ends."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    noticed = threading.Event()

    def interrupt(*_: object) -> None:
        noticed.set()
        raise KeyboardInterrupt

    with ExitStack() as stack:
        # Python writes to this socket as a signal arrives, whatever the main thread is doing.
        signals, wakeup = socket.socketpair()
        stack.enter_context(wakeup).setblocking(False)
        threading.Thread(target=_watch, args=(signals, noticed), daemon=True).start()
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(wakeup.fileno()))
        stack.enter_context(_repeating_lost_interruptions())
        yield


def _watch(signals: socket.socket, noticed: threading.Event) -> None:
    with signals:
        while number := signals.recv(1):
            if number[0] == signal.SIGINT and not noticed.wait(_PATIENCE_SECONDS):
                if sys.stderr.isatty():
                    os.write(sys.stderr.fileno(), _SHOW_CURSOR)  # The progress bar hides it.
                os._exit(INTERRUPTED)


@contextmanager
def _repeating_lost_interruptions() -> Iterator[None]:
    """Python prints and drops an exception raised in a finaliser, and the compiler runs many."""
    usual = sys.unraisablehook

    def hook(lost: Any) -> None:
        if issubclass(lost.exc_type, KeyboardInterrupt):
            threading.Timer(_RETRY_SECONDS, _thread.interrupt_main).start()
        else:
            usual(lost)

    sys.unraisablehook = hook
    try:
        yield
    finally:
        sys.unraisablehook = usual
