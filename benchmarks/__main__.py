"""Run the named topics, or all of them, and print each ratio beside its target."""

import importlib
import os
import pkgutil
import sys
import tempfile

import benchmarks


def topics():
    names = [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if not each.name.startswith("_")]
    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in names}
    return {name: module.measure for name, module in modules.items() if hasattr(module, "measure")}


def row(ratio):
    """Against a base of nothing, the target is the value itself."""
    share = ratio.value / ratio.base if ratio.base else ratio.value
    sign = "×" if ratio.base else f" {ratio.unit}"
    base = f"{ratio.against}: {ratio.base:,.4g}" if 0 < ratio.base < 1000 else f"{ratio.against}: {ratio.base:,.0f}"
    value = f"{ratio.value:,.4g}" if ratio.value < 1000 else f"{ratio.value:,.0f}"
    verdict = "" if share <= ratio.most else " (missed)"
    cells = ratio.name, f"{value} {ratio.unit}", base * bool(ratio.base), f"{share:.2f}{sign}", f"{ratio.most:g}{sign}"
    return f"| {' | '.join(cells)}{verdict} |"


def main(chosen):
    known = topics()
    if unknown := [name for name in chosen if name not in known]:
        sys.exit(f"There is no benchmark {unknown[0]}. Choose from: {', '.join(known)}.")
    print("| Measure | Value | Against | Ratio | At most |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("SW_CONSOLE_SAVES", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
            os.environ[name] = folder
        os.environ["LANGUAGE"] = "en"
        for name in chosen or known:
            for ratio in known[name]():
                print(row(ratio), flush=True)


main(sys.argv[1:])
