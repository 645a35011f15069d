"""Signals, threads, forks, the progress bar, and what the wheel installs."""

import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata, resources
from pathlib import Path
from typing import Any

import pytest

import gpusieve

Script = Callable[[str], str]

SLOW = {"cpu": 2 * 10**19, "gpu": 10**22}  # the formula takes seconds on the best of each


@pytest.mark.parametrize(
    "call",
    [
        "count(10**17, backend=BACKEND, method='sieve')",
        "count(10**17, backend=BACKEND, method='sieve', threads=1, progress=True)",
        "nth(10**15, backend=BACKEND, method='sieve')",
        "count(SLOW, backend=BACKEND)",
        "count(SLOW, backend=BACKEND, threads=1, progress=True)",
        "count(SLOW, SLOW + 1, backend=BACKEND, method='formula')",
        "count(10**19, 10**19 + 1, backend='cpu', method='formula', threads=1)",
        "count([100, SLOW], dtype=object, backend=BACKEND, progress=True)",
        "count(numpy.arange(1, 1000) * 9 * 10**15, backend=BACKEND)",
        "nth(numpy.arange(1, 1000) * 10**14, backend=BACKEND)",
        "gaps(10**17, min_gap=1000, backend=BACKEND)",
        "search_gaps(10**17, records=True, backend=BACKEND)",
        "tuplets(12, 9 * 10**18, backend=BACKEND)",
        "count(10**17, step=10**12, backend=BACKEND)",
        "first_primes(10**8, tuplet=6, backend=BACKEND)",
        "next_prime(numpy.full(10**7, 10**18))",
        "next_prime([10**30] * 10**6)",
        "count(10**30, 10**30 + 10**13, backend=BACKEND)",
        "nth([10**11, 10**12], 10**30, backend=BACKEND)",
        "first_primes(10**6, 10**30, tuplet=6, backend=BACKEND)",
    ],
)
def test_ctrl_c(run_script: Script, call: str, backend: str) -> None:
    # The timer's thread can send the signal only if the GIL is free.
    delay = run_script(f"""
        import os, signal, threading, time, numpy, gpusieve
        BACKEND, SLOW = {backend!r}, {SLOW[backend]}
        signal.signal(signal.SIGINT, signal.default_int_handler)
        gpusieve.count(10**8, backend=BACKEND)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        began = time.monotonic()
        try:
            gpusieve.{call}
        except KeyboardInterrupt:
            print(time.monotonic() - began - 0.3)
        assert gpusieve.count(10**8, backend=BACKEND) == 5761455
    """)
    assert float(delay) < 2


def test_a_handler_that_raises_nothing_changes_no_answer(run_script: Script) -> None:
    run_script("""
        import os, signal, threading, time, gpusieve as g
        def answers():
            gaps = g.gaps(10**9, min_gap=200)
            return (g.count(3e9, method="sieve"), g.nth(5e7, method="sieve"), g.count(1e14, 1e15),
                    g.nth(1e13), g.count(1e15, step="x10").counts.tolist(),
                    g.count([1e12, 1e6]).tolist(), g.nth([1e10, 1e6]).tolist(),
                    g.sum(1e9), g.residues(10, 1e9).tolist(),
                    g.search_gaps(1e9, records=True).large.tolist(),
                    gaps.large.tolist(), gaps.sizes.tolist(), int(g.primes(3e7).sum()),
                    g.count(5e8, step=1e6).counts.tolist(), int(g.mask(3e7).sum()),
                    g.primes(2**64 - 10**6, 2**64 + 10**6).sum(), g.first_primes(9e3, 10**30).sum(),
                    g.count(10**30, [10**30 + 10**5, 10**30 + 10**6]).tolist(),
                    int(g.first_primes(2e6).sum()), [g.count(2**21 + i) for i in range(300)])
        expected, heard = answers(), []
        signal.signal(signal.SIGINT, lambda *_: heard.append(g.count(100)))
        def pester():
            for _ in range(40):
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.025)
        thread = threading.Thread(target=pester)
        thread.start()
        while thread.is_alive():
            assert answers() == expected
        assert set(heard) == {25}
    """)


@pytest.mark.parametrize("method", ["sieve", "formula"])
def test_other_signals_are_heard(run_script: Script, method: str) -> None:
    run_script(f"""
        import signal, sys, gpusieve
        signal.signal(signal.SIGALRM, lambda *_: sys.exit(0))
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        gpusieve.count(10**19, backend="cpu", method={method!r}, threads=2)
        sys.exit(1)
    """)


