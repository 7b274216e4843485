"""Makes results of Google Benchmark's JSON."""

import re

from latticebench.console import say
from latticebench.errors import UsageError
from latticebench.exchange.drafts import Drafts, ImportOptions
from latticebench.presentation.escaping import one_line
from latticebench.presentation.vocabulary import operation_name
from latticebench.results import google_benchmark
from latticebench.results.schema import Result

# What the library adds to a name to say how it ran the benchmark.
_SETTINGS = re.compile(r"/((real|manual|process)_time|(min_\w+|iterations|repeats):[^/]*)(?=/|$)")
_OPTIONS = {"scheme": "--scheme", "implementation": "--impl"}


def read(text: str, options: ImportOptions) -> list[Result]:
    """A benchmark's name is SCHEME/IMPLEMENTATION/OPERATION, less what the options give."""
    report = google_benchmark.read(text, "it")
    known = {"target": "native", "machine": report.context.host_name}
    drafts = Drafts(options._replace(facts=known | options.facts))
    wanted = [name for name in _OPTIONS if name not in options.facts]
    for name, timing in report.timings.items():
        *parts, operation = _SETTINGS.sub("", name).removeprefix("BM_").split("/", len(wanted))
        if len(parts) < len(wanted) or not all(parts) or not operation[:1].isalpha():
            form = "/".join([*wanted, "operation"]).upper()
            remedy = " or ".join(_OPTIONS[each] for each in wanted)
            hint = f"; say with {remedy} what it lacks" if wanted else ""
            raise UsageError(f"the benchmark '{name}' is not named {form}{hint}")
        facts = dict(zip(wanted, parts, strict=True))
        for figure in timing.figures(operation_name(operation, drafts.operations(facts))):
            method = options.facts.get("method", figure.method)
            drafts.add(f"'{name}'", facts, figure.model_copy(update={"method": method}))
    for name, reason in report.unmeasured.items():
        say(one_line(f"Left out: {name}, since {reason}"))
    if report.context.cpu_scaling_enabled:
        say("The clock was free to change while these were timed")
    return drafts.results()
