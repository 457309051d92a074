import pytest


@pytest.fixture
def rate(benchmark):
    """Times `work`, which does `count` of `unit`, and notes the rate for the summary."""

    def measure(work, count, unit, rounds=5, setup=None):
        benchmark.pedantic(work, setup=setup, rounds=rounds, warmup_rounds=1)
        if benchmark.stats:
            benchmark.extra_info["rate"] = count / benchmark.stats.stats.median
            RATES.append(f"{benchmark.name:<52}{benchmark.extra_info['rate']:>16,.2f} {unit}/s")

    return measure


RATES = []


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("rates, at the median")
    for line in RATES:
        terminalreporter.line(line)