def test_threads() -> None:
    parts = [(i * 10**7, (i + 1) * 10**7 - 1) for i in range(100)]
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(lambda part: gpusieve.count(*part), parts)) == 50847534


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_the_gil_stays_off(run_script: Script) -> None:
    assert run_script("import sys, gpusieve; print(sys._is_gil_enabled())") == "False"


def test_threads_that_crowd_the_pool() -> None:
    def work(_: int) -> set[tuple[int, int]]:
        gpusieve.release()
        return {(gpusieve.count(100), len(gpusieve.primes(1000))) for _ in range(200)}

    with ThreadPoolExecutor(8) as pool:
        assert set().union(*pool.map(work, range(200))) == {(25, 168)}


@pytest.mark.parametrize("method", ["sieve", "formula"])
def test_exit_while_a_daemon_thread_counts(run_script: Script, backend: str, method: str) -> None:
    stop = SLOW[backend] if method == "formula" else 10**17
    run_script(f"""
        import threading, time, gpusieve
        gpusieve.count(10**8, backend={backend!r})
        for choice in ({backend!r}, "auto"):
            options = dict(backend=choice, method={method!r})
            threading.Thread(None, gpusieve.count, None, [{stop}], options, daemon=True).start()
        time.sleep(0.2)
    """)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_while_a_thread_sieves(
    run_script: Script, method: str, backend: str
) -> None:
    run_script(f"""
        import multiprocessing, os, threading, gpusieve
        gpusieve.count(1e9, backend={backend!r}, method="sieve")
        work = lambda: gpusieve.count(10**17, backend={backend!r}, method="sieve", threads=1)
        threading.Thread(target=work, daemon=True).start()
        with multiprocessing.get_context({method!r}).Pool(2) as pool:
            assert pool.map(gpusieve.count, [100, 1e9, 1e10]) == [25, 50847534, 455052511]
        os._exit(0)
    """)


def test_a_forked_child_is_refused_the_gpu_that_its_parent_uses(run_script: Script) -> None:
    message = run_script("""
        import multiprocessing, os, threading, time, gpusieve
        work = lambda: gpusieve.count(10**17, method="sieve")
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.3)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            try:
                pool.apply(gpusieve.count, [100], {"backend": "gpu"})
            except gpusieve.GPUError as error:
                print(error, flush=True)
        os._exit(0)
    """)
    assert "spawn" in message


def test_progress(capsys: pytest.CaptureFixture[str]) -> None:
    calls: list[Callable[[], object]] = [
        lambda: gpusieve.count(1e9, progress=True),
        lambda: gpusieve.count(1e9, method="sieve", progress=True),
        lambda: gpusieve.nth(1e6, progress=True),
        lambda: list(gpusieve.batches(1e6, size=1000, progress=True)),
        lambda: gpusieve.primes(130, dtype="int8", progress=True),
    ]
    for call in calls:
        call()
        output, errors = capsys.readouterr()
        assert output == ""
        assert errors.count("\n") == 1
        assert "100.0%" in errors.rpartition("\r")[2]
    gpusieve.count(1e9)
    assert capsys.readouterr() == ("", "")


def test_a_function_hears_of_progress(capsys: pytest.CaptureFixture[str]) -> None:
    calls: list[Callable[[Callable[[float], None]], object]] = [
        lambda hear: gpusieve.count(1e9, progress=hear),
        lambda hear: gpusieve.nth([1e9, 1e6], progress=hear),
        lambda hear: gpusieve.nth([1, 3e5], 10**20, progress=hear),
        lambda hear: list(gpusieve.batches(10**30, 10**30 + 10**5, size=500, progress=hear)),
        lambda hear: list(gpusieve.batches(1e6, size=1000, progress=hear)),
    ]
    for call in calls:
        shares: list[float] = []
        call(shares.append)
        assert shares == sorted(shares)
        assert (shares[0], shares[-1], shares.count(1)) == (0, 1, 1)
    assert capsys.readouterr() == ("", "")


def test_the_share_of_batches_moves_within_a_piece() -> None:
    shares = []

    def stop_at_the_third(share: float) -> None:
        if share > 0:
            shares.append(share)
        if len(shares) == 3:
            raise InterruptedError

    options: Any = {"backend": "cpu", "threads": 1, "progress": stop_at_the_third}
    with pytest.raises(InterruptedError):
        next(gpusieve.batches(10**16, 2 * 10**16, tuplet=11, **options))
    assert shares[0] < shares[1] < shares[2]


@pytest.mark.parametrize("method", ["sieve", "formula"])
def test_a_function_can_stop_a_count(method: Any, backend: Any) -> None:
    stop = SLOW[backend] if method == "formula" else 10**14

    def stop_once_under_way(share: float) -> None:
        if share > 0:
            raise InterruptedError(share)

    with pytest.raises(InterruptedError) as stopped:
        gpusieve.count(stop, method=method, backend=backend, progress=stop_once_under_way)
    assert stopped.value.args[0] < 1
    assert stopped.value.__context__ is None  # or it was called again


OLD_DRIVER = """
int cuDriverGetVersion(int *version) { *version = 11040; return 0; }
"""


@pytest.mark.usefixtures("gpu_engine")
@pytest.mark.parametrize(
    "call", ["count(10**16, threads=1)", "count(2e10, method='sieve', threads=1)"]
)
def test_a_card_that_cannot_be_used_gives_one_warning(
    run_script: Script, call: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    build = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", str(tmp_path / "libcuda.so.1")]
    subprocess.run(build, input=OLD_DRIVER, text=True, check=True)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    heard = run_script(f"""
        import concurrent.futures, warnings, gpusieve
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            expected = gpusieve.{call[:-1]}, backend="cpu")
            assert not caught
            thread = concurrent.futures.ThreadPoolExecutor()
            assert thread.submit(lambda: gpusieve.{call}).result() == expected
            assert gpusieve.{call} == expected
        for warning in caught:
            print(warning.filename, warning.category.__name__, warning.message)
    """)
    assert re.fullmatch("<string> RuntimeWarning .*too old.*using the CPU instead", heard)


def test_progress_with_no_standard_error(run_script: Script) -> None:
    script = "import sys, gpusieve; sys.stderr = None; print(gpusieve.count(100, progress=True))"
    assert run_script(script) == "25"


def test_counting_does_not_import_numpy(run_script: Script) -> None:
    run_script("import sys, gpusieve; gpusieve.count(1e3); assert 'numpy' not in sys.modules")


def test_the_wheel_has_the_command_the_types_and_one_version() -> None:
    command = f"{sysconfig.get_path('scripts')}/gpusieve"
    assert subprocess.check_output([command, "--count", "1e6"], text=True) == "78498\n"
    assert gpusieve.__version__ in subprocess.check_output([command, "--version"], text=True)
    assert metadata.version("gpusieve") == gpusieve.__version__
    for name in ("py.typed", "_core.pyi"):
        assert (resources.files("gpusieve") / name).is_file()


def test_the_module_runs_the_command() -> None:
    module = [sys.executable, "-m", "gpusieve"]
    assert subprocess.check_output([*module, "1e6"], text=True) == "78498\n"
    assert subprocess.run([*module, "--nonsense"], capture_output=True).returncode == 2
    with subprocess.Popen([*module, "--list", "1e12"], stdout=subprocess.PIPE) as listing:
        assert listing.stdout
        listing.stdout.close()
        assert listing.wait() == -signal.SIGPIPE


def test_the_module_finds_the_command_in_a_target_folder(tmp_path: Path) -> None:
    shutil.copytree(Path(gpusieve.__file__).parent, tmp_path / "gpusieve")
    command = tmp_path / "bin" / "gpusieve"
    command.parent.mkdir()
    command.write_text('#!/bin/sh\necho moved "$@"\n')
    command.chmod(0o755)
    module = [sys.executable, "-m", "gpusieve", "1e6"]
    assert subprocess.check_output(module, text=True, cwd=tmp_path) == "moved 1e6\n"


def test_a_star_import_hides_no_built_in(run_script: Script) -> None:
    assert run_script("from gpusieve import *; print(sum(primes(10)), count(10))") == "17 4"


def test_the_command_says_how_to_get_verify() -> None:
    command = [f"{sysconfig.get_path('scripts')}/gpusieve", "100", "--verify"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.stdout == "25\n" or "GMP=yes" in done.stderr


def test_fork_while_a_thread_imports_numpy(run_script: Script) -> None:
    run_script("""
        import multiprocessing.pool, threading, time, gpusieve
        threading.Thread(target=gpusieve.primes, args=[100]).start()
        time.sleep(0.005)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert len(pool.apply(gpusieve.primes, [100])) == 25
    """)
